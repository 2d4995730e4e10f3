title: Weighing two models
summary: >-
  Did cold make the Space Shuttle's O-rings fail? M₁ has a slope on temperature, and M₀ has none. A model's
  evidence is its likelihood, averaged over its prior. Both are measured against M₀'s.
keywords: [marginal likelihood, Bayes factor, model comparison, Occam's razor, Lindley's paradox, Challenger]
cards:
  - {id: model/bayes-factor}
  - {id: model/occam, set: [sd=200]}
  - {id: model/estimating-evidence, set: [by=three]}
captions:
  start: >-
    M₁'s evidence is its likelihood, averaged over the prior. The data are 23 launches (Dalal, Fowlkes and Hoadley, 1989).
  draw: Draw a slope from the prior, with no look at the data.
  weigh: Its likelihood L says how well it fits the failures, beside no slope at all. The evidence is the average L.
  three: The prior's draws are wasted where the likelihood is narrow. Three methods do better, and each is set beside the exact value.
  tempering: Tempering multiplies the mean weights of its stages. More draws shrink both error bars, but not Laplace's error.
  laplace: >-
    Laplace takes the height of the peak times its width. It needs no draws, and cannot tell how far off it is.
  importance: >-
    Importance sampling averages the weights f̃/g, and so has an error bar, which reaches two errors each way.
  favoured: >-
    Did cold make O-rings fail? Each stem is a slope b from the prior. The data are {factor} times as probable if cold matters. Try it: raise sd.
  penalised: >-
    Now the data are {against} times as probable with no slope. M₁ fits as well as ever, but its prior
    is spread over slopes that fit badly.
