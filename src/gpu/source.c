#include "gpu/source.h"

#include "core/text.h"

#include "gpu/backend.h"

#include <string.h>

bool hg_token_is(const hg_token *token, const char *text) {
    return strlen(text) == token->length && memcmp(token->text, text, token->length) == 0;
}

uint64_t hg_token_hash(const hg_token *token) { return hg_hash(HG_HASH_SEED, token->text, token->length); }

static bool is_mark(const hg_token *token, char mark) { return token->kind == HG_TOKEN_MARK && token->text[0] == mark; }

const hg_token *hg_token_closing(const hg_token *open) {
    char opening = open->text[0], closing = opening == '{' ? '}' : ')';
    int depth = 0;
    for (; open->kind != HG_TOKEN_END; open++) {
        depth += is_mark(open, opening) - is_mark(open, closing);
        if (depth == 0) break;
    }
    return open;
}

static bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || (c & 0x80); }

static const char *skip_block_comment(const char *at, uint32_t *line) {
    for (at += 2; *at && !(at[0] == '*' && at[1] == '/'); at++) *line += *at == '\n';
    return *at ? at + 2 : at;
}

static bool tokenize(hg_source *source, const char *at) {
    static const char unroll[] = "/* unroll */", include[] = "#include \"";
    uint32_t line = 1;
    while (*at) {
        hg_token token = {at, 1, line, HG_TOKEN_MARK};
        if (strchr(" \t\r\n", *at)) {
            line += *at++ == '\n';
            continue;
        }
        if (strncmp(at, unroll, sizeof unroll - 1) == 0) {
            token.kind = HG_TOKEN_UNROLL;
            token.length = sizeof unroll - 1;
        } else if (at[0] == '/' && (at[1] == '/' || at[1] == '*')) {
            at = at[1] == '/' ? at + strcspn(at, "\n") : skip_block_comment(at, &line);
            continue;
        } else if (strncmp(at, include, sizeof include - 1) == 0) {
            token.text += sizeof include - 1;
            token.length = (uint32_t)strcspn(token.text, "\"\n");
            if (!hg_array_push(source->includes, token)) return false;
            at += strcspn(at, "\n");
            continue;
        } else if (is_letter(*at) || hg_is_digit(*at)) {
            token.kind = hg_is_digit(*at) ? HG_TOKEN_NUMBER : HG_TOKEN_WORD;
            while (is_letter(at[token.length]) || hg_is_digit(at[token.length]) ||
                   (token.kind == HG_TOKEN_NUMBER && at[token.length] == '.'))
                token.length++;
        }
        if (!hg_array_push(source->tokens, token)) return false;
        at += token.length;
    }
    return hg_array_push(source->tokens, (hg_token){at, 0, line, HG_TOKEN_END});
}

/* The names declared inside a function, which hide those of the module. */
typedef struct locals {
    struct {
        uint64_t hash;
        const hg_token *until;
    } names[1024];
    uint32_t count;
} locals;

static void declare_local(locals *scope, const hg_token *name, const hg_token *until) {
    if (scope->count == HG_COUNT(scope->names)) return;
    scope->names[scope->count].hash = hg_token_hash(name);
    scope->names[scope->count++].until = until;
}

static bool is_local(const locals *scope, const hg_token *token) {
    uint64_t hash = hg_token_hash(token);
    for (uint32_t i = 0; i < scope->count; i++)
        if (scope->names[i].hash == hash && token < scope->names[i].until) return true;
    return false;
}

/* Where the name declared by the `let`, `var` or `const` at `keyword` stops being visible. */
static const hg_token *end_of_block(const hg_token *keyword) {
    if (is_mark(keyword - 1, '(')) return hg_token_closing(hg_token_closing(keyword - 1) + 1); /* A loop's own. */
    const hg_token *at = keyword;
    for (; at->kind != HG_TOKEN_END && !is_mark(at, '}'); at++)
        if (is_mark(at, '{') && (at = hg_token_closing(at))->kind == HG_TOKEN_END) break;
    return at;
}

static const hg_token *declared_name(const hg_token *keyword) {
    const hg_token *at = keyword + 1;
    if (!is_mark(at, '<')) return at;
    while (at->kind != HG_TOKEN_END && !is_mark(at, '>')) at++;
    return at->kind == HG_TOKEN_END ? at : at + 1;
}

static bool note_mentions(hg_source *source, hg_declaration *declaration) {
    locals scope;
    scope.count = 0;
    bool function = hg_token_is(declaration->keyword, "fn"), in_body = false;
    const hg_token *pending = NULL, *pending_until = NULL; /* A local is visible only after its own statement. */
    declaration->first_mention = (uint32_t)source->mentions.count;
    for (const hg_token *at = declaration->first; at < declaration->end; at++) {
        in_body |= function && is_mark(at, '{');
        if (pending && is_mark(at, ';')) {
            declare_local(&scope, pending, pending_until);
            pending = NULL;
        }
        if (is_mark(at, '@') && (hg_token_is(at + 1, "builtin") || hg_token_is(at + 1, "interpolate")))
            at = hg_token_closing(at + 2);
        if (at->kind != HG_TOKEN_WORD || at == declaration->name || at == pending) continue;
        if (at > declaration->first && (is_mark(at - 1, '.') || is_mark(at - 1, '@'))) continue;
        if (in_body && (hg_token_is(at, "let") || hg_token_is(at, "var") || hg_token_is(at, "const"))) {
            pending = declared_name(at);
            pending_until = end_of_block(at);
        } else if (!in_body && is_mark(at + 1, ':')) {
            if (function) declare_local(&scope, at, declaration->end);
        } else if (!is_local(&scope, at) && !hg_array_push(source->mentions, hg_token_hash(at))) {
            return false;
        }
    }
    declaration->mention_count = (uint32_t)source->mentions.count - declaration->first_mention;
    return true;
}

static hg_status read_declaration(const hg_token *at, hg_declaration *declaration) {
    declaration->first = at;
    while (is_mark(at, '@') && at[1].kind == HG_TOKEN_WORD) {
        if (hg_token_is(at + 1, "compute")) declaration->stage = HG_STAGE_COMPUTE;
        if (hg_token_is(at + 1, "vertex")) declaration->stage = HG_STAGE_VERTEX;
        if (hg_token_is(at + 1, "fragment")) declaration->stage = HG_STAGE_FRAGMENT;
        at += 2;
        if (is_mark(at, '(') && (at = hg_token_closing(at))->kind != HG_TOKEN_END) at++;
    }
    declaration->keyword = at;
    bool block = hg_token_is(at, "fn") || hg_token_is(at, "struct");
    bool named = block || hg_token_is(at, "var") || hg_token_is(at, "const") || hg_token_is(at, "override") ||
                 hg_token_is(at, "alias");
    bool directive = hg_token_is(at, "enable") || hg_token_is(at, "requires") || hg_token_is(at, "diagnostic") ||
                     hg_token_is(at, "const_assert");
    if (!named && !directive)
        return hg_fail(HG_ERROR_GPU, "%s:%u: expected a declaration, not \"%.*s\"", declaration->source->path, at->line,
                       (int)at->length, at->text);
    if (named) declaration->name = declared_name(at);
    while (at->kind != HG_TOKEN_END && !is_mark(at, block ? '{' : ';')) at++;
    if (block && at->kind != HG_TOKEN_END) at = hg_token_closing(at);
    if (at->kind == HG_TOKEN_END)
        return hg_fail(HG_ERROR_GPU, "%s:%u: this declaration never ends", declaration->source->path,
                       declaration->first->line);
    declaration->end = at + 1;
    return HG_OK;
}

static hg_status split(hg_source *source, const char *text) {
    if (!tokenize(source, text)) return hg_fail_memory();
    for (const hg_token *at = source->tokens.items; at->kind != HG_TOKEN_END;) {
        if (is_mark(at, ';')) {
            at++;
            continue;
        }
        hg_declaration declaration = {.source = source};
        HG_TRY(read_declaration(at, &declaration));
        if (!note_mentions(source, &declaration) || !hg_array_push(source->declarations, declaration))
            return hg_fail_memory();
        at = declaration.end;
    }
    return HG_OK;
}

hg_status hg_source_parse(const char *path, const char *text, hg_source **source) {
    *source = hg_alloc(1, sizeof **source);
    if (!*source) return hg_fail_memory();
    (*source)->path = path;
    hg_status status = split(*source, text);
    if (status != HG_OK) {
        hg_source_destroy(*source);
        *source = NULL;
    }
    return status;
}

void hg_source_destroy(hg_source *source) {
    if (!source) return;
    hg_free(source->tokens.items);
    hg_free(source->includes.items);
    hg_free(source->declarations.items);
    hg_free(source->mentions.items);
    hg_free(source);
}
