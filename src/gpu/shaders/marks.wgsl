// A set of numbers that threads add to in any order, and that then tells how many members come before each.
// So the order of holes and events never depends on timing.
//
// It has a count for each section, a bit for each number, and then a copy and a rank for each word of those bits.
// The counts and the bits are all zero between two uses.

struct Marks {
    start: u32,
    words: u32,
}

const SECTION_WORDS = SECTION_MARKS / 32u;
const WORDS_PER_LANE = SECTION_WORDS / THREADS;

fn marks_at(start: u32, marks_per_row: u32) -> Marks {
    return Marks(start, (pool.page_rows * marks_per_row + 31u) / 32u);
}

fn dead_rows() -> Marks {
    return marks_at(pool.dead_rows, 1u);
}

// A step has at most twice the capacity in its runs, and the capacity in its queue.
fn admitted_births() -> Marks {
    return Marks(pool.admitted + pool.capacity, (3u * pool.capacity + 31u) / 32u);
}

fn section_count(marks: Marks) -> u32 {
    return (marks.words + SECTION_WORDS - 1u) / SECTION_WORDS;
}

fn bits_word(marks: Marks, word: u32) -> u32 {
    return marks.start + section_count(marks) + word;
}

fn ranked_word(marks: Marks, word: u32) -> u32 {
    return bits_word(marks, marks.words) + 2u * word;
}

fn is_marked(marks: Marks, number: u32) -> bool {
    return ((state_word(bits_word(marks, number / 32u)) >> (number % 32u)) & 1u) != 0u;
}

fn mark(marks: Marks, number: u32) {
    atomicOr(&state[pool.state + bits_word(marks, number / 32u)], 1u << (number % 32u));
    add_to_state(marks.start + number / SECTION_MARKS, 1u);
}

// Runs as one workgroup for each section, and clears the bits. The first workgroup gets the number of members.
// It writes the first `listed` members, in order, to the state from `list` on.
fn rank_marks(marks: Marks, list: u32, listed: u32) -> u32 {
    var sum = 0u;
    for (var section = lane; section < select(job.group, job.groups, job.group == 0u); section += THREADS) {
        sum += state_word(marks.start + section);
    }
    let total = sum_over_lanes(sum).total;

    let first = thread_index() * WORDS_PER_LANE;
    let end = min(first + WORDS_PER_LANE, marks.words);
    var own = 0u;
    for (var word = first; word < end; word++) {
        own += countOneBits(state_word(bits_word(marks, word)));
    }
    var rank = select(total, 0u, job.group == 0u) + sum_over_lanes(own).before;
    for (var word = first; word < end; word++) {
        var bits = take_state_word(bits_word(marks, word));
        set_state_word(ranked_word(marks, word), bits);
        set_state_word(ranked_word(marks, word) + 1u, rank);
        for (; bits != 0u && rank < listed; bits &= bits - 1u) {
            set_state_word(list + rank, 32u * word + firstTrailingBit(bits));
            rank++;
        }
        rank += countOneBits(bits);
    }
    return total;
}

// The next three are for the dispatch after `rank_marks`.
fn was_marked(marks: Marks, number: u32) -> bool {
    return ((state_word(ranked_word(marks, number / 32u)) >> (number % 32u)) & 1u) != 0u;
}

fn marks_before(marks: Marks, number: u32) -> u32 {
    let at = ranked_word(marks, number / 32u);
    return state_word(at + 1u) + countOneBits(state_word(at) & ((1u << (number % 32u)) - 1u));
}

fn clear_sections(marks: Marks) {
    for (var section = thread_index(); section < section_count(marks); section += thread_count()) {
        set_state_word(marks.start + section, 0u);
    }
}
