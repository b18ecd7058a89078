/* Writing the members of a JSON object. Each adds a comma first unless it follows an opening bracket. */
#ifndef HG_SANDBOX_PUT_H
#define HG_SANDBOX_PUT_H

#include "core/text.h"

#include <string.h>

/* Starts a member; or, with a null key, an element of an array. */
static inline void hg_put_key(hg_text *out, const char *key) {
    if (out->length && !strchr("[{:", out->data[out->length - 1])) hg_text_add(out, ",");
    if (key) hg_text_print(out, "\"%s\":", key);
}

static inline void hg_put_raw(hg_text *out, const char *key, const char *json) {
    hg_put_key(out, key);
    hg_text_add(out, json);
}

static inline void hg_put_text(hg_text *out, const char *key, const char *text) {
    hg_put_key(out, key);
    hg_text_quote(out, text ? text : "");
}

/* Empty text is null. */
static inline void hg_put_optional(hg_text *out, const char *key, const char *text) {
    if (text && text[0])
        hg_put_text(out, key, text);
    else
        hg_put_raw(out, key, "null");
}

static inline void hg_put_number(hg_text *out, const char *key, double value) {
    hg_put_key(out, key);
    hg_text_number(out, value);
}

static inline void hg_put_vec3(hg_text *out, const char *key, hg_vec3 value) {
    hg_put_key(out, key);
    hg_text_vec3(out, value);
}

static inline void hg_put_bool(hg_text *out, const char *key, bool value) {
    hg_put_raw(out, key, value ? "true" : "false");
}

#endif
