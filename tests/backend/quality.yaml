stages:
  - use: straw-sim
    collisions: 100
    rate: 2
    each:
      - use: track
        each:
          - use: track-quality
