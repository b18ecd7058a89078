// Once a tick, just before its last transfer: what substeps need not know. It records velocities, measures the real
// packing of particles and corrects their volume towards it, and makes foam and sound.
#include "mpm/census.wgsl"
#include "mpm/sounds.wgsl"

// @host
struct MpmSurvey {
    correction: f32, // The share of an error in volume that each unit of shear removes.
    foam_decay: f32, // The share that outlasts a tick.
}

var<uniform> survey: MpmSurvey;

var<workgroup> chunk_totals: array<atomic<u32>, 8>;

struct Surroundings {
    velocity: vec3f,
    rate: mat3x3f, // The velocity gradient.
    packing: f32, // 1 at the density of rest; about ½ at a free surface.
    edge: f32, // The packing's change over a cell.
}

fn look_around(place: vec3u, origin: vec3u, across: u32) -> Surroundings {
    var value = vec4f(0.0);
    var slope = mat3x4f();
    /* unroll */ for (var k = 0u; k < 27u; k++) {
        let node = stencil_node(place_fraction(place), k);
        let at = first_node(place) + node.step;
        let count = atomicLoad(&census[tile_node(inside_walls(at, origin))]) & 0xffffu;
        let share = node.weight * vec4f(node_velocity(node_word(tile_node(at - origin), ((across >> k) & 1u) != 0u)), f32(count));
        value += share;
        slope += 4.0 * mat3x4f(share * node.arm.x, share * node.arm.y, share * node.arm.z);
    }
    let per_cell = grid.inverse_cell;
    let unit = grid.particle_volume * per_cell.x * per_cell.y * per_cell.z / 256.0;
    let rate = mat3x3f(slope[0].xyz * per_cell.x, slope[1].xyz * per_cell.y, slope[2].xyz * per_cell.z);
    return Surroundings(value.xyz, rate, max(unit * value.w, 1e-3), unit * length(vec3f(slope[0].w, slope[1].w, slope[2].w)));
}

// Even still water creeps about, and would pack down by over 1% a minute. So it is eased apart as if by this shear, 1/s.
const CREEP = 0.15;
// A node knows two faces of a solid at most. In a corner of three, fluid flows on through the grid while its particles
// gather at the tip. So where their volume is out by more than JAMMED they swell, at UNJAM a second for each unit more,
// which opposes the flow.
const JAMMED = 0.25;
const UNJAM = 12.0;

// Integrated volume drifts from the real packing as material flows, above all because two surfaces meet through the
// grid while there is still a gap between them. It is pulled back in proportion to the shear, so that a heap at rest
// is not disturbed. Errors under 2% are noise, and are left alone.
fn corrected_volume(volume: f32, around: Surroundings, shear: f32, material: MpmMaterial) -> f32 {
    // Near a surface the packing falls by about 0.7 of its slope, however dense the material is. Sand is pulled
    // harder, because its gaps do not close by themselves once it stops.
    let loosest = -log(around.packing + 0.6 * around.edge) - 0.02;
    let tightest = -log(around.packing) + 0.02;
    let pace = survey.correction * select(1.0, 2.0, is_kind(material, SAND)) * grid.tick;
    var corrected = min(volume, max(tightest, 0.0));
    if (corrected > tightest) {
        corrected += min(0.45 * pace * (shear + select(0.0, CREEP, is_kind(material, WATER))), 0.2) * max(tightest - corrected, -0.2);
    } else if (corrected < loosest && around.packing > 0.3) {
        corrected += min(pace * shear, 1.0) * (loosest - corrected);
    }
    if (HAS_SOLIDS && !is_kind(material, SAND)) {
        corrected -= UNJAM * grid.tick * clamp(corrected - loosest - JAMMED, 0.0, 0.5);
    }
    return corrected;
}

// Snow and unyielded goo remember their shape, so their volume does not drift.
fn is_flowing(strain: Strain, material: MpmMaterial) -> bool {
    let yielded = 2.0 * material.shear * sqrt(contract(strain.shear, strain.shear)) > 0.9 * material.strength;
    return !is_kind(material, SNOW) && (yielded || !is_kind(material, GOO));
}

fn has_escaped(place: vec3u) -> bool {
    return grid.open != 0u && (any(place.xz == lowest_place().xz) || any(place == highest_place()));
}

// Water takes in air where it is loose and closing fast. Returns the power of that, W/kg.
fn aeration(around: Surroundings, volume: f32, shear: f32) -> f32 {
    let closing = max(-trace(around.rate), 0.0) * f32(volume > 0.0);
    let churn = closing + 0.25 * shear * saturate(3.0 * around.edge);
    let speed = max(churn * grid.spacing - 0.03, 0.0);
    return 0.5 * speed * speed * churn;
}

struct Findings {
    energy: vec2u,
    compression: vec2u,
    water: u32,
    speed: f32,
    peak_compression: f32,
}

fn survey_particle(i: u32, origin: vec3u, found: ptr<function, Findings>) {
    let tag = tags[i];
    let place = places[i];
    let material = materials[tag_material(tag.word)];
    var strain = load_strain(i, place, material);
    let around = look_around(place.xyz, origin, tag.across);
    let x = place_position(place.xyz);
    if ((tag.word & TAG_HELD) != 0u) {
        atomicAdd(&status.held, 1u);
    }
    tags[i].word = (tag.word & ~TAG_HELD) - select(0u, TAG_NOZZLE_TICK, tag.word >= TAG_NOZZLE_TICK);
    if (!is_finite(strain.volume + contract(strain.shear, strain.shear) + strain.plastic)) {
        atomicAdd(&status.non_finite, 1u);
        strain = Strain();
        if (!is_kind(material, WATER)) {
            shears[i] = MpmShear();
        }
    }
    if (has_escaped(place.xyz)) {
        atomicAdd(&status.escaped, 1u);
        tags[i].word = remove_particle(tag);
        return;
    }

    let shear = shear_rate(around.rate);
    var corrected = strain.volume;
    if (is_flowing(strain, material) && survey.correction > 0.0) {
        corrected = corrected_volume(strain.volume, around, shear, material);
    }
    // Sand takes whatever changes its pressure a little in each substep of the next tick. All at once, that would be a
    // blow of many times its weight, and sand that is shaken flows at far below its friction angle.
    if (is_kind(material, SAND)) {
        let gradual = select(min(corrected, 0.0), corrected - strain.volume, strain.volume < 0.0);
        shears[i].rest.y = gradual / grid.tick;
        strain.plastic = 0.0;
        corrected -= gradual;
    }
    strain.volume = corrected;
    places[i].w = bitcast<u32>(strain.volume);

    let mass = material.mass * grid.mass_unit;
    let speed = length(around.velocity);
    var foam = unpack2x16float(records[tag.slot].look).x * survey.foam_decay;
    if (is_kind(material, WATER)) {
        let power = aeration(around, strain.volume, shear);
        if (power > 0.0) {
            hear(SOUND_SPLASH, mass * power, speed, x);
        }
        // Water is white once it has spent about the energy of a fall through two cells on folding in air.
        foam = saturate(foam + power * grid.tick / (20.0 * grid.spacing));
        (*found).water++;
        (*found).compression = wide_add((*found).compression, to_wide(max(-strain.volume, 0.0)));
        (*found).peak_compression = max((*found).peak_compression, -strain.volume);
    } else if (!is_kind(material, GOO) && shear * grid.spacing > 0.02) {
        let power = 2.0 * material.shear * stiffening(strain, material) * contract(strain.shear, around.rate);
        if (power > 0.0) {
            hear(SOUND_GRAINS, mass * power, speed, x);
        }
    }
    (*found).energy = wide_add((*found).energy, to_wide(0.5 * mass * speed * speed));
    (*found).speed = max((*found).speed, greatest(abs(around.velocity)));

    // Inside, the space that a particle takes is measured. At a surface it cannot be, and the strain stands in.
    let inside = around.packing > 0.6 && around.edge < 0.12 * around.packing;
    let space = select(exp(min(strain.volume + strain.plastic, 0.0)), 1.0 / around.packing, inside);
    let volume = material.volume * grid.particle_volume;
    let surface = max(around.edge - 0.1, 0.0) / around.packing + 12.0 * saturate(1.0 - 3.0 * around.packing);
    records[tag.slot].velocity = array<f32, 3>(around.velocity.x, around.velocity.y, around.velocity.z);
    records[tag.slot].look = pack2x16float(vec2f(foam, space));
    records[tag.slot].exposure = surface * volume / grid.spacing;
}

fn pool_findings(found: Findings) {
    /* unroll */ for (var k = 0u; k < 2u; k++) {
        let wide = select(found.energy, found.compression, k == 1u);
        let before = atomicAdd(&chunk_totals[2u * k], wide.x);
        atomicAdd(&chunk_totals[2u * k + 1u], wide_carry(before, wide));
    }
    atomicAdd(&chunk_totals[4], found.water);
    atomicMax(&chunk_totals[5], bitcast<u32>(found.speed));
    atomicMax(&chunk_totals[6], bitcast<u32>(abs(found.peak_compression)));
}

fn pass_on_findings() {
    /* unroll */ for (var k = 0u; k < 2u; k++) {
        let wide = vec2u(atomicExchange(&chunk_totals[2u * k], 0u), atomicExchange(&chunk_totals[2u * k + 1u], 0u));
        let before = atomicAdd(&status.totals[2u * k], wide.x);
        atomicAdd(&status.totals[2u * k + 1u], wide_carry(before, wide));
    }
    atomicAdd(&status.water, atomicExchange(&chunk_totals[4], 0u));
    atomicMax(&status.top_speed, atomicLoad(&chunk_totals[5]));
    atomicMax(&status.peak_compression, atomicLoad(&chunk_totals[6]));
}

@compute @workgroup_size(THREADS)
fn survey_particles(@builtin(workgroup_id) group: vec3u, @builtin(num_workgroups) groups: vec3u, @builtin(local_invocation_index) thread: u32) {
    start_hearing(thread);
    atomicStore(&chunk_totals[thread % 8u], 0u);
    for (var index = group.x; ; index += groups.x) {
        let run = open_chunk(index, thread);
        if (run.count == 0u) {
            return;
        }
        var found = Findings();
        for (var i = run.first + thread; i < run.first + run.count; i += THREADS) {
            if ((tags[i].word & TAG_DEAD) == 0u) {
                survey_particle(i, 4u * unpack_cell(run.block), &found);
            }
        }
        pool_findings(found);
        workgroupBarrier();
        pass_on_sounds(unpack_cell(run.block), thread);
        if (thread == 0u) {
            pass_on_findings();
        }
    }
}
