# The mean squared displacement of a melt, measured on the device while it runs.
stages:
  - use: md
    script: in.melt
    variables: {cells: 10, T: 3.0, steps: 2000}
    trajectory: 500
    each:
      - {use: msd, every: 50}
