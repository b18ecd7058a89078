// Gathering from the grid and scattering to it, through a tile of 8³ nodes in workgroup memory.
#include "mpm/curvature.wgsl"
#include "mpm/rider.wgsl"

const THREADS = 128u;
const TILE_PARTS = 4u; // Nodes of the tile for each thread.

// A plane for each channel, so that one bounds check serves all of a node's.
var<workgroup> tile_velocities: array<array<f32, TILE_WORDS>, 3>;
var<workgroup> tile_sums: array<array<atomic<i32>, TILE_WORDS>, 4>;

// A velocity field about a particle. Columns of `slope` are its change over one cell along each axis.
struct Motion {
    velocity: vec3f,
    slope: mat3x3f,
    curvature: Curvature,
}

fn tile_velocity(word: u32) -> vec3f {
    return vec3f(tile_velocities[0][word], tile_velocities[1][word], tile_velocities[2][word]);
}

fn tile_position(node: vec3u) -> vec3f {
    return node_position(4u * unpack_cell(chunk.block) + node);
}

// The sums over 27 nodes, one axis at a time.
fn gather(corner: vec3u, fraction: vec3f) -> Motion {
    let first = tile_word(corner);
    let w = spline_weights(fraction);
    let moment = 4.0 * mat3x3f(w[0] * (-0.5 - fraction), w[1] * (0.5 - fraction), w[2] * (1.5 - fraction));
    let second = vec3f(0.5, -1.0, 0.5);
    var field = Motion();
    /* unroll */ for (var k = 0u; k < 3u; k++) {
        var layer = mat3x3f();
        var bent = mat3x3f(); // xx, yy and xy.
        /* unroll */ for (var j = 0u; j < 3u; j++) {
            let word = first + 8u * j + 68u * k;
            let a = tile_velocity(word);
            let b = tile_velocity(word + 1u);
            let c = tile_velocity(word + 2u);
            let row = w[0].x * a + w[1].x * b + w[2].x * c;
            let row_slope = moment[0].x * a + moment[1].x * b + moment[2].x * c;
            layer[0] += w[j].y * row_slope;
            layer[1] += moment[j].y * row;
            layer[2] += w[j].y * row;
            bent += mat3x3f(w[j].y * (0.5 * (a + c) - b), second[j] * row, moment[j].y * row_slope);
        }
        field.slope += mat3x3f(w[k].z * layer[0], w[k].z * layer[1], moment[k].z * layer[2]);
        field.velocity += w[k].z * layer[2];
        if (HAS_SAND) {
            field.curvature.square += mat3x3f(w[k].z * bent[0], w[k].z * bent[1], second[k] * layer[2]);
            field.curvature.mixed += mat3x3f(moment[k].z * layer[1], moment[k].z * layer[0], w[k].z * bent[2]);
        }
    }
    return field;
}

// Replaces each node that lies across a thin solid by its twin.
fn gather_across(gathered: Motion, corner: vec3u, fraction: vec3f, across: u32) -> Motion {
    var field = gathered;
    for (var left = across; left != 0u; left &= left - 1u) {
        let node = stencil_node(fraction, firstTrailingBit(left));
        let twin = followed_velocity(tile_node(corner + node.step), true, tile_position(corner + node.step));
        let change = node.weight * (twin - tile_velocity(tile_word(corner + node.step)));
        field.velocity += change;
        field.slope += 4.0 * mat3x3f(change * node.arm.x, change * node.arm.y, change * node.arm.z);
    }
    return field;
}

// Rounds numbers under 2²² with one addition, where a conversion would run at an eighth of the speed.
fn to_sum(weight: f32, value: vec4f) -> vec4i {
    return bitcast<vec4i>(fma(vec4f(weight), value, vec4f(12582912.0))) - 0x4b400000;
}

fn add_to_tile(word: u32, value: vec4i) {
    /* unroll */ for (var c = 0u; c < 4u; c++) {
        atomicAdd(&tile_sums[c][word], value[c]);
    }
}

fn add_to_twin(node: vec3u, value: vec4i) {
    let word = node_word(tile_node(node), true);
    /* unroll */ for (var c = 0u; c < 4u; c++) {
        atomicAdd(&sums[word + 64u * c], value[c]);
    }
}

// `momentum` and `mass` are in the units of the sums, and there is no curvature if any node is `across`.
// The centre node takes whatever rounding left over, so the
// grid receives exactly the particle's mass and momentum.
fn scatter(corner: vec3u, fraction: vec3f, momentum: Motion, mass: f32, across: u32) {
    let first = tile_word(corner);
    let w = spline_weights(fraction);
    let at_corner = momentum.velocity - momentum.slope * (fraction + 0.5);
    let arms = stencil_arms(fraction);
    let squares = stencil_squares(fraction);
    let square = momentum.curvature.square;
    let mixed = momentum.curvature.mixed;
    var left = vec4i(round(vec4f(momentum.velocity, mass)));
    /* unroll */ for (var k = 0u; k < 3u; k++) {
        /* unroll */ for (var j = 0u; j < 3u; j++) {
            var at_row = at_corner + f32(k) * momentum.slope[2] + f32(j) * momentum.slope[1];
            var along = momentum.slope[0];
            if (HAS_SAND) {
                let twist = arms[k].z * mixed[1] + arms[j].y * mixed[2];
                at_row += squares[k].z * square[2] + squares[j].y * square[1] + arms[j].y * arms[k].z * mixed[0] + arms[0].x * twist;
                along += twist;
            }
            /* unroll */ for (var i = 0u; i < 3u; i++) {
                if (i + 3u * j + 9u * k != CENTRE_NODE && (across & (1u << (i + 3u * j + 9u * k))) == 0u) {
                    var at_node = at_row + f32(i) * along;
                    if (HAS_SAND) {
                        at_node += squares[i].x * square[0];
                    }
                    let share = to_sum(w[i].x * (w[j].y * w[k].z), vec4f(at_node, mass));
                    add_to_tile(first + i + 8u * j + 68u * k, share);
                    left -= share;
                }
            }
        }
    }
    if (HAS_THIN) {
        for (var bits = across & ~(1u << CENTRE_NODE); bits != 0u; bits &= bits - 1u) {
            let node = stencil_node(fraction, firstTrailingBit(bits));
            var share = to_sum(node.weight, vec4f(momentum.velocity + momentum.slope * node.arm, mass));
            share.w = max(share.w, 1); // A twin with mass is sure to be updated.
            add_to_twin(corner + node.step, share);
            left -= share;
        }
    }
    if ((across & (1u << CENTRE_NODE)) == 0u) {
        add_to_tile(first + 77u, left);
    } else {
        add_to_twin(corner + 1u, left);
    }
}

// Tells the nodes that carry a particle that it lies against a solid.
fn press_nodes(corner: vec3u, across: u32) {
    let first = tile_word(corner);
    /* unroll */ for (var k = 0u; k < 27u; k++) {
        atomicOr(&tile_sums[3][first + k % 3u + 8u * (k / 3u % 3u) + 68u * (k / 9u)], select(0, SUM_PRESSED, (across & (1u << k)) == 0u));
    }
}

fn press_twins(corner: vec3u, across: u32) {
    for (var bits = across; bits != 0u; bits &= bits - 1u) {
        atomicOr(&sums[node_word(tile_node(corner + unflatten(firstTrailingBit(bits), vec3u(3u))), true) + 192u], SUM_PRESSED);
    }
}

fn load_tile(thread: u32) {
    /* unroll */ for (var part = 0u; part < TILE_PARTS; part++) {
        let i = thread + part * THREADS;
        let word = tile_word(node_of_tile(i));
        let velocity = followed_velocity(64u * chunk.pages[i >> 6u] + (i & 63u), false, tile_position(node_of_tile(i)));
        /* unroll */ for (var c = 0u; c < 3u; c++) {
            tile_velocities[c][word] = velocity[c];
        }
        /* unroll */ for (var c = 0u; c < 4u; c++) {
            atomicStore(&tile_sums[c][word], 0);
        }
    }
}

fn flush_tile(thread: u32) {
    /* unroll */ for (var part = 0u; part < TILE_PARTS; part++) {
        let i = thread + part * THREADS;
        let word = tile_word(node_of_tile(i));
        let to = node_word(64u * chunk.pages[i >> 6u] + (i & 63u), false);
        /* unroll */ for (var c = 0u; c < 4u; c++) {
            var sum = atomicLoad(&tile_sums[c][word]);
            if (HAS_SOLIDS && c == 3u && sum < 0) {
                atomicOr(&sums[to + 64u * c], SUM_PRESSED);
                sum &= ~SUM_PRESSED;
            }
            if (sum != 0) {
                atomicAdd(&sums[to + 64u * c], sum);
            }
        }
    }
}
