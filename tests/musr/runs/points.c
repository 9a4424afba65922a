// The points of small made-up runs, against values worked out from the definitions.
#include "runs/points.h"

#include "musr/msr/tools.h"

enum { BINS = 40, ROWS = 7, ON = true, OFF = false };

// Histogram k has 100 k + j counts in bin j, and its t0 at 9 + k; but the fourth is empty.
// Bins are 1/256 us wide, so that all times are exact.
static const double WIDTH = 1.0 / 256, NANOSECONDS = 1000.0 / 256;

typedef struct trial {
  yoke_stage *stage;
  musr_input *input;
  musr_quirks quirks;
  musr_spectrum spectrum;
  musr_points points;
} trial;

static yoke_status attempt(trial *t, bool quirks, const char *institute, const char *keys) {
  double counts[4][BINS] = {0}, x[ROWS] = {1, 2, 3, 4, 5, 6, 7}, y[ROWS] = {9, 1, 8, 2, 7, 3, 6},
         errors[ROWS] = {3, 4, 5, 12, 1, 1, 0};
  musr_histogram histograms[4];
  for (int k = 1; k <= 4; k++) {
    for (int bin = 0; k < 4 && bin < BINS; bin++) counts[k - 1][bin] = 100 * k + bin;
    histograms[k - 1] = (musr_histogram){k, BINS, counts[k - 1], 9 + k};
  }
  musr_column columns[] = {{"x", NULL, x, errors}, {"y", NULL, y, errors}};
  const musr_data data = {.path = "made-up",
                          .histogram_count = 4,
                          .histograms = histograms,
                          .bin_width = NANOSECONDS,
                          .column_count = 2,
                          .columns = columns,
                          .rows = ROWS};
  musr_data coarse = data;
  coarse.bin_width *= 2;
  char text[TEXT_BYTES];
  snprintf(text, sizeof text,
           "title\nFITPARAMETER\n1 p 1 1\nTHEORY\na 1\nGLOBAL\nfittype 0\nfit -1 1\n"
           "RUN r b %s f\nnorm 1\nalpha 1\n%s", // the keys start at line 12
           institute, keys);
  musr_spectrum_free(&t->spectrum);
  musr_input_free(t->input);
  t->input = parsed(t->stage, text);
  t->quirks = (musr_quirks){.reproduced = quirks};
  const musr_run *run = t->input->runs;
  YOKE_TRY(musr_spectrum_prepare(t->stage, t->input, run,
                                 (const musr_data *[]){&data, &data, &coarse}, &t->quirks,
                                 &t->spectrum));
  return musr_select_points(t->stage, &t->spectrum, &run->range, &t->quirks, &t->points);
}

static const musr_points *points_of(trial *t, bool quirks, const char *keys) {
  assert_ok(t->stage, attempt(t, quirks, "ISIS", keys));
  return &t->points;
}

// Exactly these were met, as a bit for each.
static void assert_met(const trial *t, unsigned expected) {
  unsigned met = 0;
  for (int quirk = 0; quirk < MUSR_QUIRK_COUNT; quirk++) met |= t->quirks.met[quirk] << quirk;
  assert_int_equal(met, expected);
}

#define MET(quirk) (1U << MUSR_QUIRK_##quirk)
#define PLAIN "backgr.fit 1\nforward 1\n"

static void test_packing_times_and_scale(void **state) {
  trial *t = *state;
  const musr_points *p = points_of(t, ON, PLAIN "t0 10.9\ndata 30 12\npacking 4");
  assert_true(p->count == 4 && p->counted == 4);
  assert_near(p->x[1], 7.5 * WIDTH); // bins 16 to 19, from bin 10
  assert_near(t->spectrum.scale, 4 * NANOSECONDS);
  assert_near(p->y[1], 470 / (4 * NANOSECONDS));
  assert_near(p->error[1], sqrt(p->y[1]));
  assert_met(t, 0);
  assert_near(points_of(t, ON, PLAIN "data 12 30\nCOMMANDS\nSCALE_N0_BKG FALSE")->y[1], 113);
  assert_near(points_of(t, ON, PLAIN "data 12 30\nfittype 4\npacking 2")->y[1], 229);
}

static void test_defaults(void **state) {
  trial *t = *state;
  const musr_defaults *found = &t->spectrum.defaults;
  assert_int_equal(points_of(t, ON, "forward 1 3\nt0 10.5")->count, 28);
  assert_true(found->t0_count == 2 && found->t0[0] == 10.5 && found->t0[1] == 12);
  assert_true(found->good_bin_count == 2 && found->good_bins[0] == 12 &&
              found->good_bins[1] == BINS);
  assert_true(found->background_count == 2 && found->background[0] == 1 &&
              found->background[1] == 6);
  assert_int_equal(points_of(t, ON, PLAIN "t0 10\ndata 12 99")->count, 27);
  assert_true(!found->t0_count && !found->good_bin_count && !found->background_count);
}

static void test_added_runs_and_groups_meet_at_t0(void **state) {
  const musr_points *p = points_of(*state, ON,
                                   "ADDRUN r b i f\nfittype 4\nforward 1 2\nt0 10 12.9\n"
                                   "addt0 7\ndata 0 40");
  assert_near(p->y[20], 120 + 117 + 222 + 221);
  assert_near(p->y[0], 100 + 202 + 201);
  assert_near(p->y[39], 139 + 136);
}

static void test_fit_ranges(void **state) {
  trial *t = *state;
  const musr_points *p = points_of(t, ON, PLAIN "data 12 30\nfit 0.015625 0.03125");
  assert_true(p->first == 2 && p->count == 5); // both limits fall on bins
  p = points_of(t, ON, PLAIN "data 12 30\nfit fgb+3 lgb-2");
  assert_true(p->first == 3 && p->count == 14);
  p = points_of(t, ON, PLAIN "data 12 30\nfit fgb+3 lgb-2\nt0 10.5");
  assert_true(p->first == 3 && p->count == 13); // the limits keep the fraction, the times do not
  assert_met(t, 0);
}

static void test_last_good_bin(void **state) {
  trial *t = *state;
  for (int on = OFF; on <= ON; on++) {
    assert_int_equal(points_of(t, on, PLAIN "data 12 30")->count, on ? 18 : 19);
    assert_met(t, MET(LAST_GOOD_BIN));
    assert_int_equal(points_of(t, on, PLAIN "data 12 30\npacking 3")->count, on ? 5 : 6);
    assert_met(t, MET(LAST_GOOD_BIN));
    assert_int_equal(points_of(t, on, PLAIN "data 12 40")->count, 28);
    assert_met(t, 0);
  }
}

static void test_estimated_background(void **state) {
  trial *t = *state;
  for (int on = OFF; on <= ON; on++) {
    points_of(t, on, "forward 1\nbackground 2 5");
    assert_near(t->spectrum.background, (on ? 309 : 414) / 4.0 / NANOSECONDS);
    assert_met(t, MET(SHORT_BACKGROUND_SUM));
    // PSI's period is 5.056 bins. 12 raw bins hold 2 of them, and 12 packed ones 7, or 11.8 bins.
    assert_ok(t->stage,
              attempt(t, on, "psi",
                      "forward 1\nbackground 0 12\npacking 3\nCOMMANDS\nSCALE_N0_BKG FALSE"));
    assert_near(t->spectrum.background, 3 * (on ? 1155 / 12.0 : 1155 / 11.0));
    assert_met(t, MET(SHORT_BACKGROUND_SUM) | MET(PACKED_BEAM_PERIOD));
  }
  assert_ok(t->stage, attempt(t, OFF, "TRIUMF", "forward 1\nbackground 0 30")); // 2 x 11.1 bins
  assert_near(t->spectrum.background, 111 / NANOSECONDS);
  assert_ok(t->stage, attempt(t, OFF, "TRIUMF", "forward 1\nbackground 0 4"));
  assert_near(t->spectrum.background, 102 / NANOSECONDS);
}

static void test_fixed_background_and_empty_bins(void **state) {
  trial *t = *state;
  for (int on = OFF; on <= ON; on++) {
    assert_near(points_of(t, on, "forward 1\nbackgr.fix 12")->y[0], (on ? 100 : 112) / NANOSECONDS);
    assert_near(t->spectrum.background, on ? 12 : 12 / NANOSECONDS);
    assert_met(t, MET(FIXED_BACKGROUND_TWICE));
    assert_near(points_of(t, on, "forward 4\nbackgr.fix 0")->error[0],
                1 / (on ? NANOSECONDS : sqrt(NANOSECONDS)));
    assert_met(t, MET(EMPTY_BIN_WEIGHT));
    points_of(t, on, "forward 4\nCOMMANDS\nMAX_LIKELIHOOD");
    assert_met(t, 0);
  }
}

static void assert_asymmetry(const musr_points *p, int at, double f, double f_variance, double b,
                             double b_variance) {
  assert_near(p->y[at], (f - b) / (f + b));
  assert_near(p->error[at],
              hypot(2 * b * sqrt(f_variance), 2 * f * sqrt(b_variance)) / pow(f + b, 2));
}

#define ASYMMETRY "fittype 2\nforward 1\nbackward 2\n"

static void test_asymmetry(void **state) {
  trial *t = *state;
  const musr_points *p =
      points_of(t, ON, ASYMMETRY "t0 10.5 12.5\nbackground 1 3 2 6\ndata 12 30 17 33");
  assert_int_equal(p->count, 16); // the forward side takes over bins 15 to 31
  assert_near(p->x[0], 4.5 * WIDTH);
  assert_asymmetry(p, 1, 116 - 102, 116 + 306 / 9.0, 218 - 204, 218 + 1020 / 25.0);
  p = points_of(t, ON, "fittype 2\nforward 4\nbackward 4");
  assert_true(p->y[0] == 0 && p->error[0] == 1);
  for (int on = OFF; on <= ON; on++) {
    p = points_of(t, on, ASYMMETRY "backgr.fix 10 20\ndata 12 20 13 21\npacking 3");
    assert_asymmetry(p, 0, 103, 339 / 9.0, on ? 194 + 217 / 3.0 : 194,
                     (on ? 642 + 237 : 642) / 9.0);
    assert_asymmetry(p, 1, 106, 348 / 9.0, 197, 651 / 9.0);
    assert_met(t, MET(LEFTOVER_FORWARD_BINS) | MET(LAST_GOOD_BIN));
    points_of(t, on, ASYMMETRY "backgr.fix 10 20\ndata 12 20 13 21\npacking 3\nfit fgb+2 lgb-3");
    assert_met(t, 0);
  }
}

#define XY "fittype 8\nxy-data x y\n"

static void test_rows(void **state) {
  trial *t = *state;
  for (int on = OFF; on <= ON; on++) {
    const musr_points *p = points_of(t, on, XY "fit 2.5 5");
    assert_true(p->counted == 3 && p->count == 3 && p->x[0] == (on ? 2 : 3));
    assert_met(t, MET(XY_RANGE));
    p = points_of(t, on, XY "fit 0 9\npacking 2");
    assert_true(p->count == 3 && p->x[1] == 4 && p->y[1] == 10 && p->error[1] == 13);
    assert_met(t, 0);
  }
}

static void test_refusals(void **state) {
  static const char *const cases[][2] = {
      {"forward 5", "a.msr:12: made-up has no histogram 5"},
      {"forward 1\nt0 1e300", "a.msr:13: t0 is 1e+300, outside the 40 bins"},
      {"forward 1\nt0 -1", "a.msr:13: t0 is -1"},
      {"forward 1\ndata 50 60", "a.msr:13: no good bins"},
      {"forward 1\nbackground 5 40", "a.msr:13: the background window runs past"},
      {"forward 1\npacking 40", "a.msr:13: a packing of 40 leaves no points"},
      {"forward 1\nfit 1e300 1e301", "a.msr:13: the fit range holds no point"},
      {"forward 1\nbackgr.fix 113", "a.msr:9: the counts at 0.0078125 us are negative"},
      {"forward 1\nADDRUN r b i f\nADDRUN r b i f", "a.msr:14: made-up has bins of 7.8125 ns"},
      {"fittype 8", "a.msr:9: add a line 'xy-data"},
      {"fittype 8\nxy-data 1 3", "a.msr:13: made-up has no column 3"},
      {XY "fit fgb lgb", "a.msr:14: the x-y data of line 9 has no good bins"},
      {XY "fit 8 9", "a.msr:14: the fit range holds no point"},
      {XY "fit 0 9", "a.msr:9: the point at x = 7 has no error"}};
  trial *t = *state;
  for (int i = 0; i < YOKE_COUNT(cases); i++)
    assert_refused(t->stage, attempt(t, ON, "ISIS", cases[i][0]), cases[i][1]);
  assert_refused(t->stage, attempt(t, OFF, "ISIS", "fittype 8\nxy-data y x\nfit 0 5"), "sort them");
}

static void test_what_a_simulation_needs(void **state) {
  trial *t = *state;
  const musr_points *p = points_of(t, ON, PLAIN "t0 10.9\ndata 12 30");
  const double t0 = musr_time_zero(t->input->runs, 0, 0, 0, NAN);
  assert_near((15 - t0) * WIDTH, p->x[3]);
  assert_int_equal(musr_length_needed(t->input->runs, 0, WIDTH), 31);
  points_of(t, ON, PLAIN);
  assert_int_equal(musr_length_needed(t->input->runs, 20, WIDTH), 20 + 256 + 3);
  points_of(t, ON, PLAIN "fit fgb lgb");
  assert_int_equal(musr_length_needed(t->input->runs, 20, WIDTH), 0);
}

static int start(void **state) {
  trial *t = *state = calloc(1, sizeof *t);
  if (t) t->stage = small_stage_open();
  return !t;
}

static int finish(void **state) {
  trial *t = *state;
  musr_spectrum_free(&t->spectrum);
  musr_input_free(t->input);
  small_stage_close(t->stage);
  free(t);
  return 0;
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(test_packing_times_and_scale),
                                     cmocka_unit_test(test_defaults),
                                     cmocka_unit_test(test_added_runs_and_groups_meet_at_t0),
                                     cmocka_unit_test(test_fit_ranges),
                                     cmocka_unit_test(test_last_good_bin),
                                     cmocka_unit_test(test_estimated_background),
                                     cmocka_unit_test(test_fixed_background_and_empty_bins),
                                     cmocka_unit_test(test_asymmetry),
                                     cmocka_unit_test(test_rows),
                                     cmocka_unit_test(test_refusals),
                                     cmocka_unit_test(test_what_a_simulation_needs)};
  return cmocka_run_group_tests(tests, start, finish);
}
