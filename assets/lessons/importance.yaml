title: Importance sampling
summary: >-
  Draw from a density that is easy, keep every draw, and let a weight on each make up for
  the difference.
preview: importance/weights
pages:
  - id: question
    title: Throw nothing away
    text: |
      We want the mean of a function h under a target density f, and cannot draw from f. Accept/reject draws from a proposal g instead, and throws most of its work away. Can we use every draw?

      We can. Multiply and divide by g:

          ∫ h(x)·f(x) dx  =  ∫ h(x) · f(x)/g(x) · g(x) dx

      The right side is a mean under g, so draws from g can estimate it. Call w = f/g the weight, draw X₁, …, Xₙ from g, and average:

          estimate = (1/n) Σ h(Xᵢ)·w(Xᵢ)

      This is basic importance sampling. It needs no envelope and no M.
  - id: one-draw
    title: One draw at a time
    scene: importance/weights
    slow: true
    n: 20
    text: >-
      Each X comes from g, and grows a stem as tall as its weight f/g. Where f is above g, g sends
      too few draws, so each counts for more than 1. Where f is below g, each counts for less.
      Space pauses, and the . key takes one line at a time.
  - id: at-speed
    title: Ten thousand draws
    scene: importance/weights
    quick: true
    text: >-
      Counted once each, the draws pile up in the shape of g. Counted w times each, the same draws
      take the shape of g × f/g, which is f. Here h(x) = x, and the estimate closes
      in on the mean of f, which is 2.
  - id: ess
    title: What are the draws worth?
    scene: importance/weights
    quick: true
    focus: proposal.1
    text: >-
      Draws with tiny weights hardly count. The effective sample size, ESS = (Σw)² / Σw², is n when
      the weights are equal, and 1 when one draw has all the weight. Here 10,000 draws are worth
      about 3,700. Press → to move g towards f, and watch the ESS rise.
  - id: move-g
    title: A worse proposal
    scene: importance/weights
    text: We move the centre of g from 0 to −2, further from f. What happens to the estimate?
    predict:
      then: ["proposal=normal(-2,2)"]
      choices:
        - text: It is pulled down, towards the centre of g.
          why: The draws move left, but the weights grow to undo exactly that.
        - text: It still aims at 2, with a larger error.
          right: true
        - text: Nothing, since the weights make up for any g.
          why: They make up for it on average, and not in each run.
      explain: >-
        The mean of h·w is the right answer for any g that covers f. But now a few heavy draws do
        all the work: the ESS falls to about 660, and the error triples.
  - id: rare
    title: A rare event
    scene: importance/tail
    set: ["proposal=normal(0,1)"]
    text: >-
      Now h is 1 beyond 4.5 and 0 elsewhere, so its mean is P(X > 4.5). With g = f, all 10,000
      draws miss. Which g will estimate it best?
    predict:
      then: ["proposal=normal(4.5,1)"]
      choices:
        - text: This one. With g = f the weights are perfectly even.
          why: Even weights are no use when h is 0 at every draw.
        - text: One centred on 4.5, though it looks nothing like f.
          right: true
        - text: None. So rare an event needs millions of draws.
          why: It is rare under f, but need not be under g.
      explain: >-
        Half of these draws are hits, and the weights scale them down to their true size. The
        error is about 2%. Plain sampling needs 58,000 times the draws to match it.
  - id: best-g
    title: The best g
    scene: importance/tail
    quick: true
    focus: proposal.1
    text: >-
      We average h·w = h·f/g, so the error is least when that is flat: g should have the shape of
      |h|·f, and not of f. The ESS ignores h, so it calls this fine sampler a bad one. Press ← or →
      to move g off the purple sliver, and watch the true error grow.
  - id: gap
    title: A gap in g
    scene: importance/support
    set: ["proposal=normal(0,2)"]
    text: >-
      Here h = x², whose mean is 1. We make g uniform from −1.5 to 1.5, which holds 87% of
      f. What will a million draws give?
    predict:
      then: ["proposal=uniform(-1.5,1.5)"]
      choices:
        - text: Nearly 1, with a larger error.
          why: Weights can rescale only the draws that are made.
        - text: A wrong answer, with a large error that gives it away.
          why: The draws agree well with each other, and the error formula sees only that.
        - text: A wrong answer, with a tiny error.
          right: true
      explain: >-
        That 87% of f holds only 48% of h·f, so it settles on 0.478, and claims ±0.0003. This is bias:
        g must be positive wherever |h|·f is.
  - id: thin-tails
    title: Thin tails
    scene: importance/support
    set: ["proposal=normal(0,0.5)"]
    quick: true
    focus: proposal.2
    text: >-
      This g is positive everywhere, so there is no bias. But draws seldom reach the red tails: the estimate
      sags, until a huge weight jolts it up. Press → to widen g. The variance is finite once its sd
      passes 0.71. To be safe, give g heavier tails than f.
  - id: aim
    title: Catch the rare event
    scene: importance/tail
    set: ["proposal=normal(1,1)"]
    focus: proposal.1
    text: >-
      Estimate P(X > 4.5) from 10,000 draws, with a true error under 2%. Shape the proposal: ↑↓ choose
      one of its numbers, and ←→ change it.
    challenge:
      free: [proposal]
      goals: [{readout: relative_error, max: 0.02}]
      avoid: [infinite_variance, too_few_draws, unknown]
      hints:
        - Only draws beyond 4.5 add to the sum. Centre g on the purple sliver, |h|·f.
        - The sliver is narrow, so narrow g. But if its tail is too thin, the variance is infinite.
        - Try normal(4.75, 0.8).
      solution: ["proposal=normal(4.75,0.8)"]
      explain: This g sits on |h|·f, and its tail is still heavy enough to keep the variance finite.
  - id: constants
    title: When a constant is missing
    text: |
      A posterior is prior × likelihood, divided by an integral that we cannot do. So in practice we know only c·f, for some unknown constant c. Every weight is then c times too large, and so is the basic estimate.

      But the true weights f/g have mean 1 under g, so the average of our weights estimates c. Divide by it, and both c and n cancel:

          estimate = Σ h(Xᵢ)·w(Xᵢ) / Σ w(Xᵢ)

      This is self-normalised importance sampling. A constant missing from g cancels in the same way.

      It asks a little more of g. The sum of the weights must measure all of f, so g must be positive wherever f is, even where h is 0.
  - id: cancel
    title: The constant cancels
    scene: importance/normalise
    focus: c
    text: >-
      Each run makes 50 draws, and divides the same sum in two ways. With c = 3, dividing by n lands
      near 3 times the answer. Dividing by Σw lands near the answer itself. Press ← or → to change c:
      only one of the two piles moves.
  - id: bias
    title: The price of the ratio
    scene: importance/normalise
    set: [c=1]
    focus: draws
    text: >-
      The mean of f is 1, and that of g is 0. Give each run just one draw. What will the
      self-normalised estimates average, over many runs?
    predict:
      then: [draws=1]
      choices:
        - text: Their average is 1, since importance sampling has no bias.
          why: That holds for the basic estimate, and not for a ratio.
        - text: Their average is 0, the mean of g.
          right: true
        - text: Their average is about 0.5, halfway between.
          why: With one draw, no trace of f is left.
      explain: >-
        With one draw, h·w / w = h: the weight cancels too. The lower plot shows this bias fading
        like 1/n, faster than the error's 1/√n, so in a long run it hardly matters.
  - id: recap
    title: What to remember
    text: |
      Draw X₁, …, Xₙ from g, and give each the weight w = f/g.

                          basic            self-normalised
          estimate        Σh·w / n         Σh·w / Σw
          constants       needed           not needed
          bias            none             fades like 1/n
          g must cover    |h|·f            all of f

      Shape g like |h|·f, with heavier tails. A gap in g gives a wrong answer, and thin tails can give an infinite variance. Do not trust the run's own error bar, or its ESS, to warn of either. Pareto k̂ measures the tail of the weights: above 0.7 is bad news, but a low one proves nothing.

      We now have estimates, but no draws from f: ours still carry weights. The next lesson gets rid of them.
