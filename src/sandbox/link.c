/* Links. An edited scene travels as URL-safe base 64 (RFC 4648) in the fragment, which no server sees. */
#include "sandbox/objects.h"

#include <stdio.h>
#include <string.h>

static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

/* Leaves out the white space between values, which is a third of a saved scene. */
static void encode(const char *json, hg_text *out) {
    uint32_t bits = 0, count = 0;
    bool quoted = false, escaped = false;
    for (; *json; json++) {
        if (!quoted && strchr(" \t\r\n", *json)) continue;
        if (*json == '"' && !escaped) quoted = !quoted;
        escaped = *json == '\\' && !escaped;
        bits = bits << 8 | (uint8_t)*json;
        for (count += 8; count >= 6; count -= 6) hg_text_append(out, &digits[bits >> (count - 6) & 63], 1);
    }
    if (count) hg_text_append(out, &digits[bits << (6 - count) & 63], 1);
}

static hg_status decode(const char *code, hg_text *out) {
    uint32_t bits = 0, count = 0;
    for (; *code && !strchr("&= \r\n", *code); code++) {
        const char *digit = strchr(digits, *code);
        if (!digit) return hg_fail(HG_ERROR_INVALID, "the link is damaged: copy the whole of it again");
        bits = bits << 6 | (uint32_t)(digit - digits);
        count += 6;
        if (count < 8) continue;
        count -= 8;
        hg_text_append(out, &(char){(char)(bits >> count & 255)}, 1);
    }
    return out->failed ? hg_fail_memory() : HG_OK;
}

hg_status hg_link_write(hg_sandbox *sandbox, hg_text *out) {
    if (!sandbox->edited) {
        hg_text_print(out, "\"?scene=%s\"", sandbox->name);
        return HG_OK;
    }
    char *json;
    hg_edit_clear_shots(sandbox);
    HG_TRY(hg_scene_save(sandbox->world, &json));
    hg_text_add(out, "\"#json=");
    encode(json, out);
    hg_text_add(out, "\"");
    hg_free(json);
    return HG_OK;
}

static const char *find_value(const char *link, const char *key) {
    for (const char *at = strstr(link, key); at; at = strstr(at + 1, key))
        if (at == link || strchr("?#&", at[-1])) return at + strlen(key);
    return NULL;
}

hg_status hg_link_open(hg_sandbox *sandbox, const char *link) {
    const char *code = find_value(link, "json="), *name = find_value(link, "scene=");
    if (!code) {
        if (!name) return hg_fail(HG_ERROR_INVALID, "the link names no scene: it needs \"?scene=\" or \"#json=\"");
        char word[128];
        snprintf(word, sizeof word, "%.*s", (int)HG_MIN(strcspn(name, "&# \r\n"), sizeof word), name);
        return hg_sandbox_open(sandbox, word);
    }
    hg_text json = {0};
    hg_status status = decode(code, &json);
    hg_scene_def def = hg_scene_def_default();
    def.name = "link";
    def.text = json.data ? json.data : "";
    def.length = json.length;
    if (status == HG_OK) status = hg_sandbox_load(sandbox, &def);
    hg_free(json.data);
    return status;
}
