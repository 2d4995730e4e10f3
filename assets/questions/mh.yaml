concepts:
  - card: lecture9/9
    scene: mh/step
    prompt: How does Metropolis-Hastings get its next draw from the posterior?
    right: It proposes a move, and by chance takes it or stays
    solution: The chance of moving is set by a ratio r that compares the two points, so that in the long run the chain spends time in each place in proportion to the posterior.
    wrong:
      - text: It proposes a move, and takes it only if the density rises
        reason: That is hill climbing, which ends at a mode. A sampler must sometimes go downhill.
      - text: It proposes moves until one falls under an envelope M·g
        reason: That is accept/reject. Metropolis-Hastings needs no envelope.
      - text: It proposes a move, always takes it, and gives it a weight
        reason: Weights belong to importance sampling. Every draw of a chain counts equally.

  - card: lecture9/10
    page: hastings
    scene: mh/hastings
    prompt: A chain at θ proposes θ′ with density q(θ′ | θ). The target is f, and q need not be symmetric. What is the acceptance ratio r?
    right: f(θ′)·q(θ | θ′) / (f(θ)·q(θ′ | θ))
    solution: It is the posterior ratio, new over old, times the proposal ratio, back over forth. The second marks down moves that are easier to make than to undo, and is 1 for a symmetric proposal. Lecture 9 writes g for f, and w for θ.
    wrong:
      - text: f(θ′)·q(θ′ | θ) / (f(θ)·q(θ | θ′))
        reason: The proposal ratio is upside down. That doubles the proposal's lean instead of cancelling it.
      - text: f(θ)·q(θ′ | θ) / (f(θ′)·q(θ | θ′))
        reason: That is 1/r. It would favour moves to where the target is lower.
      - text: f(θ′) / f(θ)
        reason: That holds only for a symmetric proposal. With a lopsided one the chain samples the wrong density.

  - card: lecture9/11
    scene: mh/step
    prompt: A posterior has no closed form, and you can compute only prior × likelihood. What can Metropolis-Hastings give you?
    right: Correlated draws that follow the posterior in the long run
    solution: The unknown constant cancels in the ratio r, so prior × likelihood is enough. Each draw starts from the last, so n of them usually tell you less than n independent ones.
    wrong:
      - text: Independent draws that follow the posterior from the start
        reason: Each draw depends on the one before, and the early ones on where the chain began.
      - text: The normalising constant, read off from its acceptance rate
        reason: The constant cancels in r, so the chain runs the same whatever it is. That trick is accept/reject's.
      - text: Nothing, until the normalising constant has been found
        reason: Only ratios of the posterior are used, and the constant cancels in them.

  - card: lecture9/12
    scene: mh/modes
    prompt: One long chain has a steady trace and accepts 40% of its proposals. Which of the usual troubles of sampling could it still be hiding?
    right: It may be exploring one mode, and missing another
    solution: The usual troubles are long burn-in in many dimensions, high rejection under a poor proposal, and getting stuck at a local mode. The last leaves no mark on one trace, so run several chains from far apart.
    wrong:
      - text: It may be rejecting too much, as it should accept about 95%
        reason: A random walk that accepts 95% is barely moving. Roughly 25% to 45% is best.
      - text: It may be biased, as every rejection repeats a draw
        reason: The repeats are needed. It is dropping them that causes bias.
      - text: None, as a steady trace proves that it has converged
        reason: A trace shows only where the chain has been, and nothing of where it has not.

  - card: lecture9/13
    scene: mh/burnin
    prompt: Why are the first draws of a chain, its burn-in, thrown away?
    right: They reflect the start more than the posterior
    solution: A chain that starts far out takes time to reach the bulk of the posterior. Draws made on the way would pull every average towards the start.
    wrong:
      - text: They are correlated, while the later ones are independent
        reason: The later draws are correlated too. Burn-in is about the start, not about correlation.
      - text: They are the proposals that the chain chose to reject
        reason: Rejections happen throughout the run, and each is recorded as a repeat.
      - text: They were made before the normalising constant was learnt
        reason: The chain never learns the constant, and never needs it.

  - card: lecture9/14
    page: repeats
    scene: mh/step
    prompt: A chain at θ has proposed θ′, and found the ratio r = 0.3. What does it record as its next draw?
    right: θ′ with probability 0.3, and otherwise θ once again
    solution: Propose from the current point, compute r, and accept with probability min(r, 1). On a rejection the chain stays, and the stay counts as a draw.
    wrong:
      - text: θ′ with probability 0.3, and otherwise nothing at all
        reason: Dropping the repeats biases the sample against places that are hard to leave, such as the peak.
      - text: θ′ with probability 0.7, and otherwise θ once again
        reason: r is the chance of moving. It is 1 − r that is the chance of staying.
      - text: θ′ with probability 0.7, and otherwise nothing at all
        reason: r is the chance of moving, and a stay is recorded as a draw like any other.

  - card: lecture9/15
    page: three-steps
    scene: mh/tune
    prompt: Besides burn-in and local modes, Metropolis-Hastings can suffer from a poor proposal. What does a random walk do when its steps are far too large?
    right: It rejects most proposals, and often stays put
    solution: Huge steps land where the posterior is tiny, and are rejected. Tiny steps are accepted but go nowhere. Either way the chain is valid, but its draws are worth very few independent ones.
    wrong:
      - text: It accepts most proposals, and creeps along very slowly
        reason: That is what steps that are too small do.
      - text: It converges to a distribution much wider than the target
        reason: The acceptance test keeps the target right for any step. Only the speed suffers.
      - text: It jumps freely, and its draws are nearly independent
        reason: It proposes long jumps, but hardly ever takes one.

calculations:
  - id: metropolis-ratio
    card: lecture9/14
    scene: mh/step
    set: ["target=normal(0,1)", "start={from}"]
    prompt: |-
      The target is proportional to exp(−θ²/2), and the proposal is symmetric. The chain is at θ = {from} and proposes θ′ = {to}.
      With what probability does it move?
    solution: |-
      The proposal ratio is 1, so r = f(θ′) / f(θ) = exp(−({new} − {old}) / 2).
      That is exp(−{drop}) = {answer}, and the chance is min(r, 1) = {answer}.
    slips:
      certain: The move is downhill, so r is below 1. Put the new point on top of the ratio.
      inverted: That is f(θ)/f(θ′). Put the new point on top of the ratio.
      half: You lost the half in exp(−θ²/2).
      stays: That is the chance that it stays.

  - id: hastings-ratio
    card: lecture9/10
    scene: mh/hastings
    prompt: |-
      A chain at θ proposes θ′. The target has f(θ) = {old} and f(θ′) = {new}. The proposal has q(θ′ | θ) = {forth} and q(θ | θ′) = {back}.
      What is the ratio r, before it is capped at 1?
    solution: |-
      r = f(θ′)·q(θ | θ′) / (f(θ)·q(θ′ | θ)).
      That is ({new} × {back}) / ({old} × {forth}) = {answer}.
    slips:
      symmetric: You left out the proposal ratio.
      flipped: Your proposal ratio is upside down. The way back, q(θ | θ′), goes on top.
      inverted: That is 1/r. The target at the new point goes on top.

  - id: log-ratio
    card: lecture9/11
    scene: mh/step
    prompt: |-
      The natural log of prior × likelihood is −{old} at the chain's point and −{new} at the proposed one. The proposal is symmetric.
      With what probability does the chain move?
    solution: |-
      The unknown constant cancels, and a ratio is a difference of logs.
      ln r = −{new} + {old} = −{drop}, so r = exp(−{drop}) = {answer}.
    slips:
      divided: You divided the logs. Subtract them, and take the exponential.
      certain: The new log is more negative, so the move is downhill and r is below 1.
      log: That is ln r. Take its exponential.

  - id: chain-mean
    card: lecture9/9
    scene: mh/step
    prompt: |-
      A chain proposes {a} (accepted), {b} (rejected), {c} (rejected), {d} (accepted) and {e} (rejected).
      What is the mean of the five draws that it records?
    solution: |-
      A rejection repeats the current point, so the draws are {draws}.
      Their mean is {total} / 5 = {answer}.
    slips:
      dropped: You dropped the repeats. A stay counts as a draw.
      proposals: That is the mean of the proposals. A rejected one is never recorded.

  - id: burn-in
    card: lecture9/13
    scene: mh/burnin
    prompt: |-
      A chain of {n} draws has mean {all}. Its first {cut} draws are burn-in, and have mean {early}.
      What is the mean once they are discarded?
    solution: |-
      All the draws sum to {n} × {all} = {total}, and the burn-in to {cut} × {early} = {burnt}.
      The other {kept} have mean ({total} − {burnt}) / {kept} = {answer}.
    slips:
      divisor: You divided by all {n} draws. Only {kept} are left.
      unchanged: That is the mean with the burn-in left in.

  - id: chain-error
    margin: true
    card: lecture9/15
    scene: mh/tune
    prompt: |-
      A chain of {n} draws has standard deviation {s}. Its draws are correlated, and their effective sample size is {ess}.
      What is the Monte Carlo error of their mean?
    solution: |-
      The chain is worth {ess} independent draws, so that takes the place of n.
      s / √ESS = {s} / {root} = {answer}.
    slips:
      independent: You used all {n} draws, as if they were independent. That understates the error.
      unrooted: You divided by the effective sample size. Divide by its square root.

diagnoses:
  - id: trace
    prompt: A random-walk Metropolis chain, with every draw kept. 95% of the target lies between the level lines. What is wrong with this run?
    findings:
      - id: small
        page: three-steps
        card: lecture9/15
        scene: mh/tune
        text: The steps are far too small
        reason: Tiny steps are nearly always accepted, and the trace creeps. This chain accepts {rate}%.
        solution: It accepts {rate}% of its proposals, yet only creeps, and has seen just a part of the target. High acceptance is no virtue. Lengthen the steps until about 44% are accepted.
      - id: large
        page: three-steps
        card: lecture9/15
        scene: mh/tune
        text: The steps are far too large
        reason: Huge steps are nearly always rejected, which leaves long flat stretches. This chain accepts {rate}%.
        solution: It accepts only {rate}% of its proposals, and each flat stretch is a string of rejections. Shorten the steps until about 44% are accepted.
      - id: burn-in
        card: lecture9/13
        scene: mh/burnin
        text: The burn-in was left in
        reason: Burn-in is a long approach from far outside the target. This chain starts inside it.
        solution: The chain starts far out, and takes {arrival} draws to reach the target. After that it mixes well. Discard the approach, or it drags the mean towards the start.
      - id: healthy
        page: at-speed
        card: lecture9/11
        scene: mh/step
        text: Nothing that this run shows
        reason: A healthy trace is a fuzzy band that fills the target from the first draw to the last.
        solution: It accepts {rate}%, crosses the target again and again, and has no trend. Short flat spells are normal, and so is about one draw in 20 outside the lines.

  - id: chains
    prompt: Four random-walk Metropolis chains on one posterior. All the draws shown will be pooled. What is wrong with this run?
    findings:
      - id: modes
        page: several-chains
        card: lecture9/12
        scene: mh/modes
        text: The chains are trapped in different modes
        reason: Trapped chains keep to separate bands to the very end. These come to share the same range.
        solution: Each chain looks healthy alone, but they keep to separate bands, and R-hat is {rhat} where it should be near 1. The pooled draws weight the modes by where the chains began. Propose jumps that can cross the gap.
      - id: large
        page: three-steps
        card: lecture9/15
        scene: mh/tune
        text: The steps are so large that few are taken
        reason: That leaves long flat stretches in every chain. These accept {rate}% of their proposals.
        solution: The chains accept only {rate}% of their proposals, so each is a few long flat stretches. Shorten the steps until about 44% are accepted.
      - id: burn-in
        card: lecture9/13
        scene: mh/burnin
        text: The burn-in has not yet been discarded
        reason: Burn-in shows as chains that travel in from far away and then settle. These have no such approach.
        solution: The chains start far apart, and all have reached the posterior only after {arrival} draws. From there on they agree. Discard at least that many from each before pooling.
      - id: healthy
        page: rhat
        card: lecture9/12
        scene: mh/burnin
        text: Nothing that these four traces show
        reason: Healthy chains overlap in one fuzzy band, from the first draw to the last.
        solution: The chains overlap in one band from start to finish, accept {rate}%, and have an R-hat of {rhat}. That is as good as traces can look, though it cannot prove that no mode was missed.

  - id: histogram
    prompt: All {n} draws of a random-walk Metropolis chain, against its target f. What is wrong with this run?
    findings:
      - id: mode
        card: lecture9/12
        scene: mh/modes
        text: The chain never found one of the modes
        reason: A missed mode has no draws under it. Here both peaks have some.
        solution: One peak of f has no draws at all, so the other has too many. The chain accepts {rate}% and its trace would look healthy, but it never crosses the gap. Run several chains from far apart, and use wider jumps.
      - id: large
        page: three-steps
        card: lecture9/15
        scene: mh/tune
        text: The chain rejected nearly every proposal
        reason: That piles the draws into a few lone spikes with gaps between them. These draws take many different values.
        solution: The chain accepts only {rate}%, so its {n} draws are a few values repeated many times, and each makes a spike. Its steps are far too large.
      - id: proposals
        page: repeats
        card: lecture9/14
        scene: mh/step
        text: Even the rejected proposals were recorded
        reason: That spreads draws over the gap and the far tails, where f is next to nothing. Here those are empty.
        solution: "{strays}% of the draws lie where f is next to nothing, and a chain would hardly ever move there. They are rejected proposals. After a rejection, record the current point again."
      - id: healthy
        page: at-speed
        card: lecture9/11
        scene: mh/modes
        text: Nothing beyond ordinary sampling noise
        reason: A healthy histogram follows f under both peaks, and has nothing where f has nothing.
        solution: The histogram follows f under both peaks, with no strays. The chain accepts {rate}%, as its steps are long enough to cross the gap. Some roughness is normal in {n} correlated draws.

problems:
  - id: independence
    card: lecture9/10
    scene: mh/hastings
    stem: |-
      Metropolis-Hastings has the target f(θ) ∝ θ{^a}·exp(−{b}θ) for θ > 0, and proposes from q(θ′) = exp(−θ′) wherever it is. The chain is at θ = 1.
    parts:
      - prompt: Write down the acceptance ratio r for a proposal θ′ = t.
        variable: t
        from: "0.2"
        to: "3"
        answer: t^{a}*exp(-{gap}*(t-1))
        solution: |-
          The posterior ratio f(t)/f(1) is t{^a}·exp(−{b}(t − 1)).
          Multiply it by the proposal ratio q(1)/q(t) = exp(t − 1).
        slips:
          - {text: "t^{a}*exp(-{b}*(t-1))", reason: You left out the proposal ratio. This proposal is not symmetric.}
          - {text: "t^{a}*exp(-({b}+1)*(t-1))", reason: Your proposal ratio is upside down. The way back goes on top.}
      - prompt: Find the probability of accepting θ′ = {to}.
        answer: "{to}^{a}*exp(-{gap}*({to}-1))"
        solution: It is min(r, 1), and r = {answer}.
      - prompt: Given that proposal, find the expected value of the next draw.
        answer: 1+({to}-1)*{to}^{a}*exp(-{gap}*({to}-1))
        solution: The draw is {to} with probability r, and otherwise 1 again. So {to}r + (1 − r) = {answer}.
