title: A Gaussian at the peak
summary: >-
  Climb to the top of the posterior f, fit a parabola to log f there, and take its exponential:
  a Gaussian. H, the Hessian, is the second derivative of log f.
keywords: [Hessian, Newton's method, mode, curvature, Gaussian approximation, Taylor expansion, MAP, total variation]
cards:
  - {id: lecture9/2, first: true}
  - {id: lecture9/3, n: 1}
  - {id: lecture9/4, n: 1, first: true}
  - {id: lecture9/5, n: 1, first: true}
  - {id: lecture9/6, n: 1, first: true}
captions:
  start: >-
    After {n}, the posterior of a Poisson rate θ is f = {f}. We want a Gaussian to stand in
    for it. First find its peak, by climbing log f.
  climb: >-
    Newton's method: fit a parabola with the slope and the second derivative H of log f where
    we stand, go to the parabola's top, and repeat.
  shortened: >-
    The top of this parabola is lower on f than where we stand, or out of bounds. So the step
    is halved until it goes up.
  uphill: >-
    Here log f does not bend down, so the parabola has no top. We step uphill instead.
  curvature: >-
    At the mode the slope is 0, and only the bend is left: H = {H}. A Gaussian's log is a
    parabola too, with H = −1/σ². So σ² = {variance}.
  gaussian: >-
    The exponential of the parabola, with area 1, is the Gaussian g. Its peak is in the right place, but
    f leans to the right and stops at 0, and g does neither. That is the gap: {tv} of the mass
    is misplaced.
  arriving: >-
    The first fit stays on top. Below it, more counts arrive and f narrows, so the axis zooms in to follow.
    Watch f lose its lean, and fill out the Gaussian.
  zeros: >-
    A count of 0 narrows f but leaves its shape, and so the gap, as it was. It takes events
    to close the gap.
  rest: >-
    After {n}, g misplaces {tv} of the mass. The more data, the more Gaussian a posterior like this becomes.
    Try it: lower theta, so that events are rare. What happens to the gap?
  own: >-
    Your {n}, with a total of {total}, give f = {f}. Its Gaussian misplaces {tv} of the mass.
    Every event adds 1 to the shape, and four times the shape would roughly halve the gap.
  no_mode: >-
    With a shape of 1 or less, f has no peak to fit. One count above 0 would give it one.
  no_fit: >-
    The shape is barely above 1, so the peak is too slight to measure.
