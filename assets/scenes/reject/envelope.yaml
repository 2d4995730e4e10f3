title: Darts under an envelope
summary: >-
  We can draw from g but want draws from f. Throw darts evenly under the envelope M·g and
  keep those that fall under f.
keywords: [rejection sampling, accept-reject, acceptance probability, candidate]
cards:
  - {id: week10/13, set: ["proposal=normal(0.3,0.2)"]}
  - {id: week10/14}
  - {id: week10/15, set: [form=height]}
  - {id: week10/16, set: [M=4]}
captions:
  start: >-
    We want draws from the target f, but can only draw from the proposal g. Stretched by
    M = {M}, g becomes an envelope that covers f. Now throw darts under it.
  throwing: >-
    Y picks the dart's place along the axis, and U its height between the axis and the
    envelope. So it is equally likely to land anywhere under M·g.
  under: >-
    This dart is under f, so its Y is kept and joins the histogram. The taller f is at Y,
    compared with M·g, the better a dart's chance.
  over: >-
    This dart is above f, so it is thrown away. The lower f is at Y, compared with M·g, the
    worse a dart's chance.
  filling: >-
    The kept darts fill the region under f evenly, so they pile up where f is tall. Watch
    their histogram take the shape of f.
  rest: >-
    The area under f is 1 and under M·g it is M = {M}, so 1/M = {share} of darts are kept. Try
    it: raise M. What happens to the shape?
  wasteful: >-
    The kept draws still have the shape of f. A taller envelope only wastes darts: 1/M =
    {share} are kept. The least M that covers f is M* = {best}. Try it: go below that.
  clipped: >-
    No dart can reach the red part of f, above the envelope. So too few are kept there, and the
    histogram follows the lower curve.
  no_m: >-
    This run uses M = {M}, but any M fails: wherever f is above the envelope, it gets too
    few draws. Only another proposal can mend it.
