#include "io/output.h"
const hg_output_kind hg_glb_output = {"glb"}, hg_gltf_output = {"gltf"}, hg_wav_output = {"wav"},
                     hg_mp4_output = {"mp4"}, hg_gif_output = {"gif"}, hg_flipbook_output = {"png"};
uint32_t hg_flipbook_frames(const hg_export *s) { return s->columns * s->rows; }
