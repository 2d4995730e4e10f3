title: Gaps and thin tails
summary: >-
  A g that misses part of the target settles on a wrong answer. One whose tails are too thin
  jumps for ever. The run's own error bar sees neither.
keywords: [missing support, light tails, infinite variance, bias, Pareto k]
cards:
  - {id: week10/23, first: true}
  - {id: week10/28, first: true, set: ["proposal=exponential(1)", "h=x>1", divide=sum]}
captions:
  start: >-
    For this estimator, g reaches everything that matters, and the variance is finite. Watch
    the estimate, and the band of errors that it claims.
  sound: >-
    This g is sound: it reaches everything that this estimator needs, and the variance is
    finite. So the band closes in on the exact answer. Try it: narrow g, or change its family.
  missing: >-
    The sums know nothing of the red part of f, and nor does the error formula: it measures
    only how the draws that were made differ from each other.
  thin: >-
    The estimate drifts until a rare draw with a huge h·w jolts it. It does converge, but
    slowly, and larger jolts are always still to come.
  doubtful: >-
    The band is what the usual error formula claims. Here there is no reason to believe it.
