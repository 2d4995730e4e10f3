title: Monte Carlo integration
summary: >-
  Turn an integral into an average of random draws, and learn how far that average can be
  trusted.
preview: integrate/mean
pages:
  - id: question
    title: Integrals that we cannot do
    text: |
      Given data x, we want a posterior expectation. It is often intractable, above all when the parameter θ has many dimensions. Call it I:

      $$I = E[h(\theta) \mid x] = \int h(\theta)\, \pi(\theta \mid x)\, d\theta$$

      h(θ) = θ gives the posterior mean. An h that is 1 when θ > 0, and 0 when not, gives the probability that θ > 0.

      I is the mean of something, and a mean can be estimated. Take n independent random values θ₁, …, θₙ from the posterior, and average:

      $$\bar h_n = \frac{1}{n} \sum_{i=1}^{n} h(\theta_i)$$

      That is **Monte Carlo integration**. The rest is to learn how far off it is.
  - id: one-draw
    title: One draw at a time
    scene: integrate/mean
    set: ["h=(cos(50θ)+sin(20θ))^2"]
    slow: true
    n: 10
    text: >-
      Each random value is a **draw**, or sample, from the **target** density, f for short. Here f is
      **uniform**, or flat, from 0 to 1, so I is the area under h: its average height. Draw a place, read the height
      there, and average the heights so far. Space pauses, and the . key takes one line.
  - id: average
    title: "Example: an estimate"
    works: [average]
    text: Four draws from a posterior are 1, 3, 2 and 4. What is the Monte Carlo estimate of E[θ² | x]?
    steps:
      - Here h(θ) = θ². Apply it to each draw, which gives 1, 9, 4 and 16.
      - >-
        Then average.
        $$\bar h_n = \frac{1 + 9 + 4 + 16}{4} = 7.5$$
      - >-
        The order matters: to average first and then square gives 6.25, which estimates something else. And do not
        multiply by f. The draws already fall most often where f is high.
      - >-
        Other draws would give another estimate. The rule that makes it, h̄ₙ, is called an **estimator**. It is a
        random quantity, with a mean and a variance of its own.
    checks: 9 = 3^2; 16 = 4^2; 7.5 = (1+9+2^2+16)/4; 6.25 = ((1+3+2+4)/4)^2
  - id: variance
    title: The estimator's variance
    scene: integrate/mean
    set: ["h=(cos(50θ)+sin(20θ))^2", runs=12]
    text: >-
      The draws are **i.i.d.**: independent, and identically distributed. So each h(θᵢ) has the same mean I, and the same
      variance, σ² = Var[h(θ) | x].
    steps:
      - >-
        The expectation of a sum is the sum of the expectations.
        $$E[\bar h_n \mid x] = \frac{1}{n} \sum_{i=1}^{n} E[h(\theta_i) \mid x] = \frac{nI}{n} = I$$
      - >-
        An estimator's **bias** is its expectation minus the truth. This one has none, at any n: it is **unbiased**.
      - >-
        The variances of independent terms add too, and a factor comes out of a variance squared.
        $$\mathrm{Var}[\bar h_n \mid x] = \frac{1}{n^2} \sum_{i=1}^{n} \mathrm{Var}[h(\theta_i) \mid x] = \frac{n\sigma^2}{n^2} = \frac{\sigma^2}{n}$$
      - >-
        So the sd of h̄ₙ is σ/√n. If h(θ) has sd 6 and we make 400 draws, the estimator has variance 36/400 = 0.09, and sd 0.3.
    checks: 36 = 6^2; 0.09 = 36/400; 0.3 = 6/sqrt(400)
    works: [estimator-variance]
  - id: at-speed
    title: Ten thousand draws
    scene: integrate/mean
    set: ["h=(cos(50θ)+sin(20θ))^2"]
    quick: true
    text: >-
      Watch the running average h̄ₙ settle on the exact value. The funnel round it reaches 2σ/√n to each side, which is
      two sds of the estimator, and room for about 95% of runs. Must the average settle? The next pages prove that it must, in two senses.
    checks: 10,000 ≈ ({sd}/{estimate.se})^2; 95% = pnorm(2)-pnorm(-2)
  - id: weak-law
    title: The weak law of large numbers
    scene: integrate/mean
    set: ["h=(cos(50θ)+sin(20θ))^2", runs=40]
    text: Choose any margin ε > 0, however small. How likely is h̄ₙ to miss I by more than ε?
    steps:
      - >-
        Whenever it does, its squared error is more than ε². So those misses alone put this much into the mean squared error:
        $$E[(\bar h_n - I)^2] \ge \varepsilon^2\, P(|\bar h_n - I| > \varepsilon)$$
      - >-
        The left side is the estimator's variance, σ²/n. Divide by ε², and we have **Chebyshev's inequality**.
        $$P(|\bar h_n - I| > \varepsilon) \le \frac{\sigma^2}{n\, \varepsilon^2}$$
      - >-
        As n → ∞ the right side goes to 0, whatever ε is. We say that h̄ₙ converges **in probability** to E[h(θ) | x].
        That is the **weak law of large numbers**, or WLLN.
      - >-
        An estimator that converges in probability to the truth is called **consistent**. At any one large n, nearly all
        runs are close. But that leaves room for each run to stray again and again, ever more rarely.
  - id: strong-law
    title: The strong law of large numbers
    scene: integrate/mean
    plot: the average
    set: ["h=(cos(50θ)+sin(20θ))^2"]
    text: >-
      Follow one run for ever, and count the n at which it misses by more than ε. To keep the proof short, suppose that
      K = E[(h(θ) − I)⁴] is finite.
    steps:
      - >-
        Multiply out the fourth power of the sum of the n errors h(θᵢ) − I. A term with a lone error in it has mean 0. That leaves n
        fourth powers, and 3n(n − 1) products of two squares. And σ⁴ ≤ K.
        $$E[(\bar h_n - I)^4] = \frac{nK + 3n(n-1)\sigma^4}{n^4} \le \frac{3K}{n^2}$$
      - >-
        Argue as for the weak law, with fourth powers in the place of squares.
        $$P(|\bar h_n - I| > \varepsilon) \le \frac{3K}{n^2 \varepsilon^4}$$
      - >-
        Add these up over all n, and we have the expected number of misses. Σ 1/n² is finite, so this is too. Hence, with
        probability 1, the run has a last miss, and stays within ε ever after.
      - >-
        That holds for each of a sequence of ε that shrinks to 0, so
        $$P(\bar h_n \to I \quad \text{as} \quad n \to \infty) = 1$$
        We say that h̄ₙ converges **almost surely** to E[h(θ) | x]. That is the **strong law of large numbers**, or SLLN.
      - >-
        The course states it so: if Var[h(θ) | x] < ∞, then h̄ₙ converges almost surely to E[h(θ) | x]. A longer proof shows that a finite mean is enough, for both laws.
    # Three draws of ±1: the sum is ±3 a quarter of the time, and otherwise ±1.
    checks: 3^4/4 + 3/4 = 3*1 + 3*3*(3-1)
  - id: funnel
    title: Who leaves the funnel?
    scene: integrate/mean
    set: ["h=(cos(50θ)+sin(20θ))^2"]
    seed: 2
    focus: runs
    text: We make 40 runs like this one, each with draws of its own. Will any leave the funnel?
    predict:
      then: [runs=40]
      choices:
        - text: None will, unless its draws are faulty.
          why: The funnel is a likely range, not a wall.
        - text: A few are outside at any n, and many take a turn.
          right: true
        - text: A few stay outside, and the rest never leave.
          why: The count is right for any one n, but a run is not unlucky for good.
      explain: >-
        At any one large n, about 95% of runs are inside. They converge, but the funnel narrows too, so in the end every one
        leaves it again. An excursion is no sign of a fault.
    checks: 95% = pnorm(2)-pnorm(-2)
  - id: posterior
    title: A real posterior
    scene: integrate/mean
    set: ["target=exp(-(θ-2.5)^2/2)/(1+θ^2)", h=θ]
    quick: true
    focus: h
    text: >-
      We observe x = 2.5, with normal (bell-shaped) noise of sd 1, and θ has a Cauchy prior, ∝ 1/(1 + θ²). The posterior has no
      name, yet with h = θ the average finds its mean, 1.75. (Later lessons show how to draw from
      it.) Press enter and type `theta>0` or `theta^2`: the same draws answer every question.
    checks: 1.75 = {estimate.exact}
  - id: error
    title: The Monte Carlo error
    scene: integrate/error
    set: ["h=(cos(50θ)+sin(20θ))^2"]
    text: The sd of h̄ₙ is σ/√n, but in real work we do not know σ. The same draws can estimate it.
    steps:
      - >-
        σ² is the expected squared distance of h(θ) from I. Put an average for the expectation, and h̄ₙ for I. This is the **sample variance**.
        $$s_n^2 = \frac{1}{n} \sum_{i=1}^{n} [h(\theta_i) - \bar h_n]^2$$
      - >-
        Dividing by n − 1 makes it unbiased. For large n that makes no difference, and the course divides by n.
      - >-
        Put sₙ for σ. The estimated standard deviation of h̄ₙ is its **Monte Carlo error**, also called its standard error, or s.e.
        $$\sqrt{\mathrm{Var}[\bar h_n \mid x]} \approx \frac{s_n}{\sqrt{n}}$$
      - >-
        It says how much h̄ₙ would vary from one run to another. It is not the actual miss of this run, which we never know.
        Nor is it the posterior's sd, which more draws do not shrink.
  - id: error-example
    title: "Example: two errors"
    works: [sample-variance, mc-error, proportion-error]
    text: Five values h(θᵢ) are 2, 4, 4, 7 and 8. Estimate Var[h(θ) | x], and find the Monte Carlo error of their average.
    steps:
      - >-
        Their average is 5. Square each one's distance from it, and average again.
        $$s_n^2 = \frac{9 + 1 + 1 + 4 + 9}{5} = 4.8$$
      - >-
        Take the root of the variance, and then divide by the root of n.
        $$\frac{s_n}{\sqrt{n}} = \frac{\sqrt{4.8}}{\sqrt{5}} = 0.980$$
      - >-
        Now a probability: 80 of 400 draws have θ > 0, so the estimate is p = 0.2. Here h is 1 or 0, so h² = h, and sₙ² = p − p².
        $$\frac{s_n}{\sqrt{n}} = \sqrt{\frac{p(1-p)}{n}} = \sqrt{\frac{0.16}{400}} = 0.02$$
    checks: |
      5 = (2+4+4+7+8)/5; 9 = (8-5)^2; 4.8 = ((2-5)^2+2*(4-5)^2+(7-5)^2+(8-5)^2)/5; 0.980 = sqrt(4.8/5)
      0.2 = 80/400; 0.16 = 0.2*0.8; 0.02 = sqrt(0.16/400)
  - id: error-bar
    title: An error bar from one run
    scene: integrate/error
    set: ["h=(cos(50θ)+sin(20θ))^2"]
    slow: true
    n: 12
    text: >-
      Each bar here is one whole run of 100 draws. It is centred on that run's h̄ₙ, and reaches 1.96 Monte Carlo errors to each
      side. Most bars hit the exact value, and a few miss. To say how many, we need the shape of the errors, and not just their size.
    checks: pnorm(1.96)-pnorm(-1.96) ≈ {coverage -n=1000}
  - id: clt
    title: The central limit theorem
    scene: integrate/error
    plot: in errors
    set: ["h=(cos(50θ)+sin(20θ))^2"]
    text: >-
      Let σ be finite and above 0, and standardise each term: Yₖ = (h(θₖ) − I)/σ has mean 0 and variance 1. What is the distribution of Z = √n·(h̄ₙ − I)/σ = ΣYₖ/√n?
    steps:
      - >-
        A distribution is fixed by its **characteristic function**, φ(t) = E[exp(itY)], where i is now √−1. Expand the exponential for small t,
        and use E[Y] = 0 and E[Y²] = 1.
        $$\varphi(t) = 1 - \frac{t^2}{2} + \text{smaller terms}$$
      - >-
        For a sum of independent terms these functions multiply, and dividing the sum by √n divides t by √n.
        $$E[e^{itZ}] = \varphi(t/\sqrt{n})^n \approx \left(1 - \frac{t^2}{2n}\right)^n \to e^{-t^2/2}$$
      - >-
        Nothing of the shape of h is left. We borrow two facts: this limit is the φ of the standard normal N(0,1), whose density is ∝ exp(−z²/2); and when
        φ converges, so does the distribution (Lévy's theorem). We say that Z
        converges **in distribution** to N(0,1): each probability P(Z ≤ z) tends to the normal's.
      - >-
        Last, sₙ² is the average of h², less h̄ₙ². Both h² and h have finite means, so by the strong law sₙ² → E[h²] − I² = σ², and sₙ can stand in for σ.
        This is the **central limit theorem**, or CLT:
        $$\frac{\sqrt{n}\, (\bar h_n - E[h(\theta) \mid x])}{s_n} \to N(0,1) \quad \text{in distribution}$$
    checks: "{∫ cos(1.3x)*dnorm(x) -12 12} = exp(-1.3^2/2); (1-1.3^2/(2*1e7))^1e7 = exp(-1.3^2/2)"
  - id: thousand
    title: A thousand runs
    scene: integrate/error
    set: ["h=(cos(50θ)+sin(20θ))^2"]
    quick: true
    text: >-
      Each run gives one z = √n·(h̄ₙ − I)/sₙ, and they pile up into N(0,1), although h is nothing like a bell. 95% of
      N(0,1) lies within ±1.96. So h̄ₙ ± 1.96·sₙ/√n holds I in about 95% of runs: it is a 95% **confidence interval**.
    checks: 95% = pnorm(1.96)-pnorm(-1.96); 95% ≈ {coverage}
  - id: four-times
    title: Four times the work
    scene: integrate/error
    set: ["h=(cos(50θ)+sin(20θ))^2"]
    text: >-
      With 100 draws in each run, the averages h̄ₙ have an sd of about 0.10. What will it be with
      400 draws in each?
    predict:
      then: [draws=400]
      readout: spread
      within: 0.1
      explain: >-
        It is tempting to divide by 4, but it is the variance that falls fourfold. The sd, σ/√n, only
        halves. And the bars halve with it, so about 5% still miss.
    checks: 0.10 = {spread}; four = 400/100; half = {spread.exact then}/{spread.exact}; 5% = 2*pnorm(-1.96); 1-0.05 ≈ {coverage then}
  - id: how-many
    title: "Example: how many draws?"
    works: [interval, sample-size, rate]
    text: A run of 900 draws has h̄ₙ = 12 and sₙ = 3. Give a 95% confidence interval. How many draws would bring the error down to 0.02?
    steps:
      - >-
        The Monte Carlo error is 3/√900 = 0.1, and the interval reaches 1.96 errors each way.
        $$12 \pm 0.196$$
      - >-
        Set sₙ/√n equal to the error that we want, and solve for n.
        $$n = \left(\frac{3}{0.02}\right)^2 = \text{22,500}$$
      - >-
        Or go by ratios, with no need of sₙ. The error must shrink by a factor of 5, so n must grow by 25, and 900 × 25 = 22,500.
    checks: |
      0.1 = 3/sqrt(900); 95% = 2*pnorm(1.96)-1; 12+0.196 = 12+1.96*0.1
      22,500 = (3/0.02)^2; 5 = 0.1/0.02; 25 = 5^2; 22,500 = 900*25
  - id: exact-error
    title: "Example: the error in advance"
    scene: integrate/mean
    set: ["h=3θ^2", runs=12]
    n: 500
    text: When the integrals can be done, we can find the error before making a draw. Let f be uniform from 0 to 1, and h(θ) = 3θ². What is the sd of h̄ₙ when n = 500?
    steps:
      - >-
        Find the expectations of h and of h².
        $$E[h] = \int_0^1 3\theta^2\, d\theta = 1 \qquad E[h^2] = \int_0^1 9\theta^4\, d\theta = 1.8$$
      - >-
        The variance is the mean of the square, less the square of the mean.
        $$\sigma^2 = 1.8 - 1 = 0.8 \quad \text{so} \quad \frac{\sigma}{\sqrt{n}} = \sqrt{\frac{0.8}{500}} = 0.04$$
    checks: 1 = {estimate.exact}; 1.8 = {∫ 9x^4 0 1}; 1.8 = {∫ (3x^2)^2 0 1}; 0.8 = {sd.exact}^2; 0.04 = {sd.exact}/sqrt(500)
  - id: rare
    title: When is n large?
    scene: integrate/error
    set: ["h=θ>0.99"]
    focus: draws
    quick: true
    text: >-
      The CLT is a limit, and n may be too small for it. Now h is 1 for one draw in 100, and otherwise 0. Over a third of the runs never see a 1, and
      report 0 with an error of 0. Press → for more draws, until the bars can be believed.
    checks: 100 = 1/{estimate.exact}; third < 0.99^100
  - id: rate
    title: A slow method?
    scene: integrate/rate
    focus: decades
    text: >-
      On log axes σ/√n is a straight line, and a real run's errors (the dots) fall with it: one more digit
      costs 100 times the work. **Simpson's rule** fits parabolas on an even grid, and in one dimension its error
      falls as 1/n⁴. That is far faster. Why use Monte Carlo at all?
    checks: |
      {typical_error -n=100}/10 = {typical_error -n=10000}; 100 = 10000/100
      4 ≈ log({simpson_error -n=9}/{simpson_error -n=81})/log(({grid -n=81}-1)/({grid -n=9}-1))
  - id: simpson
    title: Simpson's rule in d dimensions
    scene: integrate/rate
    set: [d=4]
    text: How fast does a grid's error fall, when it has n points in all and d dimensions to cover?
    steps:
      - >-
        Start with one dimension, and points δ apart. Over each pair of gaps, Simpson's rule takes the area under the parabola through three points.
        $$\int_{-\delta}^{\delta} h(\theta)\, d\theta \approx \frac{\delta}{3} [h(-\delta) + 4h(0) + h(\delta)]$$
      - >-
        Expand a smooth h in powers of θ. The rule is exact for 1, θ, θ² and θ³. For θ⁴ it gives 2δ⁵/3, where the truth is 2δ⁵/5. So each pair
        of gaps is off by a multiple of δ⁵.
      - >-
        The number of pairs grows as 1/δ, so the whole error goes as δ⁴. With m points along the axis, δ is about 1/m.
        $$\text{error} \propto \delta^4 \propto m^{-4}$$
      - >-
        In d dimensions each axis adds an error of that order. But m points along each axis make a grid of n = mᵈ.
        $$m = n^{1/d} \quad \text{so} \quad \text{error} \propto n^{-4/d}$$
      - >-
        Monte Carlo's error is σ/√n. Its σ may grow with d, even exponentially, but its rate is the same in any dimension. The two rates tie when 4/d = 1/2, at d = 8, and past that Monte Carlo's is the faster.
        It also assumes less: a finite variance, and no smoothness at all.
    checks: |
      {∫ 1+x+x^2+x^3 -0.5 0.5} = 0.5/3*((1-0.5+0.5^2-0.5^3) + 4 + (1+0.5+0.5^2+0.5^3))
      {∫ x^4 -0.5 0.5} = 2*0.5^5/5; 0.5/3*(0.5^4+0.5^4) = 2*0.5^5/3; 8 = 4/(1/2)
  - id: dimension
    title: Ten dimensions
    scene: integrate/rate
    set: [d=2]
    focus: d
    text: >-
      Now integrate a product of ten such h, in d = 10 dimensions. Each method may use up to a
      million points. Which comes within 1% of the answer?
    predict:
      then: [d=10]
      choices:
        - text: Simpson's rule alone.
          why: A million points do not make a fine grid here.
        - text: Neither of them.
          why: An average need not fill the space.
        - text: Monte Carlo alone.
          right: true
      explain: >-
        The grid has only 3 points along each axis. A cost that grows exponentially with d is the **curse of dimensionality**.
        Press ←: with this h and this many points, Simpson's rule still wins at d = 6, and loses from 7 on.
    checks: |
      1% > {error then}; 1% < {simpson_error then}; 3 = {grid then}^(1/10); million = 10^6
      {simpson_error d=6} < {typical_error d=6}; {simpson_error d=7} > {typical_error d=7}
      {simpson_error d=8} > {typical_error d=8}; {simpson_error d=9} > {typical_error d=9}
  - id: area
    title: Any integral is an average
    scene: integrate/area
    quick: true
    focus: h
    text: >-
      A plain integral has no density in it, so we supply one. The area under h from a to b is the width, b − a, times the average height of h,
      and uniform draws find that average. (Here x is just a variable, and not data.) Press enter to type an h of your own.
  - id: endless
    title: An integral with no end
    scene: integrate/area
    set: ["h=exp(-x^2)", "support=0,inf"]
    text: No uniform density reaches from 0 to ∞. How can draws find the area under h(x) = exp(−x²) there?
    steps:
      - >-
        Take any density g that we can draw from, and that is positive all the way. Multiply and divide by it.
        $$\int_0^\infty h(x)\, dx = \int_0^\infty \frac{h(x)}{g(x)}\, g(x)\, dx$$
      - >-
        The right side is the expectation of h/g under g. So draw from g, and average h/g. The estimate closes in on √π/2 = 0.886.
        Between finite limits, g = 1/(b − a) gives the rule of the last page.
    checks: 0.886 = {estimate.exact}; {estimate.exact} = sqrt(pi)/2
  - id: cauchy
    title: No mean to find
    scene: integrate/heavy
    set: ["target=normal(0,1)", h=θ]
    focus: target
    text: >-
      These averages of normal draws close in on 0. The Cauchy density is also a bell about 0, but it has
      **heavy tails**: it falls away slowly. What will averages of 10,000 Cauchy draws do?
    predict:
      then: ["target=cauchy(0,1)"]
      choices:
        - text: Stay as scattered as single draws are.
          right: true
        - text: Close in on 0, but more slowly.
          why: Symmetry is not enough.
        - text: Drift further and further from 0.
          why: They jump now and then, but their spread does not grow.
      explain: >-
        Huge draws come just often enough to undo the averaging: h̄ₙ is itself Cauchy, for every n. The Cauchy has no mean, so neither law applies.
  - id: lying
    title: Error bars that lie
    scene: integrate/heavy
    set: ["h=θ^(-3/4)"]
    quick: true
    text: >-
      From 0 to 1 the area under h = θ^(−3/4) is 4, and by the strong law every run gets there in the end. But the area
      under h² is infinite, and so is σ: there is no CLT. Each run still has an sₙ, and makes a bar. Only about 60% of
      the bars hit, and more draws never make it 95%.
    checks: 4 = {estimate.exact}; 60% ≈ {coverage}; 95% > {coverage -n=30000}+0.1
  - id: tame
    title: Same integral, less variance
    scene: integrate/heavy
    set: ["h=θ^(-3/4)*exp(-θ)", k=1.5]
    n: 1000
    focus: k
    text: >-
      This h too is infinite at 0: a pole. Put θ = uᵏ, and h(uᵏ)·k·uᵏ⁻¹ has the same integral. Find a k
      that brings σ/√n, the exact s.e., below 0.025.
    challenge:
      free: [k]
      goals: [{readout: true_error, max: 0.025}]
      avoid: [infinite_variance, unknown]
      hints:
        - The variance comes from the pole at 0. The factor uᵏ⁻¹ is small just there.
        - Near 0 the new function is about k·u^(k/4 − 1). Which k leaves no pole?
        - The variance is finite once k is above 2, and the pole is gone at 4. Try 4.5.
      solution: [k=4.5]
      explain: >-
        The error is σ/√n, and n was fixed, so you lowered σ. One integral is the mean of many
        functions, and the flattest is the best. A later lesson builds on this.
    checks: 2*(2/4-1) = -1; 4 = 1/(1-3/4)
  - id: antithetic
    title: Draws in pairs
    scene: integrate/reduce
    plot: one run
    text: >-
      Three more ways to lower the variance go beyond the course's cards. Take h(u) = exp(u) from 0 to 1, for which σ² = 0.2420, and give each method the same n values of h.
    steps:
      - >-
        1 − U is just as uniform as U. So work out h at both, and average the two: they are **antithetic variates**. Each has mean I, so their average is unbiased.
      - >-
        Let ρ be the **correlation** of h(U) and h(1 − U): their mean product, once each is standardised. It lies between −1 and 1. Multiplying out the square gives
        $$\mathrm{Var}\left[ \frac{h(U) + h(1-U)}{2} \right] = \frac{\sigma^2 + \sigma^2 + 2\rho\sigma^2}{4} = \frac{\sigma^2 (1 + \rho)}{2}$$
      - >-
        A pair costs two values, so we have n/2 pairs. The estimator's variance is σ²(1 + ρ)/n, where the plain one's is σ²/n.
      - >-
        If h only rises, or only falls, a high value always meets a low one, and ρ is negative. Here ρ = −0.968, so the variance falls by a factor of 31.
    checks: |
      0.2420 = {plain.exact}*20; 0.968 = -(e-(e-1)^2)/({∫ exp(2x) 0 1}-(e-1)^2); 31 = {plain.exact}/{antithetic.exact}
      {antithetic.exact}*20/2 = {plain.exact}*20*(2+2*(e-(e-1)^2)/({∫ exp(2x) 0 1}-(e-1)^2))/4
  - id: symmetric
    title: Do pairs always help?
    scene: integrate/reduce
    focus: h
    text: Now take h(u) = sin(πu), a hump that is symmetric about the middle. How will antithetic pairs compare with plain draws, at equal cost?
    predict:
      then: ["h=sin(pi*x)"]
      choices:
        - text: They will have no variance at all.
          why: That needs every pair to have the same mean, as on a straight line.
        - text: They will have twice the variance.
          right: true
        - text: They will have the same variance.
          why: That needs ρ = 0, and here the two values are equal.
      explain: >-
        h(1 − U) = h(U), so ρ = 1. The second value of each pair only repeats the first, and half of the work is wasted.
    checks: twice = {antithetic.exact then}/{plain.exact then}; half = {plain.exact then}/{antithetic.exact then}; {antithetic.exact h=x} = 0
  - id: control
    title: Subtract what you know
    scene: integrate/reduce
    set: [show=control]
    plot: one run
    text: We know that U has mean ½. If a run's U happen to be high, its values of h = exp(U) are high too, and we can correct for that.
    steps:
      - >-
        For any number c, the term h − c·(U − ½) still has mean I. A quantity whose mean we know, used like this, is a **control variate**.
      - >-
        Let U have sd τ, and correlation ρ with h. Multiply out the square.
        $$\mathrm{Var}[h - c\, U] = \sigma^2 - 2c\rho\sigma\tau + c^2\tau^2$$
      - >-
        That is a parabola in c. Its lowest point is at the slope of the straight line that best fits h.
        $$c = \frac{\rho\sigma}{\tau} \quad \text{leaves the variance} \quad \sigma^2 (1 - \rho^2)$$
      - >-
        Here that leaves 0.00394 of the 0.2420. With the best c a control variate can never do harm. In real work we estimate c from a trial run.
    checks: |
      half = {∫ x 0 1}; 0.00394 = {control.exact}*20; 0.2420 = {plain.exact}*20
      {control.exact}*20 = {plain.exact}*20-12*{∫ exp(x)*(x-0.5) 0 1}^2; {control.exact c=1}*20 = {plain.exact}*20-2*{∫ exp(x)*(x-0.5) 0 1}+1/12
  - id: best-c
    title: Flatten the curve
    scene: integrate/reduce
    set: [show=control, "h=sqrt(1-x^2)", c=0.4]
    n: 1000
    focus: c
    plot: one run
    text: The area under this quarter circle is π/4. Choose c so that the control variate's estimates have a variance under 0.0005.
    challenge:
      free: [c]
      goals: [{readout: control, max: 0.0005}]
      hints:
        - This h falls as U rises, so a positive c makes things worse.
        - The best c is the slope of the straight line that fits h best. Make the corrected curve as level as you can.
        - Try −0.7.
      solution: [c=-0.7]
      explain: You took away the straight part of h, whose integral is known. Only the bend is left for the draws to measure.
    checks: "{estimate.exact} = pi/4; quarter = {estimate.exact}/pi"
  - id: stratified
    title: A fair share for each slice
    scene: integrate/reduce
    set: [show=stratified]
    plot: one run
    text: >-
      Plain draws bunch up by luck. **Stratified sampling** cuts the range into k equal slices, or strata, and makes n/k draws in each.
    steps:
      - >-
        Let h have mean Iⱼ and variance σⱼ² in slice j. The estimator is the average of the slices' averages, and these are independent.
        $$\mathrm{Var} = \frac{1}{k^2} \sum_{j=1}^{k} \frac{\sigma_j^2}{n/k} = \frac{1}{n} \times \frac{1}{k} \sum_{j=1}^{k} \sigma_j^2$$
      - >-
        A plain draw varies in two ways: in which slice it falls, and in where it falls within it.
        $$\sigma^2 = \frac{1}{k} \sum_{j=1}^{k} \sigma_j^2 + \frac{1}{k} \sum_{j=1}^{k} (I_j - I)^2$$
      - >-
        Stratifying removes the second sum, so with equal shares it never does harm. For h = exp(u), 4 slices divide the variance by 15. In many dimensions, though, slices multiply as a grid's points do.
    checks: 15 = {plain.exact}/{stratified.exact}
  - id: recap
    title: What to remember
    text: |
      To estimate E[h(θ) | x], draw n times from the posterior and average h. The estimator h̄ₙ is unbiased, and its variance is Var[h(θ) | x]/n. Report it with its Monte Carlo error, sₙ/√n.

      | result | what it says | it needs |
      |---|---|---|
      | weak law | h̄ₙ → I in probability | a finite mean |
      | strong law | h̄ₙ → I almost surely | a finite mean |
      | CLT | √n·(h̄ₙ − I)/sₙ → N(0,1) in distribution | a finite variance |

      The error falls as 1/√n in any dimension, though σ may grow. Simpson's rule falls as 1/n⁴ in one dimension, which is far better, but it needs a smooth h and is hopeless in many.

      All of this needs draws from f. The next lesson shows how to make them.
    checks: 4 ≈ log({simpson_error integrate/rate -n=9}/{simpson_error integrate/rate -n=81})/log(({grid integrate/rate -n=81}-1)/({grid integrate/rate -n=9}-1))
