title: Monte Carlo against a grid
summary: >-
  Integrate h(x₁)·h(x₂)··· over the unit cube in d dimensions, by random points and by
  Simpson's rule on a grid. Which misses by less, for the same number of points?
keywords: [rate of convergence, Simpson's rule, quadrature, curse of dimensionality, square root of n, dimension]
cards:
  - {id: week10/9, set: [d=6]}
captions:
  start: >-
    Both methods may evaluate the integrand at n points. Both axes are logarithmic, so an
    error that shrinks as a power of n is a straight line, and a steeper line is better.
  one_axis: >-
    Lower is better. Simpson's grid wins in one dimension, but slows as d grows. Monte Carlo's
    slope never changes. Try it: raise d.
  simpson: >-
    At {points} points, Simpson's rule beats Monte Carlo's typical error, σ/√n. In d = {d}, that
    grid has {side} points along each axis. Try it: raise d until the lines cross.
  crossing: >-
    The lines cross: Monte Carlo's typical error, σ/√n, beats the coarsest grid, but by {points}
    points Simpson's rule is ahead. Each added dimension makes its line flatter.
  monte_carlo: >-
    Monte Carlo wins: in d = {d}, a grid of {points} points has only {side} along each axis. The
    slope of σ/√n is the same for every d.
  no_grid: >-
    Simpson's rule has not begun: its coarsest grid has 3 points along each axis, and in
    d = {d} that is {least} in all. Monte Carlo has an answer from its first point.
  no_law: >-
    There is no line σ/√n, since it needs a variance known to be finite.
  fails: >-
    A point of the grid falls where h has no finite value, so Simpson's rule has no answer.
    Random points all but never land on it.
