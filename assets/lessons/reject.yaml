title: Accept/reject
summary: >-
  Draw from a density that is easy, and throw away just enough of the draws that the rest
  come from the one you want.
preview: reject/envelope
pages:
  - id: question
    title: Draws from an awkward density
    text: |
      Inversion needs F⁻¹, and most densities have none that we can write down. Often all that we can do with a target density f is work out its height at a point.

      The **accept/reject** method asks only for that, and for a bound on those heights. It rests on one fact:

      > A point spread evenly under the curve of f has an x coordinate that is a draw from f.

      So we throw darts evenly at a larger region that is easy to hit, and keep those that land under f. The larger region comes from a **proposal** g, a density that we can already draw from.
  - id: one-dart
    title: One dart at a time
    scene: reject/envelope
    slow: true
    n: 25
    text: >-
      Stretch g by a number M until M·g lies above f everywhere: this is the **envelope**. A draw Y from g, the **candidate**,
      picks a place along the axis, and U a height under the envelope. If that dart is under f too,
      accept Y. Space pauses, and the . key takes one line at a time.
  - id: algorithm
    title: The algorithm, and what it needs
    scene: reject/envelope
    set: ["proposal=beta(2,6)"]
    n: 600
    text: >-
      The **support** of a density, written supp(f), is the set of x at which it is positive. Accept/reject has three requirements.
    steps:
      - |
        1. supp(f) ⊂ supp(g): g can go wherever f can.
        2. We can generate draws from g.
        3. There is a constant M with f(x) ≤ M·g(x) for all x.
      - Integrate both sides of that inequality. Each density has area 1, so M ≥ 1.
      - |
        The standard form of the algorithm is the course's Algorithm 2:

        1. Generate a candidate Y ~ g.
        2. Generate U ~ U[0,1].
        3. If U ≤ f(Y) / (M·g(Y)), accept X = Y.
        4. Otherwise reject Y, and return to step 1.
      - |
        Multiply both sides of the test by M·g(Y), and U becomes the height of the dart. That is the alternative form, Algorithm 3:

        1. Generate a candidate Y ~ g.
        2. Generate U ~ U[0, M·g(Y)].
        3. If U ≤ f(Y), accept X = Y.
        4. Otherwise reject Y, and return to step 1.
  - id: two-forms
    title: The same test, written two ways
    scene: reject/envelope
    set: [form=height]
    step: 11
    focus: form
    text: >-
      Here is one dart, in the alternative form: U is its height, and is compared with f(Y). Press → for the standard form,
      where U is on [0,1] and is compared with f(Y)/(M·g(Y)). The numbers change, but the dart and its fate do not.
  - id: darts
    title: "Example: accept or reject?"
    works: [dart, darts-kept]
    text: With M = 2.5, a candidate has f(Y) = 1.2 and g(Y) = 0.8. What is its chance of being accepted?
    steps:
      - >-
        U is uniform on [0,1], so the chance that it falls below the ratio is the ratio itself.
        $$\frac{f(Y)}{M\, g(Y)} = \frac{1.2}{2.5 \times 0.8} = 0.6$$
      - >-
        Now the alternative form. Let f(x) = 2x on [0,1], with g uniform and M = 2, so that U is drawn on [0,2].
        Three darts (Y, U) land at (0.3, 0.9), (0.8, 1.1) and (0.5, 0.7). How many are accepted?
      - >-
        Compare each U with f(Y) itself, with no division by M. The heights f(Y) are 0.6, 1.6 and 1. The first dart is above f, and is rejected. The other two are accepted.
    checks: 0.6 = 1.2/(2.5*0.8); 0.6 = 2*0.3; 1.6 = 2*0.8; 0.9 > 2*0.3; 1.1 < 2*0.8; 0.7 < 2*0.5
  - id: at-speed
    title: Ten thousand darts
    scene: reject/envelope
    quick: true
    text: >-
      Now at speed. More darts survive where f is tall, so the histogram of the kept Y takes
      the shape of f, and their mean closes in on the exact one. These are not approximate
      draws: each comes from f exactly, and is independent of the rest.
  - id: share-kept
    title: How many survive?
    scene: reject/envelope
    set: [M=4]
    text: >-
      With M = 4, what share of the darts will be kept? Think of areas: f and g are densities,
      so each has area 1.
    predict:
      readout: acceptance
      within: 0.04
      explain: >-
        The board has area M and the part under f has area 1, so 1/M are kept. It is tempting to
        compare heights, but f(Y)/(M·g(Y)) is the chance for one Y only; 1/M is its average.
    checks: "{acceptance.exact} = 1/4"
  - id: proof
    title: Why accepted draws follow f
    scene: reject/envelope
    n: 2000
    text: X is a candidate Y that was accepted. We want its CDF, P(Y ≤ x | accepted).
    steps:
      - >-
        A candidate lands at y with density g(y), and is then accepted with probability f(y)/(M·g(y)). That is a true probability because f ≤ M·g. Multiply, and g cancels.
        $$P(Y \le x,\ \text{accepted}) = \int_{-\infty}^{x} g(y)\, \frac{f(y)}{M\, g(y)}\, dy = \frac{F(x)}{M}$$
      - >-
        Let x → ∞, so that F(x) → 1. What is left is the **acceptance probability**: the chance for a candidate that we have yet to see.
        $$P(\text{accepted}) = \frac{1}{M}$$
      - >-
        Divide the one by the other, and M cancels too.
        $$P(Y \le x \mid \text{accepted}) = \frac{F(x)/M}{1/M} = F(x)$$
      - >-
        So X has density f, exactly, for any M that covers f. M sets only the cost. Each candidate is a fresh try with chance 1/M, so on average
        a draw takes M candidates.
  - id: double-m
    title: A taller envelope
    scene: reject/envelope
    plot: the kept draws
    text: M doubles, from 2.67 to 5.34. What happens to the kept draws?
    predict:
      then: [M=5.34]
      choices:
        - text: Fewer are kept, and they spread out more like g.
          why: The extra room is all above f, where no dart is kept.
        - text: Fewer are kept, with the same shape.
          right: true
        - text: As many are kept, and they follow f more closely.
          why: They were already exact draws from f.
      explain: >-
        The darts under f still fill that region evenly, so the shape cannot change. But the
        board has twice the area, so the acceptance probability, 1/M, halves.
    checks: 2.67 = {m_star}; twice ≈ {acceptance.exact}/{acceptance.exact then}; half = 2.67/5.34
  - id: lower-m
    title: A lower envelope
    scene: reject/envelope
    text: So a smaller M wastes less. We drop it to 1, below the peak of f. What happens?
    predict:
      then: [M=1]
      choices:
        - text: More are kept, but with the wrong shape.
          right: true
        - text: All are kept, with the shape of g.
          why: The rule 1/M holds only while M·g covers f.
        - text: More are kept, and still with the shape of f.
          why: More are kept, which is what makes this mistake so tempting.
      explain: >-
        The peak of f is cut off, and the mean settles on 0.326, not 0.300. The kept draws look healthy, but the run
        does give a sign: f(Y)/(M·g(Y)) passes 1 for 43% of the candidates. Check for that in your own code.
    checks: |
      0.326 = {∫ x*min(1,dbeta(x,2.7,6.3)) 0 1}/{∫ min(1,dbeta(x,2.7,6.3)) 0 1}; 0.300 = {mean.exact}
      43% = {∫ dbeta(x,2.7,6.3)>1 0 1}; 43% ≈ {over then}
  - id: m-star
    title: The best M
    scene: reject/tune
    focus: M
    text: >-
      M·g ≥ f means M ≥ f/g, all over the support of f. The least number that does that is the ratio's **supremum**, or sup. So the
      optimal M is M* = sup f(x)/g(x), over x in supp(f). Here f is a normal and g a Cauchy, and M* = 1.52. Press ← to
      push M below that, and see which part of f is missed.
    checks: 1.52 = {m_star}
  - id: find-m
    title: "Example: find M*"
    works: [m-star, proposals-needed]
    scene: reject/tune
    plot: the ratio
    set: ["target=beta(3,2)", "proposal=beta(2,1)"]
    text: >-
      On [0,1], the target is f(x) = 12x²(1 − x) and the proposal is g(x) = 2x. Find M*. How many candidates will be rejected on the way to 200 draws?
    steps:
      - >-
        Form the ratio first. We want its peak, which is not where f has its own.
        $$\frac{f(x)}{g(x)} = \frac{12x^2(1-x)}{2x} = 6x(1-x)$$
      - >-
        Its slope, 6 − 12x, is 0 at x = 0.5. Check the ends of the support too: there the ratio is 0.
        $$M^* = 6 \times 0.5 \times 0.5 = 1.5$$
      - >-
        The acceptance probability is 1/1.5 = 0.667. On average 200 draws take 200 × 1.5 = 300 candidates, of which 100 are rejected.
    checks: |
      12 = 1/{∫ x^2*(1-x) 0 1}; 6 = 12/2; 0.5 = 6/12; 1.5 = {m_star}; 1.5 = {sup 6x*(1-x) 0 1}
      0.667 = {acceptance.exact}; 300 = 200*1.5; 100 = 300-200
  - id: proposals
    title: The best g
    scene: reject/tune
    set: ["proposal=laplace(0,1)"]
    quick: true
    text: >-
      The method's **efficiency** is its acceptance probability, 1/M, so we want M near 1. A g that closely matches the shape of f
      makes f/g flat, and M* small. This pointed g keeps 76%, where the Cauchy kept 66%. Press → for others.
      M* is 1 only when g is f.
    checks: 76% = {acceptance.exact}; 66% = {acceptance.exact reject/tune}
  - id: tails
    title: Swap f and g
    scene: reject/tune
    plot: the ratio
    text: A Cauchy covers a normal with M = 1.52. Swap them. What M lets a normal cover a Cauchy?
    predict:
      then: ["target=cauchy(0,1)", "proposal=normal(0,1)"]
      choices:
        - text: The same one, 1.52.
          why: The new ratio is the old one upside down, and the old one fell to 0 in the tails.
        - text: One of about a million.
          why: A million covers f only as far out as ±5.9.
        - text: There is none that will do it.
          right: true
      explain: >-
        The normal's tails fall far faster than the Cauchy's, so f/g climbs for ever and crosses
        any M. The tails of g must be at least as heavy as those of f.
    checks: 1.52 = {m_star}; million > dcauchy(5.85)/dnorm(5.85); million < dcauchy(5.9+0.05)/dnorm(5.9+0.05)
  - id: tighten
    title: Waste fewer darts
    scene: reject/envelope
    set: ["proposal=beta(1,1)"]
    focus: proposal.2
    text: >-
      Keep at least 80% of the darts without clipping f. Shape the proposal: ↑↓ choose one of its
      numbers, and ←→ change it.
    challenge:
      free: [proposal, M]
      goals: [{readout: acceptance, min: 0.8}]
      avoid: [clipped, no_m, unknown]
      hints:
        - The share kept is 1/M, and M can be small only if g has nearly the shape of f. Leave M at M*.
        - Move both of g's numbers towards f's, but keep them lower, so that the tails of g stay above those of f.
        - Try beta(2, 5).
      solution: ["proposal=beta(2,5)"]
      explain: With g shaped like f, little room is left between f and M·g for a dart to be wasted in.
  - id: kernel-proof
    title: With no normalising constants
    scene: reject/kernel
    n: 2000
    text: >-
      Often we know only kernels, f̃ = a·f and g̃ = b·g. The normalising constants a = ∫f̃ and b = ∫g̃ are unknown. Can we still use accept/reject?
    steps:
      - >-
        Find an M̃ with f̃(x) ≤ M̃·g̃(x) for all x, and run the algorithm with f̃, g̃ and M̃. Its test compares U with
        $$\frac{\tilde f(Y)}{\tilde M\, \tilde g(Y)} = \frac{a\, f(Y)}{\tilde M\, b\, g(Y)} = \frac{f(Y)}{M\, g(Y)} \quad \text{where} \quad M = \frac{b \tilde M}{a}$$
      - >-
        That is the usual test, and this M does cover f. So the accepted draws follow f exactly, although we never learn M.
      - >-
        The acceptance probability is still 1/M. It is not 1/M̃.
        $$P(\text{accepted}) = \frac{a}{b\, \tilde M}$$
    checks: "{acceptance.exact} = {constant.exact}/({b}*{m_tilde})"
  - id: kernels
    title: No constants needed
    scene: reject/kernel
    focus: factor
    text: >-
      Kernels keep the very darts that the true densities would. Press → to multiply f̃ by a factor, and
      watch M̃: it is found afresh, as sup f̃/g̃, so it grows by the same factor and no dart changes. With the old M̃, the envelope would no longer cover f̃.
    checks: "{m_tilde factor=10} = 10*{m_tilde}; {acceptance factor=10} = {acceptance}"
  - id: constant
    title: The constant, for free
    scene: reject/kernel
    quick: true
    text: >-
      The share of candidates that a run accepts, its **acceptance rate**, estimates a/(b·M̃). We usually know b,
      since we chose g. So counting the kept darts measures a. Here f̃ = exp(−x²/2), and the
      darts close in on a = √(2π) = 2.507.
    checks: 2.507 = sqrt(2*pi); 2.507 = {constant.exact}
  - id: dimension
    title: Many dimensions
    scene: reject/dimension
    plot: share kept
    set: [d=1]
    text: >-
      The target is a standard normal, and g is just 1.2 times as wide. In d = 1 dimension it keeps
      83%. What share does it keep in d = 10, being 1.2 times as wide in each?
    predict:
      then: [d=10]
      hide: [share kept]
      readout: acceptance
      within: 0.15
      explain: >-
        f/g has a factor for each dimension, so M* = 1.2¹⁰ = 6.2. At d = 50, about one dart in 9,100 is kept. In high dimensions it is hard to find a g that matches f everywhere, so M is huge and 1/M tiny: the curse of dimensionality again.
    checks: 83% = {acceptance.exact}; 6.2 = {m_star then}; 9,100 = 1.2^50
  - id: rates
    title: "Example: two acceptance rates"
    works: [kernel-area, dimension]
    text: A run on kernels has M̃ = 3 and b = ∫g̃ = 2, and accepts 40% of its candidates. Estimate the constant a = ∫f̃.
    steps:
      - >-
        Set the acceptance rate equal to a/(b·M̃), and solve.
        $$a \approx 0.4 \times 2 \times 3 = 2.4$$
      - >-
        Now a target has 4 independent coordinates, and the proposal for each needs M = 1.5. What share of whole candidates is accepted?
      - >-
        Densities of independent coordinates multiply, so the ratios do, and so do their suprema.
        $$M = 1.5^4 = 5.06 \qquad \frac{1}{M} = 0.198$$
    checks: 2.4 = 0.4*2*3; 5.06 = 1.5^4; 0.198 = {acceptance.exact reject/dimension d=4 sd=1.5 -n=100}
  - id: recap
    title: What to remember
    text: |
      Generate a candidate Y ~ g and U ~ U[0,1]. Accept Y if U ≤ f(Y) / (M·g(Y)), and otherwise start again.

      It needs supp(f) ⊂ supp(g), draws from g, and f ≤ M·g everywhere. Then the accepted draws are exact and independent, and the acceptance probability is 1/M. The optimal M is M* = sup f/g.

      | fault | result |
      |---|---|
      | M above M* | right, but wasteful |
      | M below M* | wrong; the sign is an f(Y)/(M·g(Y)) above 1 |
      | tails of g too light | no M exists |

      Kernels will do in place of f and g. But M grows exponentially with the dimension, and every rejected dart is work thrown away. The next lesson keeps them all.
