title: The race
summary: >-
  Every method that applies estimates the same mean, with the same number of values of f.
  Repeated runs measure each one's error.
keywords: [compare methods, which method, efficiency, root mean square error, RMSE, cost, budget]
cards:
  - {id: week10/9, set: [view=cost, follow=inversion, "target=exponential(1)"]}
  - {id: week10/17, set: [follow=reject]}
  - {id: lecture9/11, set: [follow=MH, "target=exp(-(x-2.5)^2/2)/(1+x^2)"]}
captions:
  start: >-
    Each method may work out f {budget} times to estimate the mean of h. We know the exact
    answer, so we can see how far off each one is.
  running: >-
    One run's error is mostly luck, so we run again and again. A method's score is the root mean
    square of its errors so far. Lower is better.
  finish: >-
    Each dot is a whole run, and the tighter they crowd round 0, the better. Here {first} has the
    least error and {last} the most. Spread is noise; a shift to one side is bias.
  cost: >-
    With the whole budget, {first} has the least error and {last} the most. A sound
    sampler's error falls as 1/√cost; a level line is bias.
  no_race: >-
    A race needs an exact answer, and errors that are finite. Try a bounded h, such as x>3,
    or another proposal.
