concepts:
  - card: week10/13
    page: algorithm
    scene: reject/tune
    prompt: You can draw from a proposal g, and it is positive wherever the target f is. What else does accept/reject need?
    right: A finite M with f(x) ≤ M·g(x) for every x
    solution: "There are three needs: g covers the support of f, g can be sampled, and the envelope M·g lies above f everywhere. As f and g both have area 1, M is at least 1."
    wrong:
      - text: A finite M with g(x) ≤ M·f(x) for every x
        reason: That is upside down. It is the proposal that is scaled up to cover the target.
      - text: A finite M with f(x) ≤ M·g(x) at the mode of f
        reason: The envelope must cover f everywhere. It often fails in the tails, far from the mode.
      - text: Tails of g that are lighter than those of f
        reason: Then f/g grows without limit in the tails, and no M will do.

  - card: week10/14
    scene: reject/envelope
    prompt: In accept/reject you draw Y from g, and U uniformly on [0, 1]. What next?
    right: Keep Y if U ≤ f(Y) / (M·g(Y)); if not, draw both afresh
    solution: Y is kept with probability f(Y)/(M·g(Y)), the share of the envelope's height that lies under f. That thins draws from g into draws from f. A rejected Y leaves no trace.
    wrong:
      - text: Keep Y if U ≥ f(Y) / (M·g(Y)); if not, draw both afresh
        reason: That keeps the darts above f, and so samples the gap between f and the envelope.
      - text: Keep Y if U ≥ f(Y) / (M·g(Y)); if not, draw just U afresh
        reason: The test is the wrong way round, and a rejected Y must go. Retrying U keeps nearly every Y in the end.
      - text: Keep Y if U ≤ f(Y) / (M·g(Y)); if not, draw just U afresh
        reason: Every Y under f would be kept in the end, so the draws would follow g.

  - card: week10/15
    page: two-forms
    scene: reject/envelope
    prompt: The second form of accept/reject draws Y from g, then a height U, and keeps Y if U ≤ f(Y). How is U drawn?
    right: Uniformly from 0 to M·g(Y)
    solution: Then (Y, U) is a dart spread evenly under the envelope, and is kept if it is also under f. It is the first form with both sides of the test multiplied by M·g(Y).
    wrong:
      - text: Uniformly from 0 to f(Y)
        reason: Then U ≤ f(Y) always holds. Everything is kept, and the draws follow g.
      - text: Uniformly from 0 to M·f(Y)
        reason: Every Y under f would have the same chance, 1/M, so its shape would play no part.
      - text: Uniformly from 0 to g(Y)/M
        reason: M raises g to cover f. Dividing by it puts the envelope below the target.

  - card: week10/16
    page: proof
    scene: reject/envelope
    prompt: f and g are normalised densities with f ≤ M·g. In the long run, what share of the proposals is accepted?
    right: 1 / M
    solution: Darts fall evenly under M·g, which has area M, and are kept under f, which has area 1. That is the overall rate; a given Y is accepted with probability f(Y)/(M·g(Y)).
    wrong:
      - text: 1 − 1/M
        reason: That is the share rejected. At M = 1, when g is f, nothing should be.
      - text: 1 / (1 + M)
        reason: The area M under the envelope already includes the area 1 under f.
      - text: M / (1 + M)
        reason: That rises with M. A higher envelope leaves more room above f, so fewer are kept.

  - card: week10/17
    page: proposals
    scene: reject/tune
    prompt: Your accept/reject sampler already uses the least valid M for its proposal, but accepts only 5%. How do you raise that and still get exact draws?
    right: Change to a proposal that is shaped more like f
    solution: The rate is 1/M, and the least valid M is set by how badly g matches f at its worst point. A closer g lets M come down towards 1.
    wrong:
      - text: Lower M until about half of the proposals are kept
        reason: The envelope would dip under f and clip it. More would be kept, from the wrong distribution.
      - text: Raise M so that the envelope covers f better
        reason: It covers f already. A larger M only adds space in which to be rejected.
      - text: Run it for longer, so that it has time to settle
        reason: Proposals are independent and the sampler learns nothing. The rate stays at 1/M.

  - card: week10/18
    scene: reject/tune
    prompt: For a target f and a given proposal g, what is the best envelope constant M*?
    right: The supremum of f(x) / g(x)
    solution: M·g covers f just when M ≥ f(x)/g(x) at every x in the support of f. The least such M is the supremum, and it gives the highest acceptance rate, 1/M*.
    wrong:
      - text: The supremum of g(x) / f(x)
        reason: That is upside down. We need f ≤ M·g, so M must bound f/g.
      - text: The peak of f over the peak of g
        reason: The two peaks may be in different places. Compare f and g at the same x.
      - text: The mean of f(x) / g(x) under g
        reason: That mean is always 1. The envelope must cover the worst point, not the average one.

  - card: week10/19
    scene: reject/kernel
    prompt: You know only kernels f̃ and g̃, with unknown areas a and b, and a bound f̃ ≤ M̃·g̃. You can draw from g. What happens if you run accept/reject with them?
    right: The draws are exact, and a / (b·M̃) of the proposals are kept
    solution: The test U ≤ f̃(Y)/(M̃·g̃(Y)) needs neither constant. The share kept is the area under f̃ over the area under M̃·g̃, that is a/(b·M̃), where a = ∫f̃ and b = ∫g̃.
    wrong:
      - text: The draws are exact, and 1 / M̃ of the proposals are kept
        reason: That holds only if the two areas are equal. M̃ can even be below 1.
      - text: The draws are exact, and b / (a·M̃) of the proposals are kept
        reason: The area under the target, a, goes on top. A larger target catches more darts.
      - text: The draws are biased unless the areas a and b happen to be equal
        reason: A constant factor changes how many are kept, never the shape of what is kept.

  - card: week10/20
    scene: reject/dimension
    prompt: Why does accept/reject usually break down in many dimensions?
    right: Small mismatches on each axis multiply into an enormous M
    solution: If each of d independent coordinates needs a factor of 1.2, then M is 1.2 to the power d. At d = 50 that is about 9,100, so one proposal in 9,100 is kept.
    wrong:
      - text: Small mismatches on each axis add up to a biased sample
        reason: With a valid M the draws are exact in any dimension. There are just very few of them.
      - text: The draws that it keeps become strongly correlated
        reason: Kept draws are always independent. Correlation is a trouble of Markov chains.
      - text: It needs a separate uniform U for each of the axes
        reason: One U tests the whole point, and uniforms are cheap in any case.

calculations:
  - id: m-star
    card: week10/18
    scene: reject/tune
    set: ["target=beta({a},2)", "proposal=beta({b},1)"]
    prompt: |-
      On [0, 1] the target is f(x) = {c}{fx}(1 − x) and the proposal is g(x) = {b}{gx}.
      What is the least valid envelope constant, M*?
    solution: |-
      f/g = {scale}{rx}(1 − x). Its derivative is 0 at x = {k}/{next}.
      M* = {scale} × {power} × {rest} = {answer}.
    slips:
      peak: That is the peak of f alone. M* is the peak of f/g.
      where: That is where f/g peaks. M* is its height there.
      rate: That is the acceptance rate, 1/M*.

  - id: dart
    card: week10/14
    scene: reject/envelope
    prompt: |-
      Accept/reject with M = {M} proposes a Y at which f(Y) = {f} and g(Y) = {g}.
      With what probability is this Y accepted?
    solution: |-
      The envelope's height there is M·g(Y) = {M} × {g} = {top}.
      Y is kept if U ≤ f(Y) / (M·g(Y)) = {f} / {top} = {answer}.
    slips:
      overall: That is 1/M, the rate over all proposals. This Y has its own chance.
      bare: You left out M. The envelope is M·g, not g.
      rejected: That is the chance that it is rejected.

  - id: darts-kept
    card: week10/15
    scene: reject/envelope
    whole: true
    prompt: |-
      The target is f(x) = 2x on [0, 1], the proposal is uniform, and M = {M}. Each dart has a Y and a height U drawn from 0 to M·g(Y):
      Y:{y row}
      U:{u row}
      How many of the five darts are accepted?
    solution: |-
      U is already a height, so keep a dart if U ≤ f(Y) = 2Y.
      The values of f(Y) are {f}.
      U is below f(Y) for {answer} of the five.
    slips:
      rejected: That is the number rejected. A dart is kept when it is under f.
      twice: You compared U with f(Y)/M. That is the test for a U drawn from 0 to 1.

  - id: proposals-needed
    card: week10/16
    scene: reject/envelope
    prompt: |-
      f and g are normalised, and f ≤ M·g with M = {M}. You want {n} draws from f.
      How many proposals will be rejected on the way, on average?
    solution: |-
      One proposal in M is accepted, so {n} draws take {n} × {M} = {total} proposals.
      Of those, {total} − {n} = {answer} are rejected.
    slips:
      all: That is the number of proposals in all. {n} of them are accepted.
      fixed: That is the number rejected among {n} proposals. You need {n} acceptances.

  - id: kernel-area
    card: week10/19
    scene: reject/kernel
    prompt: |-
      Accept/reject runs on kernels with f̃ ≤ {M}·g̃, where ∫g̃ = {b}. It accepts {percent}% of its proposals.
      Estimate the target's constant, ∫f̃.
    solution: |-
      The rate is the area under f̃ over the area under the envelope, {M} × {b} = {area}.
      So ∫f̃ = {rate} × {area} = {answer}.
    slips:
      normalised: You took g̃ to have area 1. Its area is {b}.
      divided: The area {b} of g̃ multiplies. The rate is ∫f̃ / (M̃·∫g̃).
      inverted: You divided by the rate. The target has less area than the envelope.

  - id: dimension
    card: week10/20
    scene: reject/dimension
    prompt: |-
      The target and the proposal each have {d} independent coordinates. One coordinate alone would need M = {M}.
      What share of the {d}-dimensional proposals is accepted, at best?
    solution: |-
      The ratios f/g multiply, so M = {axes×} = {total}.
      The share accepted is 1 / {total} = {answer}.
    slips:
      single: That is the rate for one coordinate. The {d} constants multiply.
      added: You multiplied M by {d}. Raise it to the power {d}.
      constant: That is M for all {d} coordinates. The share accepted is 1/M.

diagnoses:
  - id: darts
    prompt: Accept/reject with a uniform proposal g, and a histogram of the draws that it kept. What is wrong with this run?
    findings:
      - id: clipped
        page: lower-m
        card: week10/13
        scene: reject/envelope
        set: ["target=beta({a},{b})", "proposal=uniform(0,1)", "M={M}"]
        text: M is too small, and a larger one would repair it
        reason: Too small an M lets the peak of f poke through the envelope. Here the envelope is higher than the peak.
        solution: The peak of f pokes through the envelope, so the kept draws follow a target with its top sliced off. Accepting {rate}% looks efficient, but the draws are wrong. Raise M from {M} to {best}.
      - id: loose
        page: double-m
        card: week10/17
        scene: reject/envelope
        set: ["target=beta({a},{b})", "proposal=uniform(0,1)", "M={M}"]
        text: M is far too large, so most of the work is wasted
        reason: Then the envelope would tower over the peak of f. Here it does not.
        solution: The draws are exact, but the envelope towers over f and only {rate}% are kept. M is {M}, where {best} would do.
      - id: support
        page: algorithm
        card: week10/13
        scene: reject/envelope
        set: ["target=beta({a},{b})", "proposal=uniform(0,{reach})", "M={M}"]
        text: The proposal never reaches a part of the target
        reason: Then the darts would stop short of f on one side. Here they span all of it.
        solution: The darts stop short, and {missed}% of f lies beyond them. No M can repair that. The proposal must be positive wherever f is.
      - id: healthy
        page: at-speed
        card: week10/16
        scene: reject/envelope
        set: ["target=beta({a},{b})", "proposal=uniform(0,1)", "M={M}"]
        text: Nothing, as some rejections are to be expected
        reason: In a healthy run the envelope covers all of f, and only just clears its peak.
        solution: The envelope covers all of f and only just clears its peak, so the kept draws follow f. Keeping {rate}% is close to the best that a uniform proposal can do here.

problems:
  - id: beta-envelope
    card: week10/18
    scene: reject/tune
    set: ["target=beta({a},2)", "proposal=beta({b},1)"]
    stem: |-
      On [0, 1], accept/reject draws from the target f(x) = {c}x{^a-1}(1 − x).
      Its candidates come from the proposal g(x) = {b}x{^b-1}, by inversion.
    parts:
      - prompt: Derive G⁻¹(u), the inverse of the proposal's CDF.
        variable: u
        answer: u^(1/{b})
        solution: G(x) = x{^b}. Put G(x) = u and solve for x.
        slips:
          - {text: "u^{b}", reason: That is G itself. Solve G(x) = u for x.}
      - prompt: Write down the ratio f(x)/g(x).
        variable: x
        answer: ({c}/{b})*x^{k}*(1-x)
        solution: Divide the constants, and subtract the powers of x.
        slips:
          - {text: "{c}*x^{k}*(1-x)", reason: "You left out the proposal's constant, {b}."}
      - prompt: Find the optimal constant M*.
        answer: ({c}/{b})*({k}/{k+1})^{k}/{k+1}
        solution: The ratio's slope is 0 at x = {k}/{k+1}. Its value there is M* = {answer}.
        slips:
          - {text: "{k}/{k+1}", reason: That is where f/g peaks. M* is its height there.}
      - prompt: Find the acceptance probability with that M.
        answer: "{b}*{k+1}/({c}*({k}/{k+1})^{k})"
        solution: Both densities are normalised, so it is 1/M* = {answer}.

  - id: gamma-envelope
    card: week10/16
    scene: reject/envelope
    set: ["target=gamma(2,{b})", "proposal=exponential({rate})"]
    stem: |-
      For x > 0, accept/reject draws from the target f(x) = {b2}x·exp(−{b}x).
      Its candidates come from the proposal g(x) = {rate}·exp(−{rate}x), by inversion.
    parts:
      - prompt: Derive G⁻¹(u), the inverse of the proposal's CDF.
        variable: u
        answer: -ln(1-u)/{rate}
        solution: G(x) = 1 − exp(−{rate}x). Put G(x) = u, so that exp(−{rate}x) = 1 − u, and take logs.
        slips:
          - {text: "-ln(u)/{rate}", reason: "That samples g too, since 1 − U is uniform. But G⁻¹ itself has 1 − u."}
          - {text: "-{rate}*ln(1-u)", reason: You multiplied by the rate. Divide by it.}
      - prompt: Find the optimal constant M*.
        answer: "{b2}/({rate}*{gap}*e)"
        solution: |-
          f/g = ({b2}/{rate})·x·exp(−{gap}x), whose slope is 0 at x = 1/{gap}.
          There M* = {b2}/({rate} × {gap} × e) = {answer}.
        slips:
          - {text: "1/{gap}", reason: That is where f/g peaks. M* is its height there.}
      - prompt: Find the acceptance probability with that M.
        answer: "{rate}*{gap}*e/{b2}"
        solution: Both densities are normalised, so it is 1/M* = {answer}.
