// A stable radix sort. Each pass sorts by one byte of the key. Each workgroup takes one partition of the entries.

const DIGITS = 256u;
const ITEMS_PER_THREAD = 16u;
const PARTITION_SIZE = ITEMS_PER_THREAD * THREADS;
const LANE_WORDS = THREADS / 32u;

@group(0) @binding(0) var<uniform> shift: vec4u;
// A key, and the index of its particle.
@group(0) @binding(1) var<storage, read_write> unsorted: array<vec2u>;
@group(0) @binding(2) var<storage, read_write> sorted: array<vec2u>;
// Each digit's total, and then for each digit a count in each partition.
@group(0) @binding(3) var<storage, read_write> counts: array<u32>;
// The number of entries, and then a word for each particle.
@group(0) @binding(4) var<storage, read_write> ranks: array<u32>;

fn partition_count() -> u32 {
    return (ranks[0] + PARTITION_SIZE - 1u) / PARTITION_SIZE;
}

fn count_at(digit: u32, partition_index: u32) -> u32 {
    return DIGITS + digit * partition_count() + partition_index;
}

fn entry_at(thread: Thread, item: u32) -> u32 {
    return group_index(thread) * PARTITION_SIZE + item * THREADS + thread.lane;
}

fn digit_of(entry: vec2u) -> u32 {
    return (entry.x >> shift.x) % DIGITS;
}

var<workgroup> histogram: array<atomic<u32>, DIGITS>;

fn count_digits(thread: Thread) {
    for (var item = 0u; item < ITEMS_PER_THREAD && entry_at(thread, item) < ranks[0]; item++) {
        atomicAdd(&histogram[digit_of(unsorted[entry_at(thread, item)])], 1u);
    }
    workgroupBarrier();
    for (var digit = thread.lane; digit < DIGITS && group_index(thread) < partition_count(); digit += THREADS) {
        counts[count_at(digit, group_index(thread))] = atomicLoad(&histogram[digit]);
    }
}

// Runs as one workgroup for each digit. It replaces each partition's count with the sum of the counts before it.
fn sum_digits(thread: Thread) {
    let digit = group_index(thread);
    let partitions = lane_range(thread.lane, select(0u, partition_count(), digit < DIGITS));
    var sum = 0u;
    for (var partition_index = partitions.x; partition_index < partitions.y; partition_index++) {
        sum += counts[count_at(digit, partition_index)];
    }
    sum = exclusive_sum(thread.lane, sum);
    for (var partition_index = partitions.x; partition_index < partitions.y; partition_index++) {
        let count = counts[count_at(digit, partition_index)];
        counts[count_at(digit, partition_index)] = sum;
        sum += count;
    }
    if thread.lane == THREADS - 1u && digit < DIGITS {
        counts[digit] = sum;
    }
}

// For each digit, where its next entry goes.
var<workgroup> next: array<u32, DIGITS>;
// For each digit, a bit for each lane whose current entry has that digit.
var<workgroup> digit_lanes: array<atomic<u32>, DIGITS * LANE_WORDS>;

fn scatter(thread: Thread) {
    let digits = lane_range(thread.lane, DIGITS);
    var start = 0u;
    for (var digit = digits.x; digit < digits.y; digit++) {
        start += counts[digit];
    }
    start = exclusive_sum(thread.lane, start);
    for (var digit = digits.x; digit < digits.y && group_index(thread) < partition_count(); digit++) {
        next[digit] = start + counts[count_at(digit, group_index(thread))];
        start += counts[digit];
    }

    let own_word = thread.lane / 32u;
    let own_bit = 1u << (thread.lane % 32u);
    for (var item = 0u; item < ITEMS_PER_THREAD; item++) {
        let has_entry = entry_at(thread, item) < ranks[0];
        let entry = unsorted[select(0u, entry_at(thread, item), has_entry)];
        let digit = digit_of(entry);
        if has_entry {
            atomicOr(&digit_lanes[digit * LANE_WORDS + own_word], own_bit);
        }
        workgroupBarrier();
        var earlier = 0u;
        var total = 0u;
        if has_entry {
            for (var word = 0u; word < LANE_WORDS; word++) {
                let lanes = atomicLoad(&digit_lanes[digit * LANE_WORDS + word]);
                if word == own_word {
                    earlier = total + countOneBits(lanes & (own_bit - 1u));
                }
                total += countOneBits(lanes);
            }
            sorted[next[digit] + earlier] = entry;
        }
        workgroupBarrier();
        if has_entry && earlier == 0u {
            next[digit] += total;
            for (var word = 0u; word < LANE_WORDS; word++) {
                atomicStore(&digit_lanes[digit * LANE_WORDS + word], 0u);
            }
        }
        workgroupBarrier();
    }
}

// One of the next two kernels runs after the last pass of each key.
fn change_keys(thread: Thread) {
    for (var item = 0u; item < ITEMS_PER_THREAD && entry_at(thread, item) < ranks[0]; item++) {
        let at = entry_at(thread, item);
        sorted[at].x = ranks[1u + sorted[at].y];
    }
}

fn write_ranks(thread: Thread) {
    for (var item = 0u; item < ITEMS_PER_THREAD && entry_at(thread, item) < ranks[0]; item++) {
        let at = entry_at(thread, item);
        ranks[1u + sorted[at].y] = at;
    }
}
