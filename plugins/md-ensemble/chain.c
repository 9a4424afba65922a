#include "chain.h"

#include <math.h>

void chain_set_masses(chain *links, double kt, double first_weight) {
  for (int k = 0; k < links->length; k++)
    links->mass[k] = (k ? 1 : first_weight) * kt / (links->frequency * links->frequency);
}

// A link holds the one before it at the temperature.
static void accelerate_link(chain *links, int k, double kt) {
  links->acceleration[k] = (2 * chain_kinetic(links, k - 1) - kt) / links->mass[k];
}

static void accelerate_first(chain *links, double excess) {
  links->acceleration[0] = links->mass[0] > 0 ? excess / links->mass[0] : 0;
}

void chain_start(chain *links, double kt) {
  for (int k = 1; k < links->length; k++) accelerate_link(links, k, kt);
}

double chain_damping(const chain *links, double timestep) {
  return 1 - timestep * links->frequency * links->drag / links->loops;
}

// The friction of the next link acts for half of `time` on either side of the push.
static void push_link(chain *links, int k, double time, double damping) {
  double *rate = links->motion->rate;
  const double friction = k + 1 < links->length ? exp(-0.5 * time * rate[k + 1]) : 1;
  rate[k] = (rate[k] * friction + links->acceleration[k] * time) * damping * friction;
}

double chain_half_step(chain *links, double timestep, double kt, double degrees, double mvv) {
  if (links->length == 0) return 1;
  const double time = 0.5 * timestep / links->loops, damping = chain_damping(links, timestep);
  chain_motion *motion = links->motion;
  double factor = 1;
  accelerate_first(links, mvv - degrees * kt);
  for (int loop = 0; loop < links->loops; loop++) {
    for (int k = links->length - 1; k >= 0; k--) push_link(links, k, 0.5 * time, damping);
    factor *= exp(-time * motion->rate[0]);
    accelerate_first(links, mvv * factor * factor - degrees * kt);
    for (int k = 0; k < links->length; k++) motion->position[k] += time * motion->rate[k];
    for (int k = 0; k < links->length; k++) {
      if (k > 0) accelerate_link(links, k, kt);
      push_link(links, k, 0.5 * time, 1);
    }
  }
  return factor;
}

double chain_potential(const chain *links, int link, double kt, double degrees) {
  return (link ? 1 : degrees) * kt * links->motion->position[link];
}

double chain_kinetic(const chain *links, int link) {
  return 0.5 * links->mass[link] * links->motion->rate[link] * links->motion->rate[link];
}

double chain_energy(const chain *links, double kt, double degrees) {
  double energy = 0;
  for (int k = 0; k < links->length; k++)
    energy += chain_potential(links, k, kt, degrees) + chain_kinetic(links, k);
  return energy;
}

yoke_status chain_keep(chain *links, yoke_checkpoint *checkpoint, const char *name) {
  YOKE_TRY(yoke_checkpoint_group(checkpoint, name, &checkpoint));
  YOKE_TRY(YOKE_KEEP(checkpoint, "frequency", YOKE_DOUBLE, links->frequency));
  YOKE_TRY(YOKE_KEEP(checkpoint, "mass", YOKE_DOUBLE, links->mass));
  return YOKE_KEEP(checkpoint, "acceleration", YOKE_DOUBLE, links->acceleration);
}
