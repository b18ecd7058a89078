// What the renderer and the exporters see: particles, spray, a section through the mesh, and arrows.
#include "exchange/view.wgsl"
#include "liquid/obstacles.wgsl"

// @host
struct LiquidViewParams {
    body: u32, // Show the particles of this surface alone; NONE for all.
    cut: f32, // The section, in cells along z. Nothing in front of it is shown.
    capacity: u32, // Of the spray or the lines.
    arrow_spacing: f32, // Cells.
    color: vec3f, // Of spray.
    arrow_time: f32, // An arrow is as long as the liquid goes in this many seconds.
    surface_cells: vec3u,
}

var<uniform> showing: LiquidViewParams;
var<storage, read_write> view_particles: array<ViewParticle>;
var<storage, read_write> view_spray: array<ViewParticle>;
var<storage, read_write> view_lines: array<ViewLine>;
var<storage, read_write> surface_fill: array<vec2f>;
var<storage, read_write> view_counts: array<atomic<u32>>; // Of spray, then of lines.

// From blue at the finest to red at the coarsest.
fn level_color(level: f32) -> vec3f {
    var colors = array(vec3f(0.05, 0.45, 1.0), vec3f(0.05, 0.9, 0.6), vec3f(0.95, 0.85, 0.1), vec3f(1.0, 0.4, 0.05), vec3f(0.9, 0.08, 0.3));
    return colors[u32(clamp(level + 0.5, 0.0, 4.0))];
}

fn bead(particle: LiquidParticle, color: vec3f) -> ViewParticle {
    let material = liquid_materials[particle.material];
    let position = within_walls(particle.position + particle.velocity * liquid.offset / liquid.spacing, 0.0);
    let shown = particle.volume > 0.0 && material.object != 0u && position.z <= showing.cut
        && (showing.body == NONE || showing.body == material.body);
    let radius = select(0.0, 0.62035 * particle_spacing(particle.volume) * liquid.cell, shown);
    let packed = pack4x8unorm(vec4f(sqrt(color), 1.0));
    let foam = unpack2x16float(particle.extras).x;
    return ViewParticle(to_world(position), radius, particle.velocity, particle.id, packed, PARTICLE_BEAD, material.object, foam);
}

// Coloured by size, and paler with speed.
@compute @workgroup_size(LIQUID_GROUP)
fn show_particles(@builtin(global_invocation_id) id: vec3u) {
    let i = thread_of(id);
    if (i < counts.particles) {
        let particle = particles[i];
        let color = level_color(log2(max(8.0 * particle.volume, 1.0)) / 3.0);
        var shown = bead(particle, mix(color, vec3f(1.0), saturate(0.15 * length(particle.velocity))));
        // On a surface, foam gathers on a few particles, so that it is mottled and its pattern moves with the flow.
        shown.value *= select(1.0, select(0.12, 1.0, scramble(particle.id) % 3u == 0u), showing.body != NONE);
        view_particles[i] = shown;
    }
}

// A lonely particle stands for a cloud of drops, and one that was struck into the air sheds some. One in a film on a
// wall does not.
@compute @workgroup_size(LIQUID_GROUP)
fn show_spray(@builtin(global_invocation_id) id: vec3u) {
    let i = thread_of(id);
    if (i >= counts.particles || (particles[i].state & (SPRAY | AIRBORNE)) == 0u) {
        return;
    }
    let whole = bead(particles[i], showing.color);
    let lonely = (particles[i].state & SPRAY) != 0u;
    let on_wall = any(particles[i].position != within_walls(particles[i].position, 0.75));
    let count = u32(lonely) + select(u32(4.0 * sqrt(whole.value)), 0u, on_wall);
    if (whole.radius == 0.0 || count == 0u) {
        return;
    }
    let first = atomicAdd(&view_counts[0], count);
    for (var k = 0u; k < count && first + k < showing.capacity; k++) {
        var state = scramble(whole.id) + scramble(k);
        var drop = whole;
        let size = random(&state);
        if (lonely && k == 0u) {
            drop.radius *= 0.25 + 0.4 * size * size;
        } else {
            drop.radius *= 0.12 + 0.16 * size * size;
            drop.position = to_world(within_walls(to_cells(whole.position) + 1.6 * (random3(&state) + random3(&state) - 1.0), 0.0));
        }
        view_spray[first + k] = drop;
    }
}

// Near a solid only part of a cell can be filled. Allowing for that carries the surface level into the solid, where it
// is hidden, instead of curling it away just outside. This also makes the cut.
@compute @workgroup_size(LIQUID_GROUP)
fn trim_fill(@builtin(global_invocation_id) id: vec3u) {
    let index = thread_of(id);
    let cells = showing.surface_cells;
    if (index >= cells.x * cells.y * cells.z || surface_fill[index].x == 0.0) {
        return;
    }
    let cell = unflatten(index, cells);
    let width = vec3f(liquid.cells) / vec3f(cells);
    let position = (vec3f(cell) + 0.5) * width;
    var fill = select(surface_fill[index].x, 0.0, position.z > showing.cut - 0.5 * width.z);
    if (SOLIDS) {
        fill /= max(smoothstep(-1.15, 1.15, solid_near(position, liquid.time + liquid.dt).distance / width.x - 0.1), 0.03);
    }
    surface_fill[index].x = fill;
}

fn add_line(start: vec3f, end: vec3f, color: vec4f) {
    let slot = atomicAdd(&view_counts[1], 1u);
    if (slot < showing.capacity) {
        let lift = vec3f(0.0, 0.0, 0.3);
        view_lines[slot] = ViewLine(to_world(start + lift), pack4x8unorm(color), to_world(end + lift), 0.0);
    }
}

// Each face of a tetrahedron that the section crosses leaves a line.
@compute @workgroup_size(LIQUID_GROUP)
fn show_mesh(@builtin(global_invocation_id) id: vec3u) {
    let index = thread_of(id);
    if (index >= counts.tets) {
        return;
    }
    let tet = tets[index];
    let z = transpose(tet_corners(tet))[2] - showing.cut;
    if (all(z < vec4f(0.0)) || all(z > vec4f(0.0))) {
        return;
    }
    let wet = tet_flows[index].weight > 0.0;
    let color = vec4f(level_color(f32(node_level(nodes[tet.x]))) * select(0.45, 1.0, wet), select(0.35, 1.0, wet));
    for (var face = 0u; face < 4u; face++) {
        var corners = corner_first(tet, face).yzw;
        var ends = array<vec3f, 2>();
        var found = 0u;
        for (var side = 0u; side < 3u; side++) {
            let a = nodes[corners.x].position;
            let b = nodes[corners.y].position;
            if ((a.z < showing.cut) != (b.z < showing.cut)) {
                ends[found] = mix(a, b, (showing.cut - a.z) / (b.z - a.z));
                found++;
            }
            corners = corners.yzx;
        }
        if (found == 2u) {
            add_line(ends[0], ends[1], color);
        }
    }
}

@compute @workgroup_size(LIQUID_GROUP)
fn show_arrows(@builtin(global_invocation_id) id: vec3u) {
    let columns = vec2u(vec2f(liquid.cells.xy) / showing.arrow_spacing);
    let index = thread_of(id);
    if (index >= columns.x * columns.y) {
        return;
    }
    let start = vec3f((vec2f(vec2u(index % columns.x, index / columns.x)) + 0.5) * showing.arrow_spacing, showing.cut);
    let at = locate(start);
    if (tet_flows[at.tet].weight <= 0.0) {
        return;
    }
    let velocity = flow_at(at).velocity;
    let whole = vec3f(velocity.xy * showing.arrow_time / liquid.cell, 0.0);
    let arrow = whole / (1.0 + length(whole) / (2.0 * showing.arrow_spacing));
    let color = vec4f(mix(vec3f(1.0), vec3f(1.0, 0.35, 0.05), saturate(0.4 * length(velocity))), 1.0);
    let barb = 0.14 * vec3f(-arrow.y, arrow.x, 0.0);
    add_line(start, start + arrow, color);
    add_line(start + arrow, start + 0.7 * arrow + barb, color);
    add_line(start + arrow, start + 0.7 * arrow - barb, color);
}

@compute @workgroup_size(1)
fn limit_counts() {
    atomicMin(&view_counts[0], showing.capacity);
    atomicMin(&view_counts[1], showing.capacity);
}
