title: Models
summary: >-
  Write a model, see what it expects, fit it, and check it against the data. Then weigh it
  against a rival.
preview: model/fit
beyond: true
pages:
  - id: writing
    title: A model is a recipe for data
    text: |
      So far the target f was given. In practice it comes from a **generative model**: a recipe that says how the parameters θ, and then the data x, could have been drawn.

      Our data count the disasters in British coal mines, year by year. The simplest recipe gives every year the same rate:

      ```
      a ~ normal(0, 1)
      log(rate) = a
      disasters ~ poisson(rate)
      ```

      Read ~ as "is drawn from". The first line is the prior, with mean 0 and sd 1. The last is the likelihood, with one factor for each year. The logarithm keeps the rate above 0, whatever a is.

      That text is all that `carlo fit` needs. This lesson is about what to do before and after a fit.
  - id: joint
    title: From the lines to the target
    text: To fit a model, a sampler needs log f̃(θ), the log of the unnormalised posterior. The model's lines give it directly.
    steps:
      - >-
        Each ~ is one density, and the chance of the whole story is their product. Given θ, the years are independent.
        $$p(\theta, x) = \pi(\theta) \prod_{i=1}^{n} p(x_i \mid \theta)$$
      - >-
        Hold x at the data that we saw. By Bayes' theorem the posterior is this, over a constant. So take logs, and add a term for each line and each row.
        $$\log \tilde f(\theta) = \log \pi(\theta) + \sum_{i=1}^{n} \log p(x_i \mid \theta)$$
      - >-
        Here θ is a, and the rate is exp(a). Leaving out what does not depend on a,
        $$\log \tilde f(a) = -\frac{a^2}{2} + \sum_{i=1}^{n} \left( x_i\, a - e^{a} \right)$$
    checks: 2 = 1/(log(dnorm(0)) - log(dnorm(1)))
  - id: prior-predictive
    title: Run the recipe forwards
    scene: model/fit
    set: [stage=prior]
    text: >-
      Draw θ from the prior, and then invented data x̃ given θ. Such an x̃ is a draw from the **prior predictive** distribution.
      It shows what the priors say in units that we know: disasters a year.
  - id: vague
    title: A safer prior?
    scene: model/fit
    set: [stage=prior]
    text: To let the data speak, we widen the prior on a, from sd 1 to sd 10. What does the model now expect?
    predict:
      then: [sd=10]
      choices:
        - text: Nearly always between none and a few dozen a year.
          why: The sd is that of log(rate), so it multiplies the rate and does not add to it.
        - text: Often no disasters at all, and often absurdly many.
          right: true
        - text: Counts like those that it expected before.
          why: That is true of the posterior, which the data hold in place. The prior has no such help.
      explain: >-
        One sd above its mean, the rate is exp(10), or about 22,000 a year. The prior gives 32% to rates above 100.
        A prior that looks vague on one scale is a strong claim on another. Simulate from it to find out.
    checks: 22,000 ≈ exp(10); 32% = 1 - pnorm(log(100)/10)
  - id: posterior-predictive
    title: Does the fit look like the data?
    scene: model/fit
    set: [stage=posterior]
    quick: true
    text: >-
      After the fit, draw θ from the posterior, and x̃ given θ. To set such data beside the real ones is a
      **posterior predictive check**. Look at the early years, and then the late ones. Does the band follow them?
  - id: statistic
    title: A check in one number
    text: >-
      The eye finds large faults. For the rest, choose a **test statistic** T: a summary of the data that matters to you.
    steps:
      - >-
        Replicated data follow the likelihood, averaged over the posterior.
        $$p(\tilde x \mid x) = \int p(\tilde x \mid \theta)\, \pi(\theta \mid x)\, d\theta$$
      - >-
        The **posterior predictive p-value** is the chance that they give a T at least as large as the real data do.
        $$p = P\left( T(\tilde x) \ge T(x) \mid x \right)$$
      - >-
        It is an expectation, so Monte Carlo gives it. Simulate one x̃ for each of S posterior draws, and count.
        $$p \approx \frac{1}{S} \sum_{s=1}^{S} \mathbb{1}\left[ T(\tilde x_s) \ge T(x) \right]$$
      - >-
        If 12 of 400 replicates reach T(x), then p ≈ 0.03. A p near 0 or 1 says that the model seldom makes data like ours. It is not the probability that the model is true.
    checks: 0.03 = 12/400
  - id: dispersion
    title: The sampler is sound. Is the model?
    scene: model/fit
    set: [stage=posterior]
    text: >-
      The chains agree. Let T be the counts' variance over their mean: for the real data, 1.58.
      How many replicates will reach that?
    predict:
      then: [stage=check]
      choices:
        - text: Almost none of the replicates.
          right: true
        - text: A fair share, as it was fitted to these data.
          why: A fit matches what its parameters can move. One rate can move the mean, but not the variance apart from it.
        - text: Nearly all, as its rate is uncertain too.
          why: Each replicate has just one rate, so the doubt about it adds nothing to the variance within that data set.
      explain: >-
        Poisson counts with one rate have a variance equal to their mean, so T is near 1. R-hat checks the sampler, and never the model.
    checks: 1.58 = {observed then}; {p then} < 0.05
  - id: repair
    title: Mend the model
    scene: model/fit
    set: [sd=10]
    focus: rate
    plot: check
    text: >-
      Make the model pass the check, with p between 5% and 95%. At the same time, let at most 5% of the data sets from its prior be absurd.
    challenge:
      free: [rate, sd]
      goals: [{readout: p, min: 0.05, max: 0.95}, {readout: absurd, max: 0.05}]
      hints:
        - The counts fall over the years, and one rate cannot. That is where the extra variance comes from.
        - With a trend, narrow the priors until the absurd data sets go. Too narrow, and the slope is held near 0.
        - Try a trend, with sd 1.
      solution: [rate=trend, sd=1]
      explain: >-
        The check showed what the model lacked, and the prior now rules out the absurd and little else. Such a prior is called **weakly informative**.
    checks: 5% < {p solution}; 95% > {p solution}; 5% > {absurd solution}
  - id: bayes-factor
    title: Which of two models?
    scene: model/evidence
    text: >-
      A new question: did cold make the Space Shuttle's O-rings fail? Model M₀ gives every launch the same risk. In M₁ its log odds have a slope b on temperature, whose prior is normal with sd 2.
    steps:
      - >-
        Each model's evidence, or marginal likelihood, is the chance that its prior predictive distribution gave to the data that we saw.
        $$p(x \mid M) = \int p(x \mid \theta, M)\, \pi(\theta \mid M)\, d\theta$$
      - >-
        Write Bayes' theorem for each model, and divide. The ratio of the evidences is the **Bayes factor**. It turns prior odds into posterior odds.
        $$\frac{P(M_1 \mid x)}{P(M_0 \mid x)} = \frac{p(x \mid M_1)}{p(x \mid M_0)} \cdot \frac{P(M_1)}{P(M_0)}$$
      - >-
        Here the log evidences are −12.915 and −15.515, so the Bayes factor is 13.5. From even odds, M₁ ends with probability 13.5/14.5 = 0.93.
    checks: -12.915 = {slope sd=2}; -12.915 = {slope}; -15.515 = {no_slope}; 13.5 = {factor}; 14.5 = 13.5 + 1; 0.93 = 13.5/14.5
  - id: estimates
    title: Three ways to the evidence
    scene: model/evidence
    set: [by=three]
    focus: draws
    text: >-
      A Markov chain never sees the normalising constant, since it cancels in the acceptance ratio. Laplace's approximation, the mean importance weight and
      tempering all estimate it. Press → for more draws: two of the errors shrink, and Laplace's stays.
  - id: occam
    title: A wider prior on the slope
    scene: model/evidence
    set: [sd=10]
    text: >-
      With sd 10 on b, the prior is nearly flat wherever the likelihood is high, and the Bayes factor is 5.8. The posterior would hardly change at sd 200.
      What would the Bayes factor be?
    predict:
      then: [sd=200]
      readout: factor
      within: 0.3
      explain: >-
        The evidence averages the likelihood over the prior. A prior 20 times as wide is 20 times as thin where the likelihood is, so the factor falls to 0.30, and now favours M₀.
        This is **Occam's razor**: a model pays for all that it could have predicted. For a prior that is flat for ever, the evidence is undefined.
    checks: 5.8 = {factor}; 0.30 = {factor then}; 20 = 200/10; 20 ≈ {factor}/{factor then}
  - id: recap
    title: What to remember
    text: |
      A model is a recipe for data, and the sum of its lines' log densities is the target.

      | step | asks |
      |---|---|
      | simulate from the prior | Are these data possible? |
      | fit, and read the warnings | Is this the model's posterior? |
      | simulate from the posterior | Do these look like the real data? |
      | compare the evidence | Which model predicted them better? |

      The posterior soon forgets a wide prior, but the evidence never does. Use a Bayes factor only with priors that you would defend.

      Now try data of your own. `carlo fit coal --save` writes a model to start from, and `carlo fit` draws it afresh each time you save.
