#include "settings.h"

#include <math.h>

#include "straws.h"

#define LONGEST_STREAM 1e15 // ns, eleven days, at which a double resolves an eighth of a ns

static const char *const places[] = {"none", "host", "device", NULL};

#define REAL(option, default_, unit_, least, most, text)                                           \
  {                                                                                                \
    .name = (option), .type = YOKE_OPTION_REAL, .fallback = (default_), .unit = (unit_),           \
    .minimum = (least), .maximum = (most), .help = (text)                                          \
  }

const yoke_option sim_options[] = {
    {.name = "collisions",
     .type = YOKE_OPTION_INTEGER,
     .fallback = "1000",
     .maximum = 1e11,
     .help = "in the whole stream"},
    REAL("rate", "2", "MHz", 1e-6, 1e3, "of collisions, while the beam is on"),
    {.name = "burst",
     .type = YOKE_OPTION_LIST,
     .unit = "ns",
     .help = "[beam, gap], repeated; by default a steady beam"},
    REAL("start", "0", "ns", 0, LONGEST_STREAM, "when the stream begins"),
    REAL("dead_time", "250", "ns", 0, 1e5, "for which a tube that has fired loses hits"),
    REAL("noise", "0", "kHz", 0, 1e4, "random hits in each tube"),
    {.name = "seed", .type = YOKE_OPTION_INTEGER, .fallback = "1", .help = "of all random numbers"},
    {.name = "events",
     .type = YOKE_OPTION_PATH,
     .help = "a table of the hits of events to mix, in place of generated collisions"},
    {.name = "particles",
     .type = YOKE_OPTION_PATH,
     .help = "a table of those events' momenta and vertices"},
    REAL("multiplicity", "4", NULL, 0, 500, "the mean number of charged particles in a collision"),
    REAL("mean_pt", "0.35", "GeV/c", 0.001, 1e3, "of the spectrum pT exp(-2 pT / mean_pt)"),
    REAL("peak_pt", NULL, "GeV/c", 0.001, 1e3, "the centre of a Gaussian peak in pT"),
    REAL("peak_width", "0", "GeV/c", 0, 1e3, "its standard deviation"),
    REAL("peak_share", "1", NULL, 0, 1, "of the particles that are in the peak, if there is one"),
    {.name = "polar_angle",
     .type = YOKE_OPTION_LIST,
     .unit = "degree",
     .help = "[least, greatest], uniform in the cosine; by default [15, 140]"},
    REAL("displaced_share", "0", NULL, 0, 1, "of the particles that start away from the origin"),
    REAL("decay_length", "8", "cm", 0, 1e3, "their mean distance from it"),
    REAL("mass", "0.13957", "GeV/c^2", 0, 1e3, "of the particles"),
    REAL("material", "0.00044", NULL, 0, 0.01,
         "radiation lengths in a tube, which scatter and slow particles"),
    REAL("turns", "3", NULL, 0.01, 100, "for which a looper is followed"),
    {.name = "batch",
     .type = YOKE_OPTION_INTEGER,
     .fallback = "50000",
     .minimum = 1,
     .maximum = 1e7,
     .help = "the collisions that a rank makes at a time"},
    {.name = "store",
     .type = YOKE_OPTION_FLAG,
     .fallback = "false",
     .help = "write the hits and the truth to the output"},
    {.name = "keep",
     .type = YOKE_OPTION_TEXT,
     .choices = places,
     .help = "where the whole stream stays for later stages; by default device if one reads "
             "it, else none"},
    STRAW_OPTIONS,
    {0}};

static double real(yoke_stage *stage, const char *name) { return yoke_option_real(stage, name); }

// NaN for a list of another length.
static double of_pair(const yoke_value *pair, int index) {
  return yoke_value_count(pair) == 2 ? yoke_value_real(yoke_value_item(pair, index)) : NAN;
}

static yoke_status read_beam(yoke_stage *stage, sim_settings *settings) {
  settings->start = real(stage, "start");
  settings->spacing = 1000 / real(stage, "rate");
  const yoke_value *burst = yoke_stage_option(stage, "burst");
  settings->burst = burst ? of_pair(burst, 0) : 1;
  settings->gap = burst ? of_pair(burst, 1) : 0;
  if (burst && !(settings->burst >= 1 && settings->burst <= LONGEST_STREAM && settings->gap >= 0))
    return yoke_stage_fail(stage, YOKE_BAD_INPUT,
                           "%s: burst is [beam, gap] in ns, with at least 1 ns of beam",
                           yoke_value_origin(burst));
  const double length =
      (double)settings->collisions * settings->spacing * (1 + settings->gap / settings->burst);
  if (!(length <= LONGEST_STREAM))
    return yoke_stage_fail(stage, YOKE_BAD_INPUT,
                           "%s: the stream would last %.3g ns, and may last %g; ask for fewer "
                           "collisions or a higher rate",
                           yoke_stage_name(stage), length, LONGEST_STREAM);
  return YOKE_OK;
}

static yoke_status read_physics(yoke_stage *stage, sim_physics *physics) {
  const yoke_value *polar = yoke_stage_option(stage, "polar_angle");
  const double least = polar ? of_pair(polar, 0) : 15, greatest = polar ? of_pair(polar, 1) : 140;
  if (polar && !(least >= 1 && least <= greatest && greatest <= 179))
    return yoke_stage_fail(stage, YOKE_BAD_INPUT,
                           "%s: polar_angle is [least, greatest], from 1 to 179 degrees",
                           yoke_value_origin(polar));
  const bool has_peak = yoke_stage_option(stage, "peak_pt");
  *physics = (sim_physics){.mean_pt = (float)real(stage, "mean_pt"),
                           .peak_pt = has_peak ? (float)real(stage, "peak_pt") : 0,
                           .peak_width = (float)real(stage, "peak_width"),
                           .peak_share = has_peak ? (float)real(stage, "peak_share") : 0,
                           .least_cosine = (float)cos(greatest * M_PI / 180),
                           .greatest_cosine = (float)cos(least * M_PI / 180),
                           .displaced_share = (float)real(stage, "displaced_share"),
                           .decay_length = (float)real(stage, "decay_length"),
                           .mass = (float)real(stage, "mass"),
                           .field = (float)real(stage, "field"),
                           .material = (float)real(stage, "material"),
                           .turns = (float)real(stage, "turns")};
  return YOKE_OK;
}

yoke_status sim_settings_read(yoke_stage *stage, sim_settings *settings) {
  *settings = (sim_settings){.seed = (uint64_t)yoke_option_integer(stage, "seed"),
                             .collisions = yoke_option_integer(stage, "collisions"),
                             .batch = yoke_option_integer(stage, "batch"),
                             .multiplicity = real(stage, "multiplicity"),
                             .dead_time = real(stage, "dead_time"),
                             .noise = real(stage, "noise") * 1e-6};
  YOKE_TRY(read_beam(stage, settings));
  return read_physics(stage, &settings->physics);
}
