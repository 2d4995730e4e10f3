title: Monte Carlo integration
summary: >-
  Turn an integral into an average of random draws, and learn how far that average can be
  trusted.
preview: integrate/mean
pages:
  - id: question
    title: Integrals that we cannot do
    text: |
      A posterior is a whole density, but what we report is a few numbers: a mean, a variance, a probability. Each is an integral. Call the density f, the target, and take a function h of the parameter θ:

          E[h(θ)] = ∫ h(θ)·f(θ) dθ

      h(θ) = θ gives the posterior mean. An h that is 1 when θ > 2, and 0 when not, gives the probability that θ > 2.

      Few such integrals can be done on paper. But each is the mean of something, and a mean can be estimated. Take n independent draws θ₁, …, θₙ from f, and average:

          h̄ₙ = ( h(θ₁) + … + h(θₙ) ) / n

      That is the whole method. What is left is to learn how far off h̄ₙ may be. The pictures write x for θ, and X for a draw of it.
  - id: one-draw
    title: One draw at a time
    scene: integrate/mean
    slow: true
    n: 10
    text: >-
      Here f is uniform from 0 to 1, so the integral is just the area under the curve h: its
      average height. Draw a place X, read the height h(X), and average the heights so far.
      That is h̄ₙ, in the lower plot; the funnel is for the next page. Space pauses, and the . key takes
      one line at a time.
  - id: at-speed
    title: Ten thousand draws
    scene: integrate/mean
    quick: true
    text: >-
      The average settles on the exact value: that is the law of large numbers. How fast? Let σ
      be the standard deviation (sd) of one height. An average of n has variance σ²/n, so its
      sd is σ/√n. The funnel reaches twice that far to each side of the exact value.
  - id: funnel
    title: Who leaves the funnel?
    scene: integrate/mean
    seed: 2
    focus: runs
    text: We make 40 runs like this one, each with draws of its own. Will any leave the funnel?
    predict:
      then: [runs=40]
      choices:
        - text: None, unless something is wrong with it.
          why: The funnel is a likely range, not a wall.
        - text: About 2 unlucky runs stay outside, and the rest never leave.
          why: The count is right for any one n, but a run is not unlucky for good.
        - text: About 2 are outside at any one n, but many more take a turn.
          right: true
      explain: >-
        At any one large n, about 95% of runs are inside. But they wander in and out: run it long
        enough, and every one will leave the funnel again. An excursion is no sign of a fault.
  - id: posterior
    title: A real posterior
    scene: integrate/mean
    set: ["target=exp(-(x-2.5)^2/2)/(1+x^2)", h=x]
    quick: true
    focus: h
    text: >-
      We observe 2.5, with normal noise of sd 1, and θ has a Cauchy prior. The posterior f has no
      name, yet with h = x the average finds its mean, 1.75. (Later lessons show how to draw from
      such an f.) Press → for other h: the same draws answer every question.
  - id: error-bar
    title: An error bar from one run
    scene: integrate/error
    slow: true
    n: 12
    text: >-
      In real work we know neither the exact value nor σ. But s, the sd of a run's own n heights,
      estimates σ. So we report h̄ₙ with its Monte Carlo error, s/√n. Each bar here is one whole
      run of 100 draws, and reaches 1.96 errors to each side.
  - id: thousand
    title: A thousand runs
    scene: integrate/error
    quick: true
    text: >-
      Count how far each run is off in units of its own error: that is z. The central limit theorem
      says that z is nearly N(0,1) when n is large, whatever the shape of h, if σ is finite. 95% of
      N(0,1) lies within ±1.96. So about 19 bars in 20 hit the exact value.
  - id: four-times
    title: Four times the work
    scene: integrate/error
    text: >-
      With 100 draws in each run, the averages h̄ₙ have an sd of about 0.10. What will it be with
      400 draws in each?
    predict:
      then: [draws=400]
      readout: spread
      within: 0.1
      explain: >-
        It is tempting to divide by 4, but it is the variance that falls fourfold. The sd, σ/√n, only
        halves. And the bars halve with it, so about 1 in 20 still misses.
  - id: rare
    title: When is n large?
    scene: integrate/error
    set: ["h=x>0.99"]
    focus: draws
    quick: true
    text: >-
      Now h is 1 for one draw in 100, and otherwise 0. Over a third of the runs never see a 1, and
      report 0 with an error of 0. Press → for more draws, until the bars can be believed.
  - id: rate
    title: A slow method?
    scene: integrate/rate
    focus: decades
    text: >-
      On log axes σ/√n is a straight line, and a real run's errors (the dots) fall with it: one more digit
      costs 100 times the work. Press → to go on to a billion. Simpson's rule, which fits
      parabolas on an even grid, falls as 1/n⁴ on this smooth h. Why use Monte Carlo at all?
  - id: dimension
    title: Ten dimensions
    scene: integrate/rate
    focus: d
    text: >-
      Now integrate h(x₁)·h(x₂)···h(x₁₀), in d = 10 dimensions. Each method may use up to a
      million points. Which comes closer?
    predict:
      then: [d=10]
      choices:
        - text: Simpson's rule, though by less than before.
          why: A million points do not make a fine grid here.
        - text: Monte Carlo, by far.
          right: true
        - text: Neither comes within 10%, since the space is too large.
          why: An average need not fill the space.
      explain: >-
        Simpson's grid has only 3 points along each axis, since 5 would need 5¹⁰, nearly ten million.
        Monte Carlo's line has risen, but its slope, 1/√n, is the same. Press ← to see the lines cross at d = 6.
  - id: cauchy
    title: No mean to find
    scene: integrate/heavy
    set: ["target=normal(0,1)", h=x]
    focus: target
    text: >-
      These averages of normal draws close in on 0. The Cauchy density is also a bell about 0, with
      heavier tails. What will averages of 10,000 Cauchy draws do?
    predict:
      then: ["target=cauchy(0,1)"]
      choices:
        - text: Close in on 0, but more slowly.
          why: Symmetry is not enough.
        - text: Stay as scattered as single draws.
          right: true
      explain: >-
        Huge draws come just often enough to undo the averaging: h̄ₙ is itself Cauchy, for every n.
  - id: lying
    title: Error bars that lie
    scene: integrate/heavy
    quick: true
    text: >-
      From 0 to 1 the area under h = x^(−3/4) is 4, and every run gets there in the end. But the area
      under h² is infinite, and so is σ. Each run still has an s, and makes a bar. Only about 60% of
      the bars hit, and more draws do not help.
  - id: tame
    title: Same integral, less variance
    scene: integrate/heavy
    set: ["h=x^(-3/4)*exp(-x)", k=1.5]
    n: 1000
    focus: k
    text: >-
      This h has a pole at 0 too. Put x = uᵏ, and h(uᵏ)·k·uᵏ⁻¹ has the same integral. Find a k
      that brings σ/√n below 0.025.
    challenge:
      free: [k]
      goals: [{readout: true_error, max: 0.025}]
      avoid: [infinite_variance, unknown]
      hints:
        - The variance comes from the pole at 0. The factor uᵏ⁻¹ is small just there.
        - Near 0 the new function is about k·u^(k/4 − 1). Which k leaves no pole?
        - The variance is finite once k is above 2, and the pole is gone at 4. Try 4.5.
      solution: [k=4.5]
      explain: >-
        The error is σ/√n, and n was fixed, so you lowered σ. One integral is the mean of many
        functions, and the flattest is the best. Importance sampling builds on this.
  - id: recap
    title: What to remember
    text: |
      To estimate ∫h·f, draw n times from f and average h. Report h̄ₙ with its error s/√n. For large n, h̄ₙ ± 1.96 errors holds the answer in 95% of runs.

      The error falls as 1/√n in any dimension. A grid is far better in few dimensions, and hopeless in many.

          finite variance    h̄ₙ settles, and its error bar is right for large n
          only a mean        h̄ₙ settles slowly, and its error bar may lie
          no mean            h̄ₙ never settles

      The law of large numbers has two forms, and a finite mean is enough for both. The weak law: the chance that h̄ₙ misses by more than any set margin tends to 0. The strong law: with probability 1, the very run that you are watching converges.

      All of this needs draws from f. The next lesson shows how to make them.
