# The captions of importance sampling and SIR on a target with several parameters.
captions:
  importance: >-
    Each point from g counts by its weight f/g, just as with one parameter. These {n} are worth
    about {ess} of equal weight. Try it: change the proposal, and watch the ESS.
  start: >-
    We want {n} equally weighted draws from the target f, whose contours are shown.
  sample: >-
    Sample: draw {n} parents from g.
  weigh: >-
    Weigh: a parent is heavy where f is high compared with g.
  resample: >-
    Resample: pick {n} times with replacement, by weight. {distinct} parents survive, and their
    copies follow f. Try it: change the proposal.
