# A single fit: an exponential decay on a constant background.
stages:
  - use: fit
    data: decay.csv
    y: U
    sigma: dU
    model: a*exp(-t/tau) + c
    parameters:
      a: 50
      tau: {start: 1, min: 0}
      c: 0
    profile: [tau]
    scan: {tau: {points: 21}}
