// The pressure that a barostat aims at, and the keywords that all barostats have.
#ifndef MD_ENSEMBLE_PRESSURE_GOAL_H
#define MD_ENSEMBLE_PRESSURE_GOAL_H

#include "gauges.h"

typedef struct pressure_goal {
  bool driven[COMPONENTS];
  double start[COMPONENTS], stop[COMPONENTS], period[COMPONENTS];
  bool coupled[3];
  bool by_component; // some component was named by itself
} pressure_goal;

// The keywords x, y, z, xy, xz and yz are numbered as their components, and these follow.
enum { GOAL_ISO = COMPONENTS, GOAL_ANISO, GOAL_TRI, GOAL_COUPLE, GOAL_KEYWORD_COUNT };
#define GOAL_KEYWORDS "x", "y", "z", "xy", "xz", "yz", "iso", "aniso", "tri", "couple"

// Does what one of these says, other than `couple`.
void set_goal(pressure_goal *goal, int keyword, int dimension, double start, double stop,
              double period);
// Takes the values of one of these.
yoke_status take_goal(pressure_goal *goal, md_words *words, int keyword, int dimension);
// Refuses a goal that is empty or inconsistent, or that does not suit the box.
yoke_status check_goal(const pressure_goal *goal, const md_words *words, const md_box *box);

bool goal_drives_tilts(const pressure_goal *goal);
bool goal_is_isotropic(const pressure_goal *goal, const md_box *box);

// Collective. The pressure now, with the mean in place of coupled components.
yoke_status read_pressure(md_instance *self, const pressure_goal *goal, const gauge *pressure,
                          double current[COMPONENTS]);

#endif
