title: No constants needed
summary: >-
  A kernel is a density without its constant: f̃ = a·f and g̃ = b·g. Accept/reject on the
  kernels keeps the very same darts, and the share that it keeps reveals a.
keywords: [unnormalised, normalising constant, kernel, posterior, evidence, rejection sampling]
cards:
  - {id: week10/19}
captions:
  same: >-
    A kernel is a density without its constant. That only stretches the y axis, so the very same
    darts are kept.
  rest: >-
    The same darts are kept with the constant or without. And the share kept measures the
    kernel's area. Try it: change the factor.
  extreme: >-
    The constants are too far from 1 to write down. That does no harm: the test works in logs,
    and both runs keep the same {share} of darts.
  no_m: >-
    Dropping the constants does not help here. If no M̃·g̃ covers f̃, the draws are wrong, and so
    is the estimate of a.
