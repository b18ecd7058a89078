/* IEEE 754 half-precision floats, as 16-bit textures hold them. */
#ifndef HG_CORE_HALF_H
#define HG_CORE_HALF_H

#include <math.h>
#include <stdint.h>
#include <string.h>

/* Rounds to the nearest, ties to even. What is too large becomes infinite. */
static inline uint16_t hg_to_half(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    uint32_t sign = bits >> 16 & 0x8000u, magnitude = bits & 0x7fffffffu;
    if (magnitude >= 0x47800000u) return (uint16_t)(sign | (magnitude > 0x7f800000u ? 0x7e00u : 0x7c00u));
    if (magnitude < 0x38800000u) return (uint16_t)(sign | (uint32_t)lrintf(fabsf(value) * 0x1p24f));
    return (uint16_t)(sign | (magnitude - 0x38000000u + 0xfffu + (magnitude >> 13 & 1u)) >> 13);
}

static inline float hg_from_half(uint16_t half) {
    uint32_t magnitude = half & 0x7fffu, bits = (magnitude << 13) + (magnitude >= 0x7c00u ? 0x70000000u : 0x38000000u);
    float value;
    memcpy(&value, &bits, sizeof value);
    if (magnitude < 0x400u) value = (float)magnitude * 0x1p-24f;
    return half & 0x8000u ? -value : value;
}

#endif
