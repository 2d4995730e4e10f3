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
    A hit is a draw at which h is not 0: only hits add to the sum. So far g has made {hits},
    and f has made {plain}. The weight f/g scales each of g's hits back to its true size.
  better: >-
    Hits in {n} draws: {hits} from g, {plain} from f. For the same error, plain sampling needs
    {gain} times as many draws. The best g has the shape of |h|·f. Try it: move g.
  no_better: >-
    Hits in {n} draws: {hits} from g, {plain} from f. This g does no better than plain
    sampling. Try it: move g onto |h|·f, where the answer lies.
  broken: >-
    Hits in {n} draws: {hits} from g, {plain} from f. A good g covers |h|·f, and has tails at
    least as heavy.
