concepts:
  - card: model/prior-predictive
    scene: model/fit
    prompt: How do you draw a data set from the prior predictive distribution?
    right: Simulate the parameters, and then the data
    solution: Run the model forwards. The real data play no part, so what comes out shows what the priors claim, in the data's own units.
    wrong:
      - text: Fix θ at the prior's mean, then draw the data
        reason: That leaves out all the doubt about θ, which is what the prior is there to state.
      - text: Draw θ from the posterior, then data given it
        reason: That is the posterior predictive distribution, which has already seen the data.
      - text: Draw rows of the real data, with replacement
        reason: That is the bootstrap. It uses neither the prior nor the likelihood.

  - card: model/predictive-p
    page: statistic
    scene: model/fit
    prompt: A posterior predictive p-value for the statistic T is 0.002. What does that say?
    right: Replicated data seldom have so large a T
    solution: p is the share of replicated data sets whose T is at least the real one. Near 0 or 1, the model fails to reproduce that feature of the data.
    wrong:
      - text: The model has a probability of 0.002 of being true
        reason: p is a probability of data given the model, and not of the model given the data.
      - text: The chains are too short to give the posterior of T
        reason: More draws would only make p more precise. The fault is in the model.
      - text: The parameter behind T is very unlikely to be zero
        reason: The check tests no parameter. It compares simulated data with real data.

  - card: model/diagnostics
    page: dispersion
    scene: model/fit
    prompt: Four chains have an R-hat of 1.00 and thousands of effective draws. What can you conclude?
    right: Only that the sampler seems to have found this model's posterior
    solution: The diagnostics judge the sampler. A wrong model has a posterior too, and it can be sampled perfectly. Check the model by simulating data from it.
    wrong:
      - text: The model seems to describe these data well
        reason: R-hat and ESS never compare the model with the data.
      - text: The priors have had little effect on the posterior
        reason: Chains can mix well on a posterior that is all prior.
      - text: The model has more evidence than a simpler one
        reason: R-hat and ESS say nothing of the evidence, which cancels in the acceptance ratio.

  - card: model/occam
    page: occam
    scene: model/evidence
    prompt: A parameter's prior is already far wider than its likelihood. You make it ten times wider. What happens?
    right: Only the evidence changes, to a tenth
    solution: The evidence is the likelihood averaged over the prior, which is now a tenth as high wherever the likelihood is. In the posterior, that tenth cancels.
    wrong:
      - text: The posterior stays as it was, and so does the evidence
        reason: The prior's height cancels in the posterior, but the evidence is the very constant that cancels it.
      - text: The posterior widens tenfold, and the evidence falls tenfold
        reason: The likelihood is the narrower of the two, so it sets the posterior's width.
      - text: The posterior widens tenfold, and the evidence stays as it was
        reason: The narrow likelihood sets the posterior's width, and the evidence averages it over all the extra room.
