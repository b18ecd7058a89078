/* Reading on the host what kernels encode with gpu/wide.wgsl and gpu/common.wgsl. */
#ifndef HG_GPU_DECODE_H
#define HG_GPU_DECODE_H

#include <stdint.h>
#include <string.h>

static inline double hg_from_wide(const uint32_t words[2]) { return (int32_t)words[1] + words[0] * 0x1p-32; }

static inline float hg_from_bits(uint32_t bits) {
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

/* Zero, which an atomicMax of nothing leaves, gives NaN. */
static inline float hg_from_ordered(uint32_t bits) { return hg_from_bits(bits >> 31 ? bits & 0x7fffffffu : ~bits); }

#endif
