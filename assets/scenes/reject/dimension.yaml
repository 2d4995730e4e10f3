title: The curse of dimension
summary: >-
  The target is N(0, I) in d dimensions, and the proposal is a little wider in each. A small
  loss in every dimension multiplies into an enormous one.
keywords: [curse of dimensionality, high dimensions, efficiency, rejection sampling]
cards:
  - {id: week10/20, set: [d=50]}
captions:
  few: >-
    g is only {sd} times as wide as f, but each dimension multiplies M by {sd}. At d = {d}, one
    dart in {M} is kept. Try it: raise d.
  many: >-
    Each dimension multiplies M by {sd}, so at d = {d} one dart in {M} is kept. Nearly every
    point from g lies farther out than f would like.
