title: The area under any curve
summary: >-
  The area under h between two limits is their distance times the average height of h. Random
  draws find that height. The limits may be infinite, and there may be two variables.
keywords: [definite integral, area under a curve, improper integral, double integral, limits, volume, hit or miss, pi]
cards:
  - {id: week10/2}
captions:
  rectangle: >-
    The rectangle under the yellow line has the area of h: the width, {width}, times the average
    height, which the draws find. Try it: type an h.
  weighted: >-
    A draw from g counts h/g. Against u = G(x), which is uniform, h/g has the area of h on a
    width of 1, so its average height is the integral.
  volume: >-
    The volume under h is the area of the base, {width}, times the average height of h.
    Uniform points find that height, in two variables just as in one.
  volume_weighted: >-
    X and Y each come from a density, and g is the product of the two. A point counts h/g,
    so that rarely drawn places count for more, and the average is the integral.
