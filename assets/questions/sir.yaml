concepts:
  - card: week10/29
    scene: sir/variance
    prompt: What does the resampling step of sampling importance resampling (SIR) gain you?
    right: Equally weighted draws that follow the target roughly
    solution: Resampling turns weights into numbers of copies, so the result can be used like an ordinary sample from f. The course says that it reduces variance. It does remove the spread of the weights, but it adds variance to the estimate.
    wrong:
      - text: Independent draws that follow the target exactly
        reason: Copies of one parent are not independent, and they follow f only as n grows.
      - text: New draws in the places that the proposal failed to visit
        reason: Resampling only copies the draws that you already have.
      - text: An estimate free of the bias of self-normalising
        reason: On average the resampled mean equals the self-normalised one, so it has the same bias.

  - card: week10/30
    scene: sir/resample
    prompt: SIR has drawn n points from g and normalised their weights f/g. What is its last step?
    right: Draw n of them with replacement, in proportion to their weights
    solution: Sample, weight, resample. A point with normalised weight w gets n·w copies on average, so heavy points multiply and light ones die out.
    wrong:
      - text: Draw n of them without replacement, in proportion to their weights
        reason: Drawing n from n without replacement returns them all, so you would still have a sample from g.
      - text: Draw n of them with replacement, each with the same chance
        reason: That is the ordinary bootstrap. It ignores the weights, so the result follows g.
      - text: Draw n of them without replacement, each with the same chance
        reason: That only shuffles them. The weights play no part, and the result still follows g.

  - card: week10/31
    page: move-away
    scene: sir/depletion
    prompt: Some weights are hundreds of times the rest. What goes wrong when SIR resamples?
    right: The sample fills up with copies of just a few points
    solution: "This is depletion, or impoverishment: n draws, but few distinct values, and so poor estimates. The repair is a proposal that covers f better, or many more draws from it."
    wrong:
      - text: The sample ends up with far fewer than n points
        reason: It always has n points. What falls is the number of different ones.
      - text: The sample loses its heaviest points as outliers
        reason: The heaviest points are copied the most. It is the light ones that are lost.
      - text: The sample keeps the same uneven weights
        reason: After resampling all weights are equal, which is just what hides the trouble.

calculations:
  - id: normalised-weight
    card: week10/30
    scene: sir/resample
    prompt: |-
      Four draws from g give
      f̃:{f row}
      g:{g row}
      What is the normalised weight of the first?
    solution: |-
      The weights f̃/g are {w}, and they sum to {total}.
      The first is {first} / {total} = {answer}.
    slips:
      raw: That is its raw weight. Divide by the sum of all four.
      target: You normalised f̃ alone. Divide each f̃ by its g first.
      mean: You divided by the mean weight. Normalised weights sum to 1.

  - id: copies
    card: week10/29
    scene: sir/resample
    prompt: |-
      Four points have the weights {w}. You resample {n} times, with replacement.
      How many copies of the first point do you expect?
    solution: |-
      Each pick takes it with probability {first} / {total}.
      Over {n} picks that is {n} × {first} / {total} = {answer} copies.
    slips:
      chance: That is its chance in one pick. There are {n} picks.
      equal: That would hold for equal weights. Its chance is its share of the total weight.
      raw: You did not normalise. The weights sum to {total}, not 1.

  - id: dies-out
    card: week10/31
    scene: sir/depletion
    prompt: |-
      A point has normalised weight {w}. You resample by {n} independent picks, with replacement.
      What is the probability that it gets no copy at all?
    solution: |-
      Each pick misses it with probability 1 − {w} = {miss}.
      All {n} miss with probability {picks×} = {answer}.
    slips:
      once: That is the chance that one pick misses it. All {n} must.
      survives: That is the chance that it gets at least one copy.
      added: You added the chances of the {n} picks, but they can pick it more than once. Multiply the misses.

diagnoses:
  - id: resample
    prompt: SIR draws {n} points from g, and resamples {n} from them, aiming at the target f. What is wrong with this run?
    findings:
      - id: depleted
        page: move-away
        card: week10/31
        scene: sir/depletion
        text: The sample is depleted, as a few points took over
        reason: Depletion gives a few points a great many copies. Here {distinct} survive, and the most copies of any is {most}.
        solution: Only {distinct} of the {n} points survive, and one has {most} copies. g seldom reaches the bulk of f, so the few points that do get nearly all the weight. Move g towards f, or widen it.
      - id: unreplaced
        card: week10/30
        scene: sir/resample
        text: The points were picked without replacement
        reason: Then every point would be picked exactly once. Here one is picked {most} times.
        solution: Every point has exactly one copy. Picking {n} from {n} without replacement returns them all, whatever their weights, so the result still follows g. Resample with replacement.
      - id: unweighted
        card: week10/30
        scene: sir/resample
        text: The picks were with replacement, but unweighted
        reason: Then the numbers of copies would vary, but at random, with no regard to where f/g is high.
        solution: Points far out in the tails are copied as often as those in the middle, so the result follows g and not f. Each point's chance must be its normalised weight.
      - id: healthy
        card: week10/29
        scene: sir/resample
        text: Nothing, as some duplicates are to be expected
        reason: In a healthy run the resampled points follow f, and many different ones survive.
        solution: The result follows f, {distinct} of the {n} points survive, and none has over {most} copies. Even with equal weights, independent picks would keep only about 63%.

problems:
  - id: three-draws
    card: week10/30
    scene: sir/resample
    stem: |-
      On [0, 1], SIR has a target ∝ x{^k+1} and a proposal g(x) = 2x.
      It draws {x1}, {x2} and {x3}, and then resamples three points.
    parts:
      - prompt: Write down the importance weight w(x), up to a constant factor.
        variable: x
        proportional: true
        answer: x^{k}
        solution: w = f/g ∝ x{^k+1}/x. Any constant cancels when the weights are normalised.
        slips:
          - {text: "x^{k+1}", reason: That is the target alone. Divide it by the proposal.}
          - {text: "1/x^{k}", reason: That is g/f. The target goes on top.}
      - prompt: Find the normalised weight of the draw {x3}.
        answer: "{x3}^{k}/({x1}^{k}+{x2}^{k}+{x3}^{k})"
        solution: Divide its weight by their sum, {x3}{^k}/({x1}{^k} + {x2}{^k} + {x3}{^k}) = {answer}.
      - prompt: Find the probability that {x3} is never picked.
        answer: (1-{x3}^{k}/({x1}^{k}+{x2}^{k}+{x3}^{k}))^3
        solution: The three picks are independent, and each misses it with probability 1 − w̃. So (1 − w̃)³ = {answer}.
