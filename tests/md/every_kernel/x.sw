# Made up, and only to be compiled for.
X X X 2 2 1.8 20 1 -0.3 7 0.6 4 0 0
