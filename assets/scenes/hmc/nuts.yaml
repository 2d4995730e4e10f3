title: Stop at the U-turn
summary: >-
  NUTS chooses each trajectory's length for itself. It doubles the path, forwards or backwards, until its
  ends start to come together, and picks a point from it.
keywords: [NUTS, no-U-turn sampler, Stan, tree depth, doubling, trajectory length]
cards:
  - {id: hmc/nuts}
captions:
  start: HMC must be told how many steps to take. Too few go nowhere, and too many come back.
  double: A coin chooses forwards or backwards in time, and the path doubles at that end, until it turns back.
  pick: The next draw is a point of the path, picked by weight e^−H, with the newer half favoured.
  filling: Each path doubles (+1, +2, +4, …) until it makes a U-turn. One of its points is picked as the next draw.
  rest: >-
    Each path doubles until it makes a U-turn: {steps} steps on average. Try it: halve step, and it takes twice as many.
  capped: >-
    Paths are being cut off at this scene's limit of 8 doublings, before they turn back. Try it: raise step.
  unsettled: NUTS takes about {steps} steps a draw here. It chooses the length of a path, but cannot promise that the chain mixes.
  divergent: >-
    Some paths blew up in energy, and were cut short: the step is too long for part of f, or crosses its
    edge. Try it: lower step.
