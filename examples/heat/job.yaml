stages:
  - use: heat
    size: 63
    steps: 400
    interval: 20
