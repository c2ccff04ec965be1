// One page of particles. Its columns start at `job.first`, and the lowest byte of `job.second` is its index.

@group(0) @binding(3) var<storage, read_write> columns: array<u32>;

// The particle that this thread works on.
var<private> row: u32;

fn page_index() -> u32 {
    return job.second & 0xffu;
}

// How many rows the earlier pages have.
fn first_row_of_page() -> u32 {
    return page_index() * pool.page_rows;
}

fn page_capacity() -> u32 {
    return min(pool.page_rows, pool.capacity - first_row_of_page());
}

// The limit keeps a system inside its own part of a shared buffer, even if its state has been lost.
fn page_len() -> u32 {
    return min(state_word(State_WORDS + page_index()), page_capacity());
}

fn column_word(column: u32, of_row: u32) -> u32 {
    let stride = (page_capacity() + COLUMN_ALIGNMENT - 1u) / COLUMN_ALIGNMENT * COLUMN_ALIGNMENT;
    return job.first + column * stride + of_row;
}

// A thread takes the rows from `first_row` to `end_row`, `THREADS` apart.
fn first_row() -> u32 {
    return job.group * GROUP_ROWS + lane;
}

fn end_row() -> u32 {
    return min((job.group + 1u) * GROUP_ROWS, page_len());
}

// How many of the step's births this page takes.
fn accepted_births() -> u32 {
    let births = select(state_word(State_admitted), pool.births + state_word(State_link_births), pool.group_size == 0u);
    return min(births - state_word(State_births_taken), page_capacity() - page_len());
}
