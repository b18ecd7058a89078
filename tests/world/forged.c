/* Checkpoints that pass the checksum but hold nonsense: what fuzzing found, and its neighbours. */
#include "fuzz/forge.h"
#include "support/test.h"

#define SMALL_PIECE 64 /* Bytes. These hold what the host itself counts and indexes by. */

static hg_status try_word(hg_world *world, const hg_text *original, uint32_t piece, uint32_t word, uint32_t value) {
    hg_text copy = {0};
    hg_text_append(&copy, original->data, original->length);
    forge_word(&copy, piece, word, false, value);
    return forge_try(world, &copy);
}

static uint32_t piece_called(const hg_text *checkpoint, const char *owner, const char *name) {
    piece_header head;
    uint32_t piece = 0;
    for (; forge_find(checkpoint, piece, &head); piece++)
        if (head.name == hg_hash_word(hg_hash_text(owner), hg_hash_text(name))) return piece;
    fail_msg("no piece is called %s", name);
    return piece;
}

TEST(a_forged_index_count_or_flag_is_refused) {
    static const struct {
        const char *scene, *piece;
        uint32_t word, value;
    } findings[] = {
        {"fire", "progress", 1, 0xf0f0f0f0},                                      /* Fewer than no sparks. */
        {"fire", "progress", 6, 1000},                                            /* Which of two buffers is current. */
        {"fire", "progress", 7, 2},          {"mpm", "progress", 14, 0xcf000000}, /* What an emitter owes. */
        {"jelly", "progress", 7, 2},         {"bodies", "clock", 5, 0x200}};
    for (size_t i = 0; i < HG_COUNT(findings); i++) {
        hg_text original = {0};
        hg_world *world = forge_open(test_device(), findings[i].scene, &original);
        uint32_t piece = piece_called(&original, findings[i].scene, findings[i].piece);
        assert_status(try_word(world, &original, piece, findings[i].word, findings[i].value), HG_ERROR_IO);
        assert_ok(forge_try(world, &original));
        hg_world_destroy(world);
    }
}

TEST(bodies_on_the_processor_check_their_indices) {
    hg_world *world = test_world("{'version': 1, 'bodies': {'processor': 'cpu'}, 'objects': [{'type': 'body', "
                                 "'position': [0, 0.1, 0], 'repeat.count': [1, 2, 1]}]}");
    hg_text original = {0};
    assert_ok(hg_world_advance(world, 3));
    assert_ok(hg_world_save_state(world, (void **)&original.data, &original.length));
    uint32_t piece = piece_called(&original, "bodies", "twin contacts");
    for (uint32_t word = 0; word < 3; word++) assert_status(try_word(world, &original, piece, word, 99), HG_ERROR_IO);
    assert_ok(forge_try(world, &original));
    hg_world_destroy(world);
}

TEST(no_word_of_a_small_piece_harms_the_host) {
    for (size_t i = 0; strcmp(forge_scenes[i], "together") != 0; i++) {
        hg_text original = {0};
        hg_world *world = forge_open(test_device(), forge_scenes[i], &original);
        piece_header head;
        for (uint32_t piece = 0; forge_find(&original, piece, &head); piece++)
            for (uint32_t word = 0; head.bytes <= SMALL_PIECE && word < (head.bytes + 3) / 4; word++)
                try_word(world, &original, piece, word, UINT32_MAX);
        assert_ok(forge_try(world, &original));
        hg_world_destroy(world);
    }
}

TEST_MAIN(cmocka_unit_test(a_forged_index_count_or_flag_is_refused),
          cmocka_unit_test(bodies_on_the_processor_check_their_indices),
          cmocka_unit_test(no_word_of_a_small_piece_harms_the_host))
