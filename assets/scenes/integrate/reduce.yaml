title: Less variance for the same work
summary: >-
  Plain, antithetic, control-variate and stratified estimates of one integral, from the same
  number of values of h. All are unbiased, but their variances differ.
keywords: [variance reduction, antithetic variates, control variates, stratified sampling, stratification]
cards:
  - {id: integrate/antithetic}
  - {id: integrate/control, set: [show=control]}
  - {id: integrate/stratified, set: [show=stratified]}
captions:
  plain: >-
    A plain run averages h at {n} independent U. By luck they bunch here and leave gaps there, and
    that is all of its error. Each of the other methods takes some of that luck away.
  antithetic: >-
    The same work, less scatter. Antithetic draws pair each U with 1 − U, so a high h meets a
    low one. Try it: press → for the next method.
  hurts: >-
    Here h is much the same at U and at 1 − U, so the second of a pair repeats the first. It costs
    a value of h and adds little, and antithetic pairs do worse than plain draws.
  control: >-
    We know that U has mean ½. So taking c·(U − ½) from each term, with c = {c}, changes the
    variance and not the mean. The best c leaves the flattest curve. Try it: change c.
  stratified: >-
    The draws are dealt out evenly among equal slices, {strata} in all. Only the variance within a slice is
    left, and none of that between them. Try it: raise strata.
