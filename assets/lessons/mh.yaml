title: Metropolis-Hastings
preview: mh/burnin
