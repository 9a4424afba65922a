stages:
  - {use: md, script: in.water, trajectory: 4, each: [{use: msd, every: 2}]}
  - use: straw-sim
    collisions: 12
    batch: 4
    each:
      - use: track
        method: triplet
        each: [{use: histogram, buffer: track/pt, range: [0, 2], bins: 4}]
  - {use: spots, count: 12, side: 5}
  - use: fit
    name: batch
    mode: batch
    chunk: 4
    data: widths.csv
    columns: {image: spots/image}
    y: image
    model: height * exp(-((ix - x0)^2 + (iy - y0)^2) / (2 * width^2)) + offset
    parameters: {height: data_max, x0: ix_centroid, y0: iy_centroid, width: guess, offset: data_min}
  - use: fit
    columns: {t: msd/time, y: msd/value}
    y: y
    model: 6*D*t + c
    parameters: {D: 0.1, c: 0}
