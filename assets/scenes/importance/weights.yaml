title: Weights turn g into f
summary: >-
  Draw from g and throw nothing away. Count each draw by its weight w = f/g, and the draws
  stand in for draws from f.
keywords: [importance weights, effective sample size, Kish ESS, Pareto k, change of measure]
cards:
  - {id: week10/21}
  - {id: week10/22, set: ["h=x^2"]}
  - {id: week10/24, set: ["proposal=normal(2.5,1.2)"]}
captions:
  start: >-
    We want the mean of h under the target f, but our draws come from the proposal g. Each
    will count by its weight w = f/g, and none will be thrown away.
  drawing: >-
    X comes from g, so it tends to land where g is tall, whatever f is there. Compare the
    heights of the two curves at X.
  heavy: >-
    Here f is above g, so g sends too few draws here. This one makes up for that: it counts
    as {w} draws.
  light: >-
    Here f is below g, so g sends too many draws here. To make up for that, this one counts
    as only {w} of a draw.
  even: >-
    Here f and g are equal, so g sends just the right number of draws. This one counts as 1.
  filling: >-
    Counted once each, the draws pile up like g. Counted w times each, the same draws pile up
    like g × f/g, which is f.
  rest: >-
    Weights turn the shape of g into that of f. These {n} draws are worth about {ess} of equal
    weight: the ESS. Try it: move g.
  uneven: >-
    A small share of the draws carries nearly all the weight: the ESS of these {n} is only
    {ess}. To even the weights out, shape g more like f.
  weightless: >-
    Not one of these {n} draws has landed where f is positive, so every weight is 0. Move g
    towards f.
  gap: >-
    A weight can only rescale a draw that was made. Where g is 0 the weighted histogram stays
    empty.
