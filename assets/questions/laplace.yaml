concepts:
  - card: lecture9/2
    page: question
    scene: laplace/gamma
    prompt: What does the Laplace approximation put in place of an awkward posterior?
    right: A Gaussian that matches its peak's position and curvature
    solution: Near its top, a smooth log posterior is close to a parabola, and the exponential of a parabola is a Gaussian, N(μ, Σ). It takes only an optimisation and second derivatives.
    wrong:
      - text: A Gaussian that matches its overall mean and its variance
        reason: Those are the very integrals that we cannot do. Laplace looks only at the peak.
      - text: A double-exponential density that is centred on its peak
        reason: That is the Laplace distribution, which shares only the name.
      - text: A double-exponential density with the same mean and variance
        reason: The Laplace distribution shares only the name, and the mean and variance are integrals that we cannot do.

  - card: lecture9/3
    scene: laplace/logistic
    prompt: H is the Hessian of the log posterior at its mode. What are μ and Σ in the Laplace approximation N(μ, Σ)?
    right: μ is the posterior mode, and Σ = −H⁻¹
    solution: The Gaussian sits on the mode. The log of a Gaussian has Hessian −Σ⁻¹, and setting that equal to H gives Σ = −H⁻¹. Lecture 9 writes ŵ for the mode, and g for the unnormalised posterior.
    wrong:
      - text: μ is the posterior mode, and Σ = −H
        reason: −H is the precision. A sharper peak must give a smaller variance, so invert it.
      - text: μ is the posterior mean, and Σ = −H
        reason: The mean takes an integral, so the fit uses the mode. And −H is the precision, which must be inverted.
      - text: μ is the posterior mean, and Σ = −H⁻¹
        reason: The mean takes an integral. The mode takes only a climb, and differs from it under skew.

  - card: lecture9/4
    page: centre
    scene: laplace/gamma
    prompt: Where does the Laplace approximation centre its Gaussian?
    right: Where prior × likelihood is greatest
    solution: At the posterior mode, which Lecture 9 writes ŵ. The unknown constant does not move the peak, so Newton's method can climb the log of prior × likelihood.
    wrong:
      - text: Where the likelihood alone is greatest
        reason: That is the maximum likelihood estimate. The prior moves the posterior's peak.
      - text: At the posterior's centre of mass
        reason: That is the mean, which takes an integral. Under skew it is not at the peak.
      - text: At the point that halves the posterior
        reason: That is the median, which takes the CDF. Under skew it is not at the peak.

  - card: lecture9/5
    scene: laplace/logistic
    prompt: In the Laplace approximation Σ = −H⁻¹. What is H?
    right: The second derivatives of the log posterior, at the mode
    solution: H is the Hessian of the log posterior at its mode. Sharp curvature means a narrow Gaussian. The normalising constant only shifts the log, so it drops out.
    wrong:
      - text: The second derivatives of the posterior itself, at the mode
        reason: Take the log first. It is the log of a Gaussian that is a parabola.
      - text: The first derivatives of the log posterior, at the mode
        reason: Those are all zero at the mode, and say nothing of its width.
      - text: The first derivatives of the posterior itself, at the mode
        reason: Slopes are zero at the mode. It is the curvature of the log that sets the width.

  - card: lecture9/6
    scene: laplace/limits
    set: ["target=gamma(2,100)"]
    prompt: How well does the Laplace approximation fit a skewed Gamma density, such as one of shape 2?
    right: Well close to the mode, but badly in the tails
    solution: The fit uses only the position and curvature of the peak. A symmetric Gaussian then misses the long right tail, and puts mass below zero. A larger shape, or the log scale, closes the gap.
    wrong:
      - text: Well in the tails, but badly close to the mode
        reason: It is the other way round. The mode is the one place where it is made to fit.
      - text: Well everywhere, as the Gamma has only one peak
        reason: One peak is not enough. The Gamma is skewed and stops at zero; a Gaussian does neither.
      - text: Badly in shape, but with just the right mean
        reason: It is centred on the mode, which for a Gamma lies below the mean.

  - card: lecture9/8
    scene: laplace/predict
    prompt: You have a Laplace fit N(μ, Σ) to a classifier's weights θ (w in Lecture 9). What gives the predictive probability of a class for a new case?
    right: Draw many θ from the fit, and average their predictions
    solution: The predictive probability is the posterior mean of P(class | θ), and Monte Carlo estimates it. Where plausible weights disagree, the average is less confident than the mode alone.
    wrong:
      - text: Draw many θ from the fit, and predict with their average
        reason: Their average is just about μ, so the uncertainty is lost. Predict first, then average.
      - text: Draw many θ from the prior, and average their predictions
        reason: That ignores the training data. The draws must come from the posterior.
      - text: Draw many θ from the prior, and predict with their average
        reason: That ignores the training data, and one averaged θ carries no uncertainty.

calculations:
  - id: laplace-mean
    card: lecture9/4
    scene: laplace/limits
    set: ["target=gamma({shape},{b})"]
    prompt: |-
      A posterior is proportional to {θk}·exp(−{b}θ), for θ > 0.
      What is the mean of its Laplace approximation?
    solution: |-
      The log is {k}·ln θ − {b}θ, with slope {k}/θ − {b}.
      The slope is 0 at the mode, θ = {k} / {b} = {answer}, and the Gaussian is centred there.
    slips:
      mean: That is the posterior's own mean. The Laplace fit is centred on the mode.
      lowered: The power {k} is already shape − 1. Do not take 1 off again.
      inverted: That is upside down. {k}/θ = {b} gives θ = {k}/{b}.

  - id: laplace-variance
    card: lecture9/5
    scene: laplace/limits
    set: ["target=gamma({shape},{b})"]
    prompt: |-
      A posterior is proportional to {θk}·exp(−{b}θ), and has its mode at θ = {mode}.
      What is the variance of its Laplace approximation?
    solution: |-
      The log is {k}·ln θ − {b}θ, with second derivative −{k}/θ².
      At the mode H = −{k} / {mode}² = −{precision}.
      The variance is −1/H = {answer}.
    slips:
      precision: That is −H, the precision. The variance is its reciprocal.
      sd: That is the standard deviation. Square it.
      exact: That is the Gamma's own variance. The Laplace fit takes −1/H at the mode.
      sign: That is 1/H. The variance is −1/H, which is positive.

  - id: laplace-covariance
    card: lecture9/3
    scene: laplace/logistic
    prompt: |-
      At the mode, the Hessian of a log posterior in θ₁ and θ₂ has H₁₁ = −{a}, H₂₂ = −{d} and H₁₂ = H₂₁ = {b}.
      What is the variance of θ₁ under the Laplace approximation?
    solution: |-
      Σ = −H⁻¹, and −H has determinant {a} × {d} − {b}² = {det}.
      Inverting a 2×2 matrix swaps its diagonal: Σ₁₁ = {d} / {det} = {answer}.
    slips:
      entry: You inverted one entry. That is the variance with θ₂ held fixed. Invert the whole matrix.
      other: That is the variance of θ₂. The inverse swaps the diagonal entries.
      precision: That is −H₁₁, a precision. Σ is the inverse of −H.

  - id: newton
    card: lecture9/2
    scene: laplace/gamma
    prompt: |-
      You are climbing a log posterior to find its mode. At θ = {x} its slope is {slope} and its second derivative is −{bend}.
      Where does one step of Newton's method land?
    solution: |-
      Newton jumps to the top of the parabola that fits here: θ − slope / curvature.
      {x} − {slope} / (−{bend}) = {answer}.
    slips:
      downhill: You stepped downhill. The slope is positive, so the mode is to the right.
      inverted: You divided the curvature by the slope. The step is slope over curvature.
      step: That is the length of the step. Add it to θ = {x}.

  - id: predictive
    card: lecture9/8
    scene: laplace/predict
    prompt: |-
      Three draws of θ from a Laplace fit each give a new case a probability p of class 1. Their odds p/(1 − p) are {odds}.
      Estimate the predictive probability of class 1.
    solution: |-
      Each probability is odds / (1 + odds): {p}.
      Average the probabilities: {total} / 3 = {answer}.
    slips:
      odds: You averaged the odds. Turn each into a probability first.
      weights: You averaged the log odds, which predicts with the average θ. Average the probabilities.
      other: That is the probability of the other class.

problems:
  - id: gamma-fit
    card: lecture9/3
    scene: laplace/limits
    set: ["target=x^{a}*exp(-{b}*x)", "support=0,inf"]
    stem: A posterior is f(θ) ∝ θ{^a}·exp(−{b}θ) for θ > 0. You fit the Laplace approximation N(μ, σ²).
    parts:
      - prompt: Differentiate log f(θ).
        variable: θ
        from: "0.2"
        to: "6"
        answer: "{a}/θ-{b}"
        solution: log f = {a}·log θ − {b}θ + a constant.
        slips:
          - {text: "{a}*ln(θ)-{b}*θ", reason: That is log f itself. Differentiate it.}
          - {text: "{a}/θ+{b}", reason: "The second term keeps its minus sign."}
      - prompt: Find the mean μ.
        answer: "{a}/{b}"
        solution: μ is the mode, where the slope is 0. So μ = {a}/{b} = {answer}.
        slips:
          - {text: "({a}+1)/{b}", reason: That is the posterior's own mean. The Gaussian is centred on the mode.}
      - prompt: Find the variance σ².
        answer: "{a}/{b}^2"
        solution: The second derivative is H = −{a}/θ². At the mode, σ² = −1/H = μ²/{a} = {answer}.
        slips:
          - {text: "{b}^2/{a}", reason: That is −H. The variance is its inverse.}
