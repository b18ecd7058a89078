/* JSON as people save it: comments, trailing commas, any line ending, UTF-8 or UTF-16. */
#ifndef HG_SCENE_JSON_H
#define HG_SCENE_JSON_H

#include "core/memory.h"
#include "core/text.h"

#define HG_JSON_MAX_DEPTH 64
#define HG_JSON_MAX_VALUES 5000000
#define HG_JSON_MAX_STRING 16384

typedef enum hg_json_kind {
    HG_JSON_NULL,
    HG_JSON_BOOL,
    HG_JSON_NUMBER,
    HG_JSON_STRING,
    HG_JSON_ARRAY,
    HG_JSON_OBJECT
} hg_json_kind;

/* Values lie in one array in reading order, so a container's children follow it. */
typedef struct hg_json {
    union {
        double number; /* 0 or 1 for a bool. */
        const char *string;
        struct {
            uint32_t count, descendants;
        };
    };
    const char *key; /* Null outside an object. */
    uint32_t line;
    uint8_t kind;
    bool tight_comma;     /* An array with a comma between two digits, which may have been meant as a decimal mark. */
    bool stray_backslash; /* A string with a backslash that starts no escape, as Windows paths have. It is kept. */
} hg_json;

/* The values live in the arena. On failure, `line` is where. Limits are checked before any value is allocated. */
hg_status hg_json_parse(const char *text, size_t length, hg_arena *arena, const hg_json **root, uint32_t *line);

/* Drops a byte-order mark, and turns UTF-16 into UTF-8, which then lives in the arena. */
hg_status hg_json_decode(const char **text, size_t *length, hg_arena *arena);
/* Writes at most four bytes, and returns how many. */
size_t hg_utf8_encode(uint32_t code, char *bytes);
/* The bytes of the character at `text`, or zero if it is not UTF-8. */
size_t hg_utf8_measure(const char *text, size_t length);

static inline bool hg_json_is_container(const hg_json *value) { return value->kind >= HG_JSON_ARRAY; }
static inline const hg_json *hg_json_next(const hg_json *value) {
    return value + 1 + (hg_json_is_container(value) ? value->descendants : 0);
}
#define HG_JSON_EACH(child, parent)                                                                                    \
    for (const hg_json *child = (parent) + 1; child < hg_json_next(parent); child = hg_json_next(child))

/* The first member with that key in any letter case; null if there is none, or `object` is no object. */
const hg_json *hg_json_get(const hg_json *object, const char *key);

#endif
