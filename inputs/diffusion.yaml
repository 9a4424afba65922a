# The diffusion coefficient of a melt, from its mean squared displacement.
# The atoms stay on the device: see the bytes of `download` in the timing report.
# The run is short, so that the chaotic trajectory is still the same on any number of ranks.
stages:
  - use: md
    script: in.melt
    variables: {cells: 10, T: 3.0, steps: 300}
    each:
      - {use: msd, every: 10}
  - use: fit
    columns: {t: msd/time, y: msd/value}
    y: y
    model: 6*D*t + c
    parameters: {D: 0.1, c: 0}
    range: {t: [0.475, inf]}  # once the crystal has melted
