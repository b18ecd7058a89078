/* Writes a linked program as standard WGSL: numbers its bindings, fixes its overrides and unrolls its loops. */
#include "core/math.h"
#include "core/text.h"
#include "gpu/link.h"

#include <stdlib.h>
#include <string.h>

#define MAX_UNROLL 256

typedef struct writer {
    const hg_program *program;
    const double *constants;
    const hg_source *source;
    const hg_token *previous;
    hg_text text;
} writer;

/* Each line ends with its origin, which compilers then quote in their messages. */
static void end_line(writer *out) {
    if (out->previous) hg_text_print(&out->text, " // %s:%u\n", out->source->path, out->previous->line);
    out->previous = NULL;
}

static void write_token(writer *out, const hg_token *token) {
    if (out->previous && out->previous->line != token->line) end_line(out);
    if (out->previous && out->previous->text + out->previous->length != token->text) hg_text_add(&out->text, " ");
    hg_text_append(&out->text, token->text, token->length);
    out->previous = token;
}

static double constant_value(const writer *out, uint64_t name) {
    for (uint32_t i = 0; i < out->program->constant_count; i++)
        if (out->program->constants[i] == name) return out->constants[i];
    return NAN;
}

static const hg_token *skip_to(const hg_token *at, const char *text) {
    while (at->kind != HG_TOKEN_END && !hg_token_is(at, text) && !hg_token_is(at, ";")) at++;
    return at;
}

/* Reads an integer literal, or the name of a constant that is one, and says whether it is unsigned. */
static bool read_bound(const writer *out, const hg_token **at, long *value, bool *is_unsigned) {
    bool negative = hg_token_is(*at, "-");
    const hg_token *token = *at + negative;
    *at = token + 1;
    double bound = NAN;
    for (size_t i = 0; i < out->program->declarations.count && token->kind == HG_TOKEN_WORD; i++) {
        const hg_token *name = out->program->declarations.items[i]->name;
        if (!name || hg_token_hash(name) != hg_token_hash(token)) continue;
        bound = constant_value(out, hg_token_hash(name));
        *is_unsigned |= hg_token_is(name + 2, "u32");
        token = skip_to(name, "=") + 1;
        if (!hg_token_is(token + 1, ";")) return false;
        break;
    }
    if (token->kind != HG_TOKEN_NUMBER) return false;
    *is_unsigned |= token->text[token->length - 1] == 'u';
    *value = (isnan(bound) ? strtol(token->text, NULL, 10) : (long)bound) * (negative ? -1 : 1);
    return true;
}

typedef struct loop {
    const hg_token *counter, *body, *end;
    long first, limit, step;
    bool is_unsigned;
} loop;

/* for (var i = A; i < B; i++), also with <= and with += STEP. */
static bool read_loop(const writer *out, const hg_token *at, loop *found) {
    if (!hg_token_is(at, "for") || !hg_token_is(at + 1, "(") || !hg_token_is(at + 2, "var")) return false;
    *found = (loop){.counter = at + 3, .body = hg_token_closing(at + 1) + 1, .step = 1};
    found->end = hg_token_closing(found->body);
    found->is_unsigned = hg_token_is(at + 5, "u32");
    bool ignored = false;
    at = skip_to(at, "=") + 1;
    if (!read_bound(out, &at, &found->first, &found->is_unsigned) || !hg_token_is(at, ";") || !hg_token_is(at + 2, "<"))
        return false;
    bool inclusive = hg_token_is(at + 3, "=");
    at += 3 + inclusive;
    if (!read_bound(out, &at, &found->limit, &ignored) || !hg_token_is(at, ";") || !hg_token_is(at + 2, "+"))
        return false;
    found->limit += inclusive;
    at += 4;
    if (hg_token_is(at - 1, "=") && !read_bound(out, &at, &found->step, &ignored)) return false;
    return at + 1 == found->body && found->step > 0 && (found->limit - found->first) / found->step <= MAX_UNROLL;
}

/* Whether the body has a `break` or `continue` of its own, which would be taken by an outer loop once unrolled. */
static bool leaves_early(const loop *unrolled) {
    for (const hg_token *at = unrolled->body; at < unrolled->end; at++) {
        if (hg_token_is(at, "break") || hg_token_is(at, "continue")) return true;
        if (!hg_token_is(at, "for") && !hg_token_is(at, "while") && !hg_token_is(at, "loop") &&
            !hg_token_is(at, "switch"))
            continue;
        while (at < unrolled->end && !hg_token_is(at, "{")) at++;
        at = hg_token_closing(at);
    }
    return false;
}

static hg_status write_tokens(writer *out, const hg_token *at, const hg_token *end) {
    for (; at < end; at++) {
        if (at->kind != HG_TOKEN_UNROLL) {
            write_token(out, at);
            continue;
        }
        loop unrolled;
        if (!read_loop(out, at + 1, &unrolled) || leaves_early(&unrolled))
            return hg_fail(HG_ERROR_GPU,
                           "%s:%u: only \"for (var i = A; i < B; i++)\" unrolls, with literal or constant bounds, at "
                           "most %d turns, and no break or continue",
                           out->source->path, at->line, MAX_UNROLL);
        for (long i = unrolled.first; i < unrolled.limit; i += unrolled.step) {
            hg_text_print(&out->text, " { let %.*s = %ld%s; ", (int)unrolled.counter->length, unrolled.counter->text, i,
                          unrolled.is_unsigned ? "u" : "i");
            HG_TRY(write_tokens(out, unrolled.body + 1, unrolled.end));
            hg_text_add(&out->text, " }");
        }
        at = unrolled.end;
    }
    return HG_OK;
}

/* An override's stated type, or else that of its default. */
static const char *override_type(const hg_declaration *declaration) {
    const hg_token *token = declaration->name + 2, *last = declaration->end - 2;
    if (hg_token_is(token, "bool") || hg_token_is(token, "true") || hg_token_is(token, "false")) return "bool";
    if (hg_token_is(token, "u32") || last->text[last->length - 1] == 'u') return "u32";
    if (hg_token_is(token, "f32") || memchr(last->text, '.', last->length)) return "f32";
    return "i32";
}

static hg_status write_override(writer *out, const hg_declaration *declaration) {
    const hg_token *name = declaration->name;
    double value = constant_value(out, hg_token_hash(name));
    const char *type = override_type(declaration);
    hg_text_print(&out->text, "const %.*s: %s ", (int)name->length, name->text, type);
    if (isnan(value)) return write_tokens(out, skip_to(name, "="), declaration->end);
    hg_text_add(&out->text, "= ");
    if (strcmp(type, "bool") == 0)
        hg_text_add(&out->text, value != 0 ? "true" : "false");
    else
        hg_text_number(&out->text, value);
    hg_text_add(&out->text, ";\n");
    return HG_OK;
}

hg_status hg_program_write(const hg_program *program, const double *constants, char **text) {
    writer out = {.program = program, .constants = constants};
    hg_status status = HG_OK;
    uint32_t slot = 0;
    for (size_t i = 0; i < program->declarations.count && status == HG_OK; i++) {
        const hg_declaration *declaration = program->declarations.items[i];
        out.source = declaration->source;
        if (slot < program->slot_count && program->slots[slot].declaration == declaration)
            hg_text_print(&out.text, "@group(0) @binding(%u) ", slot++);
        if (hg_token_is(declaration->keyword, "override"))
            status = write_override(&out, declaration);
        else
            status = write_tokens(&out, declaration->first, declaration->end);
        end_line(&out);
    }
    if (status == HG_OK) return hg_text_finish(&out.text, text);
    hg_free(out.text.data);
    return status;
}
