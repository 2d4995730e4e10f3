title: Laplace approximation
summary: >-
  Find the peak of a posterior, measure how sharply it bends there, and put a Gaussian in its
  place.
preview: laplace/gamma
pages:
  - id: question
    title: A stand-in for the posterior
    text: |
      We can work out a posterior f(θ) only up to a constant, and cannot draw from it. A Gaussian would be far easier. Which Gaussian is most like f?

      The log of a Gaussian with mean μ and variance σ² is a parabola:

          log g(θ) = constant − (θ − μ)² / (2σ²)

      Near a smooth peak, log f is almost a parabola too. Call the peak's position θ̂, the mode. The slope there is 0, so Taylor's series is

          log f(θ) ≈ log f(θ̂) + H·(θ − θ̂)² / 2

      where H, the Hessian, is the second derivative of log f at θ̂. Match the two, and we have the Laplace approximation: μ = θ̂ and σ² = −1/H.

      Lecture 9 writes w for θ, ŵ for θ̂, and g(w) for the unnormalised posterior. Here g is the Gaussian.
  - id: climb
    title: Climb to the mode
    scene: laplace/gamma
    n: 1
    text: >-
      Here θ is a rate of events, and f is its Gamma posterior after one count. Newton's method finds the mode: fit
      a parabola to log f where we stand, go to its top, θ − slope/H, and repeat. The last parabola
      gives σ², and its exponential is g. Its red part is below 0, where no rate can be.
  - id: centre
    title: Where is it centred?
    scene: laplace/gamma
    set: ["data=3"]
    text: >-
      This posterior is Gamma(5, 2), with mean 2.5, and log f = 4·log θ − 2θ + constant. Where
      will the Gaussian be centred?
    predict:
      readout: mode
      within: 0.05
      explain: >-
        The slope 4/θ − 2 is 0 at θ = 2. The mean, 2.5, is tempting, but a mean is an integral,
        and the point of the method is to need none. The long right tail pulls the mean past the mode.
  - id: width
    title: How wide is it?
    scene: laplace/gamma
    set: ["data=7"]
    text: Now f is Gamma(9, 2), with variance 2.25. At its mode, H = −0.5. What is the Gaussian's variance?
    predict:
      choices:
        - text: It is 0.5, the size of H.
          why: A sharper bend means a narrower peak, so H goes underneath.
        - text: It is 2, one over that.
          right: true
        - text: It is 2.25, the same as that of f.
          why: The fit knows nothing of f but its very top.
      explain: >-
        σ² = −1/H = 2. The variance of f is larger, because of a long tail that the bend at the
        peak does not reveal. A constant factor in f only shifts log f, so it changes neither.
  - id: more-data
    title: More data
    scene: laplace/gamma
    set: [theta=2, n=25]
    text: >-
      The gap is the total variation ½∫|f − g|: the share of mass that g misplaces. We go from 25
      counts to 100. What happens to it?
    predict:
      then: [n=100]
      choices:
        - text: "It stays: a Gamma is never a Gaussian."
          why: Never exactly, but its skew fades as its shape grows.
        - text: It roughly halves.
          right: true
        - text: It grows, since a narrow peak is harder to match.
          why: Width is the one thing that the Gaussian can always match.
      explain: >-
        As f narrows, its mass lies ever nearer the mode, where Taylor's parabola is best. The
        gap falls as 1/√n. Lower theta, the true rate: fewer events leave a wider gap.
  - id: skew
    title: Too little data
    scene: laplace/limits
    quick: true
    text: >-
      One event in 100 days, and a flat prior: f is Gamma(2, 100). The fit N(0.01, 0.01²) peaks in the right place.
      But it misses the right tail, and says that the rate is negative with
      probability 15.9%. Press → to try other targets.
  - id: no-mode
    title: No events at all
    scene: laplace/limits
    text: Without that one event, f is Gamma(1, 100), which is highest at θ = 0. What does the fit give?
    predict:
      then: ["target=gamma(1,100)"]
      choices:
        - text: A Gaussian centred on 0.
          why: That needs a variance, and here H = 0, so −1/H gives none.
        - text: A Gaussian centred on the mean, 0.01.
          why: The method never looks at the mean.
        - text: Nothing.
          right: true
      explain: >-
        log f is a straight line that rises to a wall. The method needs a peak inside the range,
        where the slope is 0 and log f bends down. No Gamma with a shape of 1 or less has one.
  - id: log-scale
    title: Change the scale
    scene: laplace/limits
    set: [scale=log]
    quick: true
    focus: scale
    text: >-
      Back to Gamma(2, 100), but now fit u = log θ, which has no wall. Its density is f(θ)·θ: do
      not forget that factor, the Jacobian. Mapped back, g leans as f does, and the gap falls
      from 0.251 to 0.102. So the answer depends on the scale. Press → to compare.
  - id: two-modes
    title: Two peaks
    scene: laplace/limits
    set: ["target=0.6*gamma(20,10)+0.4*gamma(80,16)"]
    text: This f has 60% of its mass in one peak and 40% in another. What will the Gaussian do?
    predict:
      choices:
        - text: Spread out, to cover both.
          why: Matching the mean and variance would, but this fit uses neither.
        - text: Sit on one, and match its height.
          why: It matches the width, but must have area 1, so it is too tall.
        - text: Sit on one, and tower over it.
          right: true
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
        - Newton's method climbs the hill that it starts on. Which hill holds most of the mass?
        - That hill leans to the right, and is pressed against 0. What mended that before?
        - Set from to 0.5, and scale to log. On that scale the highest peak is still the wrong one.
      solution: [from=0.5, scale=log]
      explain: >-
        The peak to fit is the one with the mass, and the log scale makes it more symmetric. The other
        peak is still missed: one Gaussian can do no more.
  - id: many
    title: More than one parameter
    text: |
      With several parameters, θ is a vector. The slope becomes the gradient ∇, and the Hessian H is the matrix of second derivatives of log f. Division by H becomes a matrix inverse, and nothing else changes:

          Newton's step     θ ← θ − H⁻¹∇
          the fit           N(μ, Σ), with μ = θ̂ and Σ = −H⁻¹

      Our example is logistic regression. Each point has two predictors, x₁ and x₂, and a label t that is 0 or 1. Two weights set its odds:

          P(t = 1 | θ) = 1 / (1 + exp(−θ₁x₁ − θ₂x₂))

      With a Gaussian prior on the weights, the posterior has no closed form. This is the kind of problem that the method is for.
  - id: logistic
    title: An ellipse for two weights
    scene: laplace/logistic
    focus: points
    text: >-
      The contours are the true posterior of the two weights. Newton's method climbs to the
      mode, and Σ = −H⁻¹ gives the dashed ellipses. They are symmetric and f is not. Press → to
      raise points, the size of the data, into the hundreds: f itself becomes an ellipse.
  - id: predict
    title: Predict a new label
    scene: laplace/predict
    text: >-
      The line is where the mode's weights give even odds. At the new point they give t = 1 a chance of 93%.
      What if we draw many weights from N(μ, Σ), and average their chances?
    predict:
      choices:
        - text: The same, since the draws average to the mode.
          why: The weights do, but the chance is not a straight-line function of them.
        - text: It is nearer to 100%.
          why: More draws make the average precise, and not the weights.
        - text: It is nearer to 50%.
          right: true
      explain: >-
        A draw can add at most 7 points to 93%, but can take away far more. The average keeps our
        doubt about θ, which the mode alone throws away.
  - id: recap
    title: What to remember
    text: |
      Climb log f to its mode θ̂, and take the Hessian H there. Then

          f ≈ N(μ, Σ)      with μ = θ̂ and Σ = −H⁻¹

      It needs no integral and no constant. To predict, draw θ from the Gaussian and average the predictions.

          much data, one peak       good, and the gap falls as 1/√n
          skew, or a wall nearby    poor: try the log scale
          no smooth interior peak   no fit at all
          several peaks             it sees only one

      Unlike a Monte Carlo error, this error does not shrink with more computing, and the fit gives no sign of it. The next lesson draws from f itself, knowing no more about it than we did here.
