title: Simulate, fit, check
summary: >-
  A model of 112 years of coal-mining disasters invents data of its own: first from its prior, and
  then from its posterior. If those do not look like the real data, the model is wrong.
keywords: [prior predictive, posterior predictive check, workflow, p-value, overdispersion, Poisson regression]
cards:
  - {id: model/prior-predictive, set: [sd=10]}
  - {id: model/posterior-predictive}
  - {id: model/predictive-p}
  - {id: model/diagnostics}
captions:
  start: >-
    The data x are the disasters in British coal mines, year by year (Jarrett, 1979). The model says
    how such counts could have come about.
  prior: >-
    Draw θ from the prior, and then a whole data set x̃ given θ. This is what the model expects before it sees x.
  posterior: >-
    Now draw θ from the posterior, and again a data set x̃. It should look like x.
  statistic: >-
    Sum up each data set in one number, T, its variance over its mean. Is the real T like the simulated ones?
  simulating: >-
    Could this model have made the real counts of mine disasters? The plot has 8-year averages.
    Do the simulated T reach the real one?
  misfit: >-
    The check fails: {p} of the simulated data sets have a T as large as the real one, so the model must change.
    Try it: change rate, or sd.
  vague: >-
    The fit passes this check. But {absurd} of the data sets from the prior are absurd: on a log scale,
    a wide prior is a strong claim.
  passes: >-
    The real T is typical: {p} of the simulated ones are as large. That does not prove the model right, and another T might catch it out.
