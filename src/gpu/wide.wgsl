// Sums that do not depend on order: signed 32.32 fixed point in two words, low word first.
// They resolve 2e-10 and hold 2e9, so one scale serves every SI quantity that solvers exchange.

fn to_wide(x: f32) -> vec2u {
    let size = min(abs(x), 2.0e9);
    let whole = floor(size);
    let wide = vec2u(u32(min(round((size - whole) * 0x1p32f), 4294967040.0)), u32(whole));
    return select(wide, wide_negate(wide), x < 0.0);
}

fn from_wide(wide: vec2u) -> f32 {
    let negative = wide.y >= 0x80000000u;
    let size = select(wide, wide_negate(wide), negative);
    return select(1.0, -1.0, negative) * (f32(size.y) + f32(size.x) * 0x1p-32f);
}

fn wide_negate(a: vec2u) -> vec2u {
    return wide_add(~a, vec2u(1u, 0u));
}

fn wide_add(a: vec2u, b: vec2u) -> vec2u {
    let low = a.x + b.x;
    return vec2u(low, a.y + b.y + u32(low < a.x));
}

// WGSL functions cannot take pointers to storage, so an atomic sum is spelt out where its buffer is declared:
//     let before = atomicAdd(&sums[i], wide.x);
//     atomicAdd(&sums[i + 1u], wide_carry(before, wide));
fn wide_carry(low_before: u32, wide: vec2u) -> u32 {
    return wide.y + u32(low_before + wide.x < wide.x);
}
