// Statistics for each object, and probes. Sums are exact, so they do not depend on the order of elements.
#include "gpu/common.wgsl"
#include "gpu/wide.wgsl"

// Words for each object: 8 wide sums (moment, weight, momentum, volume), the count, the negated least and the
// greatest corner as ordered floats, and the two units.
// @host
const TALLY_WORDS = 28u;

// One thread's running sums. Let each thread add a run of elements, flushing when the object changes.
struct Tally {
    sums: array<vec2u, 8>,
    count: u32,
    low: vec3f,
    high: vec3f,
}

var<storage, read_write> tallies: array<atomic<u32>>;

// `mass` and `volume` are in units of the solver's choice, such that one element is very roughly 1.
fn tally_add(tally: ptr<function, Tally>, x: vec3f, v: vec3f, mass: f32, volume: f32, low: vec3f, high: vec3f) {
    let moment = vec4f(mass * x, mass);
    let momentum = vec4f(mass * v, volume);
    /* unroll */ for (var i = 0u; i < 4u; i++) {
        (*tally).sums[i] = wide_add((*tally).sums[i], to_wide(moment[i]));
        (*tally).sums[4u + i] = wide_add((*tally).sums[4u + i], to_wide(momentum[i]));
    }
    (*tally).low = select(min((*tally).low, low), low, (*tally).count == 0u);
    (*tally).high = select(max((*tally).high, high), high, (*tally).count == 0u);
    (*tally).count++;
}

// Adds the sums to an object's, and empties them. The units, in kg and m³, are the same for all of one object.
fn tally_flush(tally: ptr<function, Tally>, object: u32, mass_unit: f32, volume_unit: f32) {
    if ((*tally).count == 0u) {
        return;
    }
    let at = object * TALLY_WORDS;
    /* unroll */ for (var i = 0u; i < 8u; i++) {
        let before = atomicAdd(&tallies[at + 2u * i], (*tally).sums[i].x);
        atomicAdd(&tallies[at + 2u * i + 1u], wide_carry(before, (*tally).sums[i]));
    }
    atomicAdd(&tallies[at + 16u], (*tally).count);
    /* unroll */ for (var axis = 0u; axis < 3u; axis++) {
        atomicMax(&tallies[at + 17u + axis], to_ordered(-(*tally).low[axis]));
        atomicMax(&tallies[at + 20u + axis], to_ordered((*tally).high[axis]));
    }
    atomicStore(&tallies[at + 23u], bitcast<u32>(mass_unit));
    atomicStore(&tallies[at + 24u], bitcast<u32>(volume_unit));
    *tally = Tally();
}

const PROBE_TEMPERATURE = 0u;
const PROBE_VELOCITY = 1u;
const PROBE_PRESSURE = 2u;

// @host
const PROBE_CAPACITY = 256u;

// `value` starts as that of still air. A solver overwrites it where it has material; a scalar goes in x.
// @host
struct Probe {
    position: vec3f,
    field: u32, // NONE for an empty slot.
    value: vec3f,
}

// PROBE_CAPACITY of them.
var<storage, read_write> probes: array<Probe>;
