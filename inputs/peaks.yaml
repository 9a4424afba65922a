# A global fit of counts: one line, measured at three temperatures.
# Its position is shared; each set has its own height, width and background.
stages:
  - use: fit
    data: peaks.csv
    objective: poisson
    model: height*line + background
    define:
      line: exp(-(energy - position)^2 / (2*width^2))
    parameters:
      position: 14
      height: {start: 100, own: true}
      width: {start: 1, min: 0, own: true}
      background: {start: 5, min: 0, own: true}
    sets:
      - {name: cold, y: cold, parameters: {height: 300}}
      - {name: mild, y: mild}
      - {name: warm, y: warm, range: {energy: [11, 18]}}
