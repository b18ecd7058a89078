// Adds the contacts of one page's nodes to the pushes of their bodies.
#include "mpm/contact.wgsl"

var<workgroup> leading_body: atomic<u32>;
var<workgroup> agreed_body: u32;
var<workgroup> page_pushes: array<array<f32, 27>, 64>;

fn rows_of(side: Side) -> array<vec3f, 9> {
    return push_rows(side.contact.impulse, contact_response(side.contact.word) * side.mass, side.contact.arm);
}

fn turns(side: Side) -> bool {
    return side.contact.word != 0u && (riders[side.contact.body].flags & RIDER_TURNS) != 0u;
}

fn deliver_alone(side: Side) {
    var rows = rows_of(side);
    for (var row = 0u; row < select(BALL_ROWS, PUSH_ROWS, turns(side)); row += 3u) {
        add_rows_to_push(side.contact.body, row, mat3x3f(rows[row], rows[row + 1u], rows[row + 2u]));
    }
}

// Most pages touch one rigid body at most, so the first is summed here and any others are told node by node.
fn deliver_pushes(thread: u32, own: Side, twin: Side) {
    atomicMax(&leading_body, max(select(0u, ~own.contact.body, turns(own)), select(0u, ~twin.contact.body, turns(twin))));
    workgroupBarrier();
    if (thread == 0u) {
        agreed_body = ~atomicLoad(&leading_body);
    }
    let body = workgroupUniformLoad(&agreed_body);
    var pooled: array<vec3f, 9>;
    var side = own;
    for (var k = 0u; k < 2u; k++) {
        if (side.contact.word != 0u && side.contact.body == body) {
            let rows = rows_of(side);
            /* unroll */ for (var row = 0u; row < 9u; row++) {
                pooled[row] += rows[row];
            }
        } else if (side.contact.word != 0u) {
            deliver_alone(side);
        }
        side = twin;
    }
    if (body == NONE) {
        return;
    }
    /* unroll */ for (var channel = 0u; channel < 27u; channel++) {
        page_pushes[thread][channel] = pooled[channel / 3u][channel % 3u];
    }
    workgroupBarrier();
    if (thread < 3u * PUSH_ROWS) {
        var sum = 0.0;
        /* unroll */ for (var node = 0u; node < 64u; node++) {
            sum += page_pushes[node][thread];
        }
        add_to_push(body, thread, sum);
    }
}
