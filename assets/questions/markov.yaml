concepts:
  - card: markov/step
    page: multiply
    scene: markov/chain
    prompt: Row i of P holds the chances of moving from state i. The row p holds the chances now. What are they two steps later?
    right: p times P, and that times P again
    solution: One step gives pP, and the next gives (pP)P = pP². The matrix product adds up over every state that could come in between.
    wrong:
      - text: p times P, with each entry of P squared first
        reason: That counts a move made twice over. Two steps can go by any state in between.
      - text: p times P, and that doubled
        reason: The chances would add up to 2. Steps multiply, and do not add.
      - text: p times the transpose of P, twice over
        reason: The transpose holds the moves into each state in its rows, and its rows need not add up to 1.

  - card: markov/stationary
    page: stationary
    scene: markov/chain
    prompt: A chain has reached its stationary distribution. What has stopped changing?
    right: The chance of finding it in any given state
    solution: πP = π says that the chances are the same after a step as before it. Each walker goes on moving, but as many enter a state as leave it.
    wrong:
      - text: The state that the chain is in
        reason: It goes on moving for ever. Only the chances are steady.
      - text: The chance of each move, which had been drifting
        reason: The transition matrix never changed. It is the chances of the states that settle.
      - text: Nothing but the sum of the chances
        reason: That is 1 at every step, stationary or not.

  - card: markov/convergence
    page: ring
    scene: markov/chain
    set: [matrix=ring]
    prompt: A chain on four states is irreducible, with period 2. Which of these can fail to converge?
    right: The chance of a state at step n
    solution: Irreducibility gives one stationary distribution, and averages along a run converge to it. But with a period, the chance at step n can swing for ever.
    wrong:
      - text: The share of one run that is spent in a state
        reason: The ergodic theorem needs only irreducibility. The swings average out.
      - text: The average of h along one run
        reason: That converges for any irreducible chain, with a period or without.
      - text: The chance of a state, averaged over n steps
        reason: Averaging over the steps smooths the swings away, and leaves π.

  - card: markov/speed
    page: speed
    scene: markov/chain
    set: [matrix=bridge]
    prompt: Which set of eigenvalues belongs to the transition matrix that forgets its start soonest?
    right: 1, 0.5 and −0.4
    solution: Leave out the eigenvalue 1, which belongs to π. The largest of the rest in size sets the rate, so 0.5 beats 0.8, 0.9 and 1.
    wrong:
      - text: 1, 0.1 and −0.9
        reason: It is the size that counts. A factor of −0.9 gives swings that die slowly.
      - text: 1, 0.8 and 0
        reason: The slowest part decides, and 0.8 is slower than 0.5.
      - text: 1, 1 and 0.05
        reason: A second 1 means that the chain is reducible, and never forgets.

  - card: markov/balance
    page: balance
    scene: markov/balance
    prompt: How are detailed balance with f, and f being stationary, related?
    right: Balance implies stationarity, but not the reverse
    solution: Adding the balance equations over one state gives fP = f. But walkers going one way round a circle keep a uniform f, with no flow back at all.
    wrong:
      - text: Stationarity implies balance, but not the reverse
        reason: A one-way circle keeps a uniform f, and none of its flows is balanced.
      - text: Each of the two implies the other one
        reason: Stationarity asks only that the total into a state equals the total out.
      - text: Neither implies the other, unless q is symmetric
        reason: Balance implies stationarity for any chain, whatever its proposal.

  - card: markov/metropolis
    page: matrix
    scene: markov/balance
    prompt: In the transition matrix of Metropolis-Hastings, where does the chance of a rejected move go?
    right: To the diagonal entry of the same row
    solution: A rejection leaves the chain where it is, which is a move from i to i. So each row still adds up to 1.
    wrong:
      - text: To the entry for the move back
        reason: That is in another row. The chain never reached the other state.
      - text: To the other moves in the row, in proportion
        reason: That is the same as dropping the repeats, which spoils the balance.
      - text: Nowhere, so the row adds up to less than 1
        reason: The chain must be somewhere after each step, so every row adds up to 1.

calculations:
  - id: two-steps
    card: markov/step
    scene: markov/chain
    set: ["matrix={stay},{a};{b},{rest}"]
    prompt: |-
      A chain on two states leaves A with chance {a}, and leaves B with chance {b}. It starts in A.
      What is the chance that it is in A two steps later?
    solution: |-
      It stays in A twice, or goes to B and comes back.
      {stay} × {stay} + {a} × {b} = {answer}.
    slips:
      stays: That is the chance of staying twice. It can also leave and come back.
      one: That is the chance after one step.
      other: That is the chance of B.

  - id: two-state-stationary
    card: markov/stationary
    scene: markov/chain
    set: ["matrix={stay},{a};{b},{rest}"]
    prompt: |-
      A chain on two states leaves A with chance {a}, and leaves B with chance {b}.
      What is the stationary probability of A?
    solution: |-
      The flows must match: π × {a} = (1 − π) × {b}.
      So π = {b} / ({a} + {b}) = {answer}.
    slips:
      other: That is B's. A state that is left more easily has the smaller share.
      stay: That is the chance of staying in A for one step.
      odds: Those are the odds of A against B. Divide by the sum of the two chances.

  - id: metropolis-entry
    card: markov/metropolis
    scene: markov/balance
    prompt: |-
      The target gives state i the weight {here}, and j the weight {there}. From i, j is proposed with chance {forth}; from j, i is proposed with chance {back}.
      What is the Metropolis-Hastings chain's chance of moving from i to j?
    solution: |-
      α = min(1, {there} × {back} / ({here} × {forth})) = {alpha}.
      The move must be proposed first: {forth} × {alpha} = {answer}.
    slips:
      alpha: That is the chance of accepting it. Multiply by the chance of proposing it.
      proposed: That is the chance of proposing it. Some of those are rejected.
      symmetric: You left out the proposal ratio.
