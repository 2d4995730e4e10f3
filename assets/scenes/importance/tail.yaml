title: Catching a rare event
summary: >-
  Plain draws from f almost never reach a far tail. Aim g at it, and the weights say how rare
  each hit really was.
keywords: [rare event, tail probability, variance reduction, optimal proposal, tilting]
cards:
  - {id: week10/24, first: true}
captions:
  start: >-
    The answer is the area under h·f, drawn here magnified. Two samplers get the same number
    of draws: the plain one draws from f, and the weighted one from g.
  running: >-
    The answer is the purple area. Draws from f seldom make a hit. Those from a well aimed g do
    (green), and each counts only f/g.
  better: >-
    For the same error, plain draws from f would have to be {gain} times as many. The best g has
    the shape of |h|·f. Try it: move g.
  no_better: >-
    This g does no better than plain draws from f. Try it: move g onto |h|·f, where the answer
    lies.
  broken: >-
    A good g covers |h|·f, and has tails at least as heavy.
