// How a page gains and loses particles.
// Newborns are added after the living particles. Dead particles are marked for `fill_holes`.

// Each section of rows has a count of its dead particles, and then a bit for each row.
const SECTION_WORDS = 1u + SECTION_ROWS / 32u;

fn count_word(section: u32) -> u32 {
    return section * SECTION_WORDS;
}

fn mark_word(of_row: u32) -> u32 {
    return count_word(of_row / SECTION_ROWS) + 1u + of_row % SECTION_ROWS / 32u;
}

fn mark_dead() {
    atomicAdd(&state.marks[count_word(row / SECTION_ROWS)], 1u);
    atomicOr(&state.marks[mark_word(row)], 1u << (row % 32u));
}

// How many births this page takes.
fn accepted_births() -> u32 {
    return min(inputs.header.births - state.births_taken, page.capacity - state.lens[page.index]);
}
