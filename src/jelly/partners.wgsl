// Patches of skin against each other, through a spatial hash.
#include "jelly/patch.wgsl"
#include "jelly/response.wgsl"

const PAIR_RADIUS = 1.0; // Cells along the skin.
const PAIR_UNIT = 0x1p20f;

fn hash_slot(cell: vec3i) -> u32 {
    let bits = bitcast<vec3u>(cell);
    return substep.table * substep.slots + scramble(bits.x + 1031u * bits.y + 1062961u * bits.z) % substep.slots;
}

fn hash_cell_of(x: vec3f) -> vec3i {
    return vec3i(floor(x / substep.hash_cell));
}

// Two patches of one body do not meet if they are neighbours on its skin, or the two sides of one part.
fn are_related(a: u32, b: u32) -> bool {
    let apart = unpack_place(cubes[b].place) + cubes[b].point - unpack_place(cubes[a].place) - cubes[a].point;
    let back_to_back = dot(apart, cubes[a].normal) < 0.0 && dot(apart, cubes[b].normal) > 0.0;
    return length(apart) < select(1.5, 5.0, back_to_back);
}

// Integers, because the hash's lists are in no fixed order.
struct PairSums {
    impulse: vec3i,
    shear: vec3i,
    weight: i32,
    cover: i32,
}

// Both patches work out the same contact, along the mean of their normals, so momentum is conserved.
fn meet_patch(own: Patch, other: Patch, sums: ptr<function, PairSums>) {
    let cell = max(own.cell, other.cell);
    let normal = normalize(other.flatness * other.normal - own.flatness * own.normal);
    let apart = own.position - other.position;
    let gap = dot(apart, normal);
    let radius = PAIR_RADIUS * cell;
    let nearness = 1.0 - (dot(apart, apart) - gap * gap) / (radius * radius);
    if (nearness <= 0.0 || abs(gap) > PAIR_DEPTH * cell) {
        return;
    }
    if (other.body == own.body) {
        if (gap < -0.5 * cell || are_related(own.cube, other.cube)) {
            return;
        }
        states[own.body].near_itself = 1u;
    }
    let friction = sqrt(own.friction * other.friction);
    let response = respond(normal, 0.02 * cell - gap, own.velocity - other.velocity, 0.5 * (own.shear - other.shear), friction);
    // Over a whole surface, `cover` sums to 1. At corners and in creases it is more, which would be too stiff.
    let cover = nearness * nearness * other.area * 3.0 / (PI * radius * radius);
    let layers = max(1.0, max(own.cover, other.cover));
    let share = cover * own.lightness / ((own.lightness + other.lightness) * layers);
    (*sums).cover += i32(cover * PAIR_UNIT);
    (*sums).impulse += vec3i(round(share * response.speed * (substep.h / own.cell * PAIR_UNIT)));
    (*sums).shear += vec3i(round(cover * response.shear / own.cell * PAIR_UNIT));
    (*sums).weight += select(0, i32(cover * PAIR_UNIT), any(response.speed != vec3f(0.0)));
}

// Skin that is too deep in another body to meet its skin is eased out by the inner cubes that it is among.
fn untangle(own: Patch, other: Patch, sums: ptr<function, PairSums>) {
    let cell = max(own.cell, other.cell);
    let normal = select(other.normal, -own.normal, own.depth > 0.0);
    let apart = own.position - other.position;
    let above = dot(apart, normal);
    let nearness = 1.0 - (dot(apart, apart) - above * above) / (cell * cell);
    if (nearness > 0.0 && abs(above) < 0.6 * cell && own.depth + other.depth - above > 0.5 * cell) {
        let speed = respond(normal, 0.1 * cell, own.velocity - other.velocity, vec3f(0.0), 0.0).speed;
        let share = nearness * nearness * other.area * own.lightness / (PI * cell * cell * (own.lightness + other.lightness));
        (*sums).impulse += vec3i(round(2.0 * share * speed * (substep.h / own.cell * PAIR_UNIT)));
    }
}

// Skins that face each other, or one body's skin and another's inner cube.
fn may_meet(own: Patch, other: Patch) -> bool {
    let apart = own.position - other.position;
    let facing = dot(other.normal, own.normal) < -0.2;
    let difference = own.body ^ other.body;
    let suited = select(difference > INNER, facing, (own.body | other.body) < INNER);
    return suited & (4.0 * dot(apart, apart) < substep.hash_cell * substep.hash_cell);
}

fn meet(own: Patch, other: Patch, sums: ptr<function, PairSums>) {
    if ((own.body | other.body) < INNER) {
        meet_patch(own, other, sums);
    } else {
        untangle(own, other, sums);
    }
}

// The heads of the lists around a point, each once. Hash cells are twice as wide as a patch reaches, so eight do.
// They are ordered by parity, so that neighbouring threads mostly walk the same list at the same time.
fn lists_around(x: vec3f) -> array<u32, 8> {
    let corner = hash_cell_of(x - 0.5 * substep.hash_cell);
    var heads: array<u32, 8>;
    /* unroll */ for (var k = 0u; k < 8u; k++) {
        heads[k] = atomicLoad(&commons.words[hash_slot(corner + ((corner ^ vec3i(vec3u(k, k / 2u, k / 4u))) & vec3i(1)))]);
        /* unroll */ for (var j = 0u; j < 7u; j++) {
            heads[k] = select(heads[k], 0u, j < k && heads[j] == heads[k]);
        }
    }
    return heads;
}

// Walks the eight lists in step, so that their reads are under way together, until they end or there is no room for
// another partner. Returns how many it has found.
fn find_partners(index: u32, own: Patch, entries: ptr<function, array<u32, 8>>) -> u32 {
    var count = 0u;
    for (var going = true; going;) {
        var found: array<bool, 8>;
        var next: array<u32, 8>;
        /* unroll */ for (var k = 0u; k < 8u; k++) {
            let other = patch_at(max((*entries)[k], 1u) - 1u);
            found[k] = may_meet(own, other) & ((*entries)[k] != 0u);
            next[k] = select(other.next, 0u, (*entries)[k] == 0u);
        }
        going = false;
        var full = false;
        /* unroll */ for (var k = 0u; k < 8u; k++) {
            full |= found[k] & (count == JELLY_PARTNERS);
            if (found[k] & !full) {
                surfels[index].partners[count] = (*entries)[k] - 1u;
                count++;
            }
            (*entries)[k] = select(next[k], (*entries)[k], full);
            going |= next[k] != 0u;
        }
        going &= !full;
    }
    return count;
}

// Returns the impulse. A patch with more partners than it can keep walks the lists again in every substep.
fn meet_jelly(index: u32, own: Patch) -> vec3f {
    var sums: PairSums;
    var count = surfels[index].partner_count;
    var entries: array<u32, 8>;
    let walking = substep.searching != 0u || count > JELLY_PARTNERS;
    if (walking) {
        entries = lists_around(own.position);
    }
    var total = 0u;
    for (var more = true; more;) {
        if (walking) {
            count = find_partners(index, own, &entries);
        }
        var next = patch_at(select(surfels[index].partners[0], 0u, count == 0u));
        for (var i = 1u; i <= count; i++) {
            let other = next;
            next = patch_at(surfels[index].partners[min(i, count - 1u)]);
            meet(own, other, &sums);
        }
        total += count;
        more = false;
        /* unroll */ for (var k = 0u; k < 8u; k++) {
            more |= entries[k] != 0u;
        }
    }
    if (substep.searching != 0u) {
        surfels[index].partner_count = total;
    }
    surfels[index].next_shear = vec3f(sums.shear) * own.cell / f32(max(sums.weight, 1));
    surfels[index].next_cover = f32(sums.cover) / PAIR_UNIT;
    return vec3f(sums.impulse) * (own.area / own.lightness * own.cell / (substep.h * PAIR_UNIT));
}
