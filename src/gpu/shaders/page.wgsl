// One page of particles, and the counts for all pages.

struct Page {
    index: u32,
    capacity: u32,
    // The number of words from the start of one column to the start of the next.
    stride: u32,
    // How many rows the earlier pages have.
    first_row: u32,
}

struct State {
    // How many of this step's births the pages have taken so far.
    births_taken: u32,
    // The rebirths that have not been added to `reborn` yet.
    new_rebirths: atomic<u32>,
    // The number of dead rows in the current page.
    dead: u32,
    // The number of rows in use in the current page, including the dead ones.
    end: u32,
    // Totals, as a low and a high word.
    accepted_births: vec2u,
    reborn: vec2u,
    // The maximum x, y, z and side as `ordered_keys`, and then the bitwise complements of the minimum ones.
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

// Converts the bits of floats to integer keys that compare in the same way as the floats.
fn ordered_keys(bits: vec4u) -> vec4u {
    return bits ^ select(vec4u(0x80000000u), vec4u(0xffffffffu), bits >= vec4u(0x80000000u));
}
