// Measured values as data files spell them: "150.000G", "0.132(0.024) T", "11.9 +- 0.1 mK".
// Each call gives NaN for text that starts with no number.
#ifndef MUSR_READERS_QUANTITY_H
#define MUSR_READERS_QUANTITY_H

// A number without a known unit is taken to be in G, K or keV.
double musr_gauss(const char *text);
double musr_kelvin(const char *text);
double musr_kev(const char *text);
// A number without any unit is in `usual` ns. An unknown unit gives NaN.
double musr_nanoseconds(const char *text, double usual);
// A run number, or 0.
int musr_run_number(const char *text);

#endif
