title: A puck on the contours
summary: >-
  Hamiltonian Monte Carlo flicks a puck across −log f, and proposes the place where it ends. The gradient
  steers it along the target, so a distant proposal is still accepted.
keywords: [HMC, Hamiltonian, leapfrog, momentum, energy, gradient, trajectory, divergence]
cards:
  - {id: hmc/iteration}
  - {id: hmc/leapfrog, set: [target=normal, rho=0, step=2.1, steps=20]}
captions:
  start: Think of −log f as a bowl, deepest where f is highest, with a puck at θ.
  flick: Flick the puck with a random momentum p. Its energy is H = −log f(θ) + |p|²/2.
  glide: Leapfrog steps follow its glide. The slope of log f keeps bending the path back to where f is high.
  test: Exact motion would keep H the same. The steps nearly do, so r is near 1, however far the puck went.
  drift: Exact motion would keep H the same. These steps did not, so r is far from 1. The test makes up for that.
  edge: The puck went over the edge of f's support. Such a trajectory is refused, and the chain stays where it was.
  filling: After each random flick, the slope of f steers the puck along the target. Where it ends, if accepted, is the next draw.
  wins: >-
    With {share} accepted, HMC has {times} times the ESS of a random walk at equal cost. Try it: raise
    step until the trajectories diverge.
  level: >-
    Here HMC gains nothing much on a random walk at equal cost. It needs a narrow f, or many
    dimensions, and trajectories that cross f. Try it: change steps.
  refused: >-
    Only {share} are accepted. If the energy strays, lower step. If the puck goes over an edge of f,
    lower steps.
  unsettled: >-
    A trajectory should cross f. A short one goes nowhere, and a long one may come back. Try it: change steps.
  divergent: >-
    A step too long for the narrowest part of f, or one over its edge, blows the energy up. Try it: lower step.
