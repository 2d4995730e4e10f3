title: Tall steps catch more draws
summary: >-
  The CDF of a discrete distribution is a staircase. U picks the step that it meets, so
  each value is drawn as often as its step is tall.
keywords: [categorical, discrete inversion, cumulative sum, generalised inverse, roulette wheel]
cards:
  - {id: week10/10}
captions:
  start: >-
    X takes only separate values, so F is a staircase. At each value it steps up by that
    value's probability: its weight over the sum of the weights.
  level: >-
    U = {u} is a height on the y axis. The steps share that axis out between them, with no
    gap and no overlap.
  cross: >-
    Going across, U = {u} meets the step at {k}, which rises from {foot} to {top}. Any U in
    the shaded band would meet the same step.
  drop: >-
    So X = {k}. The band holds {p} of all heights, which is just the probability that {k}
    should have.
  filling: >-
    A tall step is met often and a short one seldom. Watch each value's share of the draws
    settle at the height of its step.
  rest: >-
    A tall step catches more of the heights U, so each value's share of the draws is the height
    of its step. Try it: give a value weight 0.
