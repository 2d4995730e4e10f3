concepts:
  - card: week10/1
    page: question
    scene: integrate/mean
    prompt: In Bayesian inference, what is Monte Carlo integration for?
    right: Estimating posterior expectations that have no closed form
    solution: Posterior means, variances and probabilities are all integrals ∫h(θ)·f(θ) dθ of some function h under the posterior f. Few can be done by hand, least of all in many dimensions, but an average over draws estimates any of them.
    wrong:
      - text: Finding the value of θ at which the posterior is highest
        reason: That is optimisation. Monte Carlo averages over the whole posterior, not just its peak.
      - text: Deriving an exact formula for the posterior from its draws
        reason: Draws give estimates with an error, never an exact formula.
      - text: Simulating extra data so that the posterior becomes narrower
        reason: The draws are values of θ, not data. More of them describe the same posterior more precisely.

  - card: week10/2
    scene: integrate/mean
    prompt: θ₁, …, θₙ are independent draws from the posterior f. Which is the Monte Carlo estimate of E[h(θ)]?
    right: (1/n) Σ h(θᵢ)
    solution: Apply h to each draw, then average. Values where f is high are drawn more often, so the weighting by f is already done.
    wrong:
      - text: h((1/n) Σ θᵢ)
        reason: That is h of the mean. Unless h is linear, it is not the mean of h.
      - text: (1/n) Σ h(θᵢ)·f(θᵢ)
        reason: The draws already follow f. Weighting by f again counts it twice.
      - text: (1/n) Σ h(θᵢ)/f(θᵢ)
        reason: Dividing by f cancels the posterior. This estimates ∫h(θ) dθ.

  - card: week10/3
    page: weak-law
    scene: integrate/mean
    prompt: h̄ₙ is the average of h over n independent draws, and μ = E[h(θ)]. What does the weak law of large numbers say?
    right: The chance that h̄ₙ misses μ by more than any set margin tends to 0
    solution: "That is convergence in probability: for every ε > 0, P(|h̄ₙ − μ| > ε) → 0. At any one n a large miss is still possible, only unlikely."
    wrong:
      - text: Every further draw brings h̄ₙ a little closer to μ than it was before
        reason: A running mean often moves away from μ for a while. The law speaks only of the limit.
      - text: After a stretch of high draws, low ones become more likely
        reason: That is the gambler's fallacy. Independent draws do not compensate; early luck is just diluted.
      - text: The error h̄ₙ − μ, once rescaled, becomes normally distributed
        reason: That is the central limit theorem, which needs a finite variance as well.

  - card: week10/4
    page: strong-law
    scene: integrate/heavy
    prompt: h̄ₙ is the average of h over n independent draws, and μ = E[h(θ)] is finite. What does the strong law of large numbers say?
    right: With probability 1, the sequence h̄₁, h̄₂, … converges to μ
    solution: "That is almost sure convergence: the very run that you are watching settles on μ. The course also assumes a finite variance, but a finite mean is enough; it is the central limit theorem that needs the variance."
    wrong:
      - text: With probability 1, h̄ₙ equals μ exactly once n is large enough
        reason: The error tends to 0, but it need not ever reach 0 and stay there.
      - text: With probability 1, the error of h̄ₙ shrinks like 1/√n
        reason: The law gives no rate. With an infinite variance h̄ₙ still converges, but more slowly than that.
      - text: The single values h(θ₁), h(θ₂), … get ever closer to μ
        reason: Each new value is as variable as the first. Only their average settles.

  - card: week10/5
    page: variance
    scene: integrate/error
    prompt: h(θ) has variance σ² under the posterior. What is the variance of its average h̄ₙ over n independent draws?
    right: σ² / n
    solution: Variances of independent terms add, so the sum has variance n·σ². Dividing the sum by n divides that by n², which leaves σ²/n.
    wrong:
      - text: σ² / √n
        reason: The √n belongs with the standard deviation, σ/√n. Square both parts for the variance.
      - text: σ / n
        reason: It is the variance σ² that is divided by n, and not the standard deviation σ.
      - text: σ / √n
        reason: That is the standard deviation of the average. The variance is its square.

  - card: week10/6
    scene: integrate/error
    prompt: h̄ₙ is the average of h over the draws θ₁, …, θₙ. Which of these estimates Var[h(θ)]?
    right: (1/n) Σ (h(θᵢ) − h̄ₙ)²
    solution: The sample variance s² is the mean squared distance of the values h(θᵢ) from their average. Dividing by n − 1 makes it unbiased; for large n it makes no difference, and the course divides by n.
    wrong:
      - text: (1/n²) Σ (h(θᵢ) − h̄ₙ)²
        reason: That is s²/n, the variance of the average h̄ₙ, not of a single h(θ).
      - text: (1/n) Σ |h(θᵢ) − h̄ₙ|
        reason: That is the mean absolute deviation. A variance averages squares.
      - text: (1/n) Σ h(θᵢ)² − h̄ₙ
        reason: The shortcut is the mean of the squares minus the square of the mean. Here h̄ₙ is not squared.

  - card: week10/7
    scene: integrate/error
    prompt: What does the Monte Carlo error of an estimate h̄ₙ measure?
    right: How much h̄ₙ would vary from one run to another
    solution: Repeated runs would scatter with a standard deviation of about s/√n, where s is the sample standard deviation of the values h(θᵢ) in this one.
    wrong:
      - text: How uncertain θ still is, given the observed data
        reason: That is the posterior's spread. More draws leave it as it is, while they shrink the Monte Carlo error.
      - text: The furthest that h̄ₙ can be from the exact value
        reason: It is a standard deviation, not a bound. About one run in three misses by more.
      - text: How far h̄ₙ is too high or too low on average
        reason: That is bias, and a plain average of independent draws has none.

  - card: week10/8
    page: clt
    scene: integrate/error
    prompt: h(θ) has mean μ and a finite variance; h̄ₙ and s are the mean and standard deviation of n independent values. Which is close to N(0, 1) for large n?
    right: √n · (h̄ₙ − μ) / s
    solution: The central limit theorem says that the error, divided by its standard deviation s/√n, tends to N(0, 1) whatever the shape of h(θ). So h̄ₙ ± 1.96·s/√n covers μ in about 95% of runs.
    wrong:
      - text: n · (h̄ₙ − μ) / s
        reason: The error shrinks as 1/√n, so multiplying by n makes it grow without limit.
      - text: √n · (h̄ₙ − μ) / s²
        reason: Divide by the standard deviation, not the variance. This has variance near 1/s².
      - text: n · (h̄ₙ − μ) / s²
        reason: That divides the error by its variance, s²/n. Divide by its standard deviation, s/√n.

  - card: week10/9
    scene: integrate/rate
    prompt: Simpson's rule has error of order 1/n⁴ in one dimension. Why use Monte Carlo at all?
    right: Its rate of 1/√n is slow, but is the same in any dimension
    solution: A grid of n points in d dimensions has only the d-th root of n along each axis, so Simpson's rate collapses as d grows. Monte Carlo keeps 1/√n, and asks only for a finite variance, not smoothness.
    wrong:
      - text: Its rate of 1/n is slow, but is the same in any dimension
        reason: It is the variance that falls as 1/n. The error is its square root.
      - text: Its rate starts at 1/√n, and improves with each dimension
        reason: The rate never improves. Monte Carlo wins because the grid's rate gets worse.
      - text: Its rate starts at 1/n, and improves with each dimension
        reason: The error goes as 1/√n in every dimension. It is the grid's rate that changes, for the worse.

  - card: lecture9/7
    page: posterior
    scene: integrate/mean
    prompt: Which of these is a Monte Carlo estimate of the probability P(θ > 2)?
    right: The fraction of random draws of θ that exceed 2
    solution: Monte Carlo estimates an integral or expectation by an average over random draws. A probability is the expectation of a function that is 1 when the event happens and 0 when not, so its average is a fraction.
    wrong:
      - text: The average of those random draws of θ that exceed 2
        reason: That estimates the mean of θ given that θ > 2, which is not a probability.
      - text: The average density at the draws of θ that exceed 2
        reason: The draws already follow the density. It is enough to count them.
      - text: The area under the density past 2, by a fine grid
        reason: That gives the probability, but by quadrature. Nothing in it is random.

  - card: integrate/antithetic
    scene: integrate/reduce
    prompt: For which h on [0, 1] do antithetic pairs, U and 1 − U, do worse than plain draws at equal cost?
    right: A hump, h(u) = u·(1 − u)
    solution: The variance is multiplied by 1 + ρ, where ρ is the correlation within a pair. A symmetric h has ρ = 1. One that only rises or only falls has ρ < 0.
    wrong:
      - text: A line, h(u) = 1 − u
        reason: Every pair has the same mean, so there is no variance left at all.
      - text: A steep curve, h(u) = exp(5u)
        reason: It only rises, so a high value meets a low one, and pairs help a little.
      - text: A step, h(u) = 1 when u > 0.7
        reason: It never falls, and a pair never holds two 1s, so pairs help.

  - card: integrate/control
    scene: integrate/reduce
    set: [show=control]
    prompt: What makes a quantity Z a good control variate for h?
    right: A known mean, and a strong correlation with h
    solution: The known mean keeps h − c·(Z − E[Z]) unbiased. With the best c, the variance is multiplied by 1 − ρ², so the correlation may have either sign.
    wrong:
      - text: A known mean, and independence from h
        reason: Then Z says nothing of the error in h, and the best c is 0.
      - text: A small variance, and the same mean as that of h
        reason: The coefficient c makes up for any scale. The mean need only be known.
      - text: A small variance, and a mean of exactly zero
        reason: Any known mean can be subtracted. What counts is the correlation with h.

  - card: integrate/stratified
    scene: integrate/reduce
    set: [show=stratified]
    prompt: The range is cut into equal slices, and each gets an equal share of the draws. When does that help most?
    right: When h differs between slices, and little within each
    solution: Stratifying removes the variance between the slices' means, and leaves that within them.
    wrong:
      - text: When h differs within slices, and little between them
        reason: The variance within the slices is just the part that is left.
      - text: When h has the same mean in every slice
        reason: Then there is no variance between them to remove, and nothing is gained.
      - text: When there are many dimensions, and so a great many slices
        reason: The slices multiply as a grid's points do, and soon outnumber the draws.

calculations:
  - id: average
    card: week10/2
    scene: integrate/mean
    set: ["h=x^2"]
    prompt: |-
      Draws of θ from a posterior are {draws}.
      What is the Monte Carlo estimate of E[θ²]?
    solution: |-
      Square each draw, then average.
      ({squares+}) / {n} = {total} / {n} = {answer}.
    slips:
      outside: You squared the average. Square each draw first.
      mean: That estimates E[θ]. Square each draw first.
      total: That is the sum. Divide it by the {n} draws.

  - id: estimator-variance
    card: week10/5
    scene: integrate/error
    prompt: |-
      Under the posterior, h(θ) has standard deviation {s}.
      What is the variance of its average over {n} independent draws?
    solution: |-
      Var[h̄ₙ] = Var[h(θ)] / n = {s}² / {n} = {answer}.
    slips:
      sd: That is the standard deviation of the average. Square it.
      unsquared: You divided the standard deviation by n. Square it first.
      root: The variance is divided by n. It is the standard deviation that is divided by √n.

  - id: sample-variance
    card: week10/6
    scene: integrate/error
    prompt: |-
      The values h(θᵢ) are {draws}.
      Estimate Var[h(θ)], dividing by n as the course does.
    solution: |-
      The mean is {mean}, and the squared distances from it are {squares}.
      s² = {total} / {n} = {answer}.
    slips:
      bessel: You divided by n − 1. That is a sound estimate too, but this question asks for n.
      sd: That is the standard deviation s. The variance is its square.
      average: That is s²/n, the variance of the average, not of a single h(θ).

  - id: mc-error
    margin: true
    card: week10/7
    scene: integrate/error
    prompt: |-
      Over {n} independent draws, h(θ) has sample variance {variance}.
      What is the Monte Carlo error of the average?
    solution: |-
      s = √{variance} = {s}, and √n = √{n} = {root}.
      The error is s / √n = {s} / {root} = {answer}.
    slips:
      variance: That is the variance of the average. Take its square root.
      unrooted: You divided the variance by √n. Take its square root first.
      n: You divided s by n. The error falls only as √n.

  - id: proportion-error
    margin: true
    card: week10/7
    scene: integrate/error
    prompt: |-
      {hits} of {n} independent draws have θ > 0, so P(θ > 0) ≈ {p}.
      What is the Monte Carlo error of that estimate?
    solution: |-
      Here h is 1 or 0, so s² = p·(1 − p) = {p} × {q} = {variance}.
      The error is √(s²/n) = √({variance} / {n}) = {answer}.
    slips:
      variance: That is the variance of the estimate. Take its square root.
      single: That is s, the spread of a single draw. Divide it by √n.
      count: That is the error of the count of {hits}. Divide it by n for the proportion.

  - id: interval
    margin: true
    card: week10/8
    scene: integrate/error
    prompt: |-
      {n} independent values of h(θ) have mean {mean} and standard deviation {s}.
      How far does a 95% interval for E[h(θ)] reach on each side of {mean}? Use 1.96.
    solution: |-
      The Monte Carlo error is s / √n = {s} / {root} = {error}.
      The interval reaches 1.96 × {error} = {answer} each way.
    slips:
      one: That is one Monte Carlo error, which covers only 68%. Multiply by 1.96.
      single: That is 1.96·s, the spread of single draws. Divide by √n for the average.
      width: That is the whole width. Each side is half of it.

  - id: sample-size
    card: week10/9
    scene: integrate/rate
    whole: true
    prompt: |-
      A trial run shows that h(θ) has standard deviation {s}.
      How many independent draws bring the Monte Carlo error down to {error}?
    solution: |-
      Set s / √n = {error}, so √n = {s} / {error} = {root}.
      n = {root}² = {answer}.
    slips:
      root: That is √n. Square it.
      half: You squared s but not the error. n = (s / error)².

  - id: rate
    card: week10/9
    scene: integrate/rate
    whole: true
    prompt: |-
      With {n} independent draws the Monte Carlo error is {from}.
      How many draws in all would bring it down to {to}?
    solution: |-
      The error must shrink by a factor of {factor}, and it falls as 1/√n.
      So n grows by {factor}², to {n} × {square} = {answer}.
    slips:
      linear: The error falls as 1/√n, not 1/n. Square the factor of {factor}.
      extra: That is the number of extra draws. Add the first {n}.

problems:
  - id: error-bar
    card: week10/7
    scene: integrate/mean
    set: ["target=uniform(0,1)", "h={c}*x^{k}"]
    stem: |-
      You estimate ∫₀¹ h(θ) dθ, with h(θ) = {c}θ{^k}, by the average h̄ₙ over n independent draws θᵢ ~ U[0, 1].
    parts:
      - prompt: Find Var[h(θ)].
        answer: "{c2}/{2k+1}-({c}/{k+1})^2"
        solution: |-
          E[h] = {c}/{k+1}, and E[h²] = ∫₀¹ {c2}θ{^2k} dθ = {c2}/{2k+1}.
          Var[h] = E[h²] − E[h]² = {answer}.
        slips:
          - {text: "{c2}/{2k+1}", reason: "That is E[h²]. Take away E[h]²."}
      - prompt: Find the Monte Carlo error of the estimator when n = {n}.
        answer: sqrt(({c2}/{2k+1}-({c}/{k+1})^2)/{n})
        solution: The estimator has variance Var[h]/n, so its error is √(Var[h]/{n}) = {answer}.
        slips:
          - {text: "({c2}/{2k+1}-({c}/{k+1})^2)/{n}", reason: That is the estimator's variance. The error is its square root.}
      - prompt: About how many draws bring the error down to {error}?
        answer: ({c2}/{2k+1}-({c}/{k+1})^2)/{error}^2
        solution: Solve √(Var[h]/n) = {error} for n = Var[h]/{error}² = {answer}.
