/* The text is read twice: once to find faults and count, with nothing allocated, and once to fill the values. */
#include "scene/json.h"

#include "hearthglass/scene.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

typedef struct parser {
    const char *at, *end;
    uint32_t line;
    hg_json *values; /* Null while counting. */
    char *strings;
    size_t value_count, string_bytes;
    const char *key; /* The latest, quotes and all, for messages. */
    int key_length;
} parser;

#define syntax_error(...) hg_fail(HG_ERROR_INVALID, "syntax error: " __VA_ARGS__)

static bool is_letter(int c) { return (c | 32) >= 'a' && (c | 32) <= 'z'; }
/* The byte `ahead` of the cursor, or -1 past the end. */
static int peek(const parser *p, size_t ahead) { return ahead < (size_t)(p->end - p->at) ? (uint8_t)p->at[ahead] : -1; }

static void advance(parser *p) {
    p->line += *p->at == '\n' || (*p->at == '\r' && peek(p, 1) != '\n');
    p->at++;
}

static hg_status skip_block_comment(parser *p) {
    uint32_t opened = p->line;
    for (p->at += 2; p->at < p->end; advance(p))
        if (*p->at == '*' && peek(p, 1) == '/') {
            p->at += 2;
            return HG_OK;
        }
    p->line = opened;
    return syntax_error("the comment that starts here has no closing */");
}

static hg_status skip_space(parser *p) {
    for (;;) {
        int c = peek(p, 0);
        if (c == ' ' || c == '\t' || c == '\n' || c == '\r')
            advance(p);
        else if (c == 0xC2 && peek(p, 1) == 0xA0) /* The no-break space of text copied from a web page. */
            p->at += 2;
        else if (c == '/' && peek(p, 1) == '/')
            while (p->at < p->end && *p->at != '\n' && *p->at != '\r') p->at++;
        else if (c == '/' && peek(p, 1) == '*')
            HG_TRY(skip_block_comment(p));
        else
            return HG_OK;
    }
}

static int word_length(const parser *p) {
    int length = 0;
    while (length < 60 && (is_letter(peek(p, length)) || hg_is_digit(peek(p, length)) || peek(p, length) == '_'))
        length++;
    return length;
}

/* Names what stands at the cursor in place of `wanted`, and the usual slip behind it. */
static hg_status unexpected(const parser *p, const char *wanted) {
    int c = peek(p, 0);
    char after[96] = "";
    if (p->key) snprintf(after, sizeof after, " after %.*s", p->key_length, p->key);
    if (c < 0) return syntax_error("the file ends where %s should be%s: is it cut short?", wanted, after);
    if (c == '\'') return syntax_error("single quotes%s: JSON takes double quotes (\")", after);
    if (c == 0xE2 && peek(p, 1) == 0x80 && peek(p, 2) >= 0x98 && peek(p, 2) <= 0x9F)
        return syntax_error("typographic quotes%s: JSON takes straight double quotes (\")", after);
    if (c == 0xE2 && peek(p, 1) == 0x88 && peek(p, 2) == 0x92)
        return syntax_error("a typographic minus sign%s: write a hyphen (-)", after);
    if (c == '`') return syntax_error("a Markdown code fence: remove the lines of backticks around the scene");
    if (c == '#') return syntax_error("expected %s%s, but found '#': comments start with //", wanted, after);
    if (is_letter(c))
        return syntax_error("expected %s%s, but found %.*s: keys and text go in double quotes", wanted, after,
                            word_length(p), p->at);
    if (c >= 0x20 && c < 0x7F) return syntax_error("expected %s%s, but found '%c'", wanted, after, c);
    return syntax_error("expected %s%s, but found the byte 0x%02X: a scene is JSON text in UTF-8 or UTF-16", wanted,
                        after, (unsigned)c);
}

/* The code unit of a \uXXXX that starts `ahead` of the cursor, or -1. */
static int32_t unicode_escape(const parser *p, size_t ahead) {
    if (peek(p, ahead) != '\\' || peek(p, ahead + 1) != 'u') return -1;
    int32_t code = 0;
    for (size_t i = 2; i < 6; i++) {
        int c = peek(p, ahead + i);
        if (!hg_is_digit(c) && !(is_letter(c) && (c | 32) <= 'f')) return -1;
        code = code * 16 + (hg_is_digit(c) ? c - '0' : (c | 32) - 'a' + 10);
    }
    return code;
}

static hg_status read_escape(parser *p, hg_json *value, char bytes[4], size_t *length) {
    static const char letters[] = "\"\\/bfnrt", meanings[] = "\"\\/\b\f\n\r\t";
    int32_t code = unicode_escape(p, 0);
    if (code < 0) {
        const char *letter = peek(p, 1) > 0 ? strchr(letters, peek(p, 1)) : NULL;
        bytes[0] = letter ? meanings[letter - letters] : '\\';
        value->stray_backslash |= !letter;
        p->at += letter ? 2 : 1;
        *length = 1;
        return HG_OK;
    }
    int32_t low = unicode_escape(p, 6);
    if (code >= 0xD800 && code < 0xDC00 && low >= 0xDC00 && low < 0xE000) {
        code = 0x10000 + ((code - 0xD800) << 10) + (low - 0xDC00);
        p->at += 6;
    } else if (code == 0 || (code >= 0xD800 && code < 0xE000)) {
        return syntax_error("%.6s is not a character: remove it", p->at);
    }
    p->at += 6;
    *length = hg_utf8_encode((uint32_t)code, bytes);
    return HG_OK;
}

static hg_status read_string(parser *p, hg_json *value) {
    char *out = p->strings ? p->strings + p->string_bytes : NULL;
    *value = (hg_json){.kind = HG_JSON_STRING, .string = out, .line = p->line};
    size_t total = 0;
    for (p->at++; peek(p, 0) != '"';) {
        int c = peek(p, 0);
        if (c < 0 || c == '\n' || c == '\r') return syntax_error("text has no closing quote on its line");
        if (c < 0x20 && c != '\t')
            return syntax_error("text holds the control character 0x%02X: remove it", (unsigned)c);
        char escaped[4];
        const char *bytes = c == '\\' ? escaped : p->at;
        size_t length = 0;
        if (c == '\\') {
            HG_TRY(read_escape(p, value, escaped, &length));
        } else {
            length = hg_utf8_measure(p->at, (size_t)(p->end - p->at));
            if (!length)
                return hg_fail(HG_ERROR_INVALID, "the byte 0x%02X is not UTF-8: save the file with UTF-8 encoding",
                               (unsigned)c);
            p->at += length;
        }
        if (out) memcpy(out + total, bytes, length);
        total += length;
        if (total > HG_JSON_MAX_STRING)
            return hg_fail(HG_ERROR_CAPACITY, "text is longer than the limit of %d bytes", HG_JSON_MAX_STRING);
    }
    p->at++;
    p->string_bytes += total + 1;
    return HG_OK;
}

static hg_status decimal_comma(const parser *p) {
    return hg_fail(HG_ERROR_INVALID, "%.*s%sa decimal comma: write numbers with a point, as in 0.5", p->key_length,
                   p->key ? p->key : "", p->key ? " has " : "");
}

static hg_status read_number(parser *p, hg_json *value) {
    size_t length = 0;
    for (int c; c = peek(p, length), hg_is_digit(c) || is_letter(c) || c == '.' || c == '-' || c == '+';) length++;
    if (*p->at == '0' && hg_is_digit(peek(p, 1)) && p->value_count > 2 && p->at[-1] == ',' && hg_is_digit(p->at[-2]))
        return decimal_comma(p);
    value->kind = HG_JSON_NUMBER;
    if (p->values && (hg_parse_number(p->at, length, &value->number) != length || !isfinite(value->number)))
        return syntax_error("%.*s%s%.*s is not a finite number: write one such as 0.5 or 2e-3, with no unit",
                            p->key_length, p->key ? p->key : "", p->key ? ": " : "", (int)(length < 40 ? length : 40),
                            p->at);
    p->at += length;
    return HG_OK;
}

static hg_status read_word(parser *p, hg_json *value) {
    char word[64] = "";
    memcpy(word, p->at, (size_t)word_length(p));
    if (hg_same_name(word, "nan") || hg_same_name(word, "infinity") || hg_same_name(word, "inf"))
        return syntax_error("%.*s%s%s is not a finite number", p->key_length, p->key ? p->key : "", p->key ? ": " : "",
                            word);
    value->number = hg_same_name(word, "true");
    value->kind = value->number != 0 || hg_same_name(word, "false") ? HG_JSON_BOOL : HG_JSON_NULL;
    if (value->kind == HG_JSON_NULL && !hg_same_name(word, "null")) return unexpected(p, "a value");
    p->at += strlen(word);
    return HG_OK;
}

static hg_status read_key(parser *p, const char **key) {
    if (peek(p, 0) != '"') return unexpected(p, "a key");
    const char *start = p->at;
    hg_json name;
    HG_TRY(read_string(p, &name));
    *key = name.string;
    p->key = p->at - start <= 80 ? start : NULL;
    p->key_length = p->key ? (int)(p->at - start) : 0;
    HG_TRY(skip_space(p));
    if (peek(p, 0) != ':') return unexpected(p, "':'");
    p->at++;
    return skip_space(p);
}

/* Steps over the comma after a child, if another may follow. */
static hg_status read_separator(parser *p, hg_json *container, int close) {
    uint32_t line = p->line;
    HG_TRY(skip_space(p));
    int c = peek(p, 0);
    if (c == close || c < 0) return HG_OK;
    if (c == '"' || c == '{' || c == '[' || c == '-' || hg_is_digit(c)) {
        uint32_t next_line = p->line;
        p->line = line;
        return syntax_error("a comma is missing before the value on line %u", next_line);
    }
    if (c != ',') return unexpected(p, close == '}' ? "',' or '}'" : "',' or ']'");
    bool tight = hg_is_digit(p->at[-1]) && hg_is_digit(peek(p, 1));
    if (tight && container->kind == HG_JSON_OBJECT) return decimal_comma(p);
    container->tight_comma |= tight;
    p->at++;
    return skip_space(p);
}

static hg_status read_value(parser *p, const char *key, int depth);

static hg_status read_container(parser *p, hg_json *value, int depth) {
    if (depth >= HG_JSON_MAX_DEPTH)
        return hg_fail(HG_ERROR_CAPACITY, "brackets are nested deeper than the limit of %d", HG_JSON_MAX_DEPTH);
    int open = (uint8_t)*p->at++, close = open == '{' ? '}' : ']';
    size_t first = p->value_count;
    value->kind = open == '{' ? HG_JSON_OBJECT : HG_JSON_ARRAY;
    HG_TRY(skip_space(p));
    for (; peek(p, 0) != close; value->count++) {
        if (p->at == p->end)
            return syntax_error("the file ends before the '%c' of line %u is closed with '%c'", open, value->line,
                                close);
        if (value->count >= HG_SCENE_MAX_OBJECTS && peek(p, 0) == '{')
            return hg_fail(HG_ERROR_CAPACITY,
                           "the list of line %u has more objects than the limit of %d: use \"repeat\" for copies",
                           value->line, HG_SCENE_MAX_OBJECTS);
        const char *key = NULL;
        if (value->kind == HG_JSON_OBJECT) HG_TRY(read_key(p, &key));
        HG_TRY(read_value(p, key, depth + 1));
        HG_TRY(read_separator(p, value, close));
    }
    p->at++;
    value->descendants = (uint32_t)(p->value_count - first);
    return HG_OK;
}

static hg_status read_value(parser *p, const char *key, int depth) {
    if (p->value_count == HG_JSON_MAX_VALUES)
        return hg_fail(HG_ERROR_CAPACITY, "more values than the limit of %d: use \"repeat\", or a mesh file",
                       HG_JSON_MAX_VALUES);
    size_t index = p->value_count++;
    hg_json value = {.line = p->line};
    int c = peek(p, 0);
    if (c == '{' || c == '[')
        HG_TRY(read_container(p, &value, depth));
    else if (c == '"')
        HG_TRY(read_string(p, &value));
    else if (hg_is_digit(c) || c == '-' || c == '+' || c == '.')
        HG_TRY(read_number(p, &value));
    else
        HG_TRY(read_word(p, &value));
    value.key = key;
    if (p->values) p->values[index] = value;
    return HG_OK;
}

static hg_status read_document(parser *p) {
    HG_TRY(skip_space(p));
    if (p->at == p->end) return hg_fail(HG_ERROR_INVALID, "the file is empty: the least scene is {\"version\": 1}");
    HG_TRY(read_value(p, NULL, 0));
    HG_TRY(skip_space(p));
    p->key = NULL;
    return p->at == p->end ? HG_OK : unexpected(p, "the end of the text");
}

hg_status hg_json_parse(const char *text, size_t length, hg_arena *arena, const hg_json **root, uint32_t *line) {
    parser counting = {.at = text, .end = text + length, .line = 1}, filling = counting;
    hg_status status = read_document(&counting);
    *line = counting.line;
    if (status != HG_OK) return status;
    *root = filling.values = hg_arena_alloc(arena, counting.value_count, sizeof(hg_json));
    filling.strings = hg_arena_alloc(arena, counting.string_bytes + 1, 1);
    if (!filling.values || !filling.strings) return hg_fail_memory();
    status = read_document(&filling);
    *line = filling.line;
    return status;
}

const hg_json *hg_json_get(const hg_json *object, const char *key) {
    if (object->kind != HG_JSON_OBJECT) return NULL;
    HG_JSON_EACH(member, object)
    if (hg_same_name(member->key, key)) return member;
    return NULL;
}
