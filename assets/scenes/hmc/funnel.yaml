title: The neck of the funnel
summary: >-
  When a scale τ is unknown, the posterior is a funnel. No one step size suits both its mouth and its neck:
  trajectories diverge there, and the draws miss the neck. The non-centred form has no neck.
keywords: [funnel, divergence, non-centred, reparameterisation, hierarchical, eight schools, Neal]
cards:
  - {id: hmc/funnel}
captions:
  start: log τ ~ N(0, 1.5²) and θ ~ N(0, τ²). The smaller τ is, the less room θ has between the walls.
  neck: >-
    Steps of {step} are too long below the line. Each × is the last good point of a path that blew up. Try it: set form to non-centred.
  slow: >-
    Nothing has diverged yet. But a step that is short enough for the neck crawls across the mouth.
    Try it: set form to non-centred.
  mended: >-
    The sampler now moves z = θ/τ, which is N(0, 1) whatever τ is. The model is the same, and the draws
    reach right down the neck.
