title: Prior × likelihood
summary: >-
  Counts arrive one at a time, at an unknown rate θ. Each one's likelihood multiplies what we
  believed before, and the posterior narrows.
keywords: [Bayes' theorem, posterior, conjugate prior, Poisson, Gamma, credible interval, evidence]
cards:
  - {id: lecture9/1}
captions:
  start: >-
    Events happen at an unknown rate θ a day, and we will count them. The prior, {prior},
    is what we believe about θ before the first count.
  count: >-
    The first count is {y}: the dot on the axis. What does it tell us about θ?
  likelihood: >-
    The likelihood says how probable a count of {y} would be under each
    rate θ. It is highest at θ = {y}.
  posterior: >-
    Multiply the two curves, and rescale to area 1: the posterior, {f}. It is high only
    where the prior and the likelihood both allow.
  again: >-
    That posterior is now the prior, and the next count updates it in just the same way.
  narrowing: >-
    Each count adds y to the Gamma's shape and 1 to its rate. The more we have seen, the less
    one more count can move the posterior.
  rest: >-
    After {n}, θ lies between {lower} and {upper} with probability 95%. The prior has only
    {share} of the weight in the mean. Try it: change the prior. How far does the posterior move?
  prior_matters: >-
    After {n}, θ lies between {lower} and {upper} with probability 95%, if the prior was
    sound. It still has {share} of the weight in the mean, and the counts have the rest.
