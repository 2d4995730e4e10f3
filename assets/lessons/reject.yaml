title: Accept/reject
summary: >-
  Draw from a density that is easy, and throw away just enough of the draws that the rest
  come from the one you want.
preview: reject/envelope
pages:
  - id: question
    title: Draws from an awkward density
    text: |
      Inversion needs F⁻¹, and most densities have none that we can write down. Often all that we can do with a target density f is work out its height at a point.

      Accept/reject asks for no more than that. It rests on one fact:

          A point spread evenly under the curve of f
          has an x coordinate that is a draw from f.

      So we throw darts evenly at a larger region that is easy to hit, and keep those that land under f. The larger region comes from a proposal g, a density that we can already draw from.
  - id: one-dart
    title: One dart at a time
    scene: reject/envelope
    slow: true
    n: 25
    text: >-
      Stretch g by a number M until M·g lies above f everywhere: this is the envelope. Y picks
      a place along the axis, and U a height under the envelope. If that point is under f too,
      keep Y. Space pauses, and the . key takes one line at a time.
  - id: two-forms
    title: The same test, written twice
    scene: reject/envelope
    set: [form=height]
    step: 11
    focus: form
    text: >-
      The course gives two forms. One draws U on [0,1] and compares it with the ratio
      f(Y)/(M·g(Y)). The other draws the dart's height itself, on [0, M·g(Y)], and compares it
      with f(Y). Press → to swap them: the numbers change, but the dart and its fate do not.
  - id: at-speed
    title: Ten thousand darts
    scene: reject/envelope
    quick: true
    text: >-
      Now at speed. More darts survive where f is tall, so the histogram of the kept Y takes
      the shape of f, and their mean closes in on the exact one. These are not approximate
      draws: each comes from f exactly, and is independent of the rest.
  - id: share-kept
    title: How many survive?
    scene: reject/envelope
    set: [M=4]
    text: >-
      With M = 4, what share of the darts will be kept? Think of areas: f and g are densities,
      so each has area 1.
    predict:
      readout: acceptance
      within: 0.04
      explain: >-
        The board has area M and the part under f has area 1, so 1/M are kept. It is tempting to
        compare heights, but f(Y)/(M·g(Y)) is the chance for one Y only; 1/M is its average.
  - id: double-m
    title: A taller envelope
    scene: reject/envelope
    text: M doubles, from 2.67 to 5.34. What happens to the kept draws?
    predict:
      then: [M=5.34]
      choices:
        - text: They spread out, more like g.
          why: The extra room is all above f, where no dart is kept.
        - text: They keep the shape of f, but half as many are kept.
          right: true
        - text: They follow f more closely, since the envelope is safer.
          why: They were already exact draws from f.
      explain: >-
        The darts under f still fill that region evenly, so the shape cannot change. But the
        board has twice the area, so the share that is kept, 1/M, halves.
  - id: lower-m
    title: A lower envelope
    scene: reject/envelope
    text: So a smaller M wastes less. We drop it to 1, below the peak of f. What happens?
    predict:
      then: [M=1]
      choices:
        - text: Every dart is kept, since 1/M = 1.
          why: The rule 1/M holds only while M·g covers f.
        - text: More are kept, and they still have the shape of f.
          why: More are kept, which is what makes this mistake so easy to miss.
        - text: More are kept, but they no longer have the shape of f.
          right: true
      explain: >-
        No dart can land above the envelope, so the peak of f is cut off. The mean settles on 0.326,
        not 0.300, and its error bar gives no hint.
  - id: m-star
    title: The best M
    scene: reject/tune
    focus: M
    text: >-
      M·g ≥ f everywhere means M ≥ f/g everywhere. So the least M that works is the highest point
      of the ratio: M* = sup f/g. Here f is a normal and g a Cauchy, and M* = 1.52. Press ← to
      push M below the peaks of f/g, and see which part of f is missed.
  - id: proposals
    title: The best g
    scene: reject/tune
    set: ["proposal=laplace(0,1)"]
    quick: true
    text: >-
      A g that is nearer to the shape of f makes f/g flatter, M* smaller and the share kept
      larger. This Laplace proposal keeps 76%, where the Cauchy kept 66%. Press → for others.
      M* is never below 1, and is 1 only when g is f.
  - id: tails
    title: Swap f and g
    scene: reject/tune
    text: A Cauchy covers a normal with M = 1.52. Swap them. What M lets a normal cover a Cauchy?
    predict:
      then: ["target=cauchy(0,1)", "proposal=normal(0,1)"]
      choices:
        - text: None at all.
          right: true
        - text: About the same, 1.52.
          why: The new ratio is the old one upside down, and the old one fell to 0 in the tails.
        - text: A very large one, perhaps a million.
          why: A million covers f only as far out as ±5.9.
      explain: >-
        The normal's tails fall far faster than the Cauchy's, so f/g climbs for ever and crosses
        any M. The tails of g must be at least as heavy as those of f.
  - id: tighten
    title: Waste fewer darts
    scene: reject/envelope
    set: ["proposal=beta(1,1)"]
    focus: proposal.2
    text: >-
      Keep at least 80% of the darts without clipping f. Shape the proposal: ↑↓ choose one of its
      numbers, and ←→ change it.
    challenge:
      free: [proposal, M]
      goals: [{readout: acceptance, min: 0.8}]
      avoid: [clipped, no_m, unknown]
      hints:
        - The share kept is 1/M, and M can be small only if g has nearly the shape of f. Leave M at M*.
        - Move both of g's numbers towards f's, but keep them lower, so that the tails of g stay above those of f.
        - Try beta(2, 5).
      solution: ["proposal=beta(2,5)"]
      explain: With g shaped like f, little room is left between f and M·g for a dart to be wasted in.
  - id: kernels
    title: No constants needed
    scene: reject/kernel
    text: >-
      We often know a density only up to a constant: a kernel f̃ = a·f, and g̃ = b·g. Find M̃ with
      f̃ ≤ M̃·g̃ and run the same test. The two boards differ only in the scale of the y axis, so
      they keep the same darts. Press → to multiply f̃: no dart changes.
  - id: constant
    title: The constant, for free
    scene: reject/kernel
    quick: true
    text: >-
      The share kept is still one area over another: a/(b·M̃), where a = ∫f̃ and b = ∫g̃. We know b,
      since we chose g. So counting the kept darts measures a. Here f̃ = exp(−x²/2), and the
      darts find a = √(2π) = 2.507.
  - id: dimension
    title: Many dimensions
    scene: reject/dimension
    set: [d=1]
    text: >-
      The target is a standard normal, and g is just 1.2 times as wide. In d = 1 dimension it keeps
      83%. What share does it keep in d = 10, being 1.2 times as wide in each?
    predict:
      then: [d=10]
      readout: acceptance
      within: 0.15
      explain: >-
        A good fit in each dimension feels like a good fit, but f/g is a product with a factor for
        each. So M* = 1.2¹⁰ = 6.2. Press → to go on: at d = 50, one dart in 9,100 is kept.
  - id: recap
    title: What to remember
    text: |
      Draw Y ~ g and U ~ U[0,1]. Keep Y if U ≤ f(Y) / (M·g(Y)).

      It needs three things: g is positive wherever f is; we can draw from g; and f ≤ M·g everywhere. Then the kept draws are exact and independent, and 1/M of the darts are kept.

          M too large       right, but wasteful
          M below sup f/g   wrong, with no sign of it in the draws
          g too light       no M exists

      Kernels will do in place of f and g. But M grows exponentially with the dimension, and every rejected dart is work thrown away. The next lesson keeps them all, and gives each a weight.
