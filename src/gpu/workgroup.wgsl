// Scans and reductions across one workgroup, in a fixed order. Every thread must call them, in uniform control flow.
// `thread` is the local invocation index, and `size` the workgroup's size: a multiple of 16, at most 256.
// Sixteen threads each rake one run of values, which takes fewer barriers than a tree.

const RAKES = 16u;

// A spare word after each run of 16 keeps the rakes on different banks.
var<workgroup> raked_words: array<u32, 272>;
var<workgroup> rake_words: array<u32, 16>;
var<workgroup> raked_vectors: array<vec4f, 256>;
var<workgroup> rake_vectors: array<vec4f, 16>;

// x: the sum of the values of the threads before this one; y: the sum of all.
fn workgroup_scan(value: u32, thread: u32, size: u32) -> vec2u {
    let run = size / RAKES;
    let rake = thread / run;
    let slot = rake * 17u + thread % run;
    raked_words[slot] = value;
    workgroupBarrier();
    if (thread < RAKES) {
        var sum = 0u;
        for (var i = 0u; i < run; i++) {
            let next = raked_words[thread * 17u + i];
            raked_words[thread * 17u + i] = sum;
            sum += next;
        }
        rake_words[thread] = sum;
    }
    workgroupBarrier();
    var result = vec2u(raked_words[slot], 0u);
    /* unroll */ for (var i = 0u; i < 16u; i++) {
        result += vec2u(select(0u, rake_words[i], i < rake), rake_words[i]);
    }
    return result;
}

const FOLD_SUM = 0u;
const FOLD_MIN = 1u;
const FOLD_MAX = 2u;

fn fold_pair(fold: u32, a: vec4f, b: vec4f) -> vec4f {
    return select(select(max(a, b), min(a, b), fold == FOLD_MIN), a + b, fold == FOLD_SUM);
}

// Every thread gets the same result.
fn workgroup_fold(fold: u32, value: vec4f, thread: u32, size: u32) -> vec4f {
    raked_vectors[thread] = value;
    workgroupBarrier();
    if (thread < RAKES) {
        var folded = value;
        for (var i = thread + RAKES; i < size; i += RAKES) {
            folded = fold_pair(fold, folded, raked_vectors[i]);
        }
        rake_vectors[thread] = folded;
    }
    workgroupBarrier();
    var result = rake_vectors[0];
    /* unroll */ for (var i = 1u; i < 16u; i++) {
        result = fold_pair(fold, result, rake_vectors[i]);
    }
    return result;
}

fn workgroup_sum(value: vec4f, thread: u32, size: u32) -> vec4f {
    return workgroup_fold(FOLD_SUM, value, thread, size);
}

fn workgroup_min(value: vec4f, thread: u32, size: u32) -> vec4f {
    return workgroup_fold(FOLD_MIN, value, thread, size);
}

fn workgroup_max(value: vec4f, thread: u32, size: u32) -> vec4f {
    return workgroup_fold(FOLD_MAX, value, thread, size);
}
