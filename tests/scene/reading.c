/* Scene files as people save them, and what is said about those that are wrong. */
#include "core/text.h"
#include "support/test.h"

static hg_status load_bytes(const void *bytes, size_t length, hg_world **world) {
    hg_scene_def def = hg_scene_def_default();
    def.name = "my.json";
    def.text = bytes;
    def.length = length;
    return hg_scene_load(NULL, &def, world);
}

/* In these scenes ' stands for ", and ` for '. */
static hg_status load(const char *scene, hg_world **world) {
    char *text = hg_duplicate_text(scene);
    for (char *c = text; *c; c++) *c = *c == '\'' ? '"' : *c == '`' ? '\'' : *c;
    hg_status status = load_bytes(text, strlen(text), world);
    hg_free(text);
    return status;
}

static char *save_and_destroy(hg_world *world) {
    char *json;
    assert_ok(hg_scene_save(world, &json));
    hg_world_destroy(world);
    return json;
}

static const char plain[] = "{'version': 1, 'world': {'gravity': [0, -1.5, 0], 'floor': false}, 'objects': [{'name': "
                            "'caf\xC3\xA9 \xF0\x9F\x94\xA5', 'type': 'collider', 'look': {'texture': 'wood'}}]}";

static void assert_same_as_plain(hg_world *world) {
    hg_world *reference;
    assert_ok(load(plain, &reference));
    char *expected = save_and_destroy(reference), *found = save_and_destroy(world);
    assert_contains(expected, "caf\xC3\xA9 \xF0\x9F\x94\xA5");
    assert_string_equal(found, expected);
    hg_free(expected);
    hg_free(found);
}

TEST(every_way_of_writing_a_scene_gives_the_same_world) {
    static const char *const variants[] = {
        "\xEF\xBB\xBF// A comment in Latin-1: caf\xE9\r\n{\t'$schema': 'x', 'version': 1.0,\r\n/* two\r\nlines */ "
        "'world': "
        "{'gravity': [0, -15e-1, .0,], 'floor': false,},\r'objects': [{'name': 'caf\\u00e9 \\ud83d\\udd25', "
        "'look.texture': 'wood'},],}\r\n",
        "{'Objects': [{'TYPE': 'Collider', 'Name': 'caf\xC3\xA9 \xF0\x9F\x94\xA5', 'LOOK': {'Texture': "
        "'WOOD'}}],\xC2\xA0"
        "'WORLD': {'Floor': False, 'Gravity': [0, -1.5, 0]}, 'Version': 1}"};
    for (size_t i = 0; i < HG_COUNT(variants); i++) {
        hg_world *world;
        assert_ok(load(variants[i], &world));
        assert_same_as_plain(world);
    }
}

TEST(utf16_loads_in_both_byte_orders_with_or_without_a_mark) {
    static const uint16_t text[] = u"\uFEFF{\"version\": 1, \"world\": {\"gravity\": [0, -1.5, 0], \"floor\": false}, "
                                   u"\"objects\": [{\"name\": \"caf\u00e9 \U0001F525\", \"look.texture\": \"wood\"}]}";
    for (size_t form = 0; form < 4; form++) {
        uint8_t bytes[sizeof text];
        size_t length = 0, big = form & 1;
        for (size_t i = form / 2; text[i]; i++, length += 2) {
            bytes[length + big] = text[i] & 0xFF;
            bytes[length + !big] = text[i] >> 8;
        }
        hg_world *world;
        assert_ok(load_bytes(bytes, length, &world));
        assert_same_as_plain(world);
    }
}

TEST(each_fault_is_named_with_its_line) {
    static const struct {
        const char *scene, *start, *parts[3];
    } faults[] = {
        {"", "my.json:1:", {"empty"}},
        {"[]", "my.json:1:", {"object"}},
        {"{}", "my.json:1:", {"\"version\" is missing"}},
        {"{'future': 1,\n'version': 2}", "my.json:2:", {"newer"}},
        {"{'version': '1'}", "my.json:1:", {"version", "remove the quotes"}},
        {"{'version': 1\n'world': {}}", "my.json:1:", {"comma is missing"}},
        {"{'version': 1,\r\n\r\n'world': {", "my.json:3:", {"ends before"}},
        {"{'version': 1,\n/* open\n\n", "my.json:2:", {"comment"}},
        {"{`version`: 1}", "my.json:1:", {"double quotes"}},
        {"{version: 1}", "my.json:1:", {"double quotes"}},
        {"{\xE2\x80\x9Cversion\xE2\x80\x9D: 1}", "my.json:1:", {"typographic"}},
        {"{'version': 1} x", "my.json:1:", {"the end"}},
        {"{'version': 1, 'about': {'title': 'caf\xE9'}}", "my.json:1:", {"UTF-8"}},
        {"{'version': 1,\n'wrold': {}}", "my.json:2:", {"wrold", "did you mean \"world\""}},
        {"{'version': 1, 'world': {\n\n'gravty': 0}}", "my.json:3:", {"gravty", "did you mean \"gravity\"", "floor"}},
        {"{'version': 1, 'objects': [{'look': {\n'colour': 1}}]}", "my.json:2:", {"did you mean \"color\""}},
        {"{'version': 1, 'objects': [{'roughness': 1}]}", "my.json:1:", {"did you mean \"look.roughness\""}},
        {"{'version': 1, 'objects': [{\n'type': 'colider'}]}", "my.json:2:", {"did you mean \"collider\""}},
        {"{'version': 1, 'world': {\n'floor': 'yes'}}", "my.json:2:", {"floor", "true or false"}},
        {"{'version': 1, 'world': {'gravity': -9.81}}", "my.json:1:", {"gravity", "3 numbers"}},
        {"{'version': 1, 'world': {\n'rate': -5}}", "my.json:2:", {"rate", "must be"}},
        {"{'version': 1, 'world': {'floor_friction': NaN}}", "my.json:1:", {"floor_friction", "finite"}},
        {"{'version': 1, 'world': {'floor_friction': 1e999}}", "my.json:1:", {"floor_friction", "finite"}},
        {"{'version': 1, 'world': {\n'floor_friction': 0,5}}", "my.json:2:", {"floor_friction", "decimal comma"}},
        {"{'version': 1, 'world': {'floor_friction': '0,5'}}", "my.json:1:", {"decimal comma"}},
        {"{'version': 1, 'world': {'gravity': [0, -9,81, 0]}}", "my.json:1:", {"gravity", "decimal comma"}},
        {"{'version': 1, 'world': {'gravity': [0, 1,05]}}", "my.json:1:", {"gravity", "decimal comma"}},
        {"{'version': 1, 'world': {'seed': 1,\n'Seed': 2}}", "my.json:2:", {"repeated key", "line 1"}},
        {"{'version': 1, 'objects': [{'look.coat': 1,\n'look': {'coat': 0}}]}", "my.json:2:", {"repeated key"}},
        {"{'version': 1, 'objects': [{'name': 'a'},\n{'name': 'A'}]}", "my.json:2:", {"duplicate name", "line 1"}},
        {"{'version': 1, 'objects': [{'name': 'a', 'shape':\n{'spere': 1}}]}", "my.json:2:", {"\"a\"", "\"sphere\""}},
        {"{'version': 1, 'objects': [{'shape': {'box': 1, 'sphere': 1}}]}", "my.json:1:", {"both"}},
        {"{'version': 1, 'objects': [{'shape': {\n'sphere': -1}}]}", "my.json:2:", {"shape"}},
        {"{'version': 1, 'objects': [{'shape': {'mesh': 'a.obj'}}]}", "my.json:1:", {"a.obj", "loader"}},
        {"{'version': 1, 'objects': [{'position': {'keys': [\n[0]]}}]}", "my.json:2:", {"position", "[time, value]"}},
        {"{'version': 1, 'objects': [{'position': {'keys': [[0, 0, 'smoth']]}}]}", "my.json:1:", {"\"smooth\""}},
        {"{'version': 1, 'objects': [{'friction': {'tiers': [1, 1]}}]}", "my.json:1:", {"friction", "ultra"}},
    };
    for (size_t i = 0; i < HG_COUNT(faults); i++) {
        hg_world *world;
        assert_true(load(faults[i].scene, &world) > HG_PENDING);
        assert_null(world);
        assert_contains(hg_last_error(), faults[i].start);
        assert_memory_equal(hg_last_error(), faults[i].start, strlen(faults[i].start));
        for (size_t part = 0; part < 3 && faults[i].parts[part]; part++)
            assert_contains(hg_last_error(), faults[i].parts[part]);
    }
}

static size_t bytes_allocated;

static void *counting_allocator(void *context, void *memory, size_t size) {
    (void)context;
    bytes_allocated += size;
    if (size) return realloc(memory, size);
    free(memory);
    return NULL;
}

/* Loads `start`, then `count` copies of `piece`, then `end`, and counts what that allocates. */
static hg_status load_repeated(const char *start, const char *piece, size_t count, const char *end) {
    hg_text text = {0};
    hg_text_add(&text, start);
    for (size_t i = 0; i < count; i++) hg_text_add(&text, piece);
    hg_text_add(&text, end);
    bytes_allocated = 0;
    hg_set_allocator(counting_allocator, NULL);
    hg_world *world;
    hg_status status = load_bytes(text.data, text.length, &world);
    if (world) hg_world_destroy(world);
    hg_set_allocator(NULL, NULL);
    hg_free(text.data);
    return status;
}

TEST(limits_are_refused_with_little_memory) {
    assert_status(load_repeated("", "[", 1000000, ""), HG_ERROR_CAPACITY);
    assert_contains(hg_last_error(), "nested");
    assert_int_equal(bytes_allocated, 0);
    assert_status(load_repeated("[", "0, ", 6000000, "]"), HG_ERROR_CAPACITY);
    assert_int_equal(bytes_allocated, 0);
    assert_status(load_repeated("{}", "                                ", HG_SCENE_MAX_BYTES / 32, ""),
                  HG_ERROR_CAPACITY);
    assert_contains(hg_last_error(), "64 MiB");
    assert_status(load_repeated("{\"version\": 1, \"objects\": [", "{},", HG_SCENE_MAX_OBJECTS + 1, "]}"),
                  HG_ERROR_CAPACITY);
    assert_contains(hg_last_error(), "limit of 500000");
    assert_int_equal(bytes_allocated, 0);
}

TEST(what_a_small_file_would_generate_is_counted_before_it_is_made) {
    static const struct {
        const char *object, *repeated;
    } cases[] = {{"{'type': 'body'}", "{'type': 'body', 'repeat.count': [100, 100, 100]},"},
                 {"{'type': 'ragdoll', 'repeat.count': [100, 100, 100]}", ""},
                 {"{'type': 'cloth', 'cell': 0.002, 'repeat.count': [100, 100, 10]}", ""},
                 {"{'type': 'jelly', 'repeat.count': [100, 100, 10]}", ""},
                 {"{'type': 'burner', 'repeat.count': [100, 100, 10]}", ""},
                 {"{'type': 'body', 'name': 'a', 'repeat.count': [100, 100, 20]}",
                  "{'type': 'joint', 'a': 'a', 'each': true},"}};
    for (size_t i = 0; i < HG_COUNT(cases); i++) {
        hg_text text = {0};
        hg_text_print(&text, "{'version': 1, 'objects': [%s,", cases[i].object);
        for (int copy = 0; copy < 100; copy++) hg_text_add(&text, cases[i].repeated);
        hg_text_add(&text, "]}");
        hg_world *world;
        bytes_allocated = 0;
        hg_set_allocator(counting_allocator, NULL);
        assert_ok(load(text.data, &world));
        assert_true(hg_world_check(world) > HG_PENDING);
        assert_true(bytes_allocated < 100e6);
        hg_world_destroy(world);
        hg_set_allocator(NULL, NULL);
        hg_free(text.data);
    }
}

TEST(a_hundred_thousand_objects_load_with_linear_memory) {
    const char *start = "{\"version\": 1, \"objects\": [",
               *object = "{\"shape\": {\"box\": 0.1}, \"position\": [1, 2, 3]},";
    assert_ok(load_repeated(start, object, 10000, "]}"));
    size_t small = bytes_allocated;
    assert_ok(load_repeated(start, object, 100000, "]}"));
    assert_true(bytes_allocated < 15 * small);
}

TEST(a_path_sets_one_value) {
    hg_world *world;
    assert_ok(load("{'version': 1, 'objects': [{'name': 'part.2'}]}", &world));
    assert_ok(hg_scene_set(world, "World.gravity", "[0, -1, 0]"));
    assert_ok(hg_scene_set(world, "part.2.look.texture", "wood"));
    assert_ok(hg_scene_set(world, "part.2.look.color", "#ffffff"));
    assert_ok(hg_scene_set(world, "objects.part.2.shape", "{\"sphere\": 0.25}"));
    assert_ok(hg_scene_set(world, "about.title", "1984"));
    assert_status(hg_scene_set(world, "world.floor_friction", "0,5"), HG_ERROR_INVALID);
    assert_contains(hg_last_error(), "decimal comma");
    assert_status(hg_scene_set(world, "wrld.rate", "30"), HG_ERROR_UNKNOWN);
    assert_contains(hg_last_error(), "\"world\"");
    assert_status(hg_scene_set(world, "rate", "30"), HG_ERROR_INVALID);
    char *json = save_and_destroy(world);
    assert_contains(json, "\"gravity\": [0, -1, 0]");
    assert_contains(json, "\"look\": {\"color\": [1, 1, 1], \"texture\": \"wood\"}");
    assert_contains(json, "{\"sphere\": 0.25}");
    assert_contains(json, "\"title\": \"1984\"");
    hg_free(json);
}

TEST_MAIN(cmocka_unit_test(every_way_of_writing_a_scene_gives_the_same_world),
          cmocka_unit_test(utf16_loads_in_both_byte_orders_with_or_without_a_mark),
          cmocka_unit_test(each_fault_is_named_with_its_line), cmocka_unit_test(limits_are_refused_with_little_memory),
          cmocka_unit_test(what_a_small_file_would_generate_is_counted_before_it_is_made),
          cmocka_unit_test(a_hundred_thousand_objects_load_with_linear_memory), cmocka_unit_test(a_path_sets_one_value))
