title: Inversion
preview: invert/cdf
