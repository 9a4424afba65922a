stages:
  - use: fit
    data: halves.csv
    sigma: 0.1
    model: a*geometric(n, q)
    parameters: {a: 10, q: 0.7}
