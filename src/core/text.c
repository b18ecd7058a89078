#include "core/text.h"

#include "core/math.h"
#include "core/memory.h"

#include <locale.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool reserve(hg_text *text, size_t more) {
    if (!text->failed) text->failed = !hg_array_grow(&text->data, &text->capacity, text->length + more + 1, 1);
    return !text->failed;
}

void hg_text_append(hg_text *text, const char *data, size_t length) {
    if (!reserve(text, length)) return;
    if (length) memcpy(text->data + text->length, data, length);
    text->length += length;
    text->data[text->length] = 0;
}

void hg_text_add(hg_text *text, const char *string) { hg_text_append(text, string, strlen(string)); }

void hg_text_print(hg_text *text, const char *format, ...) {
    va_list arguments, again;
    va_start(arguments, format);
    va_copy(again, arguments);
    int length = vsnprintf(NULL, 0, format, arguments);
    if (length >= 0 && reserve(text, (size_t)length))
        text->length += (size_t)vsnprintf(text->data + text->length, (size_t)length + 1, format, again);
    va_end(again);
    va_end(arguments);
}

void hg_text_number(hg_text *text, double value) {
    if (!isfinite(value)) {
        hg_text_add(text, "null");
        return;
    }
    char digits[48];
    if (value == floor(value) && fabs(value) < 1e15) {
        snprintf(digits, sizeof digits, "%lld", (long long)value);
    } else {
        bool single = fabs(value) <= FLT_MAX && (double)(float)value == value;
        for (int precision = single ? 6 : 15; precision <= 17; precision++) {
            snprintf(digits, sizeof digits, "%.*g", precision, value);
            double back = strtod(digits, NULL);
            if (single ? (float)back == (float)value : back == value) break;
        }
    }
    /* Whatever is not part of a C-locale number is the locale's decimal mark, which may be several bytes. */
    bool marked = false;
    for (const char *c = digits; *c; c++) {
        bool plain = hg_is_digit(*c) || *c == '-' || *c == '+' || *c == 'e';
        if (plain || !marked) hg_text_append(text, plain ? c : ".", 1);
        marked |= !plain;
    }
}

void hg_text_vec3(hg_text *text, hg_vec3 value) {
    for (int axis = 0; axis < 3; axis++) {
        hg_text_add(text, axis ? ", " : "[");
        hg_text_number(text, hg_axis(value, axis));
    }
    hg_text_add(text, "]");
}

void hg_text_quote(hg_text *text, const char *string) {
    hg_text_add(text, "\"");
    for (const char *c = string ? string : ""; *c; c++) {
        if (*c == '"' || *c == '\\') hg_text_add(text, "\\");
        if ((unsigned char)*c < 0x20)
            hg_text_print(text, "\\u%04x", *c);
        else
            hg_text_append(text, c, 1);
    }
    hg_text_add(text, "\"");
}

void hg_put_key(hg_text *text, const char *key) {
    if (text->length && !strchr("{[ \n", text->data[text->length - 1])) hg_text_add(text, ", ");
    if (!key) return;
    hg_text_quote(text, key);
    hg_text_add(text, ": ");
}

void hg_put_open(hg_text *text, const char *key, char bracket) {
    hg_put_key(text, key);
    hg_text_append(text, &bracket, 1);
}

void hg_put_number(hg_text *text, const char *key, double value) {
    hg_put_key(text, key);
    hg_text_number(text, value);
}

void hg_put_vec3(hg_text *text, const char *key, hg_vec3 value) {
    hg_put_key(text, key);
    hg_text_vec3(text, value);
}

void hg_put_string(hg_text *text, const char *key, const char *value) {
    hg_put_key(text, key);
    hg_text_quote(text, value);
}

void hg_put_bool(hg_text *text, const char *key, bool value) {
    hg_put_key(text, key);
    hg_text_add(text, value ? "true" : "false");
}

hg_status hg_text_finish(hg_text *text, char **string) {
    hg_text_add(text, "");
    hg_text finished = *text;
    *text = (hg_text){0};
    *string = finished.failed ? NULL : finished.data;
    if (!finished.failed) return HG_OK;
    hg_free(finished.data);
    return hg_fail_memory();
}

size_t hg_parse_number(const char *text, size_t length, double *value) {
    size_t at = length && (text[0] == '-' || text[0] == '+'), digits = 0, point = SIZE_MAX;
    for (; at < length && (hg_is_digit(text[at]) || (text[at] == '.' && point == SIZE_MAX)); at++) {
        if (text[at] == '.')
            point = at;
        else
            digits++;
    }
    if (!digits) return 0;
    if (at < length && (text[at] == 'e' || text[at] == 'E')) {
        size_t end = at + 1 + (at + 1 < length && (text[at + 1] == '-' || text[at + 1] == '+'));
        for (; end < length && hg_is_digit(text[end]); end++) at = end + 1;
    }
    char local[400];
    if (at > sizeof local - 16) return 0;
    if (point == SIZE_MAX)
        snprintf(local, sizeof local, "%.*s", (int)at, text);
    else
        snprintf(local, sizeof local, "%.*s%s%.*s", (int)point, text, localeconv()->decimal_point,
                 (int)(at - point - 1), text + point + 1);
    *value = strtod(local, NULL);
    return at;
}
