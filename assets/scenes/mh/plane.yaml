title: A walk in the plane
summary: >-
  The same four lines sample two parameters at once. The draws fill the target's contours whatever
  their shape, and each coordinate alone gives a marginal.
keywords: [logistic regression, two dimensions, contours, marginal, ridge, banana, correlation, Laplace, CSV]
cards:
  - {id: lecture9/9, set: [target=banana]}
  - {id: lecture9/11}
captions:
  start: >-
    Now θ is a point in the plane, and the contours are those of the target f. The chain starts
    at f's highest point. Above and to the right are the marginals: each coordinate alone.
  propose: >-
    The chain proposes a jump in both coordinates at once. It is as likely to go one way as
    another, whatever the shape of f.
  uphill: >-
    f is at least as high at θ′, so r = {r} is at least 1, and the move is taken.
  downhill: >-
    f is lower at θ′, so the chain moves only with probability r = {r}.
  outside: >-
    f is 0 at θ′, or as good as 0, so the move will be refused.
  stay: >-
    The move is refused, and the place where the chain stands counts as another draw.
  filling: >-
    The path wanders, and crosses mark refused jumps. A marginal needs no integral: keep one coordinate
    of each draw and ignore the other.
  logistic: >-
    The draws follow the logistic posterior itself, with any lean that it has. The dashed Laplace fit must be
    symmetric about the mode. The chain used only prior × likelihood. Try it: change target.
  ridge: >-
    Short round jumps creep along this narrow ridge, and long ones fall off it. So the ESS is a small share
    of the draws. Try it: change step. No size of round jump mends that.
  banana: >-
    No ellipse has this shape, yet the chain follows the bend. Its visits to the thin tips are rare and
    long, which lowers the ESS. Try it: type a formula in x and y as the target.
  typed: >-
    The chain used only ratios of your formula's values. The shading, the marginals' curves and the
    exact means come from quadrature, which is practical only in a few dimensions.
  own: >-
    {model} The draws follow the posterior; the dashed curves are its Laplace fit.
  unsettled: >-
    The chain's visits follow f only in the long run, and this run is too short for that. Another
    step may get there sooner.
