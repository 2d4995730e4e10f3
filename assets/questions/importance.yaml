concepts:
  - card: week10/21
    page: question
    scene: importance/weights
    prompt: You want ∫h(x)·f(x) dx, but can draw only from g. What does importance sampling do?
    right: Keeps every draw from g, and weights it by f/g
    solution: ∫h·f = ∫(h·f/g)·g, which is an expectation under g. The weight f/g turns up the places that g visits too seldom, and turns down those that it visits too often.
    wrong:
      - text: Keeps every draw from g, and weights it by g/f
        reason: That is upside down. It would favour the very places where g already draws too often.
      - text: Keeps only those draws from g at which f is large
        reason: Nothing is thrown away. Dropping draws where f is small would bias the estimate.
      - text: Moves each draw from g towards the peak of f
        reason: The draws stay where they fell. Only how much each counts is changed.

  - card: week10/22
    page: question
    scene: importance/weights
    prompt: X₁, …, Xₙ are drawn from g, and f and g are normalised. Which is the basic importance sampling estimate of ∫h(x)·f(x) dx?
    right: (1/n) Σ h(Xᵢ)·f(Xᵢ) / g(Xᵢ)
    solution: Average h times the weight w = f/g. Under g each term has mean ∫(h·f/g)·g = ∫h·f, so the estimate is unbiased.
    wrong:
      - text: (1/n) Σ h(Xᵢ)·g(Xᵢ) / f(Xᵢ)
        reason: The weight is target over proposal. This one is upside down.
      - text: (1/n) Σ h(Xᵢ)·f(Xᵢ)
        reason: The draws bring a factor g with them. Without dividing by it, this estimates ∫h·f·g.
      - text: Σ h(Xᵢ)·f(Xᵢ) / Σ g(Xᵢ)
        reason: Each draw is divided by its own g(Xᵢ). A ratio of sums is another quantity.

  - card: week10/23
    scene: importance/support
    prompt: The proposal g is zero on a region where h·f is positive. What happens to the basic importance sampling estimate?
    right: It settles on a wrong value, and gives no warning
    solution: g must be positive wherever |h|·f is. A region that is never drawn is simply left out of the integral, which is bias. The course says infinite variance, but that comes from tails that are too thin.
    wrong:
      - text: It settles on the right value, only more slowly
        reason: No number of draws will reach a region where g is zero.
      - text: It stops with a division by zero in some weight
        reason: A point where g is zero is never drawn, so nothing fails and nothing warns you.
      - text: It stays unbiased, as the other weights make up for it
        reason: Each weight is f/g at its own point, and knows nothing of the missing region.

  - card: week10/24
    page: optimal
    scene: importance/tail
    prompt: Which proposal g gives the basic importance sampling estimate of ∫h·f a low variance?
    right: One shaped like |h|·f, with tails no lighter
    solution: The terms averaged are h·f/g. If g is nearly proportional to |h|·f, their size is nearly constant. Tails heavier than those of f guard against rare, enormous weights.
    wrong:
      - text: One shaped like |h|·f, with much lighter tails
        reason: Light tails give rare, enormous weights, and the variance can be infinite.
      - text: The target f itself, so that all weights are 1
        reason: That is plain Monte Carlo. For a rare event it wastes nearly every draw where h is 0.
      - text: The widest possible, so that nothing is missed
        reason: Nearly all its draws would fall where h·f is negligible, leaving a few to do the work.

  - card: week10/25
    scene: importance/normalise
    prompt: When do you need self-normalised importance sampling, because the basic estimator will not do?
    right: When f or g is known only up to a constant factor
    solution: An unknown constant multiplies every weight alike, so it cancels when you divide by the sum of the weights. That is the usual case for a posterior, known only as prior × likelihood.
    wrong:
      - text: When g is zero on a part of the support of f
        reason: No weighting can bring back a region that is never drawn.
      - text: When the estimate must be exactly unbiased at any n
        reason: It is the basic estimator that is unbiased. Self-normalising adds a small bias.
      - text: When some of the weights f/g are greater than 1
        reason: Weights are not probabilities. With f and g normalised they average 1, so some should exceed it.

  - card: week10/26
    scene: importance/normalise
    prompt: Draws Xᵢ from g have unnormalised weights wᵢ. Which is the self-normalised estimate of E[h(X)] under f?
    right: Σ wᵢ·h(Xᵢ) / Σ wᵢ
    solution: It is a weighted average of the values of h. Any constant in the weights appears above and below the line, and cancels.
    wrong:
      - text: Σ wᵢ·h(Xᵢ) / n
        reason: That is the basic estimator. It is off by whatever constant the weights are missing.
      - text: Σ wᵢ·h(Xᵢ) / (n·Σ wᵢ)
        reason: Dividing by Σ wᵢ already makes it an average. Dividing by n too sends it to 0.
      - text: Σ wᵢ·h(Xᵢ) / Σ wᵢ²
        reason: The constant would not cancel. Squared weights belong in the effective sample size.

  - card: week10/27
    page: bias-fades
    scene: importance/normalise
    prompt: With a proposal that covers the target, how do the basic and the self-normalised estimators compare in bias?
    right: Only the self-normalised is biased, and less so as n grows
    solution: The basic estimator is an average of unbiased terms. The self-normalised one is a ratio of two averages, which brings a bias of order 1/n. Both converge to the right value.
    wrong:
      - text: Only the self-normalised is biased, and equally so at every n
        reason: Its top and bottom both converge, so the bias fades. It is consistent.
      - text: Only the basic one is biased, and less so as n grows
        reason: Each term h·f/g has exactly the right mean, so the basic one is unbiased even for n = 1.
      - text: Only the basic one is biased, and equally so at every n
        reason: Each term h·f/g has just the right mean. It is dividing by a random total weight that brings a bias.

  - card: week10/28
    page: constants
    scene: importance/support
    prompt: For self-normalised importance sampling to work in general, where must the proposal g be positive?
    right: Wherever f is positive, even where h is zero
    solution: The mean weight estimates the whole area under the target, so g must reach all of it. The basic estimator needs g only where h·f is not zero.
    wrong:
      - text: Only where both f and h differ from zero
        reason: That is enough for the basic estimator. Here the sum of the weights would miss part of f.
      - text: Wherever h is not zero, even where f is zero
        reason: Where f is zero the weight is zero. What matters is the part of f where h is zero.
      - text: On the whole real line, whatever f and h may be
        reason: That would do, but is not needed. Outside the support of f there is nothing to find.

calculations:
  - id: weight
    card: week10/21
    scene: importance/weights
    set: ["target=exponential({a})", "proposal=exponential({b})"]
    prompt: |-
      The target is f(x) = {a}·exp(−{a}x) and the proposal is g(x) = {b}·exp(−{b}x).
      What is the importance weight of a draw at x = {x}?
    solution: |-
      w = f(x) / g(x) = ({a} / {b}) × exp(−({a} − {b}) × {x}).
      That is {scale} × exp(−{power}) = {answer}.
    slips:
      inverted: That is g/f. The weight is target over proposal.
      kernels: You dropped the constants {a} and {b} in front.
      target: That is f(x) alone. Divide it by g(x).

  - id: basic-estimate
    card: week10/22
    scene: importance/weights
    prompt: |-
      f and g are normalised. Four draws from g give
      h:{h row}
      f:{f row}
      g:{g row}
      Estimate ∫h·f by basic importance sampling.
    solution: |-
      The weights f/g are {w}.
      The mean of h·w is ({terms+}) / 4 = {answer}.
    slips:
      normalised: You divided by the sum of the weights. The basic estimator divides by n.
      unweighted: That is the plain mean of h, which estimates ∫h·g. Weight each by f/g.
      inverted: You weighted by g/f. The weight is target over proposal.
      total: That is the sum of h·w. Divide it by n.

  - id: self-normalised
    card: week10/26
    scene: importance/normalise
    prompt: |-
      The target is known only up to a constant. Four draws from g give
      h:{h row}
      w:{w row}
      What is the self-normalised estimate of E[h]?
    solution: |-
      Σ w·h = {terms+} = {top}, and Σ w = {total}.
      The estimate is {top} / {total} = {answer}.
    slips:
      basic: You divided by n. With unnormalised weights, divide by their sum.
      unweighted: That is the plain mean of h. You left out the weights.
      twice: You divided by n as well. Dividing by Σ w already makes it an average.

  - id: ess
    card: week10/24
    scene: importance/weights
    prompt: |-
      Five draws have the importance weights {w}.
      What is their effective sample size (ESS)?
    solution: |-
      Σ w = {total}, and Σ w² = {squares+} = {squared}.
      ESS = (Σ w)² / Σ w² = {total}² / {squared} = {answer}.
    slips:
      unsquared: You did not square the sum on top. ESS = (Σ w)² / Σ w².
      unnormalised: The form 1 / Σ w² holds only for weights that sum to 1.
      share: That is the ESS as a share of the five draws. Multiply by 5.

diagnoses:
  - id: weights
    prompt: Importance sampling of a target f, with {n} draws from a proposal g. Each stem is one draw. What is wrong with this run?
    findings:
      - id: giant
        page: thin-tails
        card: week10/24
        scene: importance/support
        text: The tails of g are too thin, so one draw dominates
        reason: That gives one stem that dwarfs the rest. Here the largest has {largest}% of the weight.
        solution: One draw far out in g's tail has {largest}% of all the weight, and the {n} draws are worth about {ess}. f/g grows without limit there. Use a proposal with heavier tails than f.
      - id: wide
        page: ess
        card: week10/24
        scene: importance/weights
        text: g is far too wide, so most draws count for nothing
        reason: Then most draws would lie far outside f, with no weight. Here most lie under it.
        solution: Most draws fall where f is next to nothing, and get no weight, so the {n} are worth about {ess}. The estimate is valid but wasteful. Narrow g until it is only a little wider than f.
      - id: support
        card: week10/28
        scene: importance/support
        text: g stops short, so a part of f is never drawn
        reason: Then stems of ordinary height would stop dead where f is still high. These do not.
        solution: The draws stop dead, and {missed}% of f lies beyond them. The weights give no warning, with an effective sample size of {ess}, but the estimate is biased. g must be positive wherever f is.
      - id: healthy
        page: ess
        card: week10/21
        scene: importance/weights
        text: Nothing, as the weights are not meant to be equal
        reason: In a healthy run the draws span all of f, most have some weight, and none has much.
        solution: The draws span f, the largest has only {largest}% of the weight, and the {n} are worth about {ess}. The weights fall away in the tails, which is the sign of a safely wide proposal.

problems:
  - id: tail
    card: week10/22
    scene: importance/tail
    stem: |-
      X has density f(x) = exp(−x). To estimate P(X > {t}), you draw from the importance density g(x) = {rate}·exp(−{rate}(x − {t})) on x > {t}.
    parts:
      - prompt: Write down the importance weight w(x) for x > {t}.
        variable: x
        from: "{t}"
        to: "{t}+4"
        answer: exp(-x+{rate}*(x-{t}))/{rate}
        solution: w = f/g. Dividing by an exponential changes the sign of its exponent.
        slips:
          - {text: "{rate}*exp(x-{rate}*(x-{t}))", reason: That is g/f. The target goes on top.}
          - {text: "exp(-x+{rate}*(x-{t}))", reason: "You left out the constant of g, {rate}."}
      - prompt: The first draw is {x1}. Find its weight.
        answer: exp(-{x1}+{rate}*({x1}-{t}))/{rate}
        solution: w({x1}) = {answer}.
      - prompt: Two more draws are {x2} and {x3}. Find the basic estimate from all three.
        answer: (exp(-{x1}+{rate}*({x1}-{t}))+exp(-{x2}+{rate}*({x2}-{t}))+exp(-{x3}+{rate}*({x3}-{t})))/(3*{rate})
        solution: Every draw is above {t}, so h = 1, and the estimate is the mean weight, {answer}.
        slips:
          - {text: "1", reason: "That is the self-normalised estimate, which fails here: g does not cover f."}
