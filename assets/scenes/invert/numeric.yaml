title: When F⁻¹ has no formula
summary: >-
  Solve F(x) = U once, at many heights, and keep the answers in a table. The controls try a
  search instead, a table that is cut short, and one in d dimensions.
keywords: [numerical inversion, bisection, lookup table, interpolation, truncated tail, curse of dimensionality]
cards:
  - {id: week10/11, set: [method=search], first: true}
  - {id: week10/12, set: [rows=100, d=6, "target=uniform(0,1)"]}
captions:
  fitted: >-
    F(x) = U was solved once, at {rows} heights, and the answers kept as a table. Now a draw
    is one look-up, with a curve to fill in between the rows.
  rest: >-
    Each draw is one look-up, with no solving, and the draws follow f. Try it: set rows to 10,
    or change method to search.
  cut: >-
    A U beyond the table gets its end row. On the log axis below, the draws stop at a cliff
    where f goes on.
  even: >-
    These {rows} rows are evenly spaced in height, so they are far apart where F is flat.
    Between two rows, the draws are spread evenly.
  searching: >-
    Take a bracket that holds the answer. If F at its middle is below U, keep the right half;
    if not, the left. Stop when F(x) matches U to ten places.
  searched: >-
    The draws are right, but each takes about {cost} calls to F, and F is an integral. Try
    it: change method to table, which does its solving in advance.
  dimensions: >-
    A table in {d} dimensions needs every combination of its rows, so each new dimension
    multiplies its size by {rows}.
