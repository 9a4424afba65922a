// FFTW, loaded on first use. Its plans are estimated, since measured ones differ from run to run.
#include "backend/host/host.h"

#include <dlfcn.h>

// FFTW 3's binary interface, which is the same for both precisions.
enum { FORWARD = -1, BACKWARD = 1, ESTIMATE = 1 << 6 };

typedef struct extent {
  ptrdiff_t size, in_stride, out_stride;
} extent;

typedef void *plan_complex(int, const extent *, int, const extent *, void *, void *, int, unsigned);
typedef void *plan_real(int, const extent *, int, const extent *, void *, void *, unsigned);

typedef struct direction {
  void *plan;
  void (*execute)(void *plan, void *from, void *to);
} direction;

struct yoke_plan {
  direction directions[2]; // forward, backward
  void (*destroy)(void *plan);
};

static void *find(void *library, yoke_type type, const char *verb, const char *kind) {
  char name[48];
  snprintf(name, sizeof name, "%s_%s%s", type == YOKE_FLOAT ? "fftwf" : "fftw", verb, kind);
  return dlsym(library, name);
}

static direction plan_direction(void *library, const yoke_transform *shape, bool backward) {
  const char *kind = !shape->real ? "" : backward ? "_c2r" : "_r2c";
  void *planner = find(library, shape->type, "plan_guru64_dft", kind);
  direction made = {.execute = find(library, shape->type, "execute_dft", kind)};
  if (!planner || !made.execute) return made;

  const int rank = shape->dimensions;
  extent axes[3];                // the slowest first
  ptrdiff_t strides[2] = {1, 1}; // of the values and the spectrum
  for (int axis = 0; axis < rank; axis++) {
    const ptrdiff_t size = shape->size[axis];
    axes[rank - 1 - axis] = (extent){size, strides[backward], strides[!backward]};
    strides[0] *= size;
    strides[1] *= shape->real && axis == 0 ? size / 2 + 1 : size;
  }
  const extent batch = {shape->batch, strides[backward], strides[!backward]};
  // An estimate touches neither array: they only show the alignment, and that they are two.
  _Alignas(64) char from[64], to[64];
  made.plan = shape->real ? ((plan_real *)planner)(rank, axes, 1, &batch, from, to, ESTIMATE)
                          : ((plan_complex *)planner)(rank, axes, 1, &batch, from, to,
                                                      backward ? BACKWARD : FORWARD, ESTIMATE);
  return made;
}

yoke_status yoke_host_plan(yoke_error *error, const yoke_transform *transform, yoke_plan **plan) {
  // It stays loaded, since its planner keeps memory for the life of the process.
  void *library = dlopen(transform->type == YOKE_FLOAT ? "libfftw3f.so.3" : "libfftw3.so.3",
                         RTLD_NOW | RTLD_LOCAL);
  void *destroy = library ? find(library, transform->type, "destroy_plan", "") : NULL;
  if (!destroy)
    return yoke_fail(error, YOKE_FAILED, "Fourier transforms need FFTW 3; install it: %s",
                     dlerror());
  yoke_plan *made = yoke_allocate(error, 1, sizeof *made);
  if (!made) return YOKE_FAILED;
  *made = (yoke_plan){
      {plan_direction(library, transform, false), plan_direction(library, transform, true)},
      destroy};
  if (made->directions[0].plan && made->directions[1].plan) {
    *plan = made;
    return YOKE_OK;
  }
  yoke_host_plan_destroy(NULL, made);
  return yoke_fail(error, YOKE_FAILED, "FFTW cannot plan a Fourier transform");
}

void yoke_host_plan_destroy(yoke_device *device, yoke_plan *plan) {
  (void)device;
  for (int k = 0; k < 2; k++)
    if (plan->directions[k].plan) plan->destroy(plan->directions[k].plan);
  free(plan);
}

void yoke_host_transform(const yoke_plan *plan, bool backward, void *from, void *to) {
  const direction *chosen = &plan->directions[backward];
  chosen->execute(chosen->plan, from, to);
}
