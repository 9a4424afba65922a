stages:
  - use: md
    script: in.crystal
    each:
      - {use: contacts, every: 20, distance: 1.45}
