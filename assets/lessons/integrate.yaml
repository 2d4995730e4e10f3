title: Monte Carlo integration
preview: integrate/mean
