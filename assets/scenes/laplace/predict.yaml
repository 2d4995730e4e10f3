title: Predict with many boundaries
summary: >-
  Each draw of the weights from the Laplace fit is a decision boundary. Averaging their predictions
  allows for what the data leave unsure, which the mode alone ignores.
keywords: [posterior predictive, prediction, logistic regression, decision boundary, overconfident, plug-in, CSV]
cards:
  - {id: lecture9/8, first: true}
captions:
  start: >-
    Is the new point's label t = 1? The line named mode is where the best weights, μ, give even odds,
    and they say {mode}. But other weights fit these data almost as well.
  draw: >-
    Draw weights θ from the Laplace fit N(μ, Σ). They give a boundary of their own, which
    the data find plausible too.
  chance: >-
    These weights give t = 1 a probability of {p} at the new point. Each draw has one vote, and the
    prediction is their average.
  filling: >-
    Each thin boundary is one draw, and adds its p for the new point to the pile on the right. A purple one
    puts that point on the other side from the mode, and so pulls on the average.
  rest: >-
    The mode alone says {mode}. But the purple draws disagree, and pull the average to {average}, nearer to
    the {true} that draws from f itself would give. Try it: move x1 away from the fan.
  overshoot: >-
    The mode alone says {mode}, and the Laplace average {average}. Draws from f itself would give {true}: here the
    symmetric fit misleads, since it includes weights that the data rule out.
  agree: >-
    Here the mode's {mode} and the average's {average} are close: the draws give much the same answer, or their
    doubts cancel. They part where the boundaries fan out. Try it: move x1, or lower points.
  own: >-
    At the new point the mode alone says {mode}. The average over draws, which allows for
    the doubt about the weights, says {average}.
