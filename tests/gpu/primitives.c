/* Scan, sort and reduce against plain C, at sizes either side of each change of method. */
#include "gpu/primitives.h"
#include "support/test.h"

static const uint32_t sizes[] = {0, 1, 255, 2048, 2049, 8192, 8193, 40001};
enum { MOST = 40001, SPARE = 8 };

static uint32_t words[MOST + SPARE], found[MOST + SPARE], order[MOST + SPARE];

static hg_buffer *upload(hg_scope *scope, const void *data, size_t count) {
    hg_buffer *buffer = hg_buffer_create(scope, "uploaded", 4 * count);
    hg_buffer_write(buffer, 0, data, 4 * count);
    return buffer;
}

/* Every other size is known only to the GPU. */
static hg_count count_for(hg_scope *scope, size_t which) {
    const uint32_t counter[] = {7, sizes[which], 7};
    return which % 2 ? hg_count_of(sizes[which]) : (hg_count){MOST, upload(scope, counter, 3), 1};
}

static void scramble_words(uint32_t seed) {
    for (uint32_t i = 0; i < HG_COUNT(words); i++) words[i] = hg_scramble(i + seed * MOST);
}

TEST(scan_matches_a_running_sum) {
    hg_primitives primitives = {.scope = hg_scope_create(test_device(), "scan")};
    for (uint32_t which = 0; which < HG_COUNT(sizes); which++) {
        scramble_words(which);
        hg_buffer *data = upload(primitives.scope, words, HG_COUNT(words));
        hg_count count = count_for(primitives.scope, which);
        hg_buffer *total = count.counter ? count.counter : which == 1 ? upload(primitives.scope, words, 3) : data;
        uint32_t total_index = total == data ? MOST + 1 : 2, sum = 0, found_sum = 0;
        hg_scan(&primitives, data, count, total, total_index);
        assert_ok(hg_buffer_read_now(data, 0, found, sizeof found));
        assert_ok(hg_buffer_read_now(total, 4 * total_index, &found_sum, 4));
        for (uint32_t i = 0; i < sizes[which]; sum += words[i++]) assert_int_equal(found[i], sum);
        assert_int_equal(found_sum, sum);
        assert_int_equal(found[sizes[which]], words[sizes[which]]);
    }
    hg_scope_destroy(primitives.scope);
}

TEST(sort_is_stable_over_the_given_bits) {
    static const uint32_t bits[] = {8, 8, 32, 3, 17, 12, 24, 10};
    hg_primitives primitives = {.scope = hg_scope_create(test_device(), "sort")};
    for (uint32_t which = 0; which < HG_COUNT(sizes); which++) {
        scramble_words(which);
        for (uint32_t i = 0; i < HG_COUNT(order); i++) order[i] = i;
        hg_buffer *keys = upload(primitives.scope, words, HG_COUNT(words));
        hg_buffer *values = upload(primitives.scope, order, HG_COUNT(order));
        hg_sort(&primitives, keys, values, count_for(primitives.scope, which), bits[which]);
        assert_ok(hg_buffer_read_now(keys, 0, found, sizeof found));
        assert_ok(hg_buffer_read_now(values, 0, order, sizeof order));
        uint32_t mask = UINT32_MAX >> (32 - bits[which]), size = sizes[which];
        for (uint32_t i = 0; i < size; i++) {
            assert_true(order[i] < size && found[i] == words[order[i]]);
            if (i == 0) continue;
            uint32_t before = found[i - 1] & mask, key = found[i] & mask;
            assert_true(before < key || (before == key && order[i - 1] < order[i]));
        }
        assert_int_equal(found[size], words[size]);
    }
    hg_scope_destroy(primitives.scope);
}

TEST(workgroup_functions_agree_across_threads) {
    hg_gpu_add_source(test_device(), "test/workgroup.wgsl",
                      "#include \"gpu/workgroup.wgsl\"\n"
                      "var<storage, read_write> answers: array<vec4f>;\n"
                      "@compute @workgroup_size(64) fn main(@builtin(local_invocation_index) t: u32) {\n"
                      "    let v = vec4f(f32(t) - 3.0);\n"
                      "    answers[t] = vec4f(f32(workgroup_scan(t, t, 64u).x), workgroup_sum(v, t, 64u).x,\n"
                      "                       workgroup_min(v, t, 64u).y, workgroup_max(v, t, 64u).w);\n"
                      "}\n");
    hg_scope *scope = hg_scope_create(test_device(), "workgroup");
    hg_vec4 answers[64];
    hg_buffer *buffer = hg_buffer_create(scope, "answers", sizeof answers);
    hg_dispatch(scope, "test/workgroup.wgsl:main", 1);
    assert_ok(hg_buffer_read_now(buffer, 0, answers, sizeof answers));
    for (int t = 0; t < 64; t++) {
        assert_near(answers[t].x, t * (t - 1) / 2.0, 0);
        assert_near(answers[t].y, 64 * 63 / 2.0 - 3 * 64, 0);
        assert_near(answers[t].z, -3, 0);
        assert_near(answers[t].w, 60, 0);
    }
    hg_scope_destroy(scope);
}

TEST_MAIN(cmocka_unit_test(scan_matches_a_running_sum), cmocka_unit_test(sort_is_stable_over_the_given_bits),
          cmocka_unit_test(workgroup_functions_agree_across_threads))
