title: Inversion
summary: >-
  Turn a uniform number into a draw from any distribution, by reading its CDF backwards.
preview: invert/cdf
pages:
  - id: question
    title: Where draws come from
    text: |
      The last lesson averaged draws from a target density f, and never asked where they came from. A computer offers just one kind of random number: U ~ U[0,1], spread evenly between 0 and 1.

      The bridge from U to f is the cumulative distribution function, or CDF:

          F(x) = P(X ≤ x), the area under f to the left of x

      F takes a place x and gives a probability. Its inverse F⁻¹, the quantile function, takes a probability and gives the place. We have a random number between 0 and 1, so we put it in:

          X = F⁻¹(U)

      That is the whole method. Let us see why it works.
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
    set: ["target=0.4*normal(-2,0.5)+0.6*normal(2,0.8)"]
    text: This F climbs, runs level near x = 0, and climbs again. Where will the draws pile up?
    predict:
      choices:
        - text: On the right, where F is highest.
          why: F is highest on the right for every distribution.
        - text: Near 0, where F lingers at one height.
          why: Only a sliver of heights leads to the level part.
        - text: Near −2 and 2, where F is steepest.
          right: true
      explain: >-
        A stretch of x catches the heights that F climbs through on it. So it is the slope of F
        that counts, not its height, and the slope of F is f.
  - id: proof
    title: Why it is exact
    text: |
      F never falls. So the draw lands at or left of x just when U is at or below the height F(x). And a uniform U is below any height with a probability equal to that height:

          P(X ≤ x) = P(U ≤ F(x)) = F(x)

      So X has the CDF F, exactly. To use this, solve F(x) = U for x. For an exponential with rate λ:

          F(x) = 1 − exp(−λx) = U
          X = −ln(1 − U) / λ

      One U gives one X. Nothing is thrown away, and independent U give independent X.
  - id: at-speed
    title: Ten thousand draws
    scene: invert/cdf
    quick: true
    focus: target.1
    text: >-
      That formula at speed, with λ = 1. Each of the four bands of heights takes a quarter of the draws:
      where it lands narrow, they pile high. Press → to raise λ: the same U are used again, so only the
      numbers on the axes change.
  - id: mirrored
    title: A short cut
    scene: invert/cdf
    focus: feed
    text: Many programs use −ln(U), which feeds F⁻¹ with 1 − U in place of U. What happens?
    predict:
      then: [feed=1-U]
      choices:
        - text: The histogram flips from left to right.
          why: The heights are flipped, but F is not.
        - text: Each draw changes, but the histogram is still f.
          right: true
        - text: Nothing changes, not even one draw.
          why: A U that gave a small X now gives a large one.
      explain: >-
        1 − U is uniform too, and that is all the proof asks. Set feed to sqrt(U), which is not
        uniform, and the method breaks.
  - id: staircase
    title: Up a staircase
    scene: invert/discrete
    slow: true
    n: 25
    text: >-
      Now X is one of 1 to 5, with weights 1, 2, 4, 1, 2, and F is a staircase. Most heights are
      not F of anything, so F⁻¹(U) means the first value k whose F(k) reaches U. Every U in the shaded band meets the same step.
  - id: step-height
    title: How often?
    scene: invert/discrete
    set: ["weights=1,5,2,2"]
    text: Here F(1) = 0.1, F(2) = 0.6, F(3) = 0.8 and F(4) = 1. What share of the draws will be 3?
    predict:
      readout: share
      within: 0.05
      explain: >-
        X = 3 when U is between 0.6 and 0.8, so 20% of the time. F(3) = 0.8 is tempting, but it
        counts the 1s and 2s as well. Resampling, in lesson 6, will use these stairs to pick by weight.
  - id: search
    title: No formula? Search
    scene: invert/numeric
    set: [method=search]
    text: >-
      For a gamma, as for most targets, F(x) = U cannot be solved on paper. So take a bracket that
      holds the answer, try its middle, and keep the half where F passes U. It is right, but each
      draw costs about 34 calls to F.
  - id: table
    title: Or look it up
    scene: invert/numeric
    quick: true
    text: >-
      Better to solve once, at a few hundred heights, and keep the answers as the rows of a table.
      A draw is then one look-up. Curves join the rows so well that the draws' CDF is nowhere off F by
      more than 10⁻¹⁰: that is the CDF error.
  - id: cut
    title: A table that stops
    scene: invert/numeric
    set: ["target=exponential(1)"]
    focus: cut
    text: F⁻¹(1) is infinite, so we stop this table at u = 0.99. What do 100,000 draws show?
    predict:
      then: [cut=0.99]
      choices:
        - text: Large draws are 1% rarer than they should be.
          why: The missing 1% is not spread about. It is all of the tail.
        - text: No draw passes 4.605, however many we make.
          right: true
        - text: Nothing, since so many draws average it away.
          why: More draws shrink noise, and this is bias.
      explain: >-
        The last row is F⁻¹(0.99) = 4.605. The mean is only 1% low, but the lower plot shows a
        cliff: any chance beyond that row is estimated as 0.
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
        to crowd the rows into the tail, as auto does.
  - id: dimension
    title: Many dimensions
    scene: invert/numeric
    set: ["target=uniform(0,1)", rows=100]
    focus: d
    text: A table has 100 rows for one parameter. How many entries for six that depend on each other?
    predict:
      then: [d=6]
      choices:
        - text: "600: a table for each."
          why: That draws them independently, and loses how they depend on each other.
        - text: "150,000: a table for each pair."
          why: Pairs do not settle how three or more vary together.
        - text: A million million.
          right: true
      explain: >-
        Each parameter needs a table for every combination of those before it: 100⁶ entries, or
        8 terabytes.
  - id: recap
    title: What to remember
    text: |
      Draw U ~ U[0,1], and return X = F⁻¹(U): the first x at which F(x) reaches U.

      The draws are exact and independent, and none is wasted. The price is that you must be able to work out F⁻¹.

          a formula       best of all, and rare
          a search        right, but many calls to F for each draw
          a table         fast, and right if it follows the tails
          a cut table     never draws from the tail that it lost

      F is an integral of f, and in many dimensions that is the very thing we cannot do. So inversion is a tool for one dimension. The next lesson needs no F at all: only the height of f at a point.
