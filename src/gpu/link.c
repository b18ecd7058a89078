#include "gpu/link.h"

#include "core/math.h"
#include "core/text.h"

#include <stdio.h>
#include <string.h>

static const hg_file *find_file(const hg_library *library, const char *path) {
    for (size_t i = 0; i < library->added.count; i++)
        if (strcmp(library->added.items[i].path, path) == 0) return &library->added.items[i];
    for (const hg_file *file = hg_files; file->path; file++)
        if (strcmp(file->path, path) == 0) return file;
    return NULL;
}

hg_status hg_library_get(hg_library *library, const char *path, const hg_source **source) {
    *source = hg_map_get(&library->sources, hg_hash_text(path));
    if (*source) return HG_OK;
    const hg_file *file = find_file(library, path);
    if (!file) return hg_fail(HG_ERROR_GPU, "there is no shader file \"%s\"", path);
    hg_source *parsed;
    HG_TRY(hg_source_parse(file->path, file->text, &parsed));
    if (!hg_map_put(&library->sources, hg_hash_text(path), parsed)) {
        hg_source_destroy(parsed);
        return hg_fail_memory();
    }
    *source = parsed;
    return HG_OK;
}

void hg_library_clear(hg_library *library) {
    for (size_t i = 0; i < library->sources.capacity; i++) hg_source_destroy(library->sources.slots[i].value);
    hg_map_clear(&library->sources);
    hg_free(library->added.items);
}

typedef struct candidate {
    const hg_declaration *declaration;
    uint32_t stages;             /* That reach it. */
    const hg_declaration *rival; /* Another of the same name, which is an error only if this one is reached. */
} candidate;

/* Every declaration of a file and of all that it includes. */
typedef struct module {
    hg_map files;
    hg_map names; /* To 1 + the index of a candidate. */
    HG_ARRAY(candidate) candidates;
} module;

static candidate *find_candidate(const module *all, uint64_t name) {
    uintptr_t number = (uintptr_t)hg_map_get(&all->names, name);
    return number ? &all->candidates.items[number - 1] : NULL;
}

static hg_status gather(module *all, hg_library *library, const char *path) {
    const hg_source *source;
    if (hg_map_get(&all->files, hg_hash_text(path))) return HG_OK;
    HG_TRY(hg_library_get(library, path, &source));
    if (!hg_map_put(&all->files, hg_hash_text(path), (void *)source)) return hg_fail_memory();
    for (size_t i = 0; i < source->includes.count; i++) {
        char included[128];
        snprintf(included, sizeof included, "%.*s", (int)source->includes.items[i].length,
                 source->includes.items[i].text);
        HG_TRY(gather(all, library, included));
    }
    for (size_t i = 0; i < source->declarations.count; i++) {
        const hg_declaration *declaration = &source->declarations.items[i];
        candidate *earlier = declaration->name ? find_candidate(all, hg_token_hash(declaration->name)) : NULL;
        if (earlier) {
            earlier->rival = declaration;
            continue;
        }
        if (!hg_array_push(all->candidates, (candidate){.declaration = declaration})) return hg_fail_memory();
        if (declaration->name &&
            !hg_map_put(&all->names, hg_token_hash(declaration->name), (void *)(uintptr_t)all->candidates.count))
            return hg_fail_memory();
    }
    return HG_OK;
}

static void reach(module *all, candidate *reached, uint32_t stage) {
    if (!reached || (reached->stages & stage)) return;
    reached->stages |= stage;
    const hg_declaration *declaration = reached->declaration;
    for (uint32_t i = 0; i < declaration->mention_count; i++) {
        candidate *next = find_candidate(all, declaration->source->mentions.items[declaration->first_mention + i]);
        if (next && !next->declaration->stage) reach(all, next, stage);
    }
}

static bool has_word(const hg_token *from, const hg_token *to, const char *word) {
    for (; from < to; from++)
        if (hg_token_is(from, word)) return true;
    return false;
}

static hg_format storage_format(const hg_token *name) {
    static const char *const names[HG_FORMAT_COUNT] = {
        [HG_FORMAT_RGBA8] = "rgba8unorm", [HG_FORMAT_RGBA16F] = "rgba16float", [HG_FORMAT_R32F] = "r32float",
        [HG_FORMAT_RG32F] = "rg32float",  [HG_FORMAT_RGBA32F] = "rgba32float", [HG_FORMAT_R32U] = "r32uint",
        [HG_FORMAT_RG32U] = "rg32uint",   [HG_FORMAT_RGBA32U] = "rgba32uint"};
    for (int format = 0; format < HG_FORMAT_COUNT; format++)
        if (names[format] && hg_token_is(name, names[format])) return (hg_format)format;
    return HG_FORMAT_NONE;
}

static void describe_texture(const hg_token *type, const hg_token *end, hg_backend_slot *slot) {
    char name[64];
    snprintf(name, sizeof name, "%.*s", (int)type->length, type->text);
    slot->dimension = strstr(name, "3d")      ? HG_VIEW_3D
                      : strstr(name, "cube")  ? HG_VIEW_CUBE
                      : strstr(name, "array") ? HG_VIEW_2D_ARRAY
                                              : HG_VIEW_2D;
    slot->multisampled = strstr(name, "multisampled") != NULL;
    if (strstr(name, "storage")) {
        slot->format = storage_format(type + 2);
        slot->kind = has_word(type, end, "write")  ? HG_SLOT_IMAGE_WRITE
                     : has_word(type, end, "read") ? HG_SLOT_IMAGE_READ
                                                   : HG_SLOT_IMAGE_READ_WRITE;
    } else if (strstr(name, "depth")) {
        slot->kind = HG_SLOT_TEXTURE_DEPTH;
    } else if (has_word(type, end, "u32")) {
        slot->kind = HG_SLOT_TEXTURE_UINT;
    } else {
        slot->kind = slot->multisampled ? HG_SLOT_TEXTURE_UNFILTERABLE : HG_SLOT_TEXTURE_FLOAT;
    }
}

/* False for a variable that needs no binding. */
static bool describe_variable(const hg_declaration *variable, hg_backend_slot *slot) {
    const hg_token *space = variable->keyword, *name = variable->name, *type = name + 2;
    if (has_word(space, name, "uniform"))
        slot->kind = HG_SLOT_UNIFORM;
    else if (has_word(space, name, "storage"))
        slot->kind = has_word(space, name, "read_write") ? HG_SLOT_STORAGE_WRITE : HG_SLOT_STORAGE_READ;
    else if (name != space + 1)
        return false;
    else if (hg_token_is(type, "sampler"))
        slot->kind = hg_token_is(name, "nearest_clamp") ? HG_SLOT_SAMPLER_NEAREST : HG_SLOT_SAMPLER;
    else if (hg_token_is(type, "sampler_comparison"))
        slot->kind = HG_SLOT_SAMPLER_COMPARE;
    else
        describe_texture(type, variable->end, slot);
    return true;
}

static hg_status keep(hg_program *program, const candidate *kept) {
    const hg_declaration *declaration = kept->declaration;
    if (kept->rival)
        return hg_fail(HG_ERROR_GPU, "\"%.*s\" is declared at both %s:%u and %s:%u", (int)declaration->name->length,
                       declaration->name->text, declaration->source->path, declaration->name->line,
                       kept->rival->source->path, kept->rival->name->line);
    if (!hg_array_push(program->declarations, declaration)) return hg_fail_memory();
    if (program->slot_count == HG_MAX_SLOTS || program->constant_count == HG_MAX_CONSTANTS)
        return hg_fail(HG_ERROR_GPU, "it reaches too many resources or overrides");
    hg_backend_slot layout = {.stages = kept->stages};
    if (hg_token_is(declaration->keyword, "override"))
        program->constants[program->constant_count++] = hg_token_hash(declaration->name);
    else if (hg_token_is(declaration->keyword, "var") && describe_variable(declaration, &layout))
        program->slots[program->slot_count++] = (hg_slot){declaration, hg_token_hash(declaration->name), layout};
    return HG_OK;
}

/* WebGPU's default limits hold on every device, so that a kernel which runs on a large card also runs on a phone. */
static hg_status check_limit(const hg_program *program, hg_slot_kind first, hg_slot_kind last, uint32_t limit,
                             const char *what) {
    for (uint32_t stage = HG_STAGE_VERTEX; stage <= HG_STAGE_COMPUTE; stage *= 2) {
        uint32_t count = 0;
        char names[HG_MAX_SLOTS * 34] = "";
        for (const hg_slot *slot = program->slots; slot < program->slots + program->slot_count; slot++) {
            if (slot->layout.kind < first || slot->layout.kind > last || !(slot->layout.stages & stage)) continue;
            count++;
            snprintf(names + strlen(names), 34, " %.*s", (int)slot->declaration->name->length,
                     slot->declaration->name->text);
        }
        if (count > limit)
            return hg_fail(HG_ERROR_GPU, "it reaches %u %s, and WebGPU promises %u:%s", count, what, limit, names);
    }
    return HG_OK;
}

static hg_status select_declarations(module *all, hg_library *library, hg_program *program) {
    char path[128];
    if (sscanf(program->name, "%127[^:]:%63[^:]:%63s", path, program->entries[0], program->entries[1]) < 2)
        return hg_fail(HG_ERROR_GPU, "a kernel's name is \"folder/file.wgsl:entry\"");
    HG_TRY(gather(all, library, path));
    for (int i = 0; i < 2 && program->entries[i][0]; i++) {
        candidate *entry = find_candidate(all, hg_hash_text(program->entries[i]));
        if (!entry || !entry->declaration->stage)
            return hg_fail(HG_ERROR_GPU, "%s has no entry point \"%s\"", path, program->entries[i]);
        reach(all, entry, entry->declaration->stage);
    }
    /* Directives must come first. Assertions are kept with the constants that they test. */
    for (candidate *each = all->candidates.items; each < all->candidates.items + all->candidates.count; each++) {
        if (each->declaration->name) continue;
        if (hg_token_is(each->declaration->keyword, "const_assert"))
            reach(all, each, HG_STAGE_COMPUTE);
        else
            HG_TRY(keep(program, each));
    }
    for (size_t i = 0; i < all->candidates.count; i++)
        if (all->candidates.items[i].stages) HG_TRY(keep(program, &all->candidates.items[i]));
    HG_TRY(check_limit(program, HG_SLOT_UNIFORM, HG_SLOT_UNIFORM, 8, "uniforms"));
    HG_TRY(check_limit(program, HG_SLOT_STORAGE_READ, HG_SLOT_STORAGE_WRITE, 8, "storage buffers"));
    HG_TRY(check_limit(program, HG_SLOT_TEXTURE_FLOAT, HG_SLOT_TEXTURE_DEPTH, 16, "sampled textures"));
    return check_limit(program, HG_SLOT_IMAGE_WRITE, HG_SLOT_IMAGE_READ_WRITE, 4, "storage textures");
}

hg_status hg_link(hg_library *library, const char *name, hg_program **program) {
    hg_program *linked = hg_alloc(1, sizeof *linked);
    if (linked) linked->name = hg_duplicate_text(name);
    module all = {0};
    hg_status status = linked && linked->name ? select_declarations(&all, library, linked) : hg_fail_memory();
    hg_map_clear(&all.files);
    hg_map_clear(&all.names);
    hg_free(all.candidates.items);
    if (status != HG_OK) hg_program_destroy(linked);
    *program = status == HG_OK ? linked : NULL;
    return status;
}

void hg_program_destroy(hg_program *program) {
    if (!program) return;
    hg_free(program->name);
    hg_free((void *)program->declarations.items);
    hg_free(program);
}
