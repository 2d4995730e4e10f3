title: The mode that was never found
summary: >-
  A chain can look healthy and never leave the peak where it began. Chains from other starts
  expose that, and wider jumps repair it.
keywords: [multimodal, local peak, local maximum, trapped, mixture, R-hat, several chains]
cards:
  - {id: lecture9/12, first: true}
  - {id: lecture9/15, set: [chains=4]}
captions:
  running: >-
    On the left is the trace, and on the right the draws, on their side against f. To pass from
    one peak to another a chain must jump the valley, or walk down through it.
  missed: >-
    Nothing in the trace looks wrong, yet part of f has no draws: a chain knows only where it
    has been. Try it: add chains, which start elsewhere.
  exposed: >-
    The chains keep to different places, and R-hat says so. Pooling them is no repair: each peak's
    share is set by the starts, and not by f. Try it: raise step.
  mixed: >-
    The draws cover all of f, and each part gets about its share. {share} of proposals are accepted. The
    farther apart the peaks, the lower that rate must be for jumps to cross.
  unsettled: >-
    The run is too short to share the draws fairly among the parts of f. Jumps about as long as
    the distance between the peaks do that soonest.
