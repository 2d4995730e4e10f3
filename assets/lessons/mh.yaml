title: Metropolis-Hastings
summary: >-
  Walk at random, always willing to go uphill and sometimes down, and the places that you visit
  become draws from the target.
preview: mh/burnin
pages:
  - id: question
    title: Let the draws find the target
    text: |
      So far we have needed a proposal that resembles the whole target f. With many parameters, nobody can guess one. Metropolis-Hastings needs only a small jump from where it stands. From the parameter value θ:

          1  Propose θ′, from a density q(θ′ | θ)
          2  Work out r = f(θ′)·q(θ | θ′) / ( f(θ)·q(θ′ | θ) )
          3  Draw U ~ U[0,1], and move to θ′ if U ≤ r
          4  Record where you are, whether or not you moved

      The records form a Markov chain: each depends only on the last. In the long run they follow f. Its constant cancels in r, so for a posterior, prior × likelihood is enough.

      Lecture 9 uses other letters. It writes w for our θ, g for f without its constant, w̃ₛ for the proposal θ′, and wₛ₋₁ for the current θ. Its w is not a weight, and its g is not a proposal.
  - id: one-step
    title: One iteration at a time
    scene: mh/step
    slow: true
    n: 20
    text: >-
      Here q is a normal centred on θ, whose sd we call the step. It is symmetric, so it cancels, and r
      is the ratio of the two stems. A move uphill is always taken, and one downhill with probability r.
      Space pauses, and the . key takes one line.
  - id: at-speed
    title: Ten thousand iterations
    scene: mh/step
    quick: true
    text: >-
      Why does it work? The traffic from θ to θ′ is f(θ)·q·min(1, r), which is q times the lower of the two
      heights. The traffic back is the same. So once the draws have the shape of f, every flow is
      balanced, and they keep that shape.
  - id: repeats
    title: Why record a stay?
    scene: mh/hastings
    set: ["target=normal(0,1)", proposal=symmetric]
    n: 1000000
    text: >-
      Over half of these draws repeat the one before. We tidy up, and record θ only when the chain
      moves. What happens to the histogram?
    predict:
      then: [bug=drop-repeats]
      choices:
        - text: It keeps its shape, with fewer draws.
          why: That is so for accept/reject, but here stays are commoner in some places.
        - text: It gets narrower.
          why: The repeats were mostly near the peak, so it is the peak that loses.
        - text: It gets wider.
          right: true
      explain: >-
        The chain stays longest where f is high, and that is how the peak gets its share. Now
        the bars fall short of it, and the variance is 1.13, not 1.
  - id: lopsided
    title: A lopsided proposal
    scene: mh/hastings
    focus: bug
    text: >-
      This q multiplies θ by a random factor, so a move and its undoing are not equally likely to be
      proposed. The ratio of the two, back/out = q(θ|θ′) / q(θ′|θ), makes up for that in r. Press → to leave it out:
      the chain looks as healthy as ever, and its mean is 2 and not 3.
  - id: burn-in
    title: Burn-in
    scene: mh/burnin
    text: >-
      We seldom know where f lies, so a chain may start far away. Its first draws, the burn-in, tell of that
      start and not of f, and we cut them off. R-hat compares the spread of all the chains with the
      spread within each. Below 1.01, we say that they agree.
  - id: no-cut
    title: Keep the burn-in?
    scene: mh/burnin
    text: The walk in takes under 4% of the run. What happens if we cut nothing?
    predict:
      then: [burnin=0]
      choices:
        - text: The mean improves, since there are more draws.
          why: The extra draws are not from f.
        - text: The mean hardly changes, since they are so few.
          why: They are few, but they lie very far out.
        - text: The mean is pulled towards the starts.
          right: true
      explain: >-
        The mean rises by more than twice its error, and the variance more than doubles. R-hat hardly notices, so
        look at the traces too. Press → to move the cut.
  - id: small-steps
    title: Is more acceptance better?
    scene: mh/step
    seed: 2 # a typical run: at this small step, seed 1 makes a freak trip into the tail
    text: >-
      These 10,000 draws are worth about 1,300 independent ones: that is their effective sample size,
      ESS. We shorten the step until 90% of proposals are accepted. What does the ESS do?
    predict:
      then: [step=0.4]
      choices:
        - text: It rises, since fewer proposals are wasted.
          why: They are accepted only because they go almost nowhere.
        - text: It falls.
          right: true
        - text: It stays the same, since there are still 10,000 draws.
          why: Their number is the same, but not their worth.
      explain: >-
        Each draw is now nearly a copy of the last, so the chain takes far longer to cross f. The
        ESS falls tenfold, and the error of the mean triples.
  - id: three-steps
    title: Too short, too long
    scene: mh/tune
    text: >-
      Three step sizes, on the same random numbers. Short steps creep, and long ones are refused. On the
      right is the autocorrelation: how alike two draws are, against the lag between them. The more
      slowly it falls, the lower the ESS.
  - id: tune
    title: Tune the step
    scene: mh/tune
    set: ["target=gamma(20,0.5)", step=1]
    focus: step
    text: >-
      Here is a new target. Reach an ESS of 150 in 1,000 iterations: ← and → change the step of the
      middle chain.
    challenge:
      free: [step]
      goals: [{readout: ess, min: 150}]
      avoid: [stuck, not_mixed, low_ess]
      hints:
        - Nearly every proposal is accepted, yet the trace only creeps. Is the step too long or too short?
        - In one dimension, aim to have a little under half of the proposals accepted.
        - The best step is about 2.4 times the sd of the target, and that sd is near 9.
      solution: [step=20]
      explain: Short steps go nowhere, and long ones are refused. The best lie between, where about 44% are accepted.
  - id: missed-mode
    title: Two peaks
    scene: mh/modes
    text: >-
      This target has two peaks, or modes. One chain starts in the lower half of the picture, with a step
      that suits its peak. What will 5,000 iterations show?
    predict:
      choices:
        - text: Both peaks, since the chain can go downhill.
          why: It can, but this valley is far too deep to walk through.
        - text: One peak, and a poor ESS and R-hat to warn us.
          why: They judge only the places that the chain has been.
        - text: One peak, and a fine ESS and R-hat.
          right: true
      explain: The mean is −7, and not −1.4. carlo can warn you only because it knows f.
  - id: several-chains
    title: Several chains
    scene: mh/modes
    set: [chains=4]
    quick: true
    focus: step
    text: >-
      Chains from different starts expose the trap: they disagree, and R-hat is far above 1. Pooling them is
      no repair, since the starts decide each peak's share. Press → until the step is near 10, and the chains
      can jump the valley.
  - id: plane
    title: A posterior in two parameters
    scene: mh/plane
    text: >-
      Now θ is the two weights of a logistic regression, and the same four lines sample their posterior. The
      dashed Laplace fit must be symmetric about the mode, but the draws lean as f does. To get a marginal,
      above or on the right, just ignore the other coordinate.
  - id: shapes
    title: Awkward shapes
    scene: mh/plane
    set: [target=banana]
    quick: true
    focus: target
    text: >-
      No Gaussian fits this banana, yet the chain follows the bend. Press ← for a narrow ridge, where the two
      parameters are strongly correlated. Round jumps creep along it or fall off it, and the ESS drops from about 390 to
      130. The repair is a q with the shape of the ridge.
  - id: dimension
    title: Many parameters
    scene: mh/dimension
    focus: d
    text: >-
      With d parameters, a jump changes all of them, and their losses in f add up. So the best step shrinks
      like 2.4/√d, about a quarter of proposals are accepted, and the burn-in grows in proportion to d. That is slow,
      but accept/reject's cost grew exponentially.
  - id: recap
    title: What to remember
    text: |
      Propose θ′ from q(θ′ | θ), and move there with probability min(1, r):

          r = f(θ′)·q(θ | θ′) / ( f(θ)·q(θ′ | θ) )

      If not, stay, and record θ again. The constant of f cancels, and so does q if it is symmetric. The draws are dependent, and follow f only in the long run, so judge them by their ESS and not by their number.

          a far start       cut off the burn-in, which grows with d
          too short a step  nearly all accepted, but the chain creeps
          too long a step   nearly all refused, and the chain sticks
          several peaks     a chain can be trapped by one: run several

      A bad R-hat shows that something is wrong. A good one never shows that all is right. In lecture 9's letters, θ is w, and f is g.
