// A stable radix sort, one byte of the key in each pass. A workgroup takes one tile of the entries.

const DIGITS = 256u;
const ROUNDS = 16u;
const TILE = ROUNDS * THREADS;
const LANE_WORDS = THREADS / 32u;

@group(0) @binding(0) var<uniform> shift: vec4u;
// A key, and the index of its particle.
@group(0) @binding(1) var<storage, read_write> unsorted: array<vec2u>;
@group(0) @binding(2) var<storage, read_write> sorted: array<vec2u>;
// Each digit's total, and then for each digit a count in each tile.
@group(0) @binding(3) var<storage, read_write> counts: array<u32>;
// The number of entries, and then a word for each particle.
@group(0) @binding(4) var<storage, read_write> ranks: array<u32>;

fn tiles() -> u32 {
    return (ranks[0] + TILE - 1u) / TILE;
}

fn count_at(digit: u32, tile: u32) -> u32 {
    return DIGITS + digit * tiles() + tile;
}

fn entry_at(thread: Thread, turn: u32) -> u32 {
    return group_index(thread) * TILE + turn * THREADS + thread.lane;
}

fn digit_of(entry: vec2u) -> u32 {
    return (entry.x >> shift.x) % DIGITS;
}

var<workgroup> tally: array<atomic<u32>, DIGITS>;

fn count_digits(thread: Thread) {
    for (var turn = 0u; turn < ROUNDS && entry_at(thread, turn) < ranks[0]; turn++) {
        atomicAdd(&tally[digit_of(unsorted[entry_at(thread, turn)])], 1u);
    }
    workgroupBarrier();
    for (var digit = thread.lane; digit < DIGITS && group_index(thread) < tiles(); digit += THREADS) {
        counts[count_at(digit, group_index(thread))] = atomicLoad(&tally[digit]);
    }
}

// One workgroup for each digit. It turns each tile's count into that of the tiles before it.
fn sum_digits(thread: Thread) {
    let digit = group_index(thread);
    let own = share(thread.lane, select(0u, tiles(), digit < DIGITS));
    var sum = 0u;
    for (var tile = own.x; tile < own.y; tile++) {
        sum += counts[count_at(digit, tile)];
    }
    sum = sum_before(thread.lane, sum);
    for (var tile = own.x; tile < own.y; tile++) {
        let count = counts[count_at(digit, tile)];
        counts[count_at(digit, tile)] = sum;
        sum += count;
    }
    if thread.lane == THREADS - 1u && digit < DIGITS {
        counts[digit] = sum;
    }
}

// For each digit, where its next entry goes, and a bit for each lane that holds it in this turn.
var<workgroup> next: array<u32, DIGITS>;
var<workgroup> holders: array<atomic<u32>, DIGITS * LANE_WORDS>;

fn scatter(thread: Thread) {
    let digits = share(thread.lane, DIGITS);
    var start = 0u;
    for (var digit = digits.x; digit < digits.y; digit++) {
        start += counts[digit];
    }
    start = sum_before(thread.lane, start);
    for (var digit = digits.x; digit < digits.y && group_index(thread) < tiles(); digit++) {
        next[digit] = start + counts[count_at(digit, group_index(thread))];
        start += counts[digit];
    }

    let own_word = thread.lane / 32u;
    let own_bit = 1u << (thread.lane % 32u);
    for (var turn = 0u; turn < ROUNDS; turn++) {
        let holds = entry_at(thread, turn) < ranks[0];
        let entry = unsorted[select(0u, entry_at(thread, turn), holds)];
        let digit = digit_of(entry);
        if holds {
            atomicOr(&holders[digit * LANE_WORDS + own_word], own_bit);
        }
        workgroupBarrier();
        var earlier = 0u;
        var total = 0u;
        if holds {
            for (var word = 0u; word < LANE_WORDS; word++) {
                let lanes = atomicLoad(&holders[digit * LANE_WORDS + word]);
                if word == own_word {
                    earlier = total + countOneBits(lanes & (own_bit - 1u));
                }
                total += countOneBits(lanes);
            }
            sorted[next[digit] + earlier] = entry;
        }
        workgroupBarrier();
        if holds && earlier == 0u {
            next[digit] += total;
            for (var word = 0u; word < LANE_WORDS; word++) {
                atomicStore(&holders[digit * LANE_WORDS + word], 0u);
            }
        }
        workgroupBarrier();
    }
}

// These two follow the last pass.
fn change_keys(thread: Thread) {
    for (var turn = 0u; turn < ROUNDS && entry_at(thread, turn) < ranks[0]; turn++) {
        let at = entry_at(thread, turn);
        sorted[at].x = ranks[1u + sorted[at].y];
    }
}

fn write_ranks(thread: Thread) {
    for (var turn = 0u; turn < ROUNDS && entry_at(thread, turn) < ranks[0]; turn++) {
        let at = entry_at(thread, turn);
        ranks[1u + sorted[at].y] = at;
    }
}
