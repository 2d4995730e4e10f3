concepts:
  - card: week10/10
    scene: invert/cdf
    prompt: U is uniform on [0, 1]. Which of these is a draw from the distribution with CDF F and density f?
    right: The x at which F(x) = U
    solution: X = F⁻¹(U). Then X ≤ x just when U ≤ F(x), which has probability F(x). Where F is steep, a wide band of U lands in a narrow band of x.
    wrong:
      - text: The x at which f(x) = U
        reason: It is the CDF that is inverted. A density may pass 1, and may take the same value many times.
      - text: The value of F at x = U
        reason: That goes the wrong way. F turns an x into a probability; we have a probability and want an x.
      - text: The reciprocal 1 / F(U)
        reason: The −1 in F⁻¹ means the inverse function, not the reciprocal.

  - card: week10/11
    scene: invert/numeric
    prompt: What must you have in order to sample by inversion?
    right: A way to compute any quantile of the target
    solution: Each draw is F⁻¹(U), so F⁻¹ is all that is needed. A closed form is best; without one, each draw costs a numerical search or a look-up in a table.
    wrong:
      - text: A computable inverse f⁻¹ of the density
        reason: It is the CDF that is inverted. Most densities take the same value twice, and have no inverse.
      - text: A CDF that is continuous, without any jumps
        reason: A staircase works too. Take the first x at which F(x) reaches U.
      - text: A proposal whose multiple covers the target
        reason: That is accept/reject. Inversion has no proposal and rejects nothing.

  - card: week10/12
    page: dimension
    scene: invert/numeric
    prompt: Is inversion a practical way to sample a posterior with 50 correlated parameters?
    right: "No: the CDFs that it needs are themselves hard integrals"
    solution: You would need the CDF of each parameter given those before it, and then its inverse. These are high-dimensional integrals, and a table of them grows exponentially with the dimension.
    wrong:
      - text: "No: it would reject nearly all of its draws in 50 dimensions"
        reason: Inversion never rejects. That is how accept/reject fails.
      - text: "Yes: invert each parameter's marginal CDF separately"
        reason: That makes the parameters independent, and so loses their correlations.
      - text: "Yes: a table of the joint CDF needs just 50 columns"
        reason: It needs every combination of values. With 100 points an axis, that is 100⁵⁰ entries.

calculations:
  - id: invert-exponential
    card: week10/10
    scene: invert/cdf
    set: ["target=exponential({rate})"]
    prompt: |-
      An exponential distribution has CDF F(x) = 1 − exp(−{rate}x).
      You draw U = {u}. What is X = F⁻¹(U)?
    solution: |-
      Solve 1 − exp(−{rate}x) = {u}: exp(−{rate}x) = {rest}.
      x = −ln({rest}) / {rate} = {log} / {rate} = {answer}.
    slips:
      forward: That is F(U). Solve F(x) = U for x instead.
      mirrored: You used ln U. That also samples the exponential, but F⁻¹(U) has ln(1 − U).
      scale: You multiplied by the rate. Divide by it.
      base: You took the logarithm to base 10. Use the natural one.

  - id: invert-power
    card: week10/11
    scene: invert/cdf
    prompt: |-
      The target has density f(x) = x / {half} for x from 0 to {top}.
      You draw U = {u}. What is X = F⁻¹(U)?
    solution: |-
      Integrate the density: F(x) = x² / {square}.
      Solve x² / {square} = {u}: x = {top} × √{u} = {answer}.
    slips:
      density: You solved f(x) = U. Integrate f to get the CDF, and invert that.
      forward: That is F(U). Solve F(x) = U for x instead.
      uniform: That would be right for a uniform target. This one has F(x) = x² / {square}.

  - id: invert-discrete
    card: week10/10
    scene: invert/discrete
    whole: true
    prompt: |-
      X takes the values 1, 2, 3, 4, 5 with probabilities {p}.
      You draw U = {u}. What is X = F⁻¹(U)?
    solution: |-
      The running totals F(1), …, F(5) are {cdf}.
      The first to reach {u} is F({answer}), so X = {answer}.
    slips:
      below: That is the last value whose F is below U. Take the first whose F reaches U.

  - id: table-size
    card: week10/12
    scene: invert/numeric
    whole: true
    prompt: |-
      You tabulate a CDF in {d} dimensions, on a grid of {m} points along each axis.
      How many entries has the table?
    solution: |-
      Each further axis multiplies the size by {m}.
      {axes×} = {answer}.
    slips:
      added: That is {d} separate axes. The grid needs every combination of their points.

problems:
  - id: power-law
    card: week10/10
    scene: invert/cdf
    set: ["target=x^{k}", "support=0,{top}"]
    stem: X has density f(x) = {k+1}x{^k}/{scale} for x from 0 to {top}. You sample it by inversion.
    parts:
      - prompt: Find the CDF F(x) on that range.
        variable: x
        to: "{top}"
        answer: x^{k+1}/{scale}
        solution: Integrate f from 0 to x. As a check, F({top}) = 1.
        slips:
          - {text: "{k+1}*x^{k+1}/{scale}", reason: "The integral of x{^k} is x{^k+1}/{k+1}: you left out the division."}
          - {text: "{k+1}*x^{k}/{scale}", reason: That is the density. Integrate it.}
      - prompt: Derive the quantile function F⁻¹(u).
        variable: u
        answer: "{top}*u^(1/{k+1})"
        solution: Put x{^k+1}/{scale} = u and solve for x. The root of {scale} is {top}.
        slips:
          - {text: "{scale}/u^{k+1}", reason: "That is 1/F. The inverse solves F(x) = u for x."}
          - {text: "{scale}*u^(1/{k+1})", reason: "Take the root of {scale} as well as of u."}
      - prompt: Which X does U = {u} give?
        answer: "{top}*{u}^(1/{k+1})"
        solution: X = F⁻¹({u}) = {answer}.

  - id: pareto
    card: week10/10
    scene: invert/cdf
    set: ["target={a}/x^{a+1}", "support=1,inf"]
    stem: X has the Pareto density f(x) = {a}/x{^a+1} for x ≥ 1. You sample it by inversion.
    parts:
      - prompt: Find the CDF F(x) for x ≥ 1.
        variable: x
        from: "1"
        to: "4"
        answer: 1-1/x^{a}
        solution: Integrate f from 1 to x. As a check, F(1) = 0, and F tends to 1.
        slips:
          - {text: "1/x^{a}", reason: "That is P(X > x). The CDF is 1 minus it."}
          - {text: "-1/x^{a}", reason: "You left out the lower limit: F(1) must be 0."}
      - prompt: Derive the quantile function F⁻¹(u).
        variable: u
        answer: (1-u)^(-1/{a})
        solution: Put 1 − 1/x{^a} = u. Then x{^a} = 1/(1 − u), and X is its root.
        slips:
          - {text: "u^(-1/{a})", reason: "That samples f too, since 1 − U is uniform. But F⁻¹ itself has 1 − u."}
      - prompt: Which X does U = {u} give?
        answer: (1-{u})^(-1/{a})
        solution: X = F⁻¹({u}) = {answer}.
