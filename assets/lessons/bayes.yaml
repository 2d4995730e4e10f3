title: Bayesian updating
summary: >-
  Start here. How evidence changes a belief, how to drive a scene, and why most posteriors need
  the methods of the other lessons.
preview: bayes/update
pages:
  - id: question
    title: What is the rate?
    text: |
      A help desk gets calls at an unknown average rate, θ a day. We count one day's calls, y. What should we now believe about θ?

      A belief is a density over θ. The one we hold before the count is the prior. The likelihood is the probability of the count that we saw, read as a function of θ. Bayes' theorem gives the new belief:

          posterior ∝ prior × likelihood

      The sign ∝ means "equal, once it is rescaled to have area 1".

      Every lesson is a run of pages like this one, most with a live scene. Press n for the next page, p for the one before, and ? for all the keys.
  - id: one-count
    title: One line at a time
    scene: bayes/update
    step: 0
    text: >-
      This scene is paused, showing the prior. Press the . key three times: a count arrives, its
      likelihood appears, and the product is the posterior. Keep going, and that posterior
      becomes the next prior. The , key steps back, and space plays or pauses.
  - id: at-speed
    title: Forty days
    scene: bayes/update
    quick: true
    text: >-
      The counts are simulated from a true rate of 4, and the posterior closes in on it. One
      update with all forty gives the same answer as forty updates with one each. Press r to
      replay, + and - for the speed, f to skip to the end, and s for fresh random counts.
  - id: rule
    title: The rule for counts
    text: |
      Counts of independent events follow a Poisson distribution, so the likelihood of a count y is ∝ θʸ·exp(−θ). Our prior is a Gamma density, with shape a and rate b:

          Gamma(a, b) ∝ θᵃ⁻¹·exp(−bθ)        its mean is a/b

      Multiply the two, and the powers simply add. After n counts,

          posterior = Gamma(a + total of the counts, b + n)

      So the prior acts like earlier data: b days, whose counts add up to a. A prior that keeps its family like this is called conjugate.

      The next page asks before it shows. Commit to an answer: a wrong guess teaches more than none.
  - id: compromise
    title: Prior against data
    scene: bayes/update
    set: ["data=5,7,6"]
    text: >-
      The prior is Gamma(2, 1), with mean 2. Three days bring 5, 7 and 6 calls, an average of 6.
      What will the posterior's mean be?
    predict:
      readout: mean
      within: 0.05
      explain: >-
        The posterior is Gamma(2 + 18, 1 + 3), with mean 20/4. It is not 6, which ignores the prior,
        nor halfway: the prior is worth one day and the data three, so the data pull three times as hard.
  - id: more-data
    title: Four times the data
    scene: bayes/update
    set: [n=25]
    focus: n
    text: After 25 days the posterior's standard deviation (sd) is 0.385. We go on to 100 days. What happens to it?
    predict:
      then: [n=100]
      choices:
        - text: It falls to about a quarter.
          why: That is what the variance does, and the sd is its square root.
        - text: It falls to about a half.
          right: true
        - text: It hardly changes, since the counts vary as much as ever.
          why: They do, but the posterior is about θ, their long-run average.
      explain: >-
        The sd is about √(θ/n): 0.4 after 25 days, and 0.2 after 100. Each halving takes four times the data. You will meet this
        1/√n again, as the error of a Monte Carlo estimate.
  - id: stubborn
    title: A stubborn prior
    scene: bayes/update
    set: ["prior=gamma(30,30)"]
    quick: true
    focus: n
    text: >-
      This prior is sure that θ is near 1. It is worth 30 days, so after 40 real ones it still
      holds the posterior far from the likelihood. ↑↓ choose a control and ←→ change it. Raise n,
      the number of days, until the posterior nears the true θ.
  - id: own-counts
    title: Your own counts
    scene: bayes/update
    set: ["data=3,1,4,1,5,9,2,6"]
    quick: true
    focus: data
    text: >-
      Any control can be typed. Press enter, and give counts from your own problem sheet, or the
      name of a file of them. Try the same counts in another order: the path changes, but the
      last posterior does not. In any scene, c shows its flashcards.
  - id: why-monte-carlo
    title: Why Monte Carlo?
    text: |
      That was easy only because the prior was conjugate. Change it to a log-normal, or let the rate depend on the weather, and the product belongs to no family that has a name.

      We can still work out prior × likelihood at any θ. But what we want from a posterior f is nearly always an integral:

          its constant      ∫ prior × likelihood dθ
          its mean          ∫ θ·f(θ) dθ
          a prediction      ∫ P(next y | θ)·f(θ) dθ

      A grid will do for one parameter. With 100 points for each of ten parameters, it has 10²⁰ points.

      There are two ways out. Draw random values of θ from f and average over them: that is Monte Carlo, and the next lesson. Or put a simpler density in the place of f, as the Laplace approximation does.
