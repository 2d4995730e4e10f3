title: The constant cancels
summary: >-
  Divide by the sum of the weights in place of n, and an unknown constant cancels. The price
  is a bias that shrinks like 1/n.
keywords: [self-normalised, self-normalized, ratio estimator, normalising constant, bias, consistent]
cards:
  - {id: week10/25}
  - {id: week10/26, set: [c=2]}
  - {id: week10/27, set: [c=1, draws=4]}
  - {id: week10/28, set: ["proposal=uniform(-1,1.5)"]}
captions:
  start: >-
    Every weight is too large or too small by one unknown factor. Each run makes {draws},
    and divides Σh·w in two ways: by n, and by Σw.
  unknown: >-
    Every weight is {constant} times f/g, so dividing by n gives {constant} times the answer.
    Dividing by Σw cancels the factor. Try it: change c.
  vast: >-
    The weights are out by a factor too far from 1 to draw, and so is Σh·w / n. Dividing by Σw
    cancels it.
  known: >-
    The weights are now exactly f/g, so dividing by n is the basic estimator, which has no bias
    at any n. Dividing by Σw makes a ratio of two random sums, whose bias only fades as n grows.
  broken: >-
    Dividing by Σw cancels a constant, and nothing else. It needs a g that covers all of f, with
    tails that are heavy enough.
