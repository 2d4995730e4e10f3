title: Which method?
summary: >-
  Race all six methods on one target with one budget, and learn which to reach for when.
preview: compare/race
pages:
  - id: question
    title: The rules of the race
    text: |
      You have six ways to find the mean of a function h under a target f. Which is best?

      In real work the slow part is working out f: each value may mean a pass through all of the data. So every method gets the same budget of 10,000 values of f.

          inversion    pays for its table, then 1 for each draw
          reject       1 for each dart, kept or not
          importance   1 for each weight (self-normalised)
          SIR          1 for each parent
          Laplace      pays for its climb, and then it is done
          MH           1 for each step; the first tenth is burn-in

      We give away what you would have to find yourself: a proposal g, the least M, and a step size for Metropolis-Hastings (MH). The score is the root mean square error over many runs.
  - id: race
    title: One target, one budget
    scene: compare/race
    text: >-
      Each dot is one run's error, and the scores are on the right. The five samplers centre on 0,
      and differ only in what they waste: a table, darts, uneven weights, repeated draws. Laplace is
      always too low.
  - id: cost
    title: What a value of f buys
    scene: compare/race
    set: [view=cost]
    quick: true
    focus: follow
    text: >-
      The same race, scored along the way. The samplers' errors fall as 1/√cost, so a better method
      has a lower line and not a steeper one. Inversion starts late, and must make up for its table.
      Press → to follow one line at a time.
  - id: more-budget
    title: Ten times the budget
    scene: compare/race
    quick: true
    text: The Laplace fit is 0.25 from the true mean. What will its error be with ten times the budget?
    predict:
      then: [budget=100000]
      readout: laplace
      within: 0.1
      explain: >-
        Dividing by √10 is right for a sampler, whose error is noise. This is bias: the
        fit is centred on the mode, 4.75, and the mean is 5.
  - id: much-data
    title: When Laplace wins
    scene: compare/race
    set: ["target=gamma(40000,8000)", view=cost, follow=Laplace]
    quick: true
    text: >-
      With much more data the posterior is nearly Gaussian. Now a few hundred values of f buy an
      answer that no sampler matches with 10,000. But the fit has no error bar to tell you so.
  - id: rare
    title: A rare event
    scene: compare/race
    quick: true
    text: Now estimate P(X > 9), about 0.0014. Our g is wide, and often goes there. Who wins?
    predict:
      then: ["h=x>9"]
      choices:
        - text: Inversion, since its draws are exact.
          why: Exact draws land past 9 only once in 700.
        - text: Importance sampling.
          right: true
        - text: SIR, since it has the same weights.
          why: Resampling drops nearly all of the light draws in the tail.
      explain: >-
        Only importance sampling keeps many draws in the tail, each with a small weight. It can beat
        draws from f itself.
  - id: two-modes
    title: Two modes
    scene: compare/race
    set: ["target=0.3*normal(-5,1)+0.7*normal(5,1)", step=1]
    focus: step
    quick: true
    text: >-
      Laplace and MH look only near where they stand, so here both miss a mode, and come out
      about 3 too high. The others draw from a g that spans both. Press → until MH's steps can cross the gap.
  - id: ruled-out
    title: Not every method applies
    scene: compare/race
    set: ["target=exponential(1)", "proposal=normal(1,1)"]
    quick: true
    text: >-
      Check the conditions before you compare speeds. This f has no interior mode, and this g has
      tails that are too light. Only inversion and MH need neither.
  - id: recap
    title: Which to reach for
    text: |
      Take the first line that fits.

          A rare event                           importance sampling
          F⁻¹ can be worked out                  inversion
          A g with a small M                     accept/reject
          A fair g, and you want a mean          importance sampling
          A fair g, and you want plain draws     SIR
          One smooth peak, and rough will do     Laplace
          Many dimensions, or no good g          Metropolis-Hastings

      This race was in one dimension, which flatters tables and proposals. As the dimension grows, a table, M and the variance of the weights all grow exponentially. The cost of a well-tuned chain grows far more slowly, and that is why MH is so widely used.

      Methods combine, too: a Laplace fit suggests a g, a start and a step size. Whichever you choose, check it: with the weights' ESS, with several chains, or with a second method.
