title: A few parents take over
summary: >-
  When g is far from f, a handful of parents hold most of the weight. Resampling copies them
  over and over, and the rest die.
keywords: [SIR, sample depletion, impoverishment, degeneracy, distinct survivors, particles]
cards:
  - {id: week10/31}
captions:
  start: >-
    We want {n} equally weighted draws from the target f, and can only draw from the proposal g.
  sample: >-
    Sample: draw {n} parents from g. See how many of them land under f.
  weigh: >-
    Weigh: each parent's share of the total weight is w̃, so it can expect n·w̃ copies. The stems
    are tallest where f is high compared with g.
  resample: >-
    Resample: pick {n} times with replacement, by weight. A parent that is never picked dies.
  uneven: >-
    Only {distinct} of the {n} parents survive, and those with tall stems are copied over and
    over. Try it: move g towards f, widen it, or raise n.
  even: >-
    {distinct} of the {n} parents survive, and the weight is shared among them. Even with
    equal weights only about 63% would. Try it: move g away from f.
  gap: >-
    Resampling only copies parents. It can put nothing where g put none.
