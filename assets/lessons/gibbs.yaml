title: Gibbs sampling
summary: >-
  Draw one parameter at a time, given the rest. Nothing is rejected and nothing is tuned, but
  correlation slows it to a crawl.
preview: gibbs/plane
beyond: true
pages:
  - id: question
    title: One parameter at a time
    text: |
      Metropolis-Hastings needs a step size, and throws away many of its candidates. With many parameters, its steps must be tiny. Can we use what we know about f to do better?

      Often f is hard to draw from as a whole, but easy once all its parameters but one are held still. Take two, and call them x and y. In this lesson neither is data, until we say so.

      The **full conditional** of x is its density given all the other parameters:

      $$f(x \mid y) = \frac{f(x, y)}{f(y)} \propto f(x, y)$$

      Here f(y) is the density of y alone, a constant while y is held. So keep the factors of f that have x in them, and look for a kernel that you know. The normalising constant of f is never needed.
  - id: one-sweep
    title: Cut, draw, turn
    scene: gibbs/plane
    slow: true
    n: 30
    text: >-
      **Gibbs sampling** draws x from f(x | y), and then y given the new x. That is one **sweep**, and its end is the next draw.
      The orange curve is the full conditional: the height of f along the cut. Space pauses, and the . key takes one line.
  - id: at-speed
    title: The draws fill f
    scene: gibbs/plane
    quick: true
    focus: target
    text: >-
      Every move is kept, and there is no step size. A wide cut gives a long move, and a narrow one a short move.
      Press → for other targets. Or press enter, and type your own: a formula in x and y, or the name of a model's file.
  - id: proof
    title: Why f is stationary
    scene: gibbs/plane
    n: 30
    text: Suppose that the chain's state (x, y) already follows f. Does it still, once x is replaced by a draw x′ from f(x′ | y)?
    steps:
      - >-
        The update leaves y alone, so y still has its marginal distribution.
        $$\int f(x, y)\, dx = f(y)$$
      - >-
        Given y, the new x′ follows the full conditional, whatever x was. Multiply to get the density of the pair.
        $$f(y)\, f(x' \mid y) = f(x', y)$$
      - >-
        So the pair follows f again. The same holds for the update of y, and so for a whole sweep. That is why each update must use the latest values of the others.
      - >-
        Each update is also a Metropolis-Hastings move, with the full conditional as its proposal. Write each f(x, y) as f(y)·f(x | y), and all cancels.
        $$r = \frac{f(x', y)\, f(x \mid y)}{f(x, y)\, f(x' \mid y)} = 1$$
      - >-
        We used only that each update leaves its full conditional unchanged. So where that has no name, a Metropolis-Hastings step on that one parameter will do.
  - id: normal
    title: "Example: two normal parameters"
    works: [gibbs-draw]
    scene: gibbs/plane
    n: 30
    text: Let x and y each be N(0, 1), with correlation ρ. Find the full conditional of x, and make one update.
    steps:
      - >-
        Start from the joint density.
        $$f(x, y) \propto \exp\left( -\frac{x^2 - 2\rho x y + y^2}{2\,(1 - \rho^2)} \right)$$
      - >-
        Complete the square in x. What is left over has no x in it, so it joins the constant.
        $$x^2 - 2\rho x y + y^2 = (x - \rho y)^2 + (1 - \rho^2)\, y^2$$
      - >-
        That leaves the kernel of a normal with mean ρy and variance 1 − ρ². To draw from it, scale a standard normal z.
        $$x' = \rho\, y + \sqrt{1 - \rho^2}\; z$$
      - >-
        With ρ = 0.8 and y = 2, the mean is 1.6 and the sd is 0.6. If z = −0.5, then x′ = 1.6 − 0.3 = 1.3. The old x plays no part. Next, y is drawn with mean 0.8 × 1.3 = 1.04.
    checks: 1.6 = 0.8*2; 0.6 = sqrt(1-0.8^2); 0.3 = 0.6*0.5; 1.3 = 1.6-0.3; 1.04 = 0.8*1.3
  - id: ridge
    title: A narrow ridge
    scene: gibbs/plane
    focus: rho
    text: >-
      With ρ = 0.8, these 10,000 sweeps have an ESS of about 2,100. We raise ρ to 0.99. Every move will still be kept. What does the ESS do?
    predict:
      then: [rho=0.99]
      choices:
        - text: It stays above 1,500.
          why: A move that is kept can still be too short to matter.
        - text: It sinks to near 100.
          right: true
        - text: It falls to about 700.
          why: Each cut is narrower, and a random walk needs the square of that factor in steps.
      explain: >-
        The cuts cross the ridge, so each move is tiny beside its length. The chain creeps along it, as a random walk with too short a step would.
    checks: 2,100 ≈ {ess}; 1,500 > {ess then}; 700 > 4*{ess then}; 100 ≈ 10000*(1-0.99^2)/(1+0.99^2); {ess then} > 70; {ess then} < 150
  - id: memory
    title: How slow is the crawl?
    works: [gibbs-ess]
    scene: gibbs/plane
    set: [rho=0.9]
    text: Follow x through one sweep of the normal target. Let z and z′ be the standard normals that the two updates use.
    steps:
      - >-
        First y is drawn given x, and then the next x given y.
        $$y = \rho\, x + \sqrt{1 - \rho^2}\; z \qquad x' = \rho\, y + \sqrt{1 - \rho^2}\; z'$$
      - >-
        Put the one into the other. The noise is independent of x, and x and x′ both have variance 1, so their correlation is ρ².
        $$x' = \rho^2 x + \text{noise}$$
      - >-
        Each further sweep multiplies by ρ² again, so the autocorrelations are a geometric series. Add them up for the effective sample size.
        $$\mathrm{ESS} = \frac{n}{1 + 2\, \rho^2 / (1 - \rho^2)} = n\, \frac{1 - \rho^2}{1 + \rho^2}$$
      - >-
        With ρ = 0.9, ρ² is 0.81, and 10,000 sweeps are worth 10,000 × 0.19/1.81 = 1,050 independent draws.
    checks: 0.81 = {lag_one.exact}; 10000/(1+2*0.81/(1-0.81)) = 10000*0.19/1.81; 0.19 = 1-0.81; 1.81 = 1+0.81; 1,050 = 10000*0.19/1.81; 1,050 ≈ {ess}
  - id: repair
    title: Cut along the ridge
    scene: gibbs/plane
    set: [rho=0.95]
    focus: slope
    text: >-
      We may choose the parameters. With x and y − b·x, an update of x moves along a line of slope b. Find a slope that lifts the ESS above 7,000.
    challenge:
      free: [slope]
      goals: [{readout: ess, min: 7000}]
      hints:
        - Watch the slanted moves in the path. Which way must they run to be as long as they can?
        - The draws are independent when x and y − b·x are uncorrelated. Their covariance is ρ − b.
        - Try 0.95.
      solution: [slope=0.95]
      explain: >-
        At b = ρ the two are independent. Centring a regression's predictors works in this way. The other repair is **blocking**: draw correlated parameters together.
    checks: "{lag_one.exact solution} = 0"
  - id: two-peaks
    title: Two peaks on a diagonal
    scene: gibbs/plane
    set: ["target=exp(-4*((x-2)^2+(y-2)^2))+exp(-4*((x+2)^2+(y+2)^2))", "start=(2,2)"]
    text: This f has two equal peaks, and the chain starts on the upper one. How will a run of 10,000 sweeps share its time between them?
    predict:
      choices:
        - text: Evenly, crossing every few sweeps.
          why: It would if the peaks were side by side, so that one cut met both.
        - text: Evenly, but with long stays on each.
          why: In theory, yes. But the first crossing would take far longer than any run.
        - text: It will spend the whole run on the first.
          right: true
      explain: >-
        To cross, x and y must change together, and no cut through one peak meets the other. The trace looks healthy all the same, so run several chains from far apart.
    checks: "{mean_x} > 1.9; {mean_x.exact} < 0.001"
  - id: pumps
    title: Ten pumps
    text: |
      Gibbs sampling is at its best on a model that is built of conjugate pieces. From here on, y is data.

      Ten pumps at a power plant were watched for failures, in a study by Gaver and O'Muircheartaigh. Pump i failed yᵢ times in tᵢ thousand hours, at an unknown rate θᵢ. One failed 4 times in 2.1, and another 14 times in 126.

      The pumps differ, but each says something about the rest. A **hierarchical model** gives them one shared prior, whose own parameter β is unknown too:

      $$y_i \sim \mathrm{Poisson}(\theta_i t_i) \qquad \theta_i \sim \mathrm{Gamma}(\alpha, \beta) \qquad \beta \sim \mathrm{Gamma}(0.1, 1)$$

      We fix the shape α at 1.8. The group's mean rate is α/β. The posterior has 11 parameters, and no closed form.
    checks: |
      11 = 10+1; {mean_theta9.exact gibbs/hierarchy alpha=1.8} < 4/2.1; {mean_theta4.exact gibbs/hierarchy alpha=1.8} > 14/126
      thousand = 1000; {mean_beta.exact gibbs/hierarchy alpha=1.8} < (10*1.8+0.1)/1
  - id: pump-conditionals
    title: The pumps' full conditionals
    scene: gibbs/hierarchy
    set: [alpha=1.8]
    slow: true
    n: 19
    text: Write down prior × likelihood once. Then, for each parameter, keep just the factors that have it.
    steps:
      - >-
        There is β's prior, π(β), and a Poisson and a Gamma factor for each pump. The Gamma's constant has β in it, so it stays.
        $$f \propto \pi(\beta) \prod_i \left[ \theta_i^{y_i} \exp(-\theta_i t_i) \right] \left[ \beta^{\alpha}\, \theta_i^{\alpha - 1} \exp(-\beta \theta_i) \right]$$
      - >-
        Gather those with θᵢ. They make the kernel of Gamma(α + yᵢ, β + tᵢ), and no other pump is in it.
        $$f(\theta_i \mid \text{rest}) \propto \theta_i^{\alpha + y_i - 1}\, \exp(-(\beta + t_i)\, \theta_i)$$
      - >-
        Gather those with β: its prior's kernel, and a power α from each of the 10 pumps. That is Gamma(10α + 0.1, 1 + Σθᵢ).
        $$f(\beta \mid \text{rest}) \propto \beta^{10 \alpha + 0.1 - 1}\, \exp(-(1 + \Sigma \theta_i)\, \beta)$$
      - A sweep is 11 draws from Gamma laws. It never works out f at all.
    checks: 11 = 10+1; {mean_beta.exact} < 10*1.8+0.1
  - id: which-way
    title: What is this pump's rate?
    scene: gibbs/hierarchy
    set: [alpha=1.8]
    text: >-
      One pump failed 4 times in 2.1 thousand hours, so its own rate is 1.9. The group's mean is near 0.7. What is its posterior mean?
    predict:
      choices:
        - text: About 1.3, between the two.
          right: true
        - text: About 1.9, as its data say.
          why: So few failures could well be bad luck, and the other pumps suggest that they were.
        - text: About 0.7, like the group.
          why: The model lets the pumps differ, so its own data count too.
      explain: >-
        The pull towards the group is called **shrinkage**. The pumps at the bottom ran for far longer, and hardly move.
    checks: 1.9 = 4/2.1; 0.7 = 1.8/{mean_beta.exact}; 1.3 = {mean_theta9.exact}; 1.3 = {mean_theta9}; thousand = 1000
  - id: shrinkage
    title: "Example: how far is it pulled?"
    works: [shrunk-rate]
    scene: gibbs/hierarchy
    set: [alpha=1.8]
    focus: alpha
    text: Take β = 2.5, which is near its posterior mean. Find the conditional mean of the rate of a pump with y = 4 and t = 2.1.
    steps:
      - >-
        The mean of a Gamma is its shape over its rate.
        $$E[\theta \mid \beta, y] = \frac{\alpha + y}{\beta + t} = \frac{1.8 + 4}{2.5 + 2.1} = 1.26$$
      - >-
        Split it into the group's mean and the pump's own rate. The prior counts as β units of time spent watching.
        $$\frac{\alpha + y}{\beta + t} = \frac{\beta}{\beta + t} \cdot \frac{\alpha}{\beta} + \frac{t}{\beta + t} \cdot \frac{y}{t}$$
      - The group's share is 54% for this pump, and 2% for one with t = 126. The sampler also averages over β, which gives 1.29.
    checks: 2.5 = {mean_beta.exact}; 1.26 = (1.8+4)/(2.5+2.1); 54% = 2.5/(2.5+2.1); 2% = 2.5/(2.5+126); 1.29 = {mean_theta9.exact}
  - id: slice
    title: A conditional with no name
    scene: gibbs/slice
    slow: true
    n: 30
    text: >-
      What if we know a density only by its formula? **Slice sampling** draws a height u under f(θ), and then a new θ evenly from the slice:
      all the places where f is above u. To find them, it steps an interval out, and shrinks it at each miss.
  - id: slice-proof
    title: Why slices work
    scene: gibbs/slice
    quick: true
    text: The height u is an **auxiliary variable**. We add it to make the sampling easy, and throw its draws away.
    steps:
      - >-
        Spread the pair (θ, u) evenly over the region under f, whose area is 1.
        $$p(\theta, u) = 1 \quad \text{if} \quad 0 < u < f(\theta)$$
      - >-
        Integrate u out, and θ follows f. It was the same with the darts of accept/reject.
        $$p(\theta) = \int_0^{f(\theta)} 1\, du = f(\theta)$$
      - >-
        A flat density has flat full conditionals. Given θ, u is uniform from 0 to f(θ). Given u, θ is uniform on the slice. So slice sampling is Gibbs sampling of p. Scaling f scales u and no more, so f may be unnormalised.
      - >-
        The interval may not cover the slice. But it is placed at random, so it is as likely to be found from the new θ as from the old, with the same misses. That is detailed balance, for the uniform on the slice.
  - id: too-wide
    title: A width that is far too large
    scene: gibbs/slice
    set: [width=2]
    focus: width
    text: >-
      With a width of 2, a draw costs about 6 evaluations of f. We make the width 100 times as large, which would ruin a random walk. What will a draw cost?
    predict:
      then: [width=200]
      choices:
        - text: About 600 evaluations, in proportion.
          why: That would be so if every try came from the whole interval. But each miss shrinks it.
        - text: About 60, by the square root.
          why: Each miss cuts off a share of what is left, which is quicker still.
        - text: About 11, only a few more.
          right: true
      explain: >-
        Each miss cuts the interval by a factor, so the cost grows as the logarithm of the width. Too small a width is worse, as stepping out adds one width at a time.
    checks: 6 ≈ {cost}; 100 = 200/2; 600 = 6*100; 60 = 6*sqrt(100); 11 ≈ {cost then}; {cost width=0.02} > 3*{cost then}
  - id: recap
    title: What to remember
    text: |
      Gibbs sampling draws each parameter in turn from its full conditional, given the latest values of the rest. To find one, keep the factors of f that have that parameter.

      Each update leaves f stationary, and none is rejected.

      | trouble | repair |
      |---|---|
      | strong correlation | new parameters, or blocking |
      | a full conditional with no name | a slice or Metropolis-Hastings step |
      | peaks that no cut joins | several chains, to find out |

      In a hierarchical model, members with little data are shrunk towards the group.

      Moves along the axes know nothing of the way that a ridge runs. The next lesson follows it, using the gradient.
