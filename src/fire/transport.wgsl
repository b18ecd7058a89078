// Carries the gas along one axis, by a semi-Lagrangian remap that conserves every species and the energy.
//
// Each cell's gas has a volume, which starts as what expansion made it. A face passes the volume that its velocity says,
// taken from the cells upstream, however many that is. A cell's new gas is all that lies between the departure points of
// its two faces. After the three axes each volume is one again, because the projection made it so. The volumes keep the
// splitting consistent (Easter 1993; Leonard, Lock and MacVean 1996).
//
// With SECOND_ORDER, gas varies linearly inside a cell with van Leer's monotonised central slope. Below a Courant number
// of one that is the total-variation-diminishing form of MacCormack's scheme.
#include "fire/gas.wgsl"

override SWEEP_AXIS: u32 = 0u;
override SECOND_ORDER: bool = true;

const THINNEST = 0.02; // Where departure points cross, this much volume is left.

// @host
struct FireSweep {
    index: u32, // 0, 1 or 2 within the step.
}

var<uniform> sweep: FireSweep;
var<storage, read_write> crossings: atomic<u32>;

struct Sample {
    moles: vec4f,
    extras: vec4f,
}

// The line of cells through one, along the axis: the places of its first cell in this brick and in the two beside it.
struct Line {
    before: u32,
    own: u32,
    after: u32,
}

fn on_line(line: Line, i: i32) -> u32 {
    return select(select(line.own, line.after, i > 7), line.before, i < 0) + (u32(i) & 7u) * STRIDES[SWEEP_AXIS];
}

fn sample_at(place: u32) -> Sample {
    return Sample(gas_moles[place], gas_extras[place]);
}

// Volumes go back and forth between two planes, and the last sweep leaves the temperature in the second.
fn volume_on(line: Line, i: i32) -> f32 {
    return 1.0 + field(select(VOLUME, WARMTH, sweep.index == 1u), on_line(line, i));
}

fn courant(place: u32) -> f32 {
    let cells = (face(SWEEP_AXIS, place) + grid.wind[SWEEP_AXIS]) * grid.dt / grid.cell;
    return clamp(cells, -FIRE_LONGEST_TRACE, FIRE_LONGEST_TRACE);
}

fn limited_slope(low: vec4f, middle: vec4f, high: vec4f) -> vec4f {
    let a = 2.0 * (middle - low);
    let b = 2.0 * (high - middle);
    return clamp(0.25 * (a + b), min(max(a, b), vec4f(0.0)), max(min(a, b), vec4f(0.0)));
}

// So much of a cell's gas, from around a point that is `centre` of the cell above its middle.
fn part_of(low: Sample, middle: Sample, high: Sample, centre: f32, amount: f32) -> Sample {
    let slope = select(0.0, centre, SECOND_ORDER);
    return Sample(amount * (middle.moles + slope * limited_slope(low.moles, middle.moles, high.moles)),
                  amount * (middle.extras + slope * limited_slope(low.extras, middle.extras, high.extras)));
}

fn added(a: Sample, b: Sample) -> Sample {
    return Sample(a.moles + b.moles, a.extras + b.extras);
}

fn scaled(sample: Sample, scale: f32) -> Sample {
    return Sample(sample.moles * scale, sample.extras * scale);
}

// The mean of the gas that starts `start` from the lower face of cell `first`, and has the volume `wanted`.
fn gather(line: Line, first: i32, start: f32, wanted: f32) -> Sample {
    var i = first;
    var begin = start;
    var volume = volume_on(line, i);
    while (begin < 0.0 && i > -7) {
        i--;
        volume = volume_on(line, i);
        begin += volume;
    }
    while (begin >= volume && i < 14) {
        begin -= volume;
        i++;
        volume = volume_on(line, i);
    }
    begin = clamp(begin, 0.0, 0.9999 * volume);
    var low = sample_at(on_line(line, i - 1));
    var middle = sample_at(on_line(line, i));
    var sum = Sample();
    var left = wanted;
    loop {
        let high = sample_at(on_line(line, i + 1));
        let taken = min(left, volume - begin);
        sum = added(sum, part_of(low, middle, high, (begin + 0.5 * taken) / volume - 0.5, taken));
        left -= taken;
        if (left <= 1e-6 || i >= 14) {
            break;
        }
        i++;
        begin = 0.0;
        volume = volume_on(line, i);
        low = middle;
        middle = high;
    }
    return scaled(sum, 1.0 / (wanted - left));
}

// The same, where each face passes less than the cell upstream holds, as most do. Its loads do not wait for each other.
fn gather_nearby(line: Line, i: i32, inflow: f32, outflow: f32, volumes: vec3f) -> Sample {
    let low = sample_at(on_line(line, i - 1));
    let middle = sample_at(on_line(line, i));
    let high = sample_at(on_line(line, i + 1));
    let start = max(-inflow, 0.0);
    let kept = volumes.y - start - max(outflow, 0.0);
    var sum = part_of(low, middle, high, (start + 0.5 * kept) / volumes.y - 0.5, kept);
    if (inflow > 0.0) {
        sum = added(sum, part_of(sample_at(on_line(line, i - 2)), low, middle, 0.5 - 0.5 * inflow / volumes.x, inflow));
    }
    if (outflow < 0.0) {
        sum = added(sum, part_of(middle, high, sample_at(on_line(line, i + 2)), -0.5 - 0.5 * outflow / volumes.z, -outflow));
    }
    return scaled(sum, 1.0 / (volumes.y + inflow - outflow));
}

@compute @workgroup_size(256)
fn remap(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let brick = flat_group(group);
    let slot = bricks[brick].slot;
    if (slot == 0u) {
        return;
    }
    let link = dot(vec3u(axis_step(SWEEP_AXIS)), vec3u(1u, 3u, 9u));
    for (var index = thread; index < 512u; index += 256u) {
        let place = 512u * slot + index;
        let i = cell_of(index)[SWEEP_AXIS];
        let first = index - u32(i) * STRIDES[SWEEP_AXIS];
        let line = Line(512u * bricks[brick].links[13u - link] + first, 512u * slot + first, 512u * bricks[brick].links[13u + link] + first);
        let inflow = courant(place);
        let outflow = courant(on_line(line, i + 1));
        let volumes = vec3f(volume_on(line, i - 1), volume_on(line, i), volume_on(line, i + 1));
        var gathered = gather_nearby(line, i, inflow, outflow, volumes);
        var volume = volumes.y + inflow - outflow;
        if (is_open(places_around(brick, index).high)) {
            gathered = Sample();
            volume = 1.0;
        } else if ((volumes.y + min(inflow, 0.0) - max(outflow, 0.0) < THINNEST) | (inflow > volumes.x) | (-outflow > volumes.z)) {
            if (volume < THINNEST) {
                volume = THINNEST;
                atomicAdd(&crossings, 1u);
            }
            gathered = gather(line, i, -inflow, volume);
        }
        next_moles[place] = gathered.moles;
        next_extras[place] = gathered.extras;
        if (sweep.index == 2u) {
            set_field(WARMTH, place, warmth_of(gas_of(gathered.moles, gathered.extras)));
        } else {
            set_field(select(WARMTH, VOLUME, sweep.index == 1u), place, volume - 1.0);
        }
    }
}
