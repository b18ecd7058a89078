/* Splits a WGSL file into tokens and top-level declarations, and notes the names that each one mentions. */
#ifndef HG_GPU_SOURCE_H
#define HG_GPU_SOURCE_H

#include "core/map.h"

typedef enum hg_token_kind {
    HG_TOKEN_WORD,
    HG_TOKEN_NUMBER,
    HG_TOKEN_MARK,
    HG_TOKEN_UNROLL,
    HG_TOKEN_END
} hg_token_kind;

typedef struct hg_token {
    const char *text;
    uint32_t length, line;
    hg_token_kind kind;
} hg_token;

typedef struct hg_declaration {
    const struct hg_source *source;
    const hg_token *first, *keyword, *name, *end; /* `name` is null for directives and assertions. */
    uint32_t first_mention, mention_count;
    uint32_t stage; /* HG_STAGE_ of an entry point, or zero. */
} hg_declaration;

typedef struct hg_source {
    const char *path;
    HG_ARRAY(hg_token) tokens;
    HG_ARRAY(hg_token) includes;
    HG_ARRAY(hg_declaration) declarations;
    HG_ARRAY(uint64_t) mentions; /* Hashes of names that are not local. */
} hg_source;

/* Both strings must outlive the result. */
hg_status hg_source_parse(const char *path, const char *text, hg_source **source);
void hg_source_destroy(hg_source *source);

bool hg_token_is(const hg_token *token, const char *text);
uint64_t hg_token_hash(const hg_token *token);
/* The bracket that closes the one at `open`, or the file's end. */
const hg_token *hg_token_closing(const hg_token *open);

#endif
