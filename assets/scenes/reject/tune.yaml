title: Choosing g and M
summary: >-
  The envelope must cover f, so M must be at least the highest point of f/g. A proposal
  shaped like f makes that low; one with lighter tails leaves no M at all.
keywords: [supremum, efficiency, optimal M, clipping, heavy tails, light tails, rejection sampling]
cards:
  - {id: week10/13, set: ["target=cauchy(0,1)", "proposal=normal(0,2)"], first: true}
  - {id: week10/17, set: ["proposal=laplace(0,1)"], first: true}
  - {id: week10/18}
captions:
  tight: >-
    M must reach the top of f/g, here {best}, and then 1/M = {share} of darts are kept. Try it:
    change g. The flatter f/g is, the more are kept.
  loose: >-
    M = {M} is above every point of f/g, so the draws are right, but only {share} are kept.
    M could come down to M* = {best}.
  clipped: >-
    Wherever f/g is above M, f is above the envelope, and the kept darts cannot fill it.
    The part marked as missed is lost from the draws.
  no_m: >-
    f/g has no highest point, so it crosses any line M that we draw; this run uses {M}.
    Only a proposal that is wide enough everywhere can mend it.
