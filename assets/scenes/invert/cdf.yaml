title: Through the CDF
summary: >-
  Pick a uniform height U, go across to the CDF F, and drop to the axis. Where you land,
  X = F⁻¹(U), is a draw from f.
keywords: [inverse transform, inversion, quantile function, probability integral transform]
cards:
  - {id: week10/10, first: true}
  - {id: week10/11, set: ["target=exponential(2)"]}
captions:
  start: >-
    F(x) is the chance that a draw from f is at most x, so it climbs from 0 to 1. We will
    read it backwards: from a height to a place.
  level: >-
    {U} = {u} is a height on the y axis. Every height from 0 to 1 is as likely as any other.
  cross: >-
    Go across at height {u} until you meet F. The steep parts of F catch most of the heights.
  drop: >-
    Drop to the axis: F({x}) = {u}, so X = {x}. That is one draw, and it joins the histogram.
  beyond: >-
    The height {u} meets F far out in a tail, beyond the edge of the plot, at X = {x}.
  early: >-
    The rings on the left are the last few heights, and the dots on the axis are the draws
    that they became.
  filling: >-
    The grey lines cut the heights into five equal bands, so each takes a fifth of the
    draws. The steeper F is, the more tightly it packs them.
  rest: >-
    Each grey band takes a fifth of the draws, packed tightest where F is steepest. The slope
    of F is f, so the histogram is f. Try it: change the target.
  not_uniform: >-
    The five grey bands no longer take a fifth each: the top one takes 36% and the bottom
    one 4%. F⁻¹ is right, but the histogram leans to the right of f.
