title: Hamiltonian Monte Carlo
summary: >-
  A random walk proposes blindly, so its steps must be short. The gradient can steer a proposal
  a long way along the target, and still have it accepted.
preview: hmc/leapfrog
beyond: true
pages:
  - id: question
    title: Can we propose far away?
    text: |
      A random walk knows nothing of the target's shape. Its step must fit the narrowest direction of f, and it often turns back on itself. So it needs about k² steps to go k steps' distance.

      But we can usually work out the gradient of log f, at a few times the cost of f itself. It points uphill, and needs no normalising constant. Can it steer a proposal a long way, without changing the stationary distribution?

      Picture −log f as a bowl, deepest where f is highest, and θ as a puck that slides on it with no friction. Flick the puck, let it glide for a while, and propose the place where it ends.

      This is **Hamiltonian Monte Carlo**, or HMC. Stan, PyMC and `carlo fit` all use a form of it for continuous parameters.
  - id: flick
    title: Flick, glide, test
    scene: hmc/leapfrog
    slow: true
    n: 5
    text: >-
      Here θ is the point (x, y). The flick is a random **momentum** p. Short **leapfrog** steps trace the glide, which is called a trajectory.
      Its end is accepted by comparing its energy H′ with H at the start. Space pauses, and the . key takes one line.
  - id: joint
    title: Where the energy comes from
    scene: hmc/leapfrog
    n: 1
    text: We add p to the problem, with one entry for each entry of θ, and sample the pair. Why does that help?
    steps:
      - >-
        Let p ~ N(0, I): its entries are standard normals, independent of each other and of θ.
        $$f(\theta, p) \propto f(\theta)\, e^{-|p|^2/2}$$
      - >-
        Write it as exp(−H). This H is the **Hamiltonian**, or energy: the puck's height in the bowl, plus the energy of its motion.
        $$H(\theta, p) = -\log f(\theta) + \frac{|p|^2}{2}$$
      - >-
        If the pair follows this density, θ alone follows f, so we can throw p away at the end. And a flick draws p afresh from its exact distribution given θ, which keeps the joint density.
      - >-
        A move that keeps H the same also keeps the joint density the same, however far it goes. So we look for such a move.
    checks: "{∫ exp(-x^2/2) -12 12} = sqrt(2*pi)"
  - id: conserved
    title: The glide keeps H
    scene: hmc/leapfrog
    n: 1
    plot: energy
    text: Let the pair move in a made-up time t. Which motion keeps H the same?
    steps:
      - >-
        The puck moves at the speed p, and the slope changes that speed. These are Hamilton's equations.
        $$\frac{d\theta}{dt} = \frac{\partial H}{\partial p} = p \qquad \frac{dp}{dt} = -\frac{\partial H}{\partial \theta} = \nabla \log f(\theta)$$
      - >-
        By the chain rule, H changes through θ and through p.
        $$\frac{dH}{dt} = \frac{\partial H}{\partial \theta} \cdot \frac{d\theta}{dt} + \frac{\partial H}{\partial p} \cdot \frac{dp}{dt}$$
      - >-
        Put in the equations, and the two terms cancel. What the puck loses in height, it gains in speed.
        $$\frac{dH}{dt} = -\nabla \log f \cdot p + p \cdot \nabla \log f = 0$$
      - >-
        We can seldom solve the equations, so we take L steps, each of a time ε. Then H wobbles a little along the trajectory.
  - id: one-step
    title: "Example: a leapfrog step"
    works: [leapfrog-step, energy-acceptance]
    scene: hmc/leapfrog
    set: [target=normal, rho=0, step=0.4, steps=1, "start=1,0"]
    n: 1
    text: Take one parameter, with f = N(0, 1), so that ∇log f(θ) = −θ. Start at θ = 1 with p = 1, and take a step of ε = 0.4.
    steps:
      - >-
        Move p by half a step, with the gradient at the start.
        $$p \leftarrow p + \frac{\varepsilon}{2} \nabla \log f(\theta) = 1 - 0.2 \times 1 = 0.8$$
      - >-
        Move θ by a whole step, with that p.
        $$\theta \leftarrow \theta + \varepsilon\, p = 1 + 0.4 \times 0.8 = 1.32$$
      - >-
        Move p by the other half, with the gradient at the new θ. The next step can use that gradient again, so each costs only one.
        $$p \leftarrow 0.8 - 0.2 \times 1.32 = 0.536$$
      - >-
        Here H = (θ² + p²)/2. It was 1, and is now 1.015. If the trajectory ends here, we accept it with probability min(1, r).
        $$r = e^{H - H'} = e^{1 - 1.015} = 0.985$$
    checks: |
      half = 0.2/0.4; 0.8 = 1-0.4/2; 1.32 = 1+0.4*0.8; 0.536 = 0.8-0.2*1.32
      1.015 = (1.32^2+0.536^2)/2; 0.985 = exp(1-(1.32^2+0.536^2)/2)
  - id: valid
    title: Why the test makes it exact
    scene: hmc/leapfrog
    text: The steps only approximate the glide. Yet the chain has exactly f as its stationary distribution. Why?
    steps:
      - >-
        A leapfrog step is the same read backwards. So turn p round at the end, take L more steps, and you are back at the start. Count that turn as part of the proposal: then each end proposes the other. It leaves H alone.
      - >-
        Each line of a step shifts p by an amount that depends only on θ, or θ by one that depends only on p. That is a shear, like sliding a pack of cards. Its Jacobian is 1, so it keeps volume.
      - >-
        So a small region round the start, and one of the same volume round the end, propose each other. The proposal ratio is 1, and Metropolis-Hastings needs only the joint densities.
        $$r = \frac{f(\theta', p')}{f(\theta, p)} = e^{H - H'}$$
      - >-
        An error in H therefore costs a rejection now and then, and brings no error into the stationary distribution. Here over 95% of the trajectories are accepted.
    checks: 95% < {acceptance}
  - id: race
    title: Against a random walk
    scene: hmc/leapfrog
    set: [target=ridge, step=0.15, steps=15]
    quick: true
    text: >-
      The walk gets one value of f for each of HMC's gradients, and its step is tuned in the usual way. On this ridge HMC's effective sample size is over three times the walk's.
      On a round target in the plane there is little to gain, but the gain grows with the dimension.
    checks: 3 < {ess}/{ess_walk}
  - id: longer
    title: A longer glide
    scene: hmc/leapfrog
    set: [target=normal, rho=0, step=0.1, steps=16]
    focus: steps
    text: >-
      On this round Gaussian, 16 steps of 0.1 give nearly independent draws. We now take 63 steps of the same size. What happens to the effective sample size?
    predict:
      then: [steps=63]
      choices:
        - text: It grows, since the puck goes further.
          why: It travels further, but look at where it ends.
        - text: It drops, as most ends fail the test.
          why: The error in H does not build up, and nearly all are accepted.
        - text: It drops, though almost every end is accepted.
          right: true
      explain: >-
        In this bowl every orbit takes the time 2π, which is 6.3. So the puck comes back to where it began. A high acceptance rate does not show that a chain is moving.
    checks: 6.3 = 2*pi; 6.3 = 63*0.1; {ess} > 0.7*3000; {ess then} < 30; {acceptance then} > 0.99
  - id: bigger
    title: A bigger step
    scene: hmc/leapfrog
    set: [target=normal, rho=0, step=1, steps=20]
    focus: step
    text: >-
      Bigger steps cover the ground with fewer gradients. This Gaussian has sd 1, and with 20 steps of ε = 1 we still accept nearly 90% of the trajectories. How many will we accept with ε = 2.1?
    predict:
      then: [step=2.1]
      choices:
        - text: None.
          right: true
        - text: About 40%.
          why: That would be so if the rate fell gently, as a random walk's does.
        - text: Still over 80%.
          why: The error in H stays bounded only while the step is short enough.
      explain: >-
        Each step overshoots the bottom by more than the last, and the energy blows up. Such a trajectory is **divergent**. It is given up, and counts as a rejection.
    checks: 90% ≈ {acceptance}; 0 = {acceptance then}; 40% > {acceptance then}; 80% > {acceptance then}
  - id: stability
    title: The limit on the step
    scene: hmc/leapfrog
    set: [target=normal, rho=0, step=2.1, steps=20]
    n: 1
    plot: energy
    mute: [stuck, too_few, divergent]
    text: Take f = N(0, σ²), so that ∇log f(θ) = −θ/σ². Let θₙ be the place after n leapfrog steps.
    steps:
      - >-
        One move of θ is ε·p. Before the next, p changes by ε times the gradient. So the two moves differ by ε² times the gradient.
        $$(\theta_{n+1} - \theta_n) - (\theta_n - \theta_{n-1}) = -\frac{\varepsilon^2}{\sigma^2}\, \theta_n$$
      - >-
        Try θₙ = λⁿ. That gives a quadratic, whose two roots multiply to 1.
        $$\lambda^2 - \left(2 - \frac{\varepsilon^2}{\sigma^2}\right) \lambda + 1 = 0$$
      - >-
        If ε < 2σ, the roots are complex and both have size 1, so θ circles for ever. If ε > 2σ they are real, and one is larger than 1 in size.
        With ε = 2.1 and σ = 1, each step multiplies θ by about −1.88.
      - >-
        With several parameters, every direction must be stable. So the narrowest direction of f limits ε, and the widest sets the time ε·L that is needed to cross f.
    checks: 1.88 = (2.1^2-2+sqrt((2.1^2-2)^2-4))/2
  - id: tune
    title: Tune the step
    scene: hmc/leapfrog
    set: [target=ridge, step=0.02, steps=10]
    n: 2000
    focus: step
    text: >-
      x and y have sd 1 and correlation 0.98, and you can afford 10 leapfrog steps a draw. Choose ε so that 2,000 draws have an effective sample size of 1,000 or more, and none is divergent.
    challenge:
      free: [step]
      goals: [{readout: ess, min: 1000}]
      avoid: [divergent]
      hints:
        - The trajectories are too short to get along the ridge. Make ε as long as is stable.
        - Across the ridge the sd is √(1 − 0.98) = 0.141. The limit is twice that.
        - Stay a little under 0.283. Try 0.23.
      solution: [step=0.23]
      explain: The best step is not far below the limit. Real samplers find it during burn-in, and also rescale θ to make f rounder.
    checks: 0.141 = sqrt(1-0.98); 0.283 = 2*sqrt(1-0.98); {acceptance step=0.3 -n=200} < 0.05
  - id: nuts
    title: Stop at the U-turn
    scene: hmc/nuts
    slow: true
    n: 10
    text: >-
      The **no-U-turn sampler**, NUTS, chooses L afresh for each draw. It adds 1 step, then 2, then 4, each lot at an end that a coin chooses, until the path turns back.
      The draw is one of the path's points.
    checks: 4 = 2*2
  - id: u-turn
    title: The U-turn rule
    scene: hmc/nuts
    text: Call the ends of the path θ₋ and θ₊, with momenta p₋ and p₊. When is it no use going on?
    steps:
      - >-
        Let the forward end move on. Since dθ₊/dt = p₊, the squared distance between the ends changes at this rate.
        $$\frac{d}{dt} |\theta_+ - \theta_-|^2 = 2\, (\theta_+ - \theta_-) \cdot p_+$$
      - >-
        If that is negative, more steps bring the ends closer. The same goes for the other end, run backwards. So stop when either holds.
        $$(\theta_+ - \theta_-) \cdot p_+ < 0 \quad \text{or} \quad (\theta_+ - \theta_-) \cdot p_- < 0$$
      - >-
        We cannot just propose the last point: a path from there might not stop at our start, which would spoil detailed balance.
        Doubling in random directions mends that. Any point of the path would have built the same path, with the same chance.
      - >-
        For that to hold, a new lot is dropped if it has a U-turn within itself. Then picking a point with chance in proportion to exp(−H) keeps the joint density.
      - >-
        Like Stan, carlo refines this in two ways. It favours the newest lot, in a way that keeps the balance. And for θ₊ − θ₋ it uses the sum of the momenta along the path, which points nearly the same way.
    checks: "{∫ 2*x 0 3} = 3^2"
  - id: shorter
    title: NUTS with a shorter step
    scene: hmc/nuts
    set: [target=normal, rho=0, step=0.1]
    focus: step
    text: With ε = 0.1, NUTS takes about 27 leapfrog steps a draw on this Gaussian. How many will it take with ε = 0.025?
    predict:
      then: [step=0.025]
      readout: steps
      within: 0.25
      explain: >-
        The puck turns back after the same time, so it takes about four times as many steps. With NUTS a short step costs work, and the draws are no better or worse,
        until the paths reach the limit on their length.
    checks: 27 ≈ {steps}; 4 ≈ {steps then}/{steps}
  - id: funnel
    title: A funnel
    scene: hmc/funnel
    text: >-
      Let θ ~ N(0, τ²), where the scale τ is unknown too, as a group's spread often is. The walls stand two sds from 0. We run NUTS with ε = 0.7. Which part will it visit too seldom?
    predict:
      choices:
        - text: The mouth, where τ is large.
          why: It crosses the mouth slowly, but its steps are stable there.
        - text: The neck, where τ is small.
          right: true
        - text: Neither, since the method is exact.
          why: It is exact in the limit. A run of any usual length can still miss a region.
      explain: >-
        Given τ, the step is stable only if ε < 2τ. Trajectories that go below that line tend to diverge, so the histogram lacks its lower tail. Take even a few divergent trajectories seriously.
    checks: "{divergent} > 0; {sd -n=20000} < {sd.exact}; 2 = 0.7/0.35"
  - id: non-centred
    title: Take the neck away
    scene: hmc/funnel
    set: [form=non-centred]
    focus: form
    text: A shorter step only moves the trouble further down. It is better to change what the sampler moves.
    steps:
      - >-
        A Gaussian with sd τ is τ times a standard one. So this is the same model, in its **non-centred** form.
        $$z \sim N(0, 1) \qquad \theta = \tau z$$
      - >-
        Change the variable from θ to z. The Jacobian is τ, which cancels the 1/τ in θ's density.
        $$\frac{1}{\tau}\, e^{-\theta^2 / 2\tau^2} \times \tau = e^{-z^2/2}$$
      - >-
        Now z is independent of τ, so one step size suits every height. Sample z and log τ, and work out θ from each draw. Nothing diverges, and the histogram has its tail.
      - >-
        This helps when the data say little about each θ. If they pin θ down, it is z = θ/τ that is tied to τ, and the first form is the better one.
    checks: "0 = {divergent}; abs({mean}) < 3*{mean.se}; {∫ exp(-x^2/(2*9))/3 -40 40} = {∫ exp(-x^2/2) -12 12}"
  - id: recap
    title: What to remember
    text: |
      HMC draws p ~ N(0, I), takes L leapfrog steps of size ε, and accepts with probability min(1, r):

      $$r = e^{H - H'} \qquad H = -\log f(\theta) + |p|^2/2$$

      The steps can be run backwards and keep volume, so the chain is exact. They nearly keep H, so distant proposals are accepted.

      | you see | try |
      |---|---|
      | nearly all accepted, but slow | another length ε·L, or NUTS |
      | divergent everywhere | ε under twice the narrowest sd |
      | divergent in one place | a new form, such as the non-centred |

      HMC needs a gradient, so it cannot move a discrete parameter. Like a random walk, it can miss a distant mode.
    checks: "{acceptance hmc/leapfrog target=normal rho=0 step=2.1 steps=20 -n=50} = 0; {acceptance hmc/leapfrog target=normal rho=0 step=1.9 steps=20 -n=50} > 1/2"
