title: Markov chains
summary: >-
  Why does a chain forget its start? With only a few states we can work out everything, and see
  when it fails.
preview: markov/chain
beyond: true
pages:
  - id: question
    title: A chain with three states
    text: |
      Metropolis-Hastings rests on a claim: that a Markov chain forgets its start, and settles into its stationary distribution. With only a few places to be, or states, we can watch that happen exactly.

      Each day is sunny (A), cloudy (B) or wet (C), and tomorrow depends only on today. The **transition matrix** P holds all the chances. Its entry Pᵢⱼ is that of going to state j from state i, so each row adds up to 1:

      $$P = \begin{pmatrix} 0.8 & 0.2 & 0 \\ 0.2 & 0.5 & 0.3 \\ 0.3 & 0.3 & 0.4 \end{pmatrix}$$

      Today is sunny. What are the chances for the day after tomorrow? And for this day next year?
    checks: |
      0.8 = {p_a markov/chain -n=1}; 0.2 = {p_b markov/chain -n=1}; 0.5 = {p_b markov/chain start=B -n=1}
      0.3 = {p_c markov/chain start=B -n=1}; 0.4 = {p_c markov/chain start=C -n=1}
  - id: one-step
    title: One step at a time
    scene: markov/chain
    slow: true
    n: 10
    text: >-
      Each dot is a walker, a chain of its own, and all start in A. At every step each picks its next state from its own row of P.
      The other plot has the exact chance of each state after n steps, pₙ. Space pauses, and the . key takes one line.
  - id: multiply
    title: From one step to the next
    works: [two-steps]
    scene: markov/chain
    n: 2
    text: Write the chances after n steps as a row, pₙ. How do we get the next row from it?
    steps:
      - >-
        To be in j after the step, the chain must be in some i before it, and then go from i to j. Add up over i.
        $$p_{n+1}(j) = \sum_i p_n(i)\, P_{ij}$$
      - >-
        That is a row times a matrix. Do it again and again, and the matrix is raised to a power.
        $$p_{n+1} = p_n P \quad \text{so} \quad p_n = p_0 P^n$$
      - >-
        We start in A, so p₁ is the first row of P, (0.8, 0.2, 0). For A on the next day, multiply it by the first column.
        $$p_2(A) = 0.8 \times 0.8 + 0.2 \times 0.2 + 0 \times 0.3 = 0.68$$
      - The other two columns give 0.26 and 0.06. As a check, the three add up to 1.
    checks: 0.68 = {p_a}; 0.68 = 0.8*0.8+0.2*0.2+0*0.3; 0.26 = {p_b}; 0.06 = {p_c}
  - id: other-start
    title: A wet start
    scene: markov/chain
    focus: start
    text: After 20 steps from a sunny day, the chance of sun is 54%. What will it be after 20 steps from a wet day?
    predict:
      then: [start=C]
      choices:
        - text: Less, as rain leads to more rain.
          why: It does for a few days, but each step weakens the link.
        - text: More, as sun is overdue.
          why: The chain has no memory of what is due.
        - text: The same, to the nearest per cent.
          right: true
      explain: >-
        The walkers never stop moving, but the chances do. From any start they reach the level lines, where as many enter each state as leave it.
    checks: 54% = {p_a}; 54% = {p_a then}
  - id: stationary
    title: "Example: the stationary distribution"
    scene: markov/chain
    text: >-
      A distribution is stationary if a step leaves it as it is. Books write it π, which here is not a prior: πP = π. Find it for the weather, as π = (a, b, c).
    steps:
      - >-
        Each column of P gives an equation. Take the last, and then the first.
        $$0.3\, b + 0.4\, c = c \qquad 0.8\, a + 0.2\, b + 0.3\, c = a$$
      - >-
        The one says that c = 0.5·b, and then the other says that a = 1.75·b. The middle column adds nothing new: one equation is always spare.
      - >-
        In its place, use a + b + c = 1. That makes 3.25·b = 1.
        $$\pi = \left( \frac{7}{13},\ \frac{4}{13},\ \frac{2}{13} \right)$$
    checks: |
      0.3*{pi_b}+0.4*{pi_c} = {pi_c}; 0.8*{pi_a}+0.2*{pi_b}+0.3*{pi_c} = {pi_a}; 0.5 = {pi_c}/{pi_b}; 1.75 = {pi_a}/{pi_b}
      3.25 = 1/{pi_b}; {pi_a} = 7/13; {pi_b} = 4/13; {pi_c} = 2/13
  - id: forgetting
    title: Why the start is forgotten
    scene: markov/chain
    set: [start=C]
    text: >-
      Suppose that from every state, the chance of going to A is at least ε > 0. For the weather, ε = 0.2. The gap is the total variation between pₙ and π: the most that they differ on the chance of any event.
    steps:
      - >-
        Then a step can be made in two parts. Toss a coin with chance ε of heads. On heads go to A, wherever you are. On tails move by what is left of your row.
      - >-
        Run two walkers on the same tosses. One has our start, so it follows pₙ. The other starts from π, so it follows π for ever.
      - >-
        At the first head both go to A, and from then on we let them move together. They can be apart only if every toss so far was a tail.
        And the chance of any event differs between them by no more than the chance that they are apart.
        $$\text{gap} \le P(\text{apart after } n \text{ steps}) \le (1 - \varepsilon)^n \to 0$$
      - >-
        If a chain on finitely many states is irreducible and aperiodic, some power of P has no zeros, and the same argument works for that power.
        So it has one stationary distribution, and pₙ tends to it from any start.
      - >-
        One long run will do as well as many walkers. The **ergodic theorem** says that its average of h tends almost surely to the expectation under π.
        That is the strong law for chains, and with finitely many states it needs only that the chain is irreducible.
    checks: 0.2 = min(min({p_a start=A -n=1},{p_a start=B -n=1}),{p_a -n=1}); {distance -n=3} < (1-0.2)^3
  - id: ring
    title: Round a ring
    scene: markov/chain
    set: [matrix=ring]
    text: >-
      Four states stand in a ring, and each step goes to one of the two neighbours, at even odds. The walkers start in A. What does the chance of A do in the long run?
    predict:
      hide: [chances, gap]
      choices:
        - text: It swings between 0 and a half.
          right: true
        - text: It settles at a quarter, like the rest.
          why: That is π, and the share of the time spent in A. But pₙ never gets there.
        - text: It settles at a half.
          why: That is its value after an even number of steps only.
      explain: >-
        A return to A always takes an even number of steps, so the chain is **periodic**, with period 2. It remembers for ever whether n is odd or even.
    checks: half = {p_a}; {p_a -n=19} = 0; quarter = {pi_a}; 2 = {period}
  - id: lazy
    title: Break the rhythm
    scene: markov/chain
    set: [matrix=ring]
    n: 10
    focus: lazy
    text: >-
      A lazy walker sometimes stays put in place of a step, which leaves π as it is. Choose how often, so that the gap to π is under 0.0001 after 10 steps.
    challenge:
      free: [lazy]
      goals: [{readout: distance, max: 0.0001}]
      hints:
        - Any chance of staying breaks the period. But with a small one, the swings die slowly.
        - With a large one, the walkers are slow to leave A. Look for the best in between.
        - Try 0.35.
      solution: [lazy=0.35]
      explain: An irreducible chain that can ever stay put is aperiodic. Rejections do that for Metropolis-Hastings, at no extra cost.
    checks: "{period solution} = 1; {pi_a solution} = {pi_a}"
  - id: islands
    title: Two islands
    scene: markov/chain
    set: [matrix=islands]
    focus: start
    text: >-
      A and B make one island, and C and D another. From A, this chain settles with a chance of 67% for A. Now start one quarter of the walkers in each state. What share will be in A in the long run?
    predict:
      then: ["start=0.25,0.25,0.25,0.25"]
      readout: stationary
      within: 0.05
      explain: >-
        Half of the walkers start on A's island, and none can cross, so it is half of 67%. A chain that is not irreducible is **reducible**. Its start decides each
        island's share, as it did for the chains that were trapped by two modes.
    checks: 67% = {stationary}; half = {stationary then}/{stationary}
  - id: ruin
    title: No way back
    scene: markov/chain
    set: [matrix=ruin, start=B]
    focus: start
    text: >-
      A gambler moves up or down at even odds, and stops when broke (A) or rich (D). A state that cannot be left is **absorbing**, and every walker ends in one.
      From B, 67% end up broke. Press → to start from C. Or choose the matrix, press enter, and type one from your own problem sheet.
    checks: 67% = {stationary}
  - id: speed
    title: How fast does it forget?
    works: [two-state-stationary]
    scene: markov/chain
    set: ["matrix=0.9,0.1;0.3,0.7", start=B]
    text: Take two states. The chain leaves A with chance a, and leaves B with chance b. Let pₙ now be just the chance of A.
    steps:
      - >-
        It is in A after a step if it stayed there, or came from B.
        $$p_{n+1} = (1 - a)\, p_n + b\, (1 - p_n)$$
      - >-
        Put π for p on both sides, and solve.
        $$\pi = (1 - a)\, \pi + b\, (1 - \pi) \quad \text{so} \quad \pi = \frac{b}{a + b}$$
      - >-
        Subtract the one equation from the other. Each step multiplies the gap by the same number.
        $$p_{n+1} - \pi = (1 - a - b)(p_n - \pi)$$
      - >-
        With a = 0.1 and b = 0.3, π is 0.75, and the gap shrinks by a factor of 0.6 at each step.
      - >-
        If vP = λv for some row of numbers v, not all 0, then λ is an **eigenvalue** of P. The largest λ is 1, with v = π. With any number of states, the next largest in size, |λ₂|, sets how fast the gap shrinks in the long run.
    checks: 0.75 = {stationary}; 0.75 = 0.3/(0.1+0.3); 0.6 = {lambda}; 0.6 = {distance -n=4}/{distance -n=3}
  - id: bridge
    title: A narrow bridge
    scene: markov/chain
    set: [matrix=bridge]
    n: 300
    text: >-
      A bridge now joins the islands, so the chain is irreducible. It is aperiodic too, and so must converge. But |λ₂| is 0.988. The number of steps needed to make the gap small is the
      **mixing time**: here it takes over 300 to reach 0.01, where 10 is plenty for the weather. Converging in theory is not enough.
    checks: 0.988 = {lambda}; 0.01 < {distance}; 0.01 > {distance markov/chain -n=10}
  - id: flows
    title: Flows in balance
    scene: markov/balance
    text: >-
      Now turn the question round: given a target f, build a chain that has it as π. Each trial here starts from f, and proposes a neighbour. The flow from i to j is fᵢ·Pᵢⱼ.
      Between each pair, one move is proposed more often, and Metropolis-Hastings trims it down to match the other.
  - id: balance
    title: Balance is enough
    scene: markov/balance
    text: Detailed balance says that fᵢ·Pᵢⱼ = fⱼ·Pⱼᵢ for every pair. Why does that make f stationary, and how do we arrange it?
    steps:
      - >-
        Start from f, and add up all that flows into j. Use balance, and then that a row of P adds up to 1.
        $$\sum_i f_i\, P_{ij} = \sum_i f_j\, P_{ji} = f_j \sum_i P_{ji} = f_j$$
      - >-
        So fP = f. To arrange it, propose j from i with chance qᵢⱼ, and accept with chance αᵢⱼ. The proposed flows are fᵢ·qᵢⱼ and fⱼ·qⱼᵢ. Keep all of the smaller, and just enough of the larger.
        $$\alpha_{ij} = \min\left(1,\ \frac{f_j\, q_{ji}}{f_i\, q_{ij}}\right)$$
      - >-
        A chain in detailed balance is called **reversible**: a film of it looks the same run backwards. That is enough for stationarity, but not needed.
        Walkers that go round a circle, one way only, can keep each state's share steady too.
    checks: "{forward.exact} = {back.exact}"
  - id: matrix
    title: "Example: a row of the matrix"
    works: [metropolis-entry]
    scene: markov/balance
    text: The states A to D have weights 1, 2, 4 and 3. Each neighbour is proposed with chance 0.5. Find the row of P for C.
    steps:
      - >-
        A move must be proposed, and then accepted. q is symmetric, so α is the ratio of the weights, if that is below 1.
        $$P_{CB} = 0.5 \times \frac{2}{4} = 0.25 \qquad P_{CD} = 0.5 \times \frac{3}{4} = 0.375$$
      - A is no neighbour of C, so its entry is 0. All that is rejected stays put, so the row is (0, 0.25, 0.375, 0.375).
      - Check the balance. The weights add up to 10, so the flow from C to B is 0.4 × 0.25 = 0.1. That from B to C is 0.2 × 0.5 = 0.1.
    checks: |
      0.25 = {back.exact}/0.4; 0.375 = {forward.exact pair=3}/0.4; 0.375 = 1-0.25-0.375
      10 = 1+2+4+3; 0.1 = {back.exact}; 0.1 = {forward.exact}; 0.1 = 0.2*0.5
  - id: no-ratio
    title: A proposal that leans
    scene: markov/balance
    set: [right=0.8]
    focus: rule
    plot: after one
    text: This q goes right 80% of the time, and the rule allows for that. We now accept by the ratio of f alone. Where will a long chain settle?
    predict:
      then: [rule=no-ratio]
      choices:
        - text: On f still, but more slowly.
          why: The flows no longer balance, so f is not even stationary.
        - text: Too far to the right.
          right: true
        - text: Too far to the left of where f is.
          why: Moves to the right are proposed more often, and nothing now makes up for it.
      explain: >-
        More flows right than left between every pair, until the states on the right hold enough to send as much back. The proposal ratio is what cancels the lean of q.
    checks: "{forward.exact then} > {back.exact then}; {distance then} > 0.1"
  - id: by-hand
    title: Balance it by hand
    scene: markov/balance
    set: ["weights=1,3,4,2", right=0.8, alpha=1]
    focus: alpha
    text: >-
      f gives B 0.3 and C 0.4, and q goes right 80% of the time. Choose the chance of accepting B → C that brings the imbalance below 0.003.
    challenge:
      free: [alpha]
      goals: [{readout: imbalance, max: 0.003}]
      hints:
        - Work out the two proposed flows, f times q. The flow back, from C to B, is always accepted.
        - They are 0.3 × 0.8 and 0.4 × 0.2. What share of the first equals the second?
        - It is 0.08/0.24. Press enter, and type 1/3.
      solution: [alpha=1/3]
      explain: You found the acceptance ratio. This move is uphill, yet it is mostly rejected, because q proposes it so often.
    checks: 0.24 = 0.3*0.8; 0.08 = 0.4*0.2; 0.24 = {forward.exact}; 0.08 = {back.exact}; 1/3 = 0.08/0.24
  - id: recap
    title: What to remember
    text: |
      A chain on a few states is its transition matrix P. The chances move by pₙ = p₀Pⁿ, and a stationary distribution solves πP = π.

      | the chain is | and so |
      |---|---|
      | irreducible | π is unique, and averages along a run converge |
      | also aperiodic | pₙ → π from any start, about as fast as λ₂ⁿ → 0 |
      | periodic | pₙ can circle π for ever |
      | reducible | where it ends can depend on the start |

      Detailed balance, fᵢ·Pᵢⱼ = fⱼ·Pⱼᵢ, makes f stationary. Metropolis-Hastings arranges it by trimming the larger of each pair of flows.

      None of this says that a chain converges soon. One narrow bridge is enough to make it slow.
