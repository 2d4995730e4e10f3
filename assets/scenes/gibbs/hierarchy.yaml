title: Ten pumps learn from each other
summary: >-
  In a hierarchy each rate has a Gamma conditional, and so has the group's β. A pump with little data of
  its own is pulled towards the group.
keywords: [hierarchical model, pumps, shrinkage, partial pooling, conjugate, Gaver]
cards:
  - {id: gibbs/shrinkage}
captions:
  start: >-
    Pump i failed yᵢ times in tᵢ thousand hours, at a rate θᵢ. The rates come from one Gamma(α, β) law,
    and β is unknown too.
  rates: Given β, the pumps are independent. Each rate is drawn from its own Gamma conditional, whose middle 90% is the bar.
  group: Given the rates, β has a Gamma conditional too. Through β, each pump tells the others what is usual.
  running: Pooling moves each pump from its own rate towards the group's. Those at the top ran for the fewest hours, and go the greatest share of the way.
  rest: >-
    Pooling moves each pump towards the group's mean: the fewer hours it ran, the greater the share of the way.
    Try it: change alpha.
