title: Resampling (SIR)
summary: >-
  Turn weights into copies: heavy draws multiply, light ones die, and those that are left
  follow the target with no weights at all.
preview: sir/depletion
pages:
  - id: question
    title: From weights to draws
    text: |
      Importance sampling leaves us with draws from a proposal g, each with a weight w = f/g. That is enough for a mean. But often we want plain draws from the target f: to plot, or to feed into another simulation.

      A draw with twice the weight should count twice as much. So let it appear twice as often. This is sampling importance resampling, or SIR:

          1  Sample     draw X₁, …, Xₙ from g
          2  Weigh      find each one's share, w̃ᵢ = wᵢ / Σw
          3  Resample   pick n times from the Xᵢ, with replacement,
                        taking Xᵢ with probability w̃ᵢ

      We call the Xᵢ parents, and the picks their copies. The shares are ratios, so the constants of f and g are never needed.
  - id: one-pick
    title: One pick at a time
    scene: sir/resample
    text: >-
      Eight parents, A to H, come from g. Their shares add up to 1, so end to end they fill a strip
      from 0 to 1. Each pick is a uniform U, and the parent under it gets a copy: this is inversion
      on a staircase. Space pauses, and the . key takes one step.
  - id: at-speed
    title: A thousand parents
    scene: sir/depletion
    set: ["proposal=normal(2,2)"]
    text: >-
      Now a crowd. Parents where f is low die, those where f is high compared with g multiply, and
      the copies take the shape of f. Unlike accept/reject's draws, they follow f only roughly: the
      match becomes exact as n grows.
  - id: equal-weights
    title: A perfect proposal
    scene: sir/depletion
    set: ["proposal=normal(3,1)"]
    text: >-
      Let g be f itself, so that all the weights are equal. We pick 1,000 times from 1,000 parents.
      How many of them will get at least one copy?
    predict:
      readout: distinct
      within: 0.1
      explain: >-
        It is tempting to say all of them, but we pick with replacement. A parent is missed by all
        n picks with chance (1 − 1/n)ⁿ, which is about 1/e = 37%. So on average 632 survive.
  - id: move-away
    title: A poor proposal
    scene: sir/depletion
    set: ["proposal=normal(3,1)"]
    text: We move g three standard deviations away from f. What will the 1,000 copies look like?
    predict:
      then: ["proposal=normal(0,1)"]
      choices:
        - text: Like f still, since the weights correct for g.
          why: A weight cannot make a parent where g put none.
        - text: A smooth bell, halfway between g and f.
          why: Too few parents lie under f for anything smooth.
        - text: A few values, repeated over and over.
          right: true
      explain: >-
        The few parents nearest to f hold nearly all the weight, and take over. This is sample
        depletion, or impoverishment.
  - id: more-parents
    title: Repair by brute force
    scene: sir/depletion
    set: ["proposal=normal(1,1)"]
    quick: true
    focus: n
    text: >-
      The ESS, (Σw)² / Σw², says how many equal draws the parents are worth: here about 50 of 1,000.
      Press → to raise n. About the same share die, but more parents reach f, and its right side fills in.
  - id: wider
    title: Repair by a wider g
    scene: sir/depletion
    set: ["proposal=normal(1,1)"]
    quick: true
    focus: proposal.2
    text: >-
      A better g is cheaper. Press → to widen it: its tail reaches across f, and no parent towers over
      the rest. Go too far, and most parents land where f is nearly 0, and are wasted.
  - id: survivors
    title: Keep 500 alive
    scene: sir/depletion
    set: ["proposal=normal(0,1)"]
    focus: proposal.1
    text: >-
      Keep at least 500 of the 1,000 parents alive, with weights of finite variance. ↑↓ choose one of
      the proposal's numbers, and ←→ change it.
    challenge:
      free: [proposal]
      goals: [{readout: distinct, min: 500}]
      avoid: [infinite_variance, depleted, no_weight, unknown]
      hints:
        - Parents die when the weights are uneven, and the weights are even when g is like f.
        - Widening g is not enough on its own. Move its centre towards that of f, and keep it at least as wide.
        - Try normal(2.5, 1.2).
      solution: ["proposal=normal(2.5,1.2)"]
      explain: With g near f the shares are nearly equal. No g can beat 632 on average, which is what equal shares give.
  - id: systematic
    title: A gentler way to pick
    scene: sir/resample
    set: [scheme=systematic]
    focus: scheme
    text: >-
      Independent picks are called multinomial resampling. Systematic resampling draws one U between 0
      and 1/n, and steps along by 1/n. Each parent then gets its n·w̃ copies rounded up or down, so
      luck has less to do. Press → to compare them.
  - id: variance
    title: Is the estimate better?
    scene: sir/variance
    text: >-
      Estimate the mean of f twice: from the weighted parents, and from their equal copies. Over
      many runs, which estimate varies less?
    predict:
      choices:
        - text: That from the copies, since the uneven weights are gone.
          why: The unevenness is still there, as uneven numbers of copies.
        - text: That from the weighted parents.
          right: true
        - text: Neither. They are the same.
          why: They are the same on average, but the picks are random.
      explain: >-
        Resampling adds noise and no information. Here multinomial picks double the
        variance. If all you want is a mean, keep the weights.
  - id: three-ways
    title: Three estimates
    scene: sir/variance
    quick: true
    focus: proposal.2
    text: >-
      The same parents, used in three ways. Systematic resampling adds much less variance than multinomial,
      but it still adds some. Press → to widen g: the variances change, and the weighted mean stays ahead.
  - id: recap
    title: What to remember
    text: |
      Sample n parents from g. Weigh them: w̃ᵢ = wᵢ / Σw, where w = f/g. Resample n times with replacement, taking Xᵢ with probability w̃ᵢ.

      The copies have equal weights and follow f, more closely as n grows. They are not independent, and hold no value that was not a parent.

          even weights      about 63% of the parents survive
          uneven weights    a few take over: depletion
          the repair        g nearer to f, a wider g, or more parents

      Resampling adds variance to an estimate. Do it when you need draws with no weights, and pick systematically.

      All of this needs a g that is close to f. The next lesson builds one, from the peak of f and its curvature.
