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
  running: Each pump's estimate is pulled from its own rate towards the group's. Those at the top have the least data, and feel the strongest pull.
  rest: >-
    Each pump is pulled from its own rate towards the group's: the less data it has, the stronger the pull.
    Try it: change alpha.
