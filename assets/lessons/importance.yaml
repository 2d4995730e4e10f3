title: Importance sampling
summary: >-
  Draw from a density that is easy, keep every draw, and let a weight on each make up for
  the difference.
preview: importance/weights
pages:
  - id: question
    title: Throw nothing away
    text: |
      We want I = ∫h·f, and cannot draw from the target f. Accept/reject draws from a proposal g instead, and throws some of its work away. Can we use every draw? We can. Multiply and divide by g:

      $$\int h(x)\, f(x)\, dx = \int h(x)\, \frac{f(x)}{g(x)}\, g(x)\, dx$$

      The right side is an expectation under g, which is now called the **importance density**. Draw X₁, …, Xₙ i.i.d. from g, give each its **importance weight** w(X) = f(X)/g(X), and average:

      $$\hat I = \frac{1}{n} \sum_{i=1}^{n} h(X_i)\, w(X_i)$$

      This is the basic **importance sampling** estimator. It needs no envelope.
  - id: one-draw
    title: One draw at a time
    scene: importance/weights
    plot: their weights
    slow: true
    n: 20
    text: >-
      Each X comes from g, and grows a stem as tall as its weight f/g. Where f is above g, g sends
      too few draws, so each counts for more than 1. Where f is below g, each counts for less.
      Space pauses, and the . key takes one line at a time.
  - id: basic
    title: "Example: weights and an estimate"
    works: [weight, basic-estimate]
    text: The target is f(x) = 3·exp(−3x), and g(x) = 2·exp(−2x). What is the weight of a draw at x = 0.5?
    steps:
      - >-
        It is target over proposal, constants and all.
        $$w(0.5) = \frac{3}{2}\, e^{-(3 - 2) \times 0.5} = 0.910$$
      - |
        In another problem, four draws from g give these values. Estimate ∫h·f.

        | draw | A | B | C | D |
        |---|---|---|---|---|
        | h | 2 | 5 | 1 | 4 |
        | f | 0.2 | 0.3 | 0.6 | 0.4 |
        | g | 0.4 | 0.2 | 0.3 | 0.4 |
      - >-
        The weights f/g are 0.5, 1.5, 2 and 1. Multiply each by its h, and divide the total by n.
        $$\hat I = \frac{1 + 7.5 + 2 + 4}{4} = 3.625$$
    checks: |
      0.910 = dexp(0.5,3)/dexp(0.5,2); 0.5 = 0.2/0.4; 1.5 = 0.3/0.2; 2 = 0.6/0.3; 7.5 = 5*1.5
      3.625 = (2*0.2/0.4+5*0.3/0.2+1*0.6/0.3+4*0.4/0.4)/4
  - id: at-speed
    title: Ten thousand draws
    scene: importance/weights
    quick: true
    text: >-
      Counted once each, the draws pile up in the shape of g. Counted w times each, the same draws
      take the shape of g × f/g, which is f. Here h(x) = x, and the estimate closes
      in on the mean of f, which is 2.
    checks: 2 = {estimate.exact}
  - id: variance
    title: Its mean and its variance
    scene: importance/weights
    text: The estimator Î is a plain average of the i.i.d. terms h(X)·w(X), so all of the lesson on integration applies to it.
    steps:
      - >-
        Find the mean of one term. X has density g, which cancels.
        $$E_g[h\, w] = \int h\, \frac{f}{g}\, g\, dx = \int h\, f\, dx = I$$
      - >-
        So the basic estimator is unbiased, and by the laws of large numbers it is consistent. But draws come only from the support
        of g. So that support must cover every x at which |h(x)|·f(x) > 0, or part of the integral is left out.
      - >-
        Now the mean of its square. This time only one g cancels.
        $$E_g[h^2 w^2] = \int h^2\, \frac{f^2}{g^2}\, g\, dx = \int \frac{h^2 f^2}{g}\, dx$$
      - >-
        Subtract the square of the mean, and divide by n for an average.
        $$\mathrm{Var}[\hat I] = \frac{1}{n} \left( \int \frac{h^2 f^2}{g}\, dx - I^2 \right)$$
      - >-
        The mean is the same for every g, but the variance is not. It is large if g is small anywhere that |h|·f is not.
        The scenes work out its square root from f, g and h, and call it the exact s.e.
    checks: "{estimate.se} ≈ sqrt(({∫ x^2*dnorm(x,2,1)^2/dnorm(x,0,2) -12 16}-2^2)/10000)"
  - id: ess
    title: How even are the weights?
    scene: importance/weights
    plot: their weights
    quick: true
    focus: proposal.1
    text: >-
      The **effective sample size**, ESS = (Σw)² / Σw², is n when the weights are equal, and 1 when one draw has them all. Here it is
      about 3,700 of 10,000. It is a rough guide, as it ignores h: this estimate's error is that of only about 870 draws from f.
      Press → to move g towards f, and the ESS rises.
    checks: 3,700 ≈ {ess}; 870 ≈ 1/{estimate.se}^2; {ess proposal=normal(1,2)} > {ess}
  - id: move-g
    title: A worse proposal
    scene: importance/weights
    plot: weighted by
    text: We move the centre of g from 0 to −2, further from f. What happens to the estimate?
    predict:
      then: ["proposal=normal(-2,2)"]
      choices:
        - text: It aims below 2, with the same error.
          why: The draws move left, but the weights grow to undo exactly that.
        - text: It still aims at 2, with a larger error.
          right: true
        - text: It still aims at 2, with much the same error.
          why: The weights make up for g on average, and not in each run.
      explain: >-
        The estimator is unbiased for any g that covers f. But now a few heavy draws do
        all the work: the ESS falls to about 660, and the error triples.
    checks: 660 ≈ {ess then}; triples ≈ {estimate.se then}/{estimate.se}
  - id: rare
    title: A rare event
    scene: importance/tail
    plot: the estimates
    set: ["proposal=normal(0,1)"]
    text: >-
      Now f is N(0, 1), and h is 1 beyond 4.5 and 0 elsewhere, so I = P(X > 4.5). With g = f, all 10,000
      draws miss. Which normal g will estimate it best?
    predict:
      then: ["proposal=normal(4.5,1)"]
      choices:
        - text: N(4.5, 1), which sits on the event.
          right: true
        - text: N(0, 1), which makes the weights equal.
          why: Equal weights are no use when h is 0 at every draw.
        - text: N(2.25, 1), which is in between.
          why: That helps, but only about 1% of its draws are hits.
      explain: >-
        Half of the draws from N(4.5, 1) are hits, and the weights scale them down to their true size. The
        exact s.e. is about 2% of I. Plain sampling needs 58,000 times the draws to match it.
    checks: |
      0 = {hits}; 2.25 = 4.5/2; 1% = pnorm(-2.25); {relative_error proposal=normal(2.25,1)} > {relative_error then}
      half ≈ {hits then}/10000; 2% = {relative_error then}; 58,000 ≈ {gain then}
  - id: optimal
    title: The g with the least variance
    scene: importance/tail
    text: In the variance, only the term ∫h²f²/g depends on g. How small can it be made?
    steps:
      - >-
        It is the mean square, under g, of T = |h|·f/g. A variance is never negative, so a mean square is at least the square of the mean.
        $$\int \frac{h^2 f^2}{g}\, dx = E_g[T^2] \ge E_g[T]^2 = \left( \int |h|\, f\, dx \right)^2$$
      - >-
        The right side has no g in it, so it is a floor. We reach the floor just when T has no variance: when |h|·f/g is constant.
        $$g^*(x) = \frac{|h(x)|\, f(x)}{\int |h|\, f\, dx}$$
      - >-
        If h is never negative, the floor is I², and the variance is 0. But then the denominator is I, the very thing that we want. So g* is
        a guide, and not a recipe.
      - >-
        Choose g so that |h|·f/g is as nearly constant as you can. Make it resemble |h|·f, and give it heavier tails than f, so that the weights cannot grow without limit far out.
  - id: best-g
    title: Follow |h|·f, and not f
    scene: importance/tail
    quick: true
    focus: proposal.1
    text: >-
      Here |h|·f is the sliver of f beyond 4.5, and g sits on it. Press ← or → to move g well away from there, and watch the exact s.e. grow.
      The ESS of this fine sampler is tiny. It judges w alone, where the basic estimator should be judged by h·w.
    checks: |
      {ess} < 100; {relative_error proposal=normal(3.5,1)} > {relative_error}; {relative_error proposal=normal(5.5,1)} > {relative_error}
  - id: gap
    title: A gap in g
    scene: importance/support
    plot: the estimate
    set: ["proposal=normal(0,2)"]
    text: >-
      Here f is N(0, 1), and h = x², whose mean is 1. We make g uniform from −1.5 to 1.5, which holds 87% of
      f. What will a million draws give?
    predict:
      then: ["proposal=uniform(-1.5,1.5)"]
      choices:
        - text: The right answer, with a large error bar.
          why: Weights can rescale only the draws that are made.
        - text: A wrong answer, with a large error bar.
          why: The draws agree well with each other, and the error bar sees only that.
        - text: A wrong answer, with a very small error bar.
          right: true
      explain: >-
        It settles on 0.478, and claims ±0.0003. The support of g must cover all x with |h|·f > 0. The course says that this
        avoids dividing by zero, and infinite variance; what a gap really causes is bias.
    checks: 87% = 2*pnorm(1.5)-1; 0.478 = {∫ x^2*dnorm(x) -1.5 1.5}; 0.478 ≈ {estimate then}; 0.0003 = {claimed_error then}
  - id: thin-tails
    title: Thin tails
    scene: importance/support
    plot: the estimate
    set: ["proposal=normal(0,0.5)"]
    quick: true
    focus: proposal.2
    text: >-
      This g is positive everywhere, so there is no bias. But its tails are so thin that ∫h²f²/g is infinite: the estimate
      sags, until a huge weight jolts it up. Press → to widen g. The variance is finite once its sd
      passes 0.71. To bound the weights too, give g heavier tails than f.
    # f²/g ∝ exp(−x² + x²/(2s²)), which has an integral when 2s² > 1.
    checks: 0.71 = sqrt(1/2)
  - id: pareto
    title: Can the run tell?
    scene: importance/support
    set: ["proposal=normal(0,0.5)"]
    n: 1000
    quick: true
    text: >-
      **Pareto k̂** estimates, from the largest weights of a run, how heavy their tail is. Above 0.7, a few weights rule the estimate. But it is noisy, and
      a low one proves nothing. Press s for fresh draws: this g has infinite variance every time, and k̂ often misses it.
    checks: 0.7 = {pareto_limit}; min(min({pareto_k seed=1},{pareto_k seed=2}),{pareto_k seed=3}) < 0.7
  - id: aim
    title: Catch the rare event
    scene: importance/tail
    set: ["proposal=shifted_exponential(3,1)"]
    focus: proposal.1
    text: >-
      This g is an exponential that starts where you choose. Its tail is heavier than f's. Estimate P(X > 4.5) with an exact s.e.
      under 0.2% of it. ↑↓ choose a number, ←→ change it.
    challenge:
      free: [proposal]
      goals: [{readout: relative_error, max: 0.002}]
      avoid: [missing_support, infinite_variance, too_few_draws, unknown]
      hints:
        - Draws below 4.5 add nothing to the sum, and a start above 4.5 leaves a gap. So where should g start?
        - Now make g fall as fast as f does there. The slope of log f at x is −x, and that of log g is minus its rate.
        - Start it at 4.5, with rate 4.5.
      solution: ["proposal=shifted_exponential(4.5,4.5)"]
      explain: Every draw is a hit, and h·f/g is nearly constant. This g resembles |h|·f and has a heavier tail, just as the guideline asks.
  - id: constants
    title: When a constant is missing
    scene: importance/normalise
    plot: each run's
    text: >-
      A posterior is known only up to its normalising constant. Whenever f or g is unnormalised, the weights that we can work out are
      c·f/g, for some unknown c. The basic estimate is then c times too large.
    steps:
      - >-
        By the strong law, our average of h·w converges to c·I.
        $$\frac{1}{n} \sum h(X_i)\, w(X_i) \to \int h\, \frac{c f}{g}\, g\, dx = c\, I$$
      - >-
        Take h = 1, and the average of the weights alone converges to c.
        $$\frac{1}{n} \sum w(X_i) \to \int \frac{c f}{g}\, g\, dx = c$$
      - >-
        Divide the one by the other, and both c and n cancel. This is the **self-normalised** importance sampling estimator.
        $$\frac{\sum_{i=1}^{n} h(X_i)\, w(X_i)}{\sum_{i=1}^{n} w(X_i)} \to I$$
      - >-
        It asks more of g than the basic estimator does. The denominator must measure all of f, even where h is 0. So it needs supp(f) ⊂ supp(g).
  - id: cancel
    title: The constant cancels
    scene: importance/normalise
    focus: c
    text: >-
      Each run makes 50 draws, and divides the same sum in two ways. With c = 3, dividing by n lands
      near 3 times the answer. Dividing by Σw lands near the answer itself. Press ← or → to change c:
      only one of the two piles moves.
    checks: 3 ≈ {naive}/{estimate}
  - id: self-normalised
    title: "Example: self-normalising"
    works: [self-normalised, ess]
    text: Four draws have h = 2, 5, 1 and 4, and unnormalised weights 1, 3, 4 and 2. Estimate E[h(X)] under f, and find the ESS.
    steps:
      - >-
        Divide the weighted total by the total of the weights, and not by n.
        $$\frac{\sum h\, w}{\sum w} = \frac{2 + 15 + 4 + 8}{1 + 3 + 4 + 2} = \frac{29}{10} = 2.9$$
      - >-
        If the weights were fixed, and unrelated to h, a weighted average of independent terms with variance σ² would have variance σ²·Σw²/(Σw)². Set that equal to σ²/ESS, and we have the formula for the ESS.
        $$\mathrm{ESS} = \frac{(\sum w)^2}{\sum w^2} = \frac{100}{1 + 9 + 16 + 4} = 3.33$$
    checks: |
      15 = 5*3; 8 = 4*2; 29 = 2*1+15+1*4+8; 10 = 1+3+4+2; 2.9 = 29/10
      100 = 10^2; 9 = 3^2; 16 = 4^2; 3.33 = 100/(1+9+16+2^2)
  - id: bias
    title: The price of the ratio
    scene: importance/normalise
    set: [c=1]
    focus: draws
    plot: bias
    text: >-
      Now h = x. The mean of f is 1, and that of g is 0. Give each run just one draw. What will the
      self-normalised estimates average, over many runs?
    predict:
      then: [draws=1]
      hide: [bias]
      choices:
        - text: About 1, the mean of f.
          why: That holds for the basic estimator, and not for a ratio.
        - text: About 0, the mean of g.
          right: true
        - text: About 0.5, in between the two.
          why: With one draw, nothing of f is left.
      explain: >-
        With one draw, h·w / w = h: the weight cancels too. So this estimator is biased. The plot shows the bias fading as a run gets more draws.
    checks: 0.5 = (0+1)/2; abs({estimate then}) < 0.05
  - id: bias-fades
    title: Why the bias fades
    scene: importance/normalise
    set: [c=1]
    plot: bias
    text: The mean of a ratio is not the ratio of the means. How far apart are they? The constant cancels, so take c = 1.
    steps:
      - >-
        The average of h·w is I + A, and that of w is 1 + B. The errors A and B have mean 0 and, if the variances are finite, a size of about 1/√n.
      - >-
        Use 1/(1 + B) ≈ 1 − B + B², and keep products of up to two errors.
        $$\frac{I + A}{1 + B} \approx I + (A - IB) + (IB^2 - AB)$$
      - >-
        The first bracket has mean 0. The second does not, but it is of size 1/n. So the bias falls as 1/n, faster than the error's 1/√n.
      - >-
        The basic estimator is unbiased at every n. The self-normalised one is biased for finite n, but **asymptotically unbiased**: its bias tends to 0.
        Both are consistent.
    checks: (3+0.002)/(1+0.001) = 3+(0.002-3*0.001)+(3*0.001^2-0.002*0.001)
  - id: recap
    title: What to remember
    text: |
      Draw X₁, …, Xₙ from g, and give each the importance weight w = f/g.

      | | basic | self-normalised |
      |---|---|---|
      | estimator | Σh·w / n | Σh·w / Σw |
      | constants | needed | not needed |
      | bias | none | fades like 1/n |
      | supp(g) must cover | where h·f is not 0 | all of supp(f) |

      For the basic estimator, shape g like |h|·f, with heavier tails than f. A gap in g gives bias, and thin tails can give an infinite variance. Do not trust the run's own error bar, or its ESS, to warn of either.

      We now have estimates, but no draws from f: ours still carry weights. The next lesson gets rid of them.
    
