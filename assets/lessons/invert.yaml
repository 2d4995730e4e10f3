title: Inversion
summary: >-
  Turn a uniform number into a draw from any distribution, by reading its CDF backwards.
preview: invert/cdf
pages:
  - id: question
    title: Where draws come from
    text: |
      The last lesson averaged draws from a target f, and never asked where they came from. A computer offers just one kind of random number: U ~ U[0,1], uniform between 0 and 1. (Read ~ as "is drawn from".)

      This lesson and the next three work for any f, with no data in sight. So, like the course, they write X for a draw, and x for a place that it might land.

      The bridge from U to f is the **cumulative distribution function**, or CDF: F(x) = P(X ≤ x), the area under f to the left of x. It takes a place and gives a probability. Its inverse F⁻¹, the **quantile function**, takes a probability and gives the place. So:

      1. Generate U ~ U[0,1].
      2. Compute X = F⁻¹(U).

      That is the whole **inversion method**. Let us see why it works.
  - id: one-draw
    title: One draw at a time
    scene: invert/cdf
    set: ["target=normal(0,1)"]
    slow: true
    n: 25
    text: >-
      The curve is F for a normal target. U picks a height. Go across until you meet F, and drop
      to the axis: that place is X. Space pauses, and the . key takes one line at a time.
  - id: flat-part
    title: Steep and flat
    scene: invert/cdf
    plot: the draws
    set: ["target=0.4*normal(-2,0.5)+0.6*normal(2,0.8)"]
    text: This F climbs, runs level near x = 0, and climbs again. Where will the draws pile up?
    predict:
      hide: [the draws]
      choices:
        - text: On the far right, where F is highest.
          why: F is highest on the right for every distribution.
        - text: Near −2 and 2, where F is steepest.
          right: true
        - text: Near 0, where F is most level.
          why: Only a sliver of heights leads to the level part.
      explain: >-
        A stretch of x catches the heights that F climbs through on it. So it is the slope of F
        that counts, not its height, and the slope of F is f.
  - id: proof
    title: Why it is exact
    scene: invert/cdf
    set: ["target=normal(0,1)"]
    n: 2000
    text: Let X = F⁻¹(U), the first x at which F(x) reaches U. We must show that the CDF of X is F.
    steps:
      - >-
        F never falls. So the draw lands at or left of x just when U is at or below the height F(x).
        $$P(X \le x) = P(F^{-1}(U) \le x) = P(U \le F(x))$$
      - >-
        A uniform U is below any height between 0 and 1 with a probability equal to that height.
        $$P(U \le F(x)) = F(x)$$
      - >-
        So X has the CDF F, exactly. One U gives one X: nothing is thrown away, and independent U give independent X.
        The method asks for one thing. F⁻¹ must be known and computable, ideally in closed form.
  - id: exponential
    title: "Example: an exponential"
    works: [invert-exponential]
    scene: invert/cdf
    set: ["target=exponential(2)"]
    text: The target is f(x) = λ·exp(−λx) for x > 0, with rate λ = 2. Find F⁻¹, and the draw that U = 0.6 gives.
    steps:
      - >-
        Integrate f to get the CDF.
        $$F(x) = \int_0^x \lambda e^{-\lambda t}\, dt = 1 - e^{-\lambda x}$$
      - >-
        Set F(x) = u, so that exp(−λx) = 1 − u, and take logs. All our logs are natural.
        $$F^{-1}(u) = -\frac{\log(1 - u)}{\lambda}$$
      - >-
        Put in the numbers.
        $$X = -\frac{\log 0.4}{2} = 0.458$$
    checks: 0.4 = 1-0.6; 0.458 = -log(0.4)/2; 0.6 = {∫ 2exp(-2x) 0 0.458}
  - id: at-speed
    title: Ten thousand draws
    scene: invert/cdf
    quick: true
    focus: target.1
    text: >-
      That formula at speed, with λ = 1. Each of the four bands of heights takes a quarter of the draws:
      where it lands narrow, they pile high. Press → to raise λ: the same U are used again, so only the
      numbers on the axes change.
    checks: quarter = 1/4
  - id: power
    title: "Example: a power of x"
    works: [invert-power]
    scene: invert/cdf
    set: ["target=x/8", "support=0,4"]
    text: The target is f(x) = x/8 for x between 0 and 4. What draw does U = 0.36 give?
    steps:
      - >-
        Integrate first. It is F that we invert, and never f. As a check, F(4) = 1.
        $$F(x) = \int_0^x \frac{t}{8}\, dt = \frac{x^2}{16}$$
      - >-
        Solve x²/16 = u, taking the root that lies between 0 and 4.
        $$F^{-1}(u) = 4\sqrt{u} \quad \text{so} \quad X = 4 \times 0.6 = 2.4$$
    checks: "{∫ x/8 0 3} = 3^2/16; 0.6 = sqrt(0.36); 2.4 = 4*0.6; 0.36 = {∫ x/8 0 2.4}"
  - id: mirrored
    title: A short cut
    scene: invert/cdf
    plot: the draws
    focus: feed
    text: Many programs use −log(U), which feeds F⁻¹ with 1 − U in place of U. What happens?
    predict:
      then: [feed=1-U]
      choices:
        - text: The draws change, and the histogram flips over.
          why: The heights are flipped, but F is not.
        - text: Each draw stays the same, and so does the histogram.
          why: A U that gave a small X now gives a large one.
        - text: The draws change, but they still follow f.
          right: true
      explain: >-
        1 − U is uniform too, and that is all the proof asks. Set feed to sqrt(U), which is not
        uniform, and the method breaks.
  - id: staircase
    title: Up a staircase
    scene: invert/discrete
    slow: true
    n: 25
    text: >-
      Now X is a whole number, with chances in the proportions 1, 2, 4, 1, 2, and F is a staircase. Most heights are
      not F of anything, so F⁻¹(U) means the first value k whose F(k) reaches U. Every U in the shaded band meets the same step.
  - id: step-height
    title: How often?
    scene: invert/discrete
    plot: share of
    set: ["weights=1,5,2,2", watch=3]
    text: Here F(1) = 0.1, F(2) = 0.6, F(3) = 0.8 and F(4) = 1. What share of the draws will be 3?
    predict:
      hide: [share]
      readout: share
      within: 0.05
      explain: >-
        X = 3 when U is between 0.6 and 0.8, so 20% of the time. F(3) = 0.8 is tempting, but it
        counts the smaller values as well. Lesson 6 will use these stairs again.
    checks: 0.1 = {share.exact watch=1}; 0.6 = 0.1+{share.exact watch=2}; 0.8 = 1-{share.exact watch=4}; 20% = {share.exact}
  - id: discrete
    title: "Example: a discrete draw"
    works: [invert-discrete]
    scene: invert/discrete
    set: ["weights=2,1,4,3", watch=3]
    text: X takes the values 1, 2, 3 and 4 with probabilities 0.2, 0.1, 0.4 and 0.3. What draw does U = 0.35 give?
    steps:
      - Add up the probabilities from the left. F takes the values 0.2, 0.3, 0.7 and 1.
      - Find the first that reaches U. F(2) = 0.3 falls short of 0.35, and F(3) = 0.7 does not, so X = 3.
    checks: 0.2 = {share.exact watch=1}; 0.3 = 0.2+0.1; 0.7 = 0.3+0.4; 0.35 > 0.3; 0.35 < 0.7; 0.4 = {share.exact}
  - id: search
    title: No formula? Search
    scene: invert/numeric
    set: [method=search]
    text: >-
      For a gamma, as for most targets, F(x) = U cannot be solved on paper. So take a bracket that
      holds the answer, try its middle, and keep the side where F passes U. It is right, but each
      draw costs dozens of calls to F.
  - id: table
    title: Or look it up
    scene: invert/numeric
    quick: true
    text: >-
      Better to solve once, at many heights, and keep the answers as the rows of a table.
      A draw is then one look-up. Curves join the rows so well that the draws' CDF is nowhere off F by
      more than about 10⁻¹⁰: that is the CDF error.
    checks: "{gap} < 1.1*10^-10"
  - id: cut
    title: A table that stops
    scene: invert/numeric
    set: ["target=exponential(1)"]
    focus: cut
    text: F⁻¹(1) is infinite, so we stop this table at u = 0.99, and give any higher U the last row. What do 100,000 draws show?
    predict:
      then: [cut=0.99]
      choices:
        - text: Draws past 4.605 never come up.
          right: true
        - text: Draws past 4.605 are 1% too rare.
          why: The lost 1% is not spread about. It is all of the tail.
        - text: Draws past 4.605 come up as they should.
          why: More draws shrink noise, and this is bias.
      explain: >-
        The last row is F⁻¹(0.99) = 4.605. The mean is only about 1% low, but the tail ends in a
        cliff: any chance beyond that row is estimated as 0.
    checks: 4.605 = -log(1-0.99); 4.605 = {largest then}; 1% = 1-{mean then}
  - id: best-cut
    title: Make 50 rows go further
    scene: invert/numeric
    set: ["target=exponential(1)", rows=50, cut=0.98]
    focus: cut
    text: >-
      You have 50 evenly spaced rows, joined by straight lines. Choose where they stop, so that
      the CDF error is under 0.0055.
    challenge:
      free: [cut]
      goals: [{readout: gap, max: 0.0055}]
      hints:
        - The table loses 1 − cut of f, so the error is at least that.
        - Go too near 1, and the last straight line has to span a long, curved stretch of F.
        - Try 0.996.
      solution: [cut=0.996]
      explain: >-
        Stop early and the tail is lost; stop late and the last line misses F. The real repair is
        to pack the rows into the tail, as the scene does if you leave the rows to it.
  - id: dimension
    title: Many dimensions
    scene: invert/numeric
    set: ["target=uniform(0,1)", rows=100]
    focus: d
    text: A table has 100 rows for one parameter. How many entries for six that depend on each other?
    predict:
      then: [d=6]
      choices:
        - text: "600: one table for each."
          why: That draws them independently, and loses how they depend on each other.
        - text: "150,000: one for each pair."
          why: Pairs do not settle how three or more vary together.
        - text: "10¹²: one for each combination."
          right: true
      explain: >-
        Each parameter needs a table for every combination of those before it: 100⁶ entries, or
        8 terabytes.
    checks: 600 = 6*100; 150,000 = choose(6,2)*100^2; 100^6 = 10^12; 8 = 8*100^6/1e12
  - id: table-size
    title: "Example: the size of a table"
    works: [table-size]
    text: A CDF in 4 dimensions is to be tabulated, with 20 points along each axis. How many entries is that?
    steps:
      - >-
        Every combination of points needs an entry, so the counts multiply.
        $$20 \times 20 \times 20 \times 20 = \text{160,000}$$
      - >-
        Nor can we avoid the table by algebra. We would draw the first coordinate from its own CDF, the second from its CDF
        given the first, and so on. Each of those is an integral of f over all the coordinates still to come, and each must then be inverted.
      - >-
        So inversion is not practical in high dimensions: the CDFs are too hard to derive, and too hard to invert.
    checks: 160,000 = 20^4
  - id: recap
    title: What to remember
    text: |
      Generate U ~ U[0,1], and return X = F⁻¹(U): the first x at which F(x) reaches U.

      The draws are exact and independent, and none is wasted. The price is that you must be able to work out F⁻¹.

      | F⁻¹ by | how good? |
      |---|---|
      | a closed form | best of all, and rare |
      | a search | right, but many calls to F for each draw |
      | a table | fast, and right if it follows the tails |
      | a cut table | never draws from the tail that it lost |

      F is an integral of f, and in many dimensions that is the very thing we cannot do. So inversion is a tool for one dimension. The next lesson needs no F at all: only the height of f, and a bound on it.
