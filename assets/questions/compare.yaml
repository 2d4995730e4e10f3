calculations:
  - id: cost
    card: week10/17
    scene: compare/race
    prompt: |-
      Accept/reject with M = {M} and a Markov chain each evaluate the target {n} times. The chain's effective sample size is {ess}.
      How many times larger is the chain's Monte Carlo error?
    solution: |-
      Accept/reject keeps about {n} / {M} = {kept} independent draws, against the chain's {ess}.
      Errors go as 1/√n, so the factor is √({kept} / {ess}) = {answer}.
    slips:
      variance: That is the ratio of the variances. Take its square root.
      all: You counted every proposal as a draw. Only one in {M} is kept.
      inverted: That is accept/reject's error over the chain's. Turn it over.
