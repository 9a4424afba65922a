stages:
  - {use: md, script: in.crystal}
