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

      Accept/reject asks for no more than that. It borrows draws from a proposal g, a density that we can already draw from, and throws some away.
  - id: one-dart
    title: One dart at a time
    scene: reject/envelope
    slow: true
    n: 30
    text: >-
      Stretch g by a number M until M·g lies above f everywhere: this is the envelope. Y picks
      a place along the axis and U a height under the envelope. If that point is under f too,
      keep Y. Press space to pause, and . to go one line at a time.
  - id: double-m
    title: A taller envelope
    scene: reject/envelope
    text: M doubles, from 2.67 to 5.34. What happens to the kept draws?
    predict:
      then: [M=5.34]
      choices:
        - text: They spread out, more like g.
          why: The extra darts all land above f, and none of them is kept.
        - text: They keep the shape of f, but half as many are kept.
          right: true
        - text: They follow f more closely, since the envelope is safer.
          why: They were already exact draws from f.
      explain: >-
        The darts under f still fill that region evenly, so the shape cannot change. But the
        board has twice the area, so the share that is kept, 1/M, halves.
  - id: tighten
    title: Waste fewer darts
    scene: reject/envelope
    set: ["proposal=beta(1,1)"]
    text: Keep more than 80% of the darts without clipping f. Shape the proposal with ↑↓←→.
    challenge:
      free: [proposal, M]
      goals: [{readout: acceptance, min: 0.8}]
      avoid: [clipped, no_m, unknown]
      hints:
        - The share kept is 1/M, and M can be small only if g has nearly the shape of f.
        - Leave M at M*. Move both of g's arguments towards f's, but keep them a little lower, so that g's tails stay above f's.
      solution: ["proposal=beta(2.5,6)"]
      explain: With g shaped like f, little room is left between f and M·g for a dart to be wasted in.
