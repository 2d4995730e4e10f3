title: A slice under the curve
summary: >-
  Slice sampling draws a height under f, and then a point where f is above that height. Its interval
  stretches and shrinks to suit f, so there is no step size to get right.
keywords: [slice sampling, auxiliary variable, stepping out, shrinkage, Neal]
cards:
  - {id: gibbs/slice}
captions:
  start: The chain stands at θ. Points spread evenly under the curve have θ ~ f, and this chain visits them.
  height: Draw a height u evenly between 0 and f(θ). The slice is everywhere that f is above it.
  place: Lay an interval of the given width at random round θ.
  out: Step each end outwards until f there is below u, so that the interval is not too short.
  shrink: Draw evenly from the interval. A miss becomes its new end, and the first hit is the new θ.
  filling: Each iteration cuts f at a random height, and jumps to a random point of that slice. The points fill the region under f evenly.
  rest: >-
    Each new θ is a random point of a slice, so the dots lie evenly under f. Try it: change width. A draw now takes {cost} values of f.
  unsettled: >-
    This run cannot be relied on yet. An interval grows to at most 64 widths, and stops at a gap in f. Try it: raise width.
  missed: >-
    Part of f has too few draws: stepping out stops at a gap where f is below the slice. Try it: a width as large as the gap.
