/* The settings of the camera, the picture and the sound. They travel with the world and its views. */
#ifndef HG_EXCHANGE_STAGE_H
#define HG_EXCHANGE_STAGE_H

#include "exchange/object.h"

typedef struct hg_camera_settings {
    hg_vec3 position, target; /* Equal: frame the scene. */
    float fov;
    char *follow;
} hg_camera_settings;

typedef struct hg_render_settings {
    float exposure;
} hg_render_settings;

typedef struct hg_audio_settings {
    float volume;
    bool music;
} hg_audio_settings;

extern const hg_type hg_camera_type, hg_render_type, hg_audio_type;

#endif
