/* The encodings that editors save text in. */
#include "scene/json.h"

#include <string.h>

size_t hg_utf8_encode(uint32_t code, char *bytes) {
    static const uint8_t lead[] = {0, 0x00, 0xC0, 0xE0, 0xF0};
    size_t length = code < 0x80 ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
    for (size_t i = length - 1; i > 0; i--, code >>= 6) bytes[i] = (char)(0x80 | (code & 0x3F));
    bytes[0] = (char)(lead[length] | code);
    return length;
}

size_t hg_utf8_measure(const char *text, size_t length) {
    const uint8_t *bytes = (const uint8_t *)text;
    if (bytes[0] < 0x80) return 1;
    size_t needed = bytes[0] >= 0xF0 ? 4 : bytes[0] >= 0xE0 ? 3 : 2;
    if (bytes[0] < 0xC2 || bytes[0] > 0xF4 || needed > length) return 0;
    uint32_t code = bytes[0] & (0xFFu >> (needed + 1));
    for (size_t i = 1; i < needed; i++) {
        if ((bytes[i] & 0xC0) != 0x80) return 0;
        code = code << 6 | (bytes[i] & 0x3Fu);
    }
    char shortest[4];
    bool surrogate = code >= 0xD800 && code < 0xE000;
    return !surrogate && code <= 0x10FFFF && hg_utf8_encode(code, shortest) == needed ? needed : 0;
}

static uint32_t unit_at(const uint8_t *bytes, bool big_endian) {
    return (uint32_t)bytes[!big_endian] << 8 | bytes[big_endian];
}

/* With null `out` it only measures. A lone surrogate becomes the replacement character. */
static size_t from_utf16(const uint8_t *bytes, size_t length, bool big_endian, char *out) {
    size_t written = 0;
    char scratch[4];
    for (size_t at = 0; at + 1 < length; at += 2) {
        uint32_t code = unit_at(bytes + at, big_endian);
        if (code >= 0xD800 && code < 0xE000) {
            uint32_t low = at + 3 < length ? unit_at(bytes + at + 2, big_endian) : 0;
            bool paired = code < 0xDC00 && low >= 0xDC00 && low < 0xE000;
            code = paired ? 0x10000 + ((code - 0xD800) << 10) + (low - 0xDC00) : 0xFFFD;
            at += paired ? 2 : 0;
        }
        written += hg_utf8_encode(code, out ? out + written : scratch);
    }
    return written;
}

static bool starts_with(const char *text, size_t length, const char *mark, size_t mark_length) {
    return length >= mark_length && memcmp(text, mark, mark_length) == 0;
}

hg_status hg_json_decode(const char **text, size_t *length, hg_arena *arena) {
    if (starts_with(*text, *length, "\xFF\xFE\0\0", 4) || starts_with(*text, *length, "\0\0\xFE\xFF", 4))
        return hg_fail(HG_ERROR_INVALID, "the file is UTF-32: save it as UTF-8");
    const uint8_t *bytes = (const uint8_t *)*text;
    /* A scene starts with an ASCII character, so UTF-16 without a mark has a zero in its first two bytes. */
    bool big = starts_with(*text, *length, "\xFE\xFF", 2) || (*length >= 2 && !bytes[0] && bytes[1]);
    bool little = starts_with(*text, *length, "\xFF\xFE", 2) || (*length >= 2 && bytes[0] && !bytes[1]);
    if (big || little) {
        if (*length % 2)
            return hg_fail(HG_ERROR_INVALID, "the file looks like UTF-16 that was cut short: save it again");
        char *decoded = hg_arena_alloc(arena, from_utf16(bytes, *length, big, NULL) + 1, 1);
        if (!decoded) return hg_fail_memory();
        *length = from_utf16(bytes, *length, big, decoded);
        *text = decoded;
    }
    while (starts_with(*text, *length, "\xEF\xBB\xBF", 3)) {
        *text += 3;
        *length -= 3;
    }
    return HG_OK;
}
