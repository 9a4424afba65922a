// cuFFT is a quarter of a gigabyte, so only runs that transform load it.
#include "backend/cuda/cuda.h"

#include <cufftXt.h>
#include <dlfcn.h>

typedef struct functions {
  __typeof__(cufftCreate) *create;
  __typeof__(cufftDestroy) *destroy;
  __typeof__(cufftSetAutoAllocation) *set_allocation;
  __typeof__(cufftMakePlanMany64) *make_plan;
  __typeof__(cufftSetWorkArea) *set_workspace;
  __typeof__(cufftSetStream) *set_stream;
  __typeof__(cufftXtExec) *execute;
} functions;

typedef struct direction {
  cufftHandle handle;
  bool exists;
  void *workspace; // that it was last given
} direction;

struct yoke_plan {
  functions call;
  bool real;
  direction directions[2]; // forward, backward; for complex values the first serves both
};

static yoke_status check(yoke_device *device, cufftResult result, const char *action) {
  if (result == CUFFT_SUCCESS) return YOKE_OK;
  if (result == CUFFT_ALLOC_FAILED)
    return yoke_fail(device->error, YOKE_FAILED, "cuFFT has no memory to %s", action);
  return yoke_fail(device->error, YOKE_FAILED, "cuFFT cannot %s: cufftResult %d", action,
                   (int)result);
}

// The library stays loaded, as it keeps kernels in the context.
static yoke_status load(yoke_error *error, functions *call) {
  char name[32];
  snprintf(name, sizeof name, "libcufft.so.%d", CUFFT_VER_MAJOR);
  void *library = dlopen(name, RTLD_NOW | RTLD_LOCAL);
  if (library && (call->create = dlsym(library, "cufftCreate")) &&
      (call->destroy = dlsym(library, "cufftDestroy")) &&
      (call->set_allocation = dlsym(library, "cufftSetAutoAllocation")) &&
      (call->make_plan = dlsym(library, "cufftMakePlanMany64")) &&
      (call->set_workspace = dlsym(library, "cufftSetWorkArea")) &&
      (call->set_stream = dlsym(library, "cufftSetStream")) &&
      (call->execute = dlsym(library, "cufftXtExec")))
    return YOKE_OK;
  return yoke_fail(error, YOKE_FAILED, "Fourier transforms need cuFFT; install it: %s", dlerror());
}

static cufftType type_of(const yoke_transform *shape, bool backward) {
  if (shape->type == YOKE_FLOAT) return !shape->real ? CUFFT_C2C : backward ? CUFFT_C2R : CUFFT_R2C;
  return !shape->real ? CUFFT_Z2Z : backward ? CUFFT_Z2D : CUFFT_D2Z;
}

// Raises `bytes` to the workspace that this direction needs.
static cufftResult plan_direction(yoke_plan *plan, const yoke_transform *shape, bool backward,
                                  size_t *bytes) {
  direction *made = &plan->directions[backward];
  long long sizes[3]; // the slowest first
  for (int axis = 0; axis < shape->dimensions; axis++)
    sizes[shape->dimensions - 1 - axis] = shape->size[axis];
  cufftResult result = plan->call.create(&made->handle);
  made->exists = result == CUFFT_SUCCESS;
  if (result == CUFFT_SUCCESS) result = plan->call.set_allocation(made->handle, 0);
  // Without embedding arrays the layout is the dense one, and strides and distances are ignored.
  size_t needed = 0;
  if (result == CUFFT_SUCCESS)
    result = plan->call.make_plan(made->handle, shape->dimensions, sizes, NULL, 1,
                                  yoke_transform_points(shape, backward), NULL, 1,
                                  yoke_transform_points(shape, !backward), type_of(shape, backward),
                                  shape->batch, &needed);
  if (needed > *bytes) *bytes = needed;
  return result;
}

yoke_status yoke_cuda_plan_create(yoke_device *device, const yoke_transform *transform,
                                  yoke_plan **plan, size_t *workspace_bytes) {
  functions call;
  YOKE_TRY(load(device->error, &call));
  yoke_plan *made = yoke_allocate(device->error, 1, sizeof *made);
  if (!made) return YOKE_FAILED;
  *made = (yoke_plan){.call = call, .real = transform->real};
  *workspace_bytes = 0;
  cufftResult result = plan_direction(made, transform, false, workspace_bytes);
  if (result == CUFFT_SUCCESS && made->real)
    result = plan_direction(made, transform, true, workspace_bytes);
  if (result == CUFFT_SUCCESS)
    *plan = made;
  else
    yoke_cuda_plan_destroy(device, made);
  return check(device, result, "plan a transform");
}

void yoke_cuda_plan_destroy(yoke_device *device, yoke_plan *plan) {
  (void)device;
  for (int k = 0; k < 2; k++)
    if (plan->directions[k].exists) plan->call.destroy(plan->directions[k].handle);
  free(plan);
}

yoke_status yoke_cuda_transform(yoke_device *device, yoke_queue *queue,
                                const yoke_transform_call *call) {
  yoke_plan *plan = call->plan;
  direction *chosen = &plan->directions[plan->real && call->backward];
  if (chosen->workspace != call->workspace)
    YOKE_TRY(check(device, plan->call.set_workspace(chosen->handle, call->workspace),
                   "take its workspace"));
  chosen->workspace = call->workspace;
  YOKE_TRY(
      check(device, plan->call.set_stream(chosen->handle, (cudaStream_t)queue), "take a stream"));
  return check(device,
               plan->call.execute(chosen->handle, call->from, call->to,
                                  call->backward ? CUFFT_INVERSE : CUFFT_FORWARD),
               "transform");
}
