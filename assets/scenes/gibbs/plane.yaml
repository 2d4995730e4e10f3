title: One coordinate at a time
summary: >-
  Gibbs sampling draws each parameter in turn from its conditional, given the others. Nothing is rejected
  and nothing is tuned, but under correlation the moves are short.
keywords: [Gibbs sampler, full conditional, zigzag, correlation, autocorrelation, sweep, bivariate normal, reparameterisation]
cards:
  - {id: gibbs/sweep}
  - {id: gibbs/conditional}
  - {id: gibbs/correlation, set: [rho=0.95]}
captions:
  start: The chain will explore the target f by drawing one parameter at a time, with the rest held still.
  cut: Hold {held}, and cut through f. Its height along the cut, rescaled to have area 1, is the conditional {first}.
  draw: Draw the new {x} from that conditional. There is no test to pass, since the draw is always kept.
  turn: Now hold the new {x}, and cut f the other way.
  again: Draw {y} from its conditional. That completes a sweep, and its end is the next draw.
  others: Draw {y} from its conditional, and then each of the other parameters from its own. That completes a sweep.
  zigzag: The cuts take turns, so the path is a zigzag. A move can be only about as long as f is wide on its cut.
  crawl: >-
    The cuts are short beside the ridge, so successive draws have correlation ρ² = {lag}.
    Try it: raise slope, which tilts the x cuts along the ridge.
  askew: >-
    The cuts for x do not run along the ridge, so one draw's correlation with the next is {lag}. Try it: move slope.
  free: >-
    The cuts for x span nearly all its range, so one draw's correlation with the next is just {lag}.
    Try it: move rho away from slope.
  named: >-
    Every conditional here is a named law, and is drawn from directly, though the joint density needs no name.
  sliced: >-
    Where carlo has no formula for a conditional, a few slice steps stand in for the draw.
    Try it: type a target in x and y, or a model's file.
  unsettled: This run cannot be relied on yet. Where the cuts through f are narrow, Gibbs needs many sweeps to cross it.
  missed: >-
    Part of f has too few draws. Gibbs moves only along its cuts, so it cannot jump to a peak that none of them meets.
