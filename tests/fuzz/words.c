/* libFuzzer target for what is typed or pasted. Each line is a word of a command line, whose --set values are then
 * applied to a world; and the whole input is a link's fragment. */
#include "budget.h"
#include "cli/options.h"

/* The coder is private to that file. */
#include "sandbox/link.c" /* NOLINT(bugprone-suspicious-include) */

/* The parser's table names the commands. */
int command_view(const options *given) { return given != NULL; }
int command_run(const options *given) { return given != NULL; }
int command_check(const options *given) { return given != NULL; }
int command_bench(const options *given) { return given != NULL; }
int command_validate(const options *given) { return given != NULL; }
int command_scenes(const options *given) { return given != NULL; }
int command_devices(const options *given) { return given != NULL; }
int command_print(const options *given) { return given != NULL; }

static void apply(const word_list *settings) {
    static const char *const types[] = {"collider", "body", "joint", "cloth", "jelly", "mpm", "liquid", "burner"};
    hg_world *world;
    if (hg_world_create(NULL, &world) != HG_OK) abort();
    for (size_t i = 0; i < HG_COUNT(types); i++) {
        hg_object_id id;
        if (hg_object_create(world, types[i], &id) != HG_OK) abort();
        if (hg_object_set_text(world, id, "name", (char[]){(char)('a' + i), 0}) != HG_OK) abort();
    }
    budget_set(1 << 20);
    for (size_t i = 0; i < settings->count; i++) {
        char *path = (char *)settings->items[i], *equals = strchr(path, '=');
        if (!equals) continue;
        *equals = 0;
        if (hg_scene_set(world, path, equals + 1) != HG_OK && !*hg_last_error()) abort();
    }
    budget_set(SIZE_MAX);
    char *json;
    if (hg_scene_save(world, &json) != HG_OK) abort();
    hg_free(json);
    hg_world_destroy(world);
}

static void read_command_line(char *text) {
    char *words[64];
    int count = 0;
    for (char *word = strtok(text, "\n"); word && count < 64; word = strtok(NULL, "\n")) words[count++] = word;
    for (const command *each = commands; count && each->name; each++) {
        if (strcmp(each->name, words[0]) != 0) continue;
        options given;
        uint32_t width, height;
        if (options_parse(each, count - 1, words + 1, &given) == HG_OK) {
            if (given.size && parse_pair("--size", given.size, 99, &width, &height) == HG_OK && width * height > 9801)
                abort();
            if (given.settings.count) apply(&given.settings);
        }
        options_free(&given);
    }
}

/* Text with no white space, which the coder drops, comes back as it was. */
static void read_link(const char *text) {
    hg_text code = {0}, back = {0};
    const char *value = find_value(text, "json=");
    if (value) decode(value, &back);
    back.length = 0;
    encode(text, &code);
    if (code.length && decode(code.data, &back) != HG_OK) abort();
    if (*text && !strpbrk(text, " \t\r\n") && strcmp(text, back.data) != 0) abort();
    hg_free(code.data);
    hg_free(back.data);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = memcpy(calloc(size + 1, 1), data, size);
    budget_set(SIZE_MAX);
    read_link(text);
    read_command_line(text);
    free(text);
    return 0;
}
