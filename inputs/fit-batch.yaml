# Locates a spot in each of 100,000 simulated images of 7 by 7 pixels.
# For images in an HDF5 file, drop the first stage and write `data: FILE` in place of `columns`.
stages:
  - {use: spots, count: 100000, side: 7}
  - use: fit
    mode: batch
    columns: {image: spots/image}
    y: image
    objective: poisson
    model: height * exp(-((ix - x0)^2 + (iy - y0)^2) / (2 * width^2)) + offset
    parameters:
      height: data_max - data_min
      x0: ix_centroid
      y0: iy_centroid
      width: {start: ix_width, min: 0.2, max: 5}
      offset: {start: data_min + 1, min: 0}
