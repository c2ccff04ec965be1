// How a page gains and loses particles. Newborns go after the living, and the dead are marked for `fill_holes`.

// Each block of rows has a count of its dead, and then a bit for each row.
const BLOCK_WORDS = 1u + BLOCK / 32u;

fn count_word(block: u32) -> u32 {
    return block * BLOCK_WORDS;
}

fn mark_word(of_row: u32) -> u32 {
    return count_word(of_row / BLOCK) + 1u + of_row % BLOCK / 32u;
}

fn mark_dead() {
    atomicAdd(&state.marks[count_word(row / BLOCK)], 1u);
    atomicOr(&state.marks[mark_word(row)], 1u << (row % 32u));
}

// How many births this page takes.
fn admitted() -> u32 {
    return min(inputs.header.births - state.births_taken, page.capacity - state.lens[page.index]);
}
