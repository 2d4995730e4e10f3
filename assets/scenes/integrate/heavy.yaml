title: Heavy tails fool error bars
summary: >-
  The average needs a finite mean to settle, and its error bar needs a finite variance. The
  usual formulas give numbers even when neither exists.
keywords: [Cauchy, infinite variance, no mean, heavy tails, strong law, pole, substitution, change of variable]
cards:
  - {id: week10/4, n: 1000000}
  - {id: week10/8}
captions:
  jumps: >-
    Most terms are modest, but a rare one is huge. Each run averages its own terms, and
    works out an error bar from them.
  lying: >-
    Only {coverage} of {runs} runs' bars hit, not 95%. The red ones have met no huge term yet,
    so they are both off and too sure.
  lucky: >-
    The averages close in, and here {coverage} of {runs} runs' bars hit. But with no finite
    variance, the central limit theorem does not promise that.
  no_mean: >-
    However long a run is, a term soon comes that is large enough to throw its average. The
    runs never draw together.
  finite: >-
    These terms have a finite variance, so the averages will draw together as 1/√n, and
    the share of bars that hit will come to 95%.
  slow: >-
    The variance is finite, so the bars will be right in the end. But after {n} draws only
    {coverage} of them hit: large terms are still too rare for a run to judge.
  honest: >-
    These terms have a finite variance. The averages draw together as 1/√n, and the bars can be
    believed: {coverage} of {runs} hit.
  constant: >-
    Every term is the same, and equal to the integral. With no variance left, one draw gives
    the exact answer.
  unknown: >-
    The bars come from the usual formula. Without a variance known to be finite, nothing
    promises that they are right.
  pole: >-
    The red runs have met no huge term yet, so they are both off and too sure. Try it: raise k,
    which substitutes x = uᵏ to flatten a spike at 0.
