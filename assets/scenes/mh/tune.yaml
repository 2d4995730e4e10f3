title: Too small, just right, too large
summary: >-
  Three chains use the same random numbers with different steps. Beside their traces stands the
  autocorrelation: how much a draw resembles those before it.
keywords: [step size, tuning, autocorrelation, effective sample size, ESS, acceptance rate, mixing, trace plot]
cards:
  - {id: lecture9/12, set: [step=15]}
  - {id: lecture9/15, set: [step=15]}
captions:
  start: >-
    Three chains share a start and the same random numbers. Only the size of their jumps differs.
    Which will explore the target fastest?
  running: >-
    Small steps are nearly all taken, but go nowhere. Large ones are nearly all refused. On the
    right is the autocorrelation: how alike two draws are, against the lag between them.
  right: >-
    With {share} of proposals accepted, these {n} draws are worth {ess} independent ones: that is the
    effective sample size, ESS. About 44% is best, and even that needs a longer run. Try it: change step.
  small: >-
    {share} of your proposals are accepted, which sounds good. But each move is short, so the
    draws are alike and the autocorrelation falls slowly. Raise step.
  large: >-
    Only {share} of your proposals are accepted. The trace is flat for long spells, and a repeat
    tells us nothing new. Lower step.
