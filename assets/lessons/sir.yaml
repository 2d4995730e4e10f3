title: Resampling (SIR)
preview: sir/depletion
