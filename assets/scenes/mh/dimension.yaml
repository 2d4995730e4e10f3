title: Many parameters, small steps
summary: >-
  In d dimensions a random walk must shorten its steps as 1/√d, so its burn-in, and the wait for
  each independent draw, grow in proportion to d.
keywords: [curse of dimensionality, high dimensions, optimal scaling, 0.234, typical set, burn-in]
cards:
  - {id: lecture9/12, set: [d=100]}
captions:
  walking: >-
    Chains race in to f from equally far out. Yours has d = {d}, the number of its parameters, and
    the others are there to compare. Which will arrive last? The time axis is logarithmic.
  rest: >-
    A jump changes every parameter at once, and their losses in f add up. So the step must shrink as
    2.4/√d, and once d is large the burn-in grows roughly as d does. Try it: change d.
  large: >-
    This step is too long for d = {d}: in the long run only {share} of proposals are accepted. The best
    step, which moves the chain farthest, is {best}.
  small: >-
    This step is shorter than it need be: {share} of proposals are accepted, but each goes only a little way.
    The best step, which moves the chain farthest, is {best}.
