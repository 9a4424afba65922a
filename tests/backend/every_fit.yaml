# The kernels of fit that the jobs in inputs/ leave out. It is not meant to run.
stages:
  - use: fit # with a formula for y, and so many parameters that the Jacobian is written out
    data: ../../inputs/decay.csv
    y: log(U)
    model: a+b*t+c*sin(d*t)+e*sin(f*t)+g*sin(h*t)+i*sin(j*t)+k*sin(l*t)+m*sin(n*t)+o*sin(p*t)+q*sin(r*t)+s*sin(u*t)+v*t^2
    parameters: {a: 1, b: 1, c: 1, d: 1, e: 1, f: 2, g: 1, h: 3, i: 1, j: 4, k: 1, l: 5, m: 1, n: 6,
                 o: 1, p: 7, q: 1, r: 8, s: 1, u: 9, v: 1}
  - {use: spots, count: 10, side: 23}
  - use: fit # with so many points that each fit gets a team
    name: batch
    mode: batch
    columns: {image: spots/image}
    y: image
    model: height * exp(-(ix - x0)^2)
    parameters: {height: 1, x0: 1}
