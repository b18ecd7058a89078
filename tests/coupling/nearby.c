/* The exchange's lists of nearby proxies, against trying every proxy. */
#include "support/test.h"
#include "world/world.h"

#define TRIALS 4096

static const char compare[] = "#include \"exchange/solids.wgsl\"\n"
                              "var<storage, read_write> trials: array<vec4f>;\n"
                              "@compute @workgroup_size(64) fn compare(@builtin(global_invocation_id) id: vec3u) {\n"
                              "    var seed = scramble(id.x);\n"
                              "    let x = vec3f(-0.3, 0.05, -0.3) + 0.6 * random3(&seed);\n"
                              "    let t = solids.dt * random(&seed);\n"
                              "    let owners = select(ALL_OWNERS, 1u << OWNER_BODIES, id.x % 4u == 0u);\n"
                              "    var least = solids.reach;\n"
                              "    var within = 0.0;\n"
                              "    for (var i = 0u; i < solids.count; i++) {\n"
                              "        if (proxies[i].owner != NONE && (owners & (1u << proxies[i].owner)) != 0u) {\n"
                              "            least = min(least, proxy_solid(i, x, t).distance);\n"
                              "            within += f32(proxy_solid(i, x, t).distance < solids.reach);\n"
                              "        }\n"
                              "    }\n"
                              "    let found = min(nearest_solid(x, t, owners).distance, solids.reach);\n"
                              "    trials[id.x] = vec4f(found, least, within, 0.0);\n"
                              "}\n";

TEST(the_lists_give_the_nearest_solid_among_crowds_of_moving_balls) {
    hg_world *world = test_world(
        "{'version': 1, 'mpm': {'cell': 0.025, 'bounds': [[-0.4, 0, -0.4], [0.4, 0.8, 0.4]]}, 'objects': ["
        "{'type': 'mpm', 'shape': {'sphere': 0.04}, 'position': [0.3, 0.7, 0.3], 'youngs_modulus': 2e4},"
        "{'type': 'jelly', 'shape': {'sphere': 0.14}, 'position': [-0.1, 0.25, 0], 'velocity': [2, 1, 0],"
        " 'spin': [0, 400, 0], 'triangles': 1000},"
        "{'type': 'cloth', 'shape': {'sheet': [0.5, 0.5]}, 'position': [0, 0.5, 0], 'velocity': [0, -1, 1]},"
        "{'type': 'body', 'shape': {'box': [0.1, 0.15, 0.1]}, 'position': [0.2, 0.2, 0.2], 'spin': [300, 0, 100]},"
        "{'type': 'body', 'shape': {'sphere': 0.05}, 'position': [0.2, 0.3, -0.2], 'velocity': [-3, 0, 0]},"
        "{'type': 'collider', 'shape': {'cylinder': [0.05, 0.3]}, 'position': [-0.25, 0.15, 0.25]}]}");
    assert_ok(hg_world_advance(world, 2));
    hg_gpu_add_source(test_device(), "test/nearby.wgsl", compare);
    hg_scope *scope = hg_scope_create(test_device(), "test");
    hg_scope_inherit(scope, hg_exchange_scope(world->exchange));
    static hg_vec4 trials[TRIALS];
    hg_buffer *buffer = hg_buffer_create(scope, "trials", sizeof trials);
    hg_dispatch(scope, "test/nearby.wgsl:compare", TRIALS / 64);
    assert_ok(hg_buffer_read_now(buffer, 0, trials, sizeof trials));
    int crowded = 0;
    for (size_t i = 0; i < TRIALS; i++) {
        assert_near(trials[i].x, trials[i].y, 1e-5);
        crowded += trials[i].z > 50;
    }
    assert_true(crowded > 100);
    hg_scope_destroy(scope);
    hg_world_destroy(world);
}

TEST_MAIN(cmocka_unit_test(the_lists_give_the_nearest_solid_among_crowds_of_moving_balls))
