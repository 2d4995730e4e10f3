title: Weighing two models
summary: >-
  Did cold make the Space Shuttle's O-rings fail? Model M₀ is flat, and M₁ has a slope. A model's evidence is
  how probable it made the data: its likelihood, averaged over its prior.
keywords: [marginal likelihood, Bayes factor, model comparison, Occam's razor, Lindley's paradox, Challenger]
cards:
  - {id: model/bayes-factor}
  - {id: model/occam, set: [sd=200]}
  - {id: model/estimating-evidence, set: [by=three]}
captions:
  start: >-
    M₁'s evidence is its likelihood, averaged over the prior. The data are 23 launches (Dalal, Fowlkes and Hoadley, 1989).
  draw: Draw a slope from the prior, with no look at the data.
  weigh: L is its likelihood, divided by that of the flat model. The evidence is the average L.
  three: The prior's draws are wasted where the likelihood is narrow. Three methods do better, and each is set beside the exact value.
  tempering: Tempering multiplies the mean weights of its stages. More draws shrink both error bars, but not Laplace's error.
  laplace: >-
    Laplace takes the height of the peak times its width. It needs no draws, and cannot tell how far off it is.
  importance: >-
    Importance sampling averages the weights f̃/g, and so has an error bar, which reaches two errors each way.
  favoured: >-
    Every launch under 65 °F had a failure, so a slope makes the data more probable. The bars estimate the Bayes factor. Try it: raise sd.
  penalised: >-
    Now the flat model has more evidence. The best slope fits as well as ever, but the prior is spread over slopes that fit badly.
