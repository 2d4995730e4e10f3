title: Where the fit fails
summary: >-
  The Laplace fit sees only the very top of one peak. Try it on skew, a boundary, a corner
  and a second peak, and repair what you can on the log scale.
keywords: [skew, bimodal, boundary, reparameterisation, change of variables, Jacobian, total variation, Hessian]
cards:
  - {id: lecture9/6}
captions:
  start: >-
    The fit will use two things: where the peak of f is, and how sharply log f bends there.
    Look at the rest of f, which it will never see.
  start_log: >-
    The density of u = log θ is f(θ)·θ, where the extra θ is the Jacobian. It has its own peak,
    which is not the log of the old one. We climb to that.
  climb: >-
    Newton's method: fit a parabola to log f where we stand, go to its top, and repeat.
  shortened: >-
    The top of this parabola is lower on f than where we stand, or out of bounds. So the step
    is halved until it goes up.
  uphill: >-
    Here log f does not bend down, so the parabola has no top. We step uphill instead.
  curvature: >-
    At the peak the second derivative of log f is H = {H}, so σ² = −1/H = {variance}.
  good: >-
    Wherever f has much mass, log f is close to a parabola. So the fit is good: it misplaces
    {tv} of the mass. Try another target.
  gap: >-
    The parabola matches log f at the peak, and the two part further out. The Gaussian
    misplaces {tv} of the mass. Try another target.
  spill: >-
    f leans to the right and stops at 0. A Gaussian is symmetric and never stops, so it
    misplaces {tv} of the mass. Try it: set scale to log.
  log: >-
    Mapped back, a Gaussian in u = log θ is a log-normal, which leans to the right and stays
    above 0. It misplaces {tv} of the mass. Compare that with the linear scale.
  modes: >-
    Newton's method stops on whichever peak it reaches, and nothing there hints at the rest.
    The fit misplaces {tv} of the mass. Try it: move from, the start of the climb.
  edge_at_zero: >-
    The fit needs a peak at which the slope is 0, and this climb ends at a wall. Try it: set
    scale to log, which moves the wall at 0 off to −∞.
  edge: >-
    The fit needs a peak with f falling away on both sides, and this climb ends at a wall.
  flat: >-
    A parabola with no bend is a level line, and its exponential is no density. The width of
    f comes from further out, where the fit does not look.
  kinked: >-
    A kink, a jump or a spike is no parabola, however closely we look. Finite differences
    would still give a number for H, but that number would depend on their spacing.
  unsettled: >-
    The climb did not reach a peak. Try it: move from, the start of the climb.
