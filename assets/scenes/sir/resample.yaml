title: Sample, weigh, resample
summary: >-
  Pick from the weighted draws with replacement, each by its weight. Heavy parents get several
  copies, light ones die, and the copies need no weights.
keywords: [SIR, sampling importance resampling, particles, multinomial, systematic, with replacement]
cards:
  - {id: week10/29}
  - {id: week10/30}
captions:
  start: >-
    We want {n} draws from f, with no weights attached. We can only draw from g.
  sample: >-
    Sample: {n} draws from g. Call them the parents, and name them A, B, C and so on.
  weigh: >-
    Weigh: find w = f/g for each parent, and divide by the total to get its share w̃. The shares
    add up to 1, so laid end to end they fill the strip from 0 to 1.
  first: >-
    Resample: a uniform U lands on {parent}'s stretch of the strip, so {parent} gets a copy. A
    parent's chance is the length of its stretch, w̃.
  again: >-
    U lands on {parent} again. We pick with replacement: a parent stays on the strip, and can be
    copied any number of times.
  comb: >-
    Systematic resampling draws one U between 0 and 1/n, and steps along by 1/n. So each parent
    gets n·w̃ copies, rounded up or down. This U picks {parent}.
  rest: >-
    Weights have turned into counts. The {n} copies weigh the same and follow f, roughly, but
    they come from {distinct} of the parents: resampling never makes a new value.
  weightless: >-
    With no weight, there is no strip to pick from. Move g towards f.
  many: >-
    These are too many parents to name, but the stages are the same: sample from g, weigh by
    f/g, and pick by weight. Lower n to 25 to follow each pick.
