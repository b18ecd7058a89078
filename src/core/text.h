/* Building, comparing and suggesting text. Numbers always use a decimal point, whatever the host's locale. */
#ifndef HG_CORE_TEXT_H
#define HG_CORE_TEXT_H

#include "core/error.h"

/* A growing string. Zeroed, it is empty. After a failed allocation it ignores more and remembers. */
typedef struct hg_text {
    char *data;
    size_t length, capacity;
    bool failed;
} hg_text;

void hg_text_append(hg_text *text, const char *data, size_t length);
void hg_text_add(hg_text *text, const char *string);
/* Not for floating-point numbers that a program will read: see hg_text_number. */
HG_PRINTF(2, 3) void hg_text_print(hg_text *text, const char *format, ...);
/* The shortest JSON number that reads back the same, as a float where it is one exactly; "null" if not finite. */
void hg_text_number(hg_text *text, double value);
void hg_text_vec3(hg_text *text, hg_vec3 value);
/* A JSON string, with its quotes. */
void hg_text_quote(hg_text *text, const char *string);
/* Hands the string over, for hg_free. */
hg_status hg_text_finish(hg_text *text, char **string);

/* Writing JSON. Each adds a comma where one is due, then the key unless that is null, then its value. Close what
 * hg_put_open begins with hg_text_add. */
void hg_put_key(hg_text *text, const char *key);
void hg_put_open(hg_text *text, const char *key, char bracket);
void hg_put_number(hg_text *text, const char *key, double value);
void hg_put_vec3(hg_text *text, const char *key, hg_vec3 value);
void hg_put_string(hg_text *text, const char *key, const char *value);
void hg_put_bool(hg_text *text, const char *key, bool value);

/* Reads a decimal number from at most `length` bytes, and returns how many it used. */
size_t hg_parse_number(const char *text, size_t length, double *value);

/* ASCII alone, whatever the host's locale. */
static inline bool hg_is_digit(int c) { return c >= '0' && c <= '9'; }
static inline int hg_lower(int c) { return c >= 'A' && c <= 'Z' ? c + 32 : c; }

/* Equality that ignores ASCII letter case. */
bool hg_same_name(const char *a, const char *b);

/* Finds the name nearest to a misspelt one: set `wanted`, offer each candidate, then read `best`. */
typedef struct hg_nearest {
    const char *wanted;
    const char *best; /* Null while nothing was close. */
    size_t distance;
    char known[1024]; /* The candidates, separated by commas. */
} hg_nearest;

void hg_nearest_offer(hg_nearest *nearest, const char *candidate);
/* Fails with: unknown WHAT "wanted"; did you mean "best"? Known: a, b, c */
hg_status hg_nearest_fail(const hg_nearest *nearest, const char *what);

#endif
