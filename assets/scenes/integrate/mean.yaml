title: An integral is an average
summary: >-
  The integral of h·f is the mean of h(X) when X is drawn from f. So draw many X, work out
  h at each, and average.
keywords: [Monte Carlo integration, law of large numbers, running mean, expectation, posterior mean, funnel]
cards:
  - {id: week10/1, set: ["target=exp(-(x-2.5)^2/2)/(1+x^2)", "h=x^2"]}
  - {id: week10/2, n: 10}
  - {id: week10/3, set: [runs=20]}
  - {id: week10/4, n: 1000000, first: true}
  - {id: lecture9/7, set: ["target=exp(-(x-2.5)^2/2)/(1+x^2)", h=x]}
captions:
  start: >-
    We want the mean of the function h under the density f, which is the integral of h·f.
    We shall draw from f, look h up at each draw, and average.
  drawing: >-
    A draw X lands on the axis, most often where f is tall. Go up to the curve: the height
    there is h(X), and it is all that we keep of the draw.
  averaging: >-
    That height joins the average h̄ₙ, drawn below against the number of draws n. So few
    draws say little: the funnel shows how far off they may well be.
  early: >-
    h̄ₙ is the sum of the heights so far, divided by n. While n is small each new one pulls it
    about. Later ones pull less, since each has only a share of 1/n.
  settling: >-
    Average the height of h at random places, and it closes in on the exact integral. The grey
    funnel is where it should be: within 2σ/√n.
  rest: >-
    The average closes in on ∫h·f: the law of large numbers. At any large n, 95% of runs are in
    the funnel. Try it: press s, or raise runs.
  outside: >-
    This run is outside the funnel now, and nothing is wrong: at any one large n, about 1
    run in 20 is. Try it: press space to go on, or s for another run.
  many: >-
    The funnel narrows, so a miss of any set size grows ever rarer. Of {runs} runs, {inside} are
    inside it now; about 95% is usual once n is large. But they take turns: {strayed} have been
    seen outside since n = {tenth}.
  rare: >-
    The funnel uses the true sd of h(X), which a run never knows. This run has seen too
    little of h to estimate it.
  constant: >-
    h has the same value wherever f can land, so one draw gives the exact answer. Error
    comes only from the spread of h.
  no_funnel: >-
    There is no funnel, since it needs a variance known to be finite. The scene
    integrate/heavy shows what can go wrong without one.
