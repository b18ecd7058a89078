/* Status codes, memory hooks and plain vector types. Units are SI, y is up, and space is right-handed. */
#ifndef HEARTHGLASS_BASE_H
#define HEARTHGLASS_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(HG_BUILDING)
#define HG_VISIBLE __declspec(dllexport)
#elif defined(__GNUC__)
#define HG_VISIBLE __attribute__((visibility("default")))
#else
#define HG_VISIBLE
#endif

#ifdef __cplusplus
#define HG_API extern "C" HG_VISIBLE
#else
#define HG_API HG_VISIBLE
#endif

#define HG_VERSION "0.1.0"

/* Every code above HG_PENDING is a failure, and leaves a message for hg_last_error. */
typedef enum hg_status {
    HG_OK = 0,
    HG_PENDING = 1,        /* The GPU has not answered yet. Poll the device and call again. */
    HG_ERROR_INVALID = 2,  /* A bad argument, value or scene. */
    HG_ERROR_UNKNOWN = 3,  /* No parameter, type or scene has that name. */
    HG_ERROR_STALE = 4,    /* The id is null, or what it named is gone. */
    HG_ERROR_CAPACITY = 5, /* Too large for the device or for a stated limit. */
    HG_ERROR_MEMORY = 6,   /* The host or the GPU is out of memory. */
    HG_ERROR_NO_DEVICE = 7,
    HG_ERROR_GPU = 8, /* A shader or a command was rejected. */
    HG_ERROR_DEVICE_LOST = 9,
    HG_ERROR_IO = 10
} hg_status;

/* The cause and the remedy of this thread's latest failure. Valid until its next failure. */
HG_API const char *hg_last_error(void);
HG_API const char *hg_version(void);

/* Behaves as realloc does; a size of zero frees. */
typedef void *hg_allocator(void *context, void *memory, size_t size);
/* Call before anything is created. Null restores the C library's allocator. */
HG_API void hg_set_allocator(hg_allocator *allocator, void *context);
/* Frees memory that the library handed over. */
HG_API void hg_free(void *memory);

typedef struct hg_vec2 {
    float x, y;
} hg_vec2;

typedef struct hg_vec3 {
    float x, y, z;
} hg_vec3;

typedef struct hg_vec4 {
    float x, y, z, w;
} hg_vec4;

/* A unit quaternion. */
typedef hg_vec4 hg_quat;

/* Column-major. */
typedef struct hg_mat4 {
    float m[16];
} hg_mat4;

typedef struct hg_pose {
    hg_vec3 position;
    hg_quat rotation;
} hg_pose;

typedef struct hg_bounds {
    hg_vec3 min, max;
} hg_bounds;

/* Names a read from the GPU that is under way. Zero is null. */
typedef struct hg_ticket {
    uint32_t index, generation;
} hg_ticket;

/* Names an object or a section of settings in one world. Zero is null. */
typedef struct hg_object_id {
    uint32_t index, generation;
} hg_object_id;

#endif
