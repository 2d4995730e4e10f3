title: Laplace approximation
summary: >-
  Find the peak of a posterior, measure how sharply it bends there, and put a Gaussian in its
  place.
preview: laplace/gamma
pages:
  - id: question
    title: A stand-in for the posterior
    text: |
      Back to a posterior f(θ), which we can work out only up to a constant. A normal density, or **Gaussian**, would be far easier: we know its integrals, and can draw from it. Which Gaussian is most like f?

      The **Laplace approximation** looks only at the peak. It centres the Gaussian on the mode θ̂, the place where f is highest. It takes the width from the **Hessian** H, the second derivative of log f at θ̂, which says how sharply the peak bends:

      $$f \approx N(\mu, \sigma^2) \quad \text{with} \quad \mu = \hat\theta \quad \text{and} \quad \sigma^2 = -\frac{1}{H}$$

      Lecture 9 uses other letters. It writes w for θ, ŵ for θ̂, and g(w) for the unnormalised posterior, so its μ is the w that maximises g(w). Here g is the Gaussian. In N(μ, σ²) the second number is the variance, but a control such as normal(0, 1) takes the sd.
  - id: climb
    title: Climb to the mode
    scene: laplace/gamma
    n: 1
    text: >-
      Here θ is a rate of events, and f is its Gamma posterior after one count. **Newton's method** finds the mode: fit
      a parabola to log f where we stand, go to its top, and repeat. The last parabola
      gives σ², and its exponential is g. Its red part is below 0, where no rate can be.
  - id: expansion
    title: Why a Gaussian, and why this one
    scene: laplace/gamma
    plot: log density
    set: ["data=5"]
    text: Write f̃ for the kernel, prior × likelihood, and L(θ) for log f̃(θ). A constant factor in f̃ only shifts L up or down.
    steps:
      - >-
        Expand L about the mode by Taylor's series, and stop at the square.
        $$L(\theta) \approx L(\hat\theta) + L'(\hat\theta)(\theta - \hat\theta) + \frac{1}{2} L''(\hat\theta)(\theta - \hat\theta)^2$$
      - >-
        At a smooth peak the slope L′ is 0. The curve bends down, so H = L″(θ̂) is negative. Take exponentials.
        $$\tilde f(\theta) \approx \tilde f(\hat\theta)\, \exp\left( \frac{H}{2} (\theta - \hat\theta)^2 \right)$$
      - >-
        Compare that with a Gaussian of mean μ and variance σ².
        $$g(\theta) \propto \exp\left( -\frac{(\theta - \mu)^2}{2\sigma^2} \right)$$
      - >-
        They match when μ = θ̂ and σ² = −1/H. The terms that we dropped are tiny near θ̂, and grow with the distance from it. So the fit is
        good near the mode, and can be poor far away.
    checks: "{variance} ≈ -0.001^2/(log(dgamma(3.001,7,2))-2*log(dgamma(3,7,2))+log(dgamma(2.999,7,2)))"
  - id: centre
    title: Where is it centred?
    scene: laplace/gamma
    set: ["data=3"]
    text: >-
      This posterior is Gamma(5, 2), with mean 2.5, and log f = 4·log θ − 2θ + constant. Where
      will the Gaussian be centred?
    predict:
      hide: [all]
      readout: mode
      within: 0.05
      explain: >-
        The slope 4/θ − 2 is 0 at θ = 2. The mean, 2.5, is tempting, but a mean is an integral,
        and the point of the method is to need none. The long right tail pulls the mean past the mode.
    checks: 5 = 2+3; 2.5 = 5/2; 4 = 5-1; 2 = {mode}
  - id: width
    title: How wide is it?
    scene: laplace/gamma
    set: ["data=7"]
    text: Now f is Gamma(9, 2), with variance 2.25. At its mode, H = −0.5. What is the Gaussian's variance?
    predict:
      choices:
        - text: It is 0.5, the size of H.
          why: A sharper bend means a narrower peak, so H goes underneath.
        - text: It is 2.25, the same as f's.
          why: The fit knows nothing of f but its very top.
        - text: It is 2, a little less than f's.
          right: true
      explain: >-
        σ² = −1/H = 2. The variance of f is larger, because of a long tail that the bend at the
        peak does not reveal.
    checks: 9 = 2+7; 2.25 = 9/2^2; 0.5 = 8/{mode}^2; 2 = {variance}
  - id: gamma
    title: "Example: fit a Gamma"
    works: [laplace-mean, laplace-variance, newton]
    scene: laplace/gamma
    set: ["data=5"]
    text: A posterior has the kernel θ⁶·exp(−2θ). Find its Laplace approximation.
    steps:
      - >-
        Take logs, and find the first two derivatives.
        $$L = 6 \log\theta - 2\theta \qquad L' = \frac{6}{\theta} - 2 \qquad L'' = -\frac{6}{\theta^2}$$
      - >-
        L′ = 0 at θ̂ = 3. There H = −6/9, so σ² = 9/6, and the fit is a Gaussian with mean 3 and variance 1.5. (The true mean is 3.5, and the true variance 1.75.)
      - >-
        If L′ = 0 cannot be solved, use Newton's method. Where we stand the slope is L′, and it changes at the rate L″, so it should reach 0 after a move of −L′/L″. From θ = 2:
        $$\theta - \frac{L'(\theta)}{L''(\theta)} = 2 - \frac{1}{-1.5} = 2.667$$
        The next step reaches 2.963. Far from a peak L″ may be positive, or a step overshoot, so programs take only steps that go uphill.
    checks: |
      3 = {mode}; 9 = 3^2; 1.5 = {variance}; 3.5 = 7/2; 1.75 = 7/2^2; 1.5 = 6/2^2
      2.667 = 2+(6/2-2)/(6/2^2); 2.963 = 8/3+(6/(8/3)-2)/(6/(8/3)^2)
  - id: evidence
    title: The normalising constant too
    scene: laplace/gamma
    set: ["data=5"]
    text: The area under prior × likelihood is the marginal likelihood, or model evidence, p(x) = ∫f̃. The same expansion estimates it.
    steps:
      - >-
        Put the approximation in the place of f̃, with σ² = −1/H.
        $$p(x) \approx \tilde f(\hat\theta) \int \exp\left( -\frac{(\theta - \hat\theta)^2}{2\sigma^2} \right) d\theta$$
      - >-
        That integral is the Gaussian's own normalising constant, the standard result √(2πσ²). So the area is the height of the peak times a width.
        $$p(x) \approx \tilde f(\hat\theta)\, \sqrt{\frac{2\pi}{-H}}$$
      - >-
        For f̃ = θ⁶·exp(−2θ), the height at θ̂ = 3 is 1.807, and σ² = 1.5. The estimate is 1.807 × 3.070 = 5.55, and the true area is 5.625.
    checks: |
      {∫ exp(-(x-3)^2/(2*1.5)) -20 26} = sqrt(2*pi*1.5); 1.807 = 3^6*exp(-2*3); 3.070 = sqrt(2*pi*{variance})
      5.55 = 1.807*3.070; 5.625 = {∫ x^6*exp(-2x) 0 60}
  - id: more-data
    title: More data
    scene: laplace/gamma
    set: [theta=2, n=25]
    text: >-
      The gap is the **total variation**, ½∫|f − g|: the share of mass that g misplaces. We go from 25
      counts to 100. What happens to it?
    predict:
      then: [n=100]
      choices:
        - text: It stays much the same.
          why: A Gamma is never exactly a Gaussian, but it leans less as its shape grows.
        - text: It falls to about a half.
          right: true
        - text: It grows, as the peak gets narrower.
          why: Width is the one thing that the Gaussian can always match.
      explain: >-
        As f narrows, its mass lies ever nearer the mode, where Taylor's parabola is best. The
        gap falls as 1/√n. Lower theta, the true rate: fewer events leave a wider gap.
    checks: half ≈ {tv then}/{tv}; {tv then theta=0.5} > {tv then}
  - id: skew
    title: Too little data
    scene: laplace/limits
    quick: true
    text: >-
      One event in 100 days, and a flat prior: f is Gamma(2, 100). The fit N(0.01, 0.01²) is at its best near the mode (lecture 9's ŷ), and diverges from f further away.
      It misses the right tail, and says that the rate is negative with
      probability 15.9%. Press → to try other targets.
    checks: 0.01 = {mode}; 0.01 = sqrt({variance}); 15.9% = {outside}
  - id: no-mode
    title: No events at all
    scene: laplace/limits
    plot: log density
    text: Without that one event, f is Gamma(1, 100), which is highest at θ = 0. What does the method give?
    predict:
      then: ["target=gamma(1,100)"]
      choices:
        - text: No Gaussian of any mean or width.
          right: true
        - text: A Gaussian centred on 0.
          why: That needs a variance, and here H = 0, so −1/H gives none.
        - text: A Gaussian centred on the mean, 0.01.
          why: The method never looks at the mean.
      explain: >-
        log f is a straight line that rises to a wall. The method needs a peak inside the support,
        where the slope is 0 and log f bends down. No Gamma with a shape of 1 or less has one.
    checks: 0.01 = {∫ x*dgamma(x,1,100) 0 1}
  - id: log-scale
    title: Change the scale
    scene: laplace/limits
    set: [scale=log]
    quick: true
    focus: scale
    text: >-
      Back to Gamma(2, 100), but now fit u = log θ, which has no wall. Its density is f(θ)·θ: do
      not forget that factor dθ/du, the **Jacobian**. Mapped back, g leans as f does, and the gap falls
      from 0.251 to 0.102. So the answer depends on the scale. Press → to compare.
    checks: 0.251 = {tv scale=linear}; 0.102 = {tv}
  - id: two-modes
    title: Two peaks
    scene: laplace/limits
    set: ["target=0.6*gamma(20,10)+0.4*gamma(80,16)"]
    text: This f has 60% of its mass in one peak and 40% in another. What will the Gaussian do?
    predict:
      choices:
        - text: Spread out, to cover both of them.
          why: Matching the mean and variance would, but this fit uses neither.
        - text: Sit on one, and tower over it.
          right: true
        - text: Sit on one, and match its height.
          why: It matches the width, but must have area 1, so it is too tall.
      explain: >-
        All of its mass goes to the peak that the climb reached. Nothing at that peak hints at
        the other, so in practice we climb from several starts.
  - id: repair
    title: Rescue a bad fit
    scene: laplace/limits
    set: ["target=0.9*gamma(2,1)+0.1*gamma(200,40)", from=0.9]
    focus: from
    text: >-
      The climb has found the wrong peak. Get the gap below 0.2, by changing where it starts
      (from) and the scale.
    challenge:
      free: [from, scale]
      goals: [{readout: tv, max: 0.2}]
      hints:
        - Here Newton's steps are cut short until they go uphill, so the climb keeps to the hill that it starts on. Which hill holds most of the mass?
        - That hill leans to the right, and is pressed against 0. What mended that before?
        - Set from to 0.5, and scale to log. On that scale the highest peak is still the wrong one.
      solution: [from=0.5, scale=log]
      explain: >-
        The peak to fit is the one with the mass, and the log scale makes it more symmetric. The other
        peak is still missed: one Gaussian can do no more.
  - id: many
    title: More than one parameter
    scene: laplace/logistic
    text: >-
      With d parameters, θ is a vector. The slope becomes the **gradient** ∇L, the vector of first derivatives. The Hessian H becomes the matrix
      of second derivatives of the log posterior, at the mode.
    steps:
      - >-
        At the mode the gradient is 0, so Taylor's series is again a constant and a square. The ᵀ turns a column into a row.
        $$L(\theta) \approx L(\hat\theta) + \frac{1}{2} (\theta - \hat\theta)^T H\, (\theta - \hat\theta)$$
      - >-
        A multivariate Gaussian N(μ, Σ) has a mean vector μ and a **covariance** matrix Σ. Its diagonal holds the variances, and each other entry says how two parameters vary together.
        $$\log g(\theta) = \text{constant} - \frac{1}{2} (\theta - \mu)^T \Sigma^{-1} (\theta - \mu)$$
      - >-
        Match the two. The mean is the mode, and the covariance is minus the inverse of the Hessian.
        $$\mu = \hat\theta \qquad \Sigma = -H^{-1}$$
      - >-
        Newton's step is now from θ to θ − H⁻¹∇L, with H taken where we stand.
      - >-
        For the marginal likelihood, turn the axes until −H is diagonal. The integral is then a product of d of the earlier kind, each √(2π) over the root of
        a diagonal entry. The product of those entries is the determinant, det(−H).
        $$p(x) \approx \tilde f(\hat\theta)\, \sqrt{\frac{(2\pi)^d}{\det(-H)}}$$
    checks: "{∫ exp(-4x^2/2) -9 9}*{∫ exp(-3x^2/2) -9 9} = sqrt((2*pi)^2/(4*3))"
  - id: covariance
    title: "Example: a covariance matrix"
    works: [laplace-covariance]
    text: >-
      At the mode, a log posterior has this Hessian. What variance does the Laplace approximation give to θ₁?
      $$H = \begin{pmatrix} -4 & -1 \\ -1 & -3 \end{pmatrix}$$
    steps:
      - >-
        Change the signs, and invert the whole matrix: swap the diagonal, negate the rest, and divide by the determinant, 4 × 3 − 1 × 1 = 11.
        $$\Sigma = \begin{pmatrix} 4 & 1 \\ 1 & 3 \end{pmatrix}^{-1} = \frac{1}{11} \begin{pmatrix} 3 & -1 \\ -1 & 4 \end{pmatrix}$$
      - >-
        The variance of θ₁ is the first entry, 3/11 = 0.273. It is not 1/4, which would be its variance if θ₂ were known.
    checks: 11 = 4*3-1*1; (4*3+1*(-1))/11 = 1; 4*(-1)+1*4 = 0; 0.273 = 1/(4-1/3)
  - id: logistic
    title: An ellipse for two parameters
    scene: laplace/logistic
    focus: points
    text: >-
      In **logistic regression**, a point (x₁, x₂) has the label t = 1 with chance 1/(1 + exp(−θ₁x₁ − θ₂x₂ − b)), where b is one more parameter. The contour shows the posterior of θ₁ and θ₂. Σ = −H⁻¹ gives the ellipse, which is symmetric where f is not. Press → for more points, and the two outlines meet.
    checks: "{tv points=400} < {tv}"
  - id: predict
    title: Predict a new label
    scene: laplace/predict
    text: >-
      At the new point, the mode θ̂ gives t = 1 a chance of 91%.
      What if we draw many θ from N(μ, Σ), and average their chances?
    predict:
      choices:
        - text: The average is the same, 91%.
          why: The draws of θ average to the mode, but the chance is not a straight-line function of θ.
        - text: The average is nearer to 100%.
          why: More draws make the average precise, and not θ.
        - text: The average is nearer to 50%.
          right: true
      explain: >-
        A draw can add at most 9 points to 91%, but can take away far more. The average keeps our
        doubt about θ, which the mode alone throws away.
    checks: 91% = {at_mode}; 9 = 100-100*{at_mode}; {estimate} < {at_mode}; 50% < {estimate}
  - id: predictive
    title: "Example: a prediction"
    works: [predictive]
    scene: laplace/predict
    text: The predictive distribution of a new label is an expectation under the posterior, so Monte Carlo can estimate it.
    steps:
      - >-
        Put the Gaussian in the place of the posterior. Draw θ₁, …, θₙ from N(μ, Σ), and average the predictions.
        $$P(t_{\text{new}} \mid x) = \int P(t_{\text{new}} \mid \theta)\, f(\theta)\, d\theta \approx \frac{1}{n} \sum_{i=1}^{n} P(t_{\text{new}} \mid \theta_i)$$
        In lecture 9's letters: sample w from N(μ, Σ), and average P(t_new | w).
      - >-
        Suppose that three draws give odds of 1, 3 and 9 for t = 1. A probability is odds/(1 + odds), so theirs are 0.5, 0.75 and 0.9.
      - >-
        Average the probabilities: not the odds, and not the θ.
        $$P(t_{\text{new}} = 1 \mid x) \approx \frac{0.5 + 0.75 + 0.9}{3} = 0.717$$
    checks: 0.5 = 1/(1+1); 0.75 = 3/(1+3); 0.9 = 9/(1+9); 0.717 = (0.5+0.75+0.9)/3
  - id: recap
    title: What to remember
    text: |
      The Laplace approximation puts a multivariate Gaussian in the place of a complicated posterior. Climb log f to its mode θ̂, and take the Hessian H there. Then

      $$f \approx N(\mu, \Sigma) \quad \text{with} \quad \mu = \hat\theta \quad \text{and} \quad \Sigma = -H^{-1}$$

      | posterior | fit |
      |---|---|
      | much data, one peak | good, and the gap falls as 1/√n |
      | skewed, like a Gamma | good near the mode, poor far from it |
      | no smooth interior peak | none at all |
      | several peaks | it sees only one |

      Unlike a Monte Carlo error, this error does not shrink with more computing, and the fit gives no sign of it. The next lesson draws from f itself, knowing no more about it than we did here.
