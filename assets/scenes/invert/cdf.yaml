title: Read the CDF backwards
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
    Each band of height, grey or clear, takes a quarter of the draws. Where F is steep a band
    lands narrow, so its draws pile high.
  rest: >-
    Each band of height takes a quarter of the draws, and lands narrow where F is steep. The
    slope of F is f. Try it: change the target.
  not_uniform: >-
    The four bands no longer take a quarter each: the top one takes 44% and the bottom
    one 6%. F⁻¹ is right, but the histogram leans to the right of f.
