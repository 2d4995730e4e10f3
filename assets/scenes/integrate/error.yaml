title: Can we trust the error bar?
summary: >-
  One run can estimate its own error, as s/√n. To see whether it can be believed, repeat the
  whole run a thousand times on an integral whose value we know.
keywords: [Monte Carlo error, standard error, central limit theorem, CLT, confidence interval, coverage, sample variance]
cards:
  - {id: week10/5, set: [draws=100]}
  - {id: week10/6, set: [draws=100]}
  - {id: week10/7}
  - {id: week10/8, first: true}
captions:
  start: >-
    Each run averages h over n = {n} fresh draws, and works out s, the sd of those values.
    Its error is s/√n. How often is the exact value within 1.96 errors?
  bar: >-
    This run's average is the dot. Its bar reaches 1.96 errors to each side, and is made from
    the run's own {n} draws, with no help from the exact value.
  hit: >-
    The bar crosses the exact value: a hit. Its z is how far it is off, counted in errors, and
    joins the pile below. A z between −1.96 and 1.96 is a hit.
  miss: >-
    The bar does not reach the exact value: a miss. Its z is how far it is off, counted in
    errors, and joins the pile below, beyond ±1.96.
  piling: >-
    About 1 bar in 20 misses, as the central limit theorem says: whatever the shape of h, the z
    pile up into N(0,1).
  rest: >-
    Each bar is h̄ₙ ± 1.96·s/√n from {n} draws, and {coverage} of them hit. Try it: raise draws,
    and they shrink. Go down to 5, and more of them miss.
  short: >-
    Only {coverage} hit. With {n} draws, a run that happens on similar values of h gets a
    small s, and trusts its average too much. More draws mend it.
  no_theorem: >-
    These bars come from the usual formula, but the theorem behind it needs a finite
    variance. Nothing promises that the pile is N(0,1).
  no_mean: >-
    The usual formula still gives every run a bar, but there is no known value for the
    bars to hold.
