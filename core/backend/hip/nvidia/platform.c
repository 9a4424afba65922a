// Cards and the compiler on HIP's NVIDIA platform. There hipRTC gives PTX, in the CUDA dialect.
#include "backend/gpu/gpu.h"

#include <string.h>

static const char *const options[] = {"--std=c++17", "--define-macro=YOKE_BACKEND_CUDA",
                                      "--disable-warnings", "--no-source-include"};

yoke_status yoke_vendor_name_card(yoke_error *error, const yoke_vendor_facts *facts,
                                  yoke_card *card) {
  (void)facts;
  hipDevice_t device;
  hipUUID uuid;
  YOKE_TRY(yoke_gpu_check(error, hipDeviceGet(&device, card->ordinal), "reach a card"));
  YOKE_TRY(yoke_gpu_check(error, hipDeviceGetUuid(&uuid, device), "read a card's UUID"));
  char *end = stpcpy(card->uuid, "GPU-");
  for (int i = 0; i < YOKE_COUNT(uuid.bytes); i++)
    end += snprintf(end, sizeof "00", "%02x", (unsigned char)uuid.bytes[i]);
  return YOKE_OK;
}

yoke_status yoke_vendor_fail_to_count(yoke_error *error, hipError_t result) {
  return yoke_gpu_check(error, result, "find NVIDIA cards through HIP");
}

// With the shared memory of an AMD card, so that the same launches fit.
yoke_status yoke_vendor_open(yoke_device *device) {
  snprintf(device->target, sizeof device->target, "compute_%d%d", device->card.major,
           device->card.minor);
  device->lanes = 32;
  device->max_shared_bytes = 64 << 10;
  return YOKE_OK;
}

const char *yoke_vendor_versions(char text[YOKE_GPU_VERSIONS_BYTES]) {
  char library[NAME_MAX];
  snprintf(text, YOKE_GPU_VERSIONS_BYTES, "hipRTC over %s", yoke_gpu_compiler_file(library));
  return text;
}

// The only target is the card's, and NVRTC refuses one that it does not know.
yoke_status yoke_vendor_identify(yoke_error *error, const char *target,
                                 char identity[YOKE_TARGET_BYTES]) {
  if (strncmp(target, "compute_", strlen("compute_")) != 0)
    return yoke_fail(error, YOKE_BAD_INPUT,
                     "unknown target '%s': the hip back end was built for NVIDIA's cards", target);
  yoke_gpu_write_identity(target, options, YOKE_COUNT(options), identity);
  return YOKE_OK;
}

yoke_status yoke_vendor_compile(yoke_error *error, const char *target, const yoke_source *sources,
                                yoke_binary *binary) {
  char architecture[64];
  snprintf(architecture, sizeof architecture, "--gpu-architecture=%s", target);
  const char *words[YOKE_COUNT(options) + 1] = {architecture};
  memcpy(words + 1, options, sizeof options);
  const yoke_gpu_compilation how = {target, words, YOKE_COUNT(words), hiprtcGetCodeSize,
                                    hiprtcGetCode};
  return yoke_gpu_compile(error, &how, sources, binary);
}
