title: A walk in the plane
summary: >-
  The same four lines sample several parameters at once. The draws fill the target's contours whatever
  their shape, and each coordinate alone gives a marginal.
keywords: [logistic regression, two dimensions, contours, marginal, ridge, banana, correlation, Laplace, CSV]
cards:
  - {id: lecture9/9, set: [target=banana]}
  - {id: lecture9/11}
captions:
  start: >-
    Now θ is a point in the plane, and the outline holds most of the target f.
  propose: >-
    The chain proposes a jump in both coordinates at once. It is as likely to go one way as
    the opposite.
  uphill: >-
    f is at least as high at θ′, so r = {r} is at least 1, and the move is taken.
  downhill: >-
    f is lower at θ′, so the chain moves only with probability r = {r}.
  outside: >-
    f is 0 at θ′, or as good as 0, so the move will be refused.
  stay: >-
    The move is refused, and the place where the chain stands counts as another draw.
  filling: >-
    The dots are draws, a few hundred at most, and they crowd where f is high. For one parameter's marginal
    we need no integral: keep that coordinate of each draw, and ignore the rest.
  logistic: >-
    The dots follow the posterior of a logistic regression. Only two parameters are drawn, so a move that looks
    good may be refused for another. Try it: press → for a narrow ridge, and then a banana.
  ridge: >-
    Short round jumps creep along this narrow ridge, and long ones fall off it. So the ESS is a small share
    of the draws. No size of round jump mends that. Try it: set proposal to laplace.
  banana: >-
    No ellipse has this shape, yet the chain follows the bend. Its visits to the thin tips are rare and
    long, which lowers the ESS. Try it: type a formula in x and y as the target.
  typed: >-
    The chain used only ratios of your target's values. The contours, the marginals' curves and the
    exact means come from quadrature, which is practical only in a few dimensions.
  shaped: >-
    These jumps have the shape of the Laplace fit: long where f is wide, and short where it is narrow.
    Compare the ESS with that of round jumps.
  unknown: >-
    Quadrature has no exact answer here, but the chain needs none: it uses only ratios of f.
    Check it by running several chains, and by their R-hat.
  unsettled: >-
    The chain's visits follow f only in the long run, and this run is too short for that. Another
    step may get there sooner.
  missed: >-
    Nothing in the draws looks wrong, yet part of f has none: a chain knows only where it has been.
    Try it: a step about as long as the way to the other peak.
