stages:
  - {use: power, size: 1000}
