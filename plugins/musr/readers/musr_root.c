// MusrRoot's run header: named arrays of strings such as "021 - Time Resolution: 0.2 ns -@3".
#include "readers/quantity.h"
#include "readers/root_records.h"

#include <string.h>

// Cuts the string in two, or returns false for the name of an array.
static bool split_entry(char *text, const char **label, const char **value) {
  text += strspn(text, "0123456789");
  char *colon = strchr(text, ':');
  if (strncmp(text, " - ", 3) != 0 || !colon) return false;
  char *type = strstr(colon, " -@");
  if (type) *type = '\0';
  *colon = '\0';
  *label = text + 3;
  *value = colon + 1;
  return true;
}

static yoke_status read_run_entry(musr_reading *reading, const char *label, const char *value) {
  musr_data *data = &reading->data;
  if (strcmp(label, "Run Title") == 0) return musr_reading_set_title(reading, value);
  if (strcmp(label, "Run Number") == 0) data->run = musr_run_number(value);
  if (strcmp(label, "Time Resolution") == 0) data->bin_width = musr_nanoseconds(value, 1);
  if (strcmp(label, "Sample Magnetic Field") == 0) data->field = musr_gauss(value);
  if (strcmp(label, "Implantation Energy") == 0) data->energy = musr_kev(value);
  if (strcmp(label, "Sample Temperature") == 0)
    musr_reading_add_temperature(reading, musr_kelvin(value));
  return YOKE_OK;
}

static void set_t0(musr_data *data, const char *array, const char *value) {
  if (strncmp(array, "Detector", strlen("Detector")) != 0) return;
  const long number = strtol(array + strlen("Detector"), NULL, 10);
  for (int k = 0; k < data->histogram_count; k++)
    if (data->histograms[k].number == number) data->histograms[k].t0 = strtod(value, NULL);
}

yoke_status musr_read_musr_root_header(musr_reading *reading, musr_cursor header) {
  musr_string string, array = {""};
  for (int64_t at; musr_root_next_string(&header, &string, &at);) {
    const char *label, *value;
    if (!split_entry(string.text, &label, &value))
      array = string;
    else if (strcmp(label, "Time Zero Bin") == 0)
      set_t0(&reading->data, array.text, value);
    else if (strcmp(array.text, "RunInfo") == 0)
      YOKE_TRY(read_run_entry(reading, label, value));
  }
  return YOKE_OK;
}
