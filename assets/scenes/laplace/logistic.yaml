title: An ellipse for two weights
summary: >-
  A logistic regression, P(t=1) = σ(θ₁x₁ + θ₂x₂ + b), has a posterior f with no closed form. Newton's method
  climbs to its mode, and the curvature there gives a Gaussian with Σ = −H⁻¹.
keywords: [logistic regression, Hessian, covariance, Newton, MAP, multivariate Gaussian, contours, two dimensions, CSV]
cards:
  - {id: lecture9/2, set: [points=500]}
  - {id: lecture9/3, first: true}
  - {id: lecture9/4, set: [points=10]}
  - {id: lecture9/5, set: [target=ridge]}
captions:
  posterior: >-
    A point's label is 1 with probability σ(a) = 1/(1 + e⁻ᵃ), where a is θ₁x₁ + θ₂x₂ + b. The contour
    shows the posterior f. The fit never sees it: only the slope and curvature at one point.
  start: >-
    The contour is that of the target f. The fit never sees it: only the slope ∇ of log f, and
    its second derivatives H, at the marked point.
  move: >-
    The slope and the Hessian H define a quadratic that matches log f here. Newton's method
    moves to its top, or part of the way uphill if that top is missing or misleads.
  climbing: >-
    A quadratic log density is a Gaussian, with Σ = −H⁻¹. The orange ellipse holds 90% of the latest one.
    It settles as θ reaches the mode.
  close: >-
    The orange ellipse lies on f's own contour: the mode and the curvature there describe
    nearly all of f. No probability is wrong by more than the gap, {tv}.
  skewed: >-
    The fit is centred on the mode of f, the posterior of the weights θ. But more of f lies to one side, so
    the fit misplaces {tv} of the mass. Try it: raise points, and watch the outlines meet.
  separable: >-
    A line splits these points without error, so larger weights always fit better, and only the prior
    holds θ back. That makes f lopsided: the gap is {tv}. Try it: raise points.
  apart: >-
    The orange fit matches f at its mode, and knows nothing of its shape elsewhere. The fit can be
    wrong about a probability by as much as the gap, {tv}.
  own: >-
    The contour shows the posterior for your data, and the orange ellipse is the fit: its gap from f is {tv}.
  none: >-
    A Laplace fit needs a smooth top that curves down in every direction, and this f has none.
    A sampler needs no such thing: try the same formula in mh/plane.
  unknown: >-
    The fit needs only the mode and the curvature there. Quadrature cannot check it on this
    target, so compare it with the draws of mh/plane.
