# The thermal expansion of silicon, from the results of a script's computes and fixes.
# The atoms' kinetic energies are counted on the device.
stages:
  - use: md
    script: in.silicon
    each:
      - {use: histogram, every: 100, buffer: md/c_energy, range: [0, 0.6], bins: 60}
  - use: fit
    columns: {T: "md/f_curve[1]", a: "md/f_curve[2]"}
    y: a
    model: a300 * (1 + alpha * (T - 300))
    parameters: {a300: 5.43, alpha: 5e-6}
