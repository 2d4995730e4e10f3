concepts:
  - card: gibbs/sweep
    scene: gibbs/plane
    prompt: A Gibbs sweep starts at (x, y), and has just drawn x′. Where does y′ come from?
    right: From f(y | x′), and it is always kept
    solution: Each update conditions on the latest values of the others. Its acceptance ratio is exactly 1, so there is no test.
    wrong:
      - text: From f(y | x), with no test to pass
        reason: With the old x, the pair (x′, y′) no longer follows f. On a normal target, its correlation fades to 0.
      - text: From f(y | x′), with a test that f rises
        reason: That would climb to the mode and stay there. A Gibbs draw is never rejected.
      - text: From the marginal f(y), with no test
        reason: Then y′ would be independent of x′, which under f it need not be.

  - card: gibbs/conditional
    page: normal
    scene: gibbs/plane
    set: ["target=x^2*exp(-x*y-x-y)*(x>0)*(y>0)"]
    prompt: For x, y > 0, f(x, y) ∝ x²·exp(−xy − x − y). What is the full conditional of x?
    right: Gamma with shape 3 and rate y + 1
    solution: The factors with x in them are x²·exp(−(y + 1)·x). A Gamma's kernel has the power shape − 1, so the shape is 3 and the rate is y + 1.
    wrong:
      - text: Gamma with shape 2 and rate y + 1
        reason: The power of x is one less than the shape.
      - text: Gamma with shape 2 and rate 1
        reason: The factor exp(−xy) has x in it too, and the shape is one more than the power.
      - text: Exponential with a rate of x + 1
        reason: That is the full conditional of y.

  - card: gibbs/correlation
    page: ridge
    scene: gibbs/plane
    set: [rho=0.99]
    prompt: A Gibbs sampler crawls along a narrow diagonal ridge. Which change gives more effective draws from each sweep?
    right: Drawing both parameters as one block
    solution: The moves are short because each cut crosses the ridge. A joint draw, or parameters that are less correlated, can move along it.
    wrong:
      - text: Updating the two in the opposite order
        reason: The cuts are the same, and so is the lag-one autocorrelation, ρ².
      - text: Rescaling each parameter to have sd 1
        reason: The conditionals are rescaled too. The correlation is as it was.
      - text: Keeping only one draw in every ten
        reason: Those that are kept are less alike, but each takes ten sweeps.

  - card: gibbs/shrinkage
    page: shrinkage
    scene: gibbs/hierarchy
    prompt: Two pumps have the same observed rate, well above the group's. One was watched ten times as long. How do their posterior means compare?
    right: The one with more data has the higher mean
    solution: The group's share of the mean is β/(β + t). The longer a pump is watched, the less it is pulled down from its own rate.
    wrong:
      - text: The one watched for longer has the lower mean
        reason: More data keep a pump nearer its own rate, which here is high.
      - text: They are equal, and both are the observed rate
        reason: That would be so with no prior. The shared prior pulls both down.
      - text: They are equal, and both are below the observed rate
        reason: Both are pulled down, but the one with less data is pulled further.

  - card: gibbs/slice
    scene: gibbs/slice
    prompt: A slice sampler tries a point from its interval, and f there is below the height u. What happens next?
    right: That point becomes an end of the interval
    solution: The miss becomes the interval's new end on that side of θ. The height stays, and the tries go on until one is in the slice.
    wrong:
      - text: The chain stays put, and θ counts as a draw again
        reason: That is Metropolis-Hastings. A miss here is only part of the search.
      - text: A new height is drawn, and it tries that point again
        reason: The height is held for the whole update, or θ would not be uniform on its slice.
      - text: The interval is widened, and it tries again
        reason: Stepping out comes before the tries. A miss shows that the interval is too wide.

calculations:
  - id: gibbs-draw
    card: gibbs/correlation
    scene: gibbs/plane
    set: ["rho={rho}"]
    prompt: |-
      x and y are standard normal, with correlation {rho}. A Gibbs sampler has y = {y}, and updates x with the standard normal draw z = {z}.
      What is the new x?
    solution: |-
      Given y, x is normal with mean ρy and sd √(1 − ρ²) = {sd}.
      {rho} × {y} + {sd} × {z} = {answer}.
    slips:
      variance: You scaled z by the variance, 1 − ρ². Use its square root.
      unscaled: Given y, the sd of x is √(1 − ρ²), and not 1.
      mean: That is the conditional mean. Add the noise.

  - id: gibbs-ess
    card: gibbs/correlation
    scene: gibbs/plane
    set: ["rho={rho}"]
    prompt: |-
      A Gibbs sampler makes {n} sweeps of a bivariate normal with correlation {rho}.
      What is the effective sample size for the mean of x?
    solution: |-
      The lag-one autocorrelation is ρ² = {lag}, and the rest are its powers.
      {n} × (1 − {lag}) / (1 + {lag}) = {answer}.
    slips:
      rho: A sweep has two updates, so the lag-one autocorrelation is ρ², and not ρ.
      once: The sum of the autocorrelations counts twice, which brings in the divisor 1 + ρ².
      all: Every draw is kept, but they are not independent.

  - id: shrunk-rate
    card: gibbs/shrinkage
    scene: gibbs/hierarchy
    prompt: |-
      A pump's rate θ has a Gamma prior with shape {alpha} and rate β. Its failures are Poisson with mean θt, and it had {y} in a time t = {t}.
      The sampler now has β = {beta}. What is the mean of θ's full conditional?
    solution: |-
      The full conditional is Gamma(α + y, β + t).
      ({alpha} + {y}) / ({beta} + {t}) = {answer}.
    slips:
      own: That is the pump's own rate. The prior pulls it towards the group.
      group: That is the group's mean. The pump's data count too.
      mode: That is the mode. The mean is the shape over the rate.
