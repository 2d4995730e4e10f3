title: Bayesian updating
preview: bayes/update
