title: When F⁻¹ has no formula
summary: >-
  Search for each X, or look it up in a table made once. See what each costs, the tail that
  a cut table loses, and the size of a table in d dimensions.
keywords: [numerical inversion, bisection, lookup table, interpolation, truncated tail, curse of dimensionality]
cards:
  - {id: week10/11, set: [method=search], first: true}
  - {id: week10/12, set: [rows=100, d=6, "target=beta(2.7,6.3)"]}
captions:
  fitted: >-
    F⁻¹ was worked out once, at {rows} rows placed to suit F, with curves between. Now a draw
    is one look-up. Below, on a log axis, the draws fill out the tail of f.
  rest: >-
    The table has {rows} rows, marked along the axis, and the draws follow f all the way out
    into its tail. Try it: lower cut, or set rows to 10.
  cut: >-
    A U beyond the table gets its end row. On the log axis below, the draws stop at a cliff
    where f goes on.
  even: >-
    These {rows} rows are evenly spaced in u, so they are far apart where F is flat. Compare
    the draws with f on the log axis below.
  searching: >-
    Take a bracket that holds the answer. If F at its middle is below U, keep the right half;
    if not, the left. Stop when F(x) matches U to ten places.
  searched: >-
    The draws are right, but each takes about {cost} values of F, and F is an integral. A
    search has no table, so rows, cut and d do nothing here.
  dimensions: >-
    A table in {d} dimensions needs every combination of its rows. Each new dimension
    multiplies its size by {rows}: a straight line on this log axis.
