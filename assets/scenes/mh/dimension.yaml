title: Many parameters, small steps
summary: >-
  In d dimensions a random walk must shorten its steps as 1/√d, so its burn-in, and the wait for
  each independent draw, grow in proportion to d.
keywords: [curse of dimensionality, high dimensions, optimal scaling, 0.234, typical set, burn-in]
cards:
  - {id: lecture9/12, set: [d=100]}
captions:
  walking: >-
    One chain has d = {d} parameters, and the grey one {few}. Each walks in until its distance from the mode
    (root mean square, per parameter) reaches the band where f's mass lies.
  rest: >-
    A jump changes every parameter at once, and their losses in f add up. So the best step,
    {best} here, shrinks as 2.4/√d, and the burn-in grows with d. Try it: change d.
  large: >-
    This step is too long for d = {d}: in the long run only {share} of proposals are accepted. The dot
    is past the top of its curve, which is at {best}.
  small: >-
    This step is shorter than it need be: {share} of proposals are accepted, but each goes only a little way.
    The top of the curve is at {best}.
