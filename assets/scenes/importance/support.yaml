title: What g misses goes uncounted
summary: >-
  A g that misses part of the target settles on a wrong answer. Try one with thin tails,
  and it jumps for ever. The run's own error bar cannot be trusted with either.
keywords: [missing support, light tails, infinite variance, bias, Pareto k]
cards:
  - {id: week10/23, first: true}
  - {id: week10/28, first: true, set: ["proposal=exponential(1)", "h=x>1", divide=sum]}
captions:
  start: >-
    The estimate can count only the area that its draws have reached. Watch that part turn green,
    and the estimate follow.
  sound: >-
    This g is sound: its draws soon reach all of the area that matters, and the variance is
    finite. So the band closes in on the exact answer. Try it: narrow g, or change its family.
  missing: >-
    g never draws in the red {lost} of the area, and the error formula cannot see that. Try it:
    change the family of g.
  thin: >-
    Much of the answer lies where draws seldom go, so the estimate sags until one huge h·w jolts
    it. Larger jolts are always to come.
  doubtful: >-
    The band is what the usual error formula claims. Here there is no reason to believe it.
