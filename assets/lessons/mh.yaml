title: Metropolis-Hastings
summary: >-
  Walk at random, always willing to go uphill and sometimes down, and the places that you visit
  become draws from the target.
preview: mh/burnin
pages:
  - id: question
    title: Let the draws find the target
    text: |
      So far we have needed a proposal that resembles the whole target f. With many parameters, nobody can guess one. The **Metropolis-Hastings** algorithm needs only a small jump from where it stands, θ:

      1. Propose a candidate θ′, from a density q(θ′ | θ).
      2. Compare: work out the **acceptance ratio** r.
      3. Accept θ′ with probability min(r, 1). Otherwise stay at θ.

      $$r = \frac{f(\theta')}{f(\theta)} \times \frac{q(\theta \mid \theta')}{q(\theta' \mid \theta)}$$

      Record where you are, whether or not you moved, and repeat. In the long run the records follow f. Its constant cancels in r, so prior × likelihood is enough: we can draw from a posterior that we cannot work out analytically.
  - id: one-step
    title: One iteration at a time
    scene: mh/step
    mute: [low_ess]
    slow: true
    n: 20
    text: >-
      Here q is a normal centred on θ, whose sd we call the step. It is symmetric, so it cancels, and r
      is the ratio of the two stems. To accept with probability min(r, 1), draw U ~ U[0,1] and move if U ≤ r: always uphill, and sometimes down.
      Space pauses, and the . key takes one line.
  - id: letters
    title: The same, in the lecture's letters
    text: |
      Lecture 9 writes w for our θ, and g for the unnormalised posterior. Its w is not a weight, and its g is not a proposal. To make sample number s:

      1. Propose w̃ₛ, given the previous sample wₛ₋₁.
      2. Compute the acceptance ratio r.
      3. With probability min(r, 1) set wₛ = w̃ₛ. Otherwise keep wₛ = wₛ₋₁.

      $$r = \frac{g(\tilde w_s)}{g(w_{s-1})} \times \frac{q(w_{s-1} \mid \tilde w_s)}{q(\tilde w_s \mid w_{s-1})}$$

      The first factor is the posterior ratio, new over old. The second is the **proposal ratio**, or Hastings ratio: the way back over the way out.

      Each sample depends only on the one before. A sequence like that is a **Markov chain**.
  - id: ratio
    title: "Example: will it move?"
    works: [metropolis-ratio, log-ratio]
    text: The target is f(θ) ∝ exp(−θ²/2), and q is symmetric. The chain is at 0.5, and proposes 1.5. How likely is it to move?
    steps:
      - >-
        The proposal ratio is 1, so r is the new height over the old.
        $$r = \frac{\exp(-1.125)}{\exp(-0.125)} = e^{-1} = 0.368$$
      - >-
        So it moves with probability 0.368, and the next draw has the expectation 0.368 × 1.5 + 0.632 × 0.5 = 0.868. The move back, from 1.5 to 0.5, has r = 2.718, and is always accepted.
      - >-
        A real prior × likelihood is often too near 0 for a computer to hold, so programs work with logs. If log f is −12 here and −12.7 at the candidate, subtract, and then take the exponential.
        $$r = \exp(-12.7 + 12) = 0.497$$
    checks: 0.632 = 1-0.368; 0.868 = 0.368*1.5+0.632*0.5; 1.125 = 1.5^2/2; 0.125 = 0.5^2/2; 0.368 = dnorm(1.5)/dnorm(0.5); 2.718 = dnorm(0.5)/dnorm(1.5); 0.497 = exp(-12.7)/exp(-12)
  - id: at-speed
    title: Ten thousand iterations
    scene: mh/step
    quick: true
    text: >-
      The path of the chain against time is its **trace**. It never settles down, but the histogram of the places that it has been takes the shape of f.
      Yet the chain only ever compares two heights. The next pages show why that is enough.
  - id: balance
    title: Detailed balance
    scene: mh/step
    text: Suppose that θ is already a draw from f. Compare the moves from θ to θ′ with those from θ′ to θ.
    steps:
      - >-
        To move from θ to θ′, the chain must propose θ′ and then accept it. Call the density of that k(θ′ | θ).
        $$k(\theta' \mid \theta) = q(\theta' \mid \theta)\, \min\left(1,\ \frac{f(\theta')\, q(\theta \mid \theta')}{f(\theta)\, q(\theta' \mid \theta)}\right)$$
      - >-
        It must also be at θ in the first place. Multiply by f(θ), and take f(θ)·q(θ′ | θ) inside the minimum.
        $$f(\theta)\, k(\theta' \mid \theta) = \min\left( f(\theta)\, q(\theta' \mid \theta),\ f(\theta')\, q(\theta \mid \theta') \right)$$
      - >-
        Swap θ and θ′ on the right, and nothing changes. So the same is true on the left.
        $$f(\theta)\, k(\theta' \mid \theta) = f(\theta')\, k(\theta \mid \theta')$$
      - >-
        This is **detailed balance**. Between any two places, moves one way are just as common as moves the other way.
  - id: stationary
    title: Why the chain keeps to f
    scene: mh/step
    text: Again let θ be a draw from f, and make one iteration. What is the density p(θ′) of the place where it ends?
    steps:
      - >-
        The chain can end at θ′ in two ways. It moves there from some θ, or it was there already and does not move away.
        $$p(\theta') = \int f(\theta)\, k(\theta' \mid \theta)\, d\theta + f(\theta') \left( 1 - \int k(\theta \mid \theta')\, d\theta \right)$$
      - >-
        Use detailed balance in the first integral.
        $$\int f(\theta)\, k(\theta' \mid \theta)\, d\theta = f(\theta') \int k(\theta \mid \theta')\, d\theta$$
      - >-
        What arrives cancels what leaves, so p(θ′) = f(θ′). A draw from f is still a draw from f after one iteration, and so after any number. We say that f is **stationary**.
      - >-
        To reach f from any other start takes two more things. The chain must be **irreducible**, able to get to every part of f, and **aperiodic**, not locked into a cycle.
        Then its draws converge in distribution to f, and its averages to expectations under f. The theorem does not say how soon.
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
        - text: It gets wider than f.
          right: true
        - text: It gets narrower than f.
          why: The repeats were mostly near the peak, so it is the peak that loses.
        - text: It keeps the shape of f.
          why: That is so for accept/reject, but here stays are commoner in some places.
      explain: >-
        The chain stays longest where f is high, and that is how the peak gets its share. Now
        the bars fall short of it, and the variance is 1.13, not 1.
    checks: half < 1-{acceptance}; 1.13 = {variance then}
  - id: hastings
    title: Where the proposal ratio comes from
    scene: mh/hastings
    text: Suppose that we did not know r. Let α be the probability of accepting the move from θ to θ′, and α′ that of the move back.
    steps:
      - >-
        Ask for detailed balance.
        $$f(\theta)\, q(\theta' \mid \theta)\, \alpha = f(\theta')\, q(\theta \mid \theta')\, \alpha'$$
      - >-
        That fixes only the ratio of the two.
        $$\frac{\alpha}{\alpha'} = \frac{f(\theta')}{f(\theta)} \times \frac{q(\theta \mid \theta')}{q(\theta' \mid \theta)} = r$$
      - >-
        Rejections are wasted work, so make the larger of them 1. If r < 1, then α′ = 1 and α = r. If not, α = 1. Together, α = min(r, 1).
      - >-
        For example, let f̃ be 4 at θ and 3 at θ′, with q(θ′ | θ) = 0.5 and q(θ | θ′) = 0.2. The move is easier to propose than to undo, so it is accepted less often.
        $$r = \frac{3}{4} \times \frac{0.2}{0.5} = 0.3$$
    works: [hastings-ratio]
    checks: 0.3 = 3/4*0.2/0.5; 4*0.5*0.3 = 3*0.2*1
  - id: lopsided
    title: A lopsided proposal
    scene: mh/hastings
    focus: bug
    text: >-
      This q multiplies θ by exp(Z), with Z normal, and its proposal ratio works out as θ′/θ. Press → to leave that out of r.
      The chain looks as healthy as ever, but it is now in balance with f(θ)/θ, and not with f. Its mean is 2, where it should be 3.
    checks: dlnorm(2,log(5),1)/dlnorm(5,log(2),1) = 5/2; 2 ≈ {mean bug=no-ratio}; 3 = {mean.exact}
  - id: burn-in
    title: Burn-in
    scene: mh/burnin
    text: >-
      We seldom know where f lies, so a chain may start far away, as these do. Its first draws tell of that
      start, and may not represent the posterior. They are called the **burn-in**, and we discard them.
      Press ← or → to move the cut, and watch the histogram.
  - id: no-cut
    title: Keep the burn-in?
    scene: mh/burnin
    text: The walk in is a small part of each chain. With it cut off, the draws have a variance of about 5. What will that be if we cut nothing?
    predict:
      then: [burnin=0]
      choices:
        - text: A little under 5.
          why: More draws shrink the error of a mean, and not the spread of the draws.
        - text: Twice as large, or more.
          right: true
        - text: A few per cent over 5.
          why: The early draws are few, but they lie very far out, and a variance squares the distance.
      explain: >-
        A few draws from the wrong place can outweigh many from the right one. The mean is pulled towards the starts too. Look at the traces, and press → to move the cut.
    checks: 5 = {variance}; twice < {variance then}/{variance}; {mean then} > {mean}
  - id: chain-mean
    title: "Example: the mean of a chain"
    works: [chain-mean, burn-in]
    text: >-
      A chain starts at 3. It rejects a move to 8, accepts 5, rejects 9, and accepts 4. Estimate the mean from these four iterations.
    steps:
      - >-
        Each iteration records a draw, and a rejection repeats the last one. Rejected candidates never count.
        $$\frac{3 + 5 + 5 + 4}{4} = 4.25$$
      - >-
        Another chain has 1,000 draws with mean 4. Its first 200 are burn-in, and have mean 12. What is the mean of the rest?
      - >-
        Go by totals, and divide by the number that are left.
        $$\frac{\text{1,000} \times 4 - 200 \times 12}{800} = 2$$
    checks: 4.25 = (3+0*8+5+0*9+5+4)/4; 800 = 1000-200; 2 = (1000*4-200*12)/800
  - id: rhat
    title: Do the chains agree?
    scene: mh/burnin
    text: >-
      Chains that have forgotten their starts should all look alike. Run several, and split each in half, so that one which
      is still drifting disagrees with itself. That makes m pieces, of n draws each.
    steps:
      - >-
        Let sⱼ² be the sample variance of piece j, dividing by n − 1. Their average, W, is the variance within a piece. If the pieces have yet to see all of f, it is too small.
        $$W = \frac{1}{m} \sum_{j=1}^{m} s_j^2$$
      - >-
        Piece j has the mean θ̄ⱼ, and all the draws together have the mean θ̄. Let B/n be the variance between the pieces' means. If they are in different places, it is large.
        $$\frac{B}{n} = \frac{1}{m-1} \sum_{j=1}^{m} (\bar\theta_j - \bar\theta)^2$$
      - >-
        A draw's variance is its spread about its piece's mean, plus the spread of that mean. The first is (n − 1)/n times W, since each sⱼ² has the divisor n − 1, and not n. So V estimates the variance of f, and from far-flung starts it errs on the large side.
        $$V = \frac{n-1}{n}\, W + \frac{B}{n}$$
      - >-
        As each piece comes to cover all of f, V and W close in on the same value. Split **R-hat** compares them, and we ask for it to be below 1.01.
        $$\hat R = \sqrt{\frac{V}{W}}$$
      - >-
        With chains of 200 draws, n = 100. If W = 1 and B/n = 0.21, then V is 1.2 and R-hat is 1.095, so those chains disagree. The scenes apply the formula to each draw's place in sorted order, which heavy tails cannot upset.
    checks: half = 100/200; 1.01 = {rhat_limit}; 1.2 = (100-1)/100+0.21; 1.095 = sqrt(1.2)
  - id: ess
    title: What is a chain worth?
    scene: mh/tune
    text: >-
      A chain's draws are not independent. The **autocorrelation** ρₖ is the correlation between draws k iterations apart: 1 if they are the same, and 0 if they are unrelated.
      Let the burn-in be over, so that every draw follows f, with variance σ². Let θ̄ be the mean of n draws.
    steps:
      - >-
        The variance of a sum is the sum of the covariances of all pairs. Each of the n draws is paired with itself, and for each lag k there are 2(n − k) more pairs, with covariance σ²ρₖ.
        $$\mathrm{Var}[\bar\theta] = \frac{\sigma^2}{n^2} \left( n + 2 \sum_{k=1}^{n-1} (n-k)\, \rho_k \right)$$
      - >-
        In a long chain ρₖ dies away while k is still far less than n, so n − k is about n.
        $$\mathrm{Var}[\bar\theta] \approx \frac{\sigma^2}{n} \left( 1 + 2 \sum_{k=1}^{\infty} \rho_k \right)$$
      - >-
        How many independent draws would give that variance? Set it equal to σ²/ESS, and we have the effective sample size of a chain.
        $$\mathrm{ESS} = \frac{n}{1 + 2 \sum \rho_k}$$
      - >-
        In practice each ρₖ is estimated from the chain, and the sum is cut where the estimates sink into noise. Each function h has its own ρₖ, and so its own ESS.
      - >-
        For example, if ρₖ = 0.8ᵏ the sum is 4, so 3,600 draws have an ESS of 3,600/9 = 400. If their sd is 3, the Monte Carlo error of their mean is 3/√400 = 0.15. For a chain, divide by √ESS, and not by √n.
    works: [chain-error]
    checks: 4 = 0.8/(1-0.8); 9 = 1+2*4; 400 = 3600/9; 0.15 = 3/sqrt(400)
  - id: small-steps
    title: Is more acceptance better?
    scene: mh/step
    plot: the last few
    seed: 2 # a typical run: at this small step, seed 1 makes a freak trip into the tail
    text: >-
      These 10,000 draws have an ESS of about 1,300. We shorten the step until about 90% of proposals are accepted. What does the ESS do?
    predict:
      then: [step=0.4]
      choices:
        - text: It rises towards 10,000.
          why: The moves are accepted only because they go almost nowhere.
        - text: It stays near 1,300.
          why: The number of draws is the same, but not their worth.
        - text: It falls below 300.
          right: true
      explain: >-
        Each draw is now nearly a copy of the last, so the chain takes far longer to cross f. A high acceptance rate is not the aim.
    checks: 1,300 ≈ {ess}; 90% ≈ {acceptance then}; 300 > {ess then}
  - id: three-steps
    title: Too short, too long
    scene: mh/tune
    mute: [low_ess]
    text: >-
      Three step sizes, on the same random numbers. Short steps creep. Long ones land where f is low, so nearly all are rejected and the chain sticks.
      Either way the autocorrelation falls slowly, and the ESS is low. The proposal must be chosen with care.
    checks: "{ess_small} < {ess}; {ess_large} < {ess}"
  - id: tune
    title: Tune the step
    scene: mh/tune
    mute: [low_ess]
    set: ["target=gamma(20,0.5)", step=1]
    focus: step
    text: >-
      Here is a new target. Reach an ESS of 150 in 1,000 iterations: ← and → change your step.
    challenge:
      free: [step]
      goals: [{readout: ess, min: 150}]
      avoid: [stuck]
      hints:
        - Nearly every proposal is accepted, yet the trace only creeps. Is the step too long or too short?
        - In one dimension, aim to have a little under half of the proposals accepted.
        - The best step is about 2.4 times the sd of the target, and that sd is near 9.
      solution: [step=20]
      explain: Short steps go nowhere, and long ones are rejected. The best lie between, where about 44% are accepted.
    checks: 44% = 2/pi*atan(2/2.4); half > 0.44; 9 = sqrt(20)/0.5; 44% ≈ {acceptance solution}
  - id: missed-mode
    title: Two peaks
    scene: mh/modes
    text: >-
      This target has two peaks, or **local maxima**. One chain starts near −7, with a step
      that suits that peak. What will 5,000 iterations show?
    predict:
      choices:
        - text: One peak, and a good ESS and R-hat.
          right: true
        - text: One peak, and a poor ESS and R-hat.
          why: They judge only the places that the chain has been.
        - text: Both peaks, in the right shares.
          why: The chain can go downhill, but this valley is far too deep to walk through.
      explain: The chain explores only one local maximum, so its mean is −7, and not −1.4. The scene can warn you only because it knows f.
    checks: 7 = -{mean}; 1.4 = -{mean.exact}; {rhat} < {rhat_limit}; {ess} > 400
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
    checks: "{rhat} > 1.5; {rhat step=10} < 1.05"
  - id: plane
    title: A posterior in several parameters
    scene: mh/plane
    text: >-
      Now θ holds the parameters of a logistic regression, and the same algorithm samples their posterior. The
      Laplace approximation must be symmetric about the mode, but the draws lean as f does. For the **marginal distribution**
      of one parameter, just ignore the other coordinates.
  - id: shapes
    title: Awkward shapes
    scene: mh/plane
    n: 50000
    set: [target=banana]
    quick: true
    focus: target
    text: >-
      No Gaussian fits this banana, yet the chain follows the bend. Press ← for a narrow ridge, where the two
      parameters are strongly correlated. Round jumps creep along it or fall off it, and the ESS drops.
      The next page repairs that.
    checks: "{ess target=ridge} < {ess}"
  - id: shaped-jumps
    title: Jumps that fit the ridge
    scene: mh/plane
    set: [target=ridge, proposal=laplace]
    quick: true
    focus: proposal
    text: >-
      Here each jump is a Gaussian whose covariance is a multiple of the Laplace approximation's Σ: long along the ridge, and short across it.
      It is still symmetric, so r is unchanged. The ESS is over five times what round jumps gave. Press → to compare.
    checks: five < {ess}/{ess proposal=normal}
  - id: dimension
    title: Many parameters
    scene: mh/dimension
    focus: d
    text: >-
      With d parameters, a jump changes all of them, and their losses in log f add up. So the best step shrinks
      like 2.4/√d times the sd, about a quarter of proposals are accepted, and the burn-in grows in proportion to d. That is slow, but accept/reject's cost grew exponentially.
    checks: 2.4 ≈ {best_step}*sqrt(50); quarter ≈ {acceptance}; {burnin d=100} > 1.5*{burnin}
  - id: recap
    title: What to remember
    text: |
      Propose θ′ from q(θ′ | θ), and move there with probability min(r, 1). If not, stay, and record θ again. The acceptance ratio r is the posterior ratio times the proposal ratio.

      That gives detailed balance, so f is stationary. The draws are dependent, and follow f only in the long run, so judge them by their ESS and not by their number. These are the challenges, for this sampler and for others:

      | challenge | what to do |
      |---|---|
      | burn-in, which is long in high dimensions | discard it |
      | exploring only one local maximum | run several chains |
      | a poor proposal: most moves rejected | shorten or reshape it |
      | a timid proposal: the chain creeps | lengthen it |

      A bad R-hat shows that something is wrong. A good one never shows that all is right.
