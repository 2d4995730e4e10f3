concepts:
  - card: hmc/iteration
    scene: hmc/leapfrog
    prompt: Why can HMC accept a proposal that is far from the current point?
    right: The motion nearly keeps H, and so the joint density
    solution: The joint density of θ and p is proportional to exp(−H). Exact motion keeps H, and the leapfrog nearly does, so r = exp(H − H′) is near 1 at any distance.
    wrong:
      - text: The gradient takes it uphill, so f is higher at the end
        reason: The puck often ends where f is lower. It has then lost speed, which makes up for that in H.
      - text: The motion follows one contour, so f stays the same
        reason: It crosses the contours of f. What stays the same is H, which counts the momentum too.
      - text: The proposal is symmetric, so it needs no test
        reason: Symmetry removes the proposal ratio. The ratio of the densities is still needed.

  - card: hmc/leapfrog
    page: stability
    scene: hmc/leapfrog
    set: [target=ridge, step=0.3, steps=10]
    prompt: A Gaussian target has sd 0.1 in one direction, and sd 5 in the other. For which steps ε is the leapfrog stable?
    right: Those under 0.2
    solution: Every direction must be stable, and one with sd σ needs ε < 2σ. So the narrowest decides, and the limit is 2 × 0.1.
    wrong:
      - text: Those under 10
        reason: That is the limit for the wide direction. The narrow one blows up long before.
      - text: Those under 2
        reason: That is the limit for an sd of 1. It scales with the narrowest sd.
      - text: All of them
        reason: The test keeps the chain valid for any step, but past the limit it rejects nearly everything.

  - card: hmc/nuts
    scene: hmc/nuts
    prompt: What does the U-turn rule of NUTS save you from choosing?
    right: The number of leapfrog steps
    solution: The path doubles until its ends start to come together, so its length is found afresh for each draw. The step size is tuned separately, during burn-in.
    wrong:
      - text: The size of a leapfrog step
        reason: That is tuned during burn-in, from the errors in H. The rule works with whatever step it is given.
      - text: The length of the burn-in
        reason: The rule ends one trajectory. It says nothing of whether the chain has settled.
      - text: The form in which the model is written
        reason: NUTS diverges in a funnel's neck just as plain HMC does.

  - card: hmc/funnel
    page: non-centred
    scene: hmc/funnel
    prompt: A few trajectories diverge, all of them where a group's sd τ is small. What is the best response?
    right: Sample z = θ/τ in place of θ, and run again
    solution: They mark a neck that the step cannot enter, so small values of τ are drawn too seldom. The non-centred form is the same model with no neck.
    wrong:
      - text: Drop those iterations, and keep all the others
        reason: The trouble is the draws that are missing from the neck. Dropping more does not bring them back.
      - text: Take longer steps, to get past the neck
        reason: A longer step is unstable in more of the funnel.
      - text: Ignore them, since they were rejected
        reason: The rejections are what keeps the chain out of a region that has real mass.

calculations:
  - id: leapfrog-step
    card: hmc/leapfrog
    scene: hmc/leapfrog
    prompt: |-
      The target is a Gaussian with mean 0 and variance {variance}. Start at θ = {theta} with momentum p = {p}, and take one leapfrog step of size ε = {step}.
      What is the new θ?
    solution: |-
      The gradient of log f is −θ/{variance}. Half a step makes p = {p} − ({step}/2) × {theta}/{variance} = {half}.
      Then θ = {theta} + {step} × {half} = {answer}.
    slips:
      euler: You moved θ with the old p. Move p by half a step first.
      whole: You moved p by a whole step. It takes only half before θ moves.
      sign: The gradient of log f points back towards the mean, so it lowers p here.

  - id: energy-acceptance
    card: hmc/iteration
    scene: hmc/leapfrog
    prompt: |-
      A trajectory in one dimension starts where log f = {from}, with momentum {p}. It ends where log f = {to}, with momentum {q}.
      What is the probability that HMC accepts it?
    solution: |-
      H = −log f + p²/2. So H′ − H = ({from} − {to}) + ({q}² − {p}²)/2 = {rise}.
      r = exp(−{rise}) = {answer}.
    slips:
      density: That is the ratio of f alone. The momentum counts in H too.
      inverse: That is exp(H′ − H). A rise in energy lowers the chance.
      whole: The energy of the motion is p²/2, and not p².
