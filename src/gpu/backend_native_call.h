/* Recorded calls. They reach WebGPU only when they are submitted, so that recording never waits for the compiler. */
#ifndef HG_GPU_BACKEND_NATIVE_CALL_H
#define HG_GPU_BACKEND_NATIVE_CALL_H

#include "gpu/backend.h"

typedef enum hg_call_kind {
    HG_CALL_CLEAR,
    HG_CALL_COPY,
    HG_CALL_COPY_TEXTURE,
    HG_CALL_COPY_TO_BUFFER,
    HG_CALL_RESOLVE_TIMESTAMPS,
    HG_CALL_BEGIN_COMPUTE,
    HG_CALL_BEGIN_RENDER,
    HG_CALL_END_PASS,
    HG_CALL_USE,
    HG_CALL_DISPATCH,
    HG_CALL_VIEWPORT,
    HG_CALL_SCISSOR,
    HG_CALL_DRAW
} hg_call_kind;

typedef struct hg_call_use {
    hg_handle pipeline, group;
    uint32_t offsets[16], count;
} hg_call_use;

typedef struct hg_call {
    hg_call_kind kind;
    hg_handle target; /* What a clear, copy or resolve writes, or the buffer of an indirect call's arguments. */
    uint64_t offset;  /* Into the target. */
    union {
        struct {
            hg_handle from;
            uint64_t from_offset, bytes;
        } span;
        hg_backend_region region;
        hg_backend_pass pass;
        hg_call_use use;
        struct {
            hg_handle indices;
            uint32_t first, count, instances;
        } draw;
        uint32_t timestamp, timestamp_count, groups[3], scissor[4];
        float viewport[4];
    };
} hg_call;

#endif
