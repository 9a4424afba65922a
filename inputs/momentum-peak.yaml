# A peak in pT on a falling spectrum: simulated, tracked, counted and fitted.
# The hits stay on the device: see the bytes of `download` in the timing report.
stages:
  - use: straw-sim
    collisions: 2000
    rate: 2
    peak_pt: 0.8
    peak_share: 0.4
    each:
      - use: track
        hit_lists: false
        each:
          - {use: histogram, buffer: track/pt, range: [0.6, 1.0], bins: 50}
  - use: fit
    columns: {pt: histogram/centre, n: histogram/count}
    y: n
    objective: poisson
    model: height * exp(-((pt - peak) / width)^2 / 2) + floor * exp(slope * (0.8 - pt))
    parameters: {height: 200, peak: 0.75, width: 0.05, floor: 10, slope: 1}
