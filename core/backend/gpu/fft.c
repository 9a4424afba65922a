// An FFT library is a quarter of a gigabyte, so only runs that transform load it.
#include "backend/gpu/gpu.h"
#include "vendor_fft.h"

#include <dlfcn.h>

typedef struct functions {
  __typeof__(FFT(Create)) *create;
  __typeof__(FFT(Destroy)) *destroy;
  __typeof__(FFT(SetAutoAllocation)) *set_allocation;
  __typeof__(FFT(MakePlanMany64)) *make_plan;
  __typeof__(FFT(SetWorkArea)) *set_workspace;
  __typeof__(FFT(SetStream)) *set_stream;
  __typeof__(FFT(XtExec)) *execute;
} functions;

typedef struct direction {
  FFT(Handle) handle;
  bool exists;
  void *workspace; // that it was last given
} direction;

struct yoke_plan {
  functions call;
  bool real;
  direction directions[2]; // forward, backward; for complex values the first serves both
};

static yoke_status check(yoke_device *device, FFT(Result) result, const char *action) {
  if (result == FFT_CONSTANT(SUCCESS)) return YOKE_OK;
  if (result == FFT_CONSTANT(ALLOC_FAILED))
    return yoke_fail(device->error, YOKE_FAILED, FFT_NAME " has no memory to %s", action);
  return yoke_fail(device->error, YOKE_FAILED, FFT_NAME " cannot %s: result %d", action,
                   (int)result);
}

// The library stays loaded, as it keeps kernels in the context.
static yoke_status load(yoke_error *error, functions *call) {
  void *library = dlopen(FFT_LIBRARY, RTLD_NOW | RTLD_LOCAL);
  if (library && (call->create = dlsym(library, GPU_SYMBOL(FFT(Create)))) &&
      (call->destroy = dlsym(library, GPU_SYMBOL(FFT(Destroy)))) &&
      (call->set_allocation = dlsym(library, GPU_SYMBOL(FFT(SetAutoAllocation)))) &&
      (call->make_plan = dlsym(library, GPU_SYMBOL(FFT(MakePlanMany64)))) &&
      (call->set_workspace = dlsym(library, GPU_SYMBOL(FFT(SetWorkArea)))) &&
      (call->set_stream = dlsym(library, GPU_SYMBOL(FFT(SetStream)))) &&
      (call->execute = dlsym(library, GPU_SYMBOL(FFT(XtExec)))))
    return YOKE_OK;
  return yoke_fail(error, YOKE_FAILED, "Fourier transforms need " FFT_NAME "; install it: %s",
                   dlerror());
}

static FFT(Type) type_of(const yoke_transform *shape, bool backward) {
  if (shape->type == YOKE_FLOAT)
    return !shape->real ? FFT_CONSTANT(C2C) : backward ? FFT_CONSTANT(C2R) : FFT_CONSTANT(R2C);
  return !shape->real ? FFT_CONSTANT(Z2Z) : backward ? FFT_CONSTANT(Z2D) : FFT_CONSTANT(D2Z);
}

// Raises `bytes` to the workspace that this direction needs.
static FFT(Result)
    plan_direction(yoke_plan *plan, const yoke_transform *shape, bool backward, size_t *bytes) {
  direction *made = &plan->directions[backward];
  long long sizes[3]; // the slowest first
  for (int axis = 0; axis < shape->dimensions; axis++)
    sizes[shape->dimensions - 1 - axis] = shape->size[axis];
  FFT(Result) result = plan->call.create(&made->handle);
  made->exists = result == FFT_CONSTANT(SUCCESS);
  if (result == FFT_CONSTANT(SUCCESS)) result = plan->call.set_allocation(made->handle, 0);
  // Without embedding arrays the layout is the dense one, and strides and distances are ignored.
  size_t needed = 0;
  if (result == FFT_CONSTANT(SUCCESS))
    result = plan->call.make_plan(made->handle, shape->dimensions, sizes, NULL, 1,
                                  yoke_transform_points(shape, backward), NULL, 1,
                                  yoke_transform_points(shape, !backward), type_of(shape, backward),
                                  shape->batch, &needed);
  if (needed > *bytes) *bytes = needed;
  return result;
}

yoke_status yoke_gpu_plan_create(yoke_device *device, const yoke_transform *transform,
                                 yoke_plan **plan, size_t *workspace_bytes) {
  functions call;
  YOKE_TRY(load(device->error, &call));
  yoke_plan *made = yoke_allocate(device->error, 1, sizeof *made);
  if (!made) return YOKE_FAILED;
  *made = (yoke_plan){.call = call, .real = transform->real};
  *workspace_bytes = 0;
  FFT(Result) result = plan_direction(made, transform, false, workspace_bytes);
  if (result == FFT_CONSTANT(SUCCESS) && made->real)
    result = plan_direction(made, transform, true, workspace_bytes);
  if (result == FFT_CONSTANT(SUCCESS))
    *plan = made;
  else
    yoke_gpu_plan_destroy(device, made);
  return check(device, result, "plan a transform");
}

void yoke_gpu_plan_destroy(yoke_device *device, yoke_plan *plan) {
  (void)device;
  for (int k = 0; k < 2; k++)
    if (plan->directions[k].exists) plan->call.destroy(plan->directions[k].handle);
  free(plan);
}

yoke_status yoke_gpu_transform(yoke_device *device, yoke_queue *queue,
                               const yoke_transform_call *call) {
  yoke_plan *plan = call->plan;
  direction *chosen = &plan->directions[plan->real && call->backward];
  if (chosen->workspace != call->workspace)
    YOKE_TRY(check(device, plan->call.set_workspace(chosen->handle, call->workspace),
                   "take its workspace"));
  chosen->workspace = call->workspace;
  YOKE_TRY(
      check(device, plan->call.set_stream(chosen->handle, (GPU(Stream_t))queue), "take a stream"));
  return check(device,
               plan->call.execute(chosen->handle, call->from, call->to,
                                  call->backward ? FFT_BACKWARD : FFT_CONSTANT(FORWARD)),
               "transform");
}
