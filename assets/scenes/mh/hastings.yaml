title: A lopsided proposal, and three bugs
summary: >-
  When a move is easier to propose than its undoing, r needs the proposal ratio. Switch on the
  mistakes that students make, and see what each does to the draws.
keywords: [Hastings correction, proposal ratio, asymmetric, log-normal, independence sampler, bug, detailed balance]
cards:
  - {id: lecture9/10, first: true}
captions:
  lopsided: >-
    This q is lopsided: it proposes a move out and the move back with different chances. Multiplying r by
    back/out makes up for that. The chain on the right leaves it out, and misses f.
  rest: >-
    With the proposal ratio back/out = q(θ|θ′) / q(θ′|θ) in r, the draws follow f although q is
    lopsided. Without it they do not. Try it: press → to plant each bug in turn.
  symmetric: >-
    A symmetric q proposes the move out and the move back equally often. So the
    proposal ratio back/out is 1, and leaving it out does no harm.
  no_ratio: >-
    This chain settles on another density: f(θ)/θ for a log-normal proposal, f(θ)·g(θ) for an
    independent one. R-hat and ESS cannot tell; only a known answer can.
  upside_down: >-
    The move back belongs on top. This chain follows f(θ)/θ² for a log-normal proposal, and
    f(θ)·g(θ)² for an independent one.
  repeats_dropped: >-
    A refused move must record θ again. Without the repeats, each place counts by how often the
    chain arrives there, and not by how long it stays.
  unreachable: >-
    No acceptance ratio can make up for a place that is never proposed. Choose a proposal that
    reaches all of f.
