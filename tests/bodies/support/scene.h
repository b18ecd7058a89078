/* Shorthand for the tests of the bodies solver. */
#ifndef HG_TESTS_BODIES_SCENE_H
#define HG_TESTS_BODIES_SCENE_H

#include "support/test.h"

#define SCENE(objects) "{'version': 1, 'objects': [" objects "]}"
#define IN_SPACE(objects) "{'version': 1, 'world': {'gravity': [0, 0, 0], 'floor': false}, 'objects': [" objects "]}"

static inline hg_body_state state_of(hg_world *world, const char *name, uint32_t index) {
    hg_body_state state;
    assert_ok(hg_body_states_read(world, test_find(world, name), index, 1, &state));
    return state;
}

static inline void finish(hg_world *world) {
    test_no_faults(world);
    hg_world_destroy(world);
}

#endif
