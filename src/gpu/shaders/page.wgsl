// One page of particles, and the counts of them all.

struct Page {
    index: u32,
    capacity: u32,
    // The words from one column to the next.
    stride: u32,
    // How many rows the earlier pages have.
    first_row: u32,
}

struct State {
    // How many of this step's births the pages have taken so far.
    births_taken: u32,
    revivals: atomic<u32>,
    // How many rows of the page at hand are dead, and how many were in use with them.
    dead: u32,
    end: u32,
    // Totals, as a low and a high word.
    admitted: vec2u,
    reborn: vec2u,
    // The highest x, y, z and side as `rising` keys, and then the complements of the lowest.
    extent: array<atomic<u32>, 8>,
    lens: array<u32, MAX_PAGES>,
    // The marks of the dead, which are all zero between one removal and the next.
    marks: array<atomic<u32>>,
}

@group(0) @binding(1) var<uniform> page: Page;
@group(0) @binding(2) var<storage, read_write> columns: array<u32>;
@group(0) @binding(3) var<storage, read_write> state: State;

// The particle that this thread works on.
var<private> row: u32;

fn load(column: u32) -> u32 {
    return columns[column * page.stride + row];
}

fn load_float(column: u32) -> f32 {
    return bitcast<f32>(load(column));
}

fn store(column: u32, value: u32) {
    columns[column * page.stride + row] = value;
}

fn store_float(column: u32, value: f32) {
    store(column, bitcast<u32>(value));
}

// Keys that rise with the floats that have these bits.
fn rising(bits: vec4u) -> vec4u {
    return bits ^ select(vec4u(0x80000000u), vec4u(0xffffffffu), bits >= vec4u(0x80000000u));
}
