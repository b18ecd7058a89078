/* The settings of the camera, the picture and the sound. They travel with the world and its views. */
#ifndef HG_EXCHANGE_STAGE_H
#define HG_EXCHANGE_STAGE_H

#include "exchange/object.h"

typedef struct hg_camera_settings {
    hg_vec3 position, target; /* Equal: frame the scene. */
    float fov;
    char *follow;
} hg_camera_settings;

typedef enum hg_stage_kind {
    HG_STAGE_AUTO,
    HG_STAGE_DARK,
    HG_STAGE_STUDIO,
    HG_STAGE_SKY,
    HG_STAGE_DUSK,
    HG_STAGE_TABLE
} hg_stage_kind;

typedef enum hg_floor_kind {
    HG_FLOOR_AUTO,
    HG_FLOOR_NONE,
    HG_FLOOR_PLAIN,
    HG_FLOOR_CONCRETE,
    HG_FLOOR_TILES,
    HG_FLOOR_WOOD,
    HG_FLOOR_SAND
} hg_floor_kind;

typedef enum hg_debug_view {
    HG_DEBUG_NONE,
    HG_DEBUG_TEMPERATURE,
    HG_DEBUG_HEAT,
    HG_DEBUG_SOOT,
    HG_DEBUG_EQUIVALENCE,
    HG_DEBUG_FLAME_ALPHA,
    HG_DEBUG_BLACKBODY,
    HG_DEBUG_EMISSION,
    HG_DEBUG_COUNT
} hg_debug_view;

extern const char *const hg_debug_view_names[];

typedef struct hg_render_settings {
    int32_t stage; /* hg_stage_kind. */
    int32_t floor; /* hg_floor_kind. */
    hg_vec3 floor_tint;
    char *environment;
    float light, light_angle, ambient, firelight;
    float exposure, contrast, saturation, bloom, vignette, defocus;
    bool shadows, occlusion, transparent;
    int32_t quality; /* One more than an hg_quality; zero for the world's. */
    int32_t debug;   /* hg_debug_view. */
} hg_render_settings;

typedef struct hg_audio_settings {
    float volume;
    bool music;
} hg_audio_settings;

extern const hg_type hg_camera_type, hg_render_type, hg_audio_type;

#endif
