// A stable radix sort. Each pass sorts by the byte of the key that starts at the bit `job.first`.
// Each workgroup takes one partition of the entries.

const ITEMS_PER_THREAD = PARTITION_SIZE / THREADS;
const LANE_WORDS = THREADS / 32u;

// A key, and the index of its particle.
@group(0) @binding(3) var<storage, read_write> unsorted: array<vec2u>;
@group(0) @binding(4) var<storage, read_write> sorted: array<vec2u>;

var<private> header: DrawHeader;
var<private> entry_count: u32;

fn begin_sort() {
    header = read_DrawHeader(header_start());
    entry_count = data[dispatch.scratch + header.count];
}

fn partition_count() -> u32 {
    return (entry_count + PARTITION_SIZE - 1u) / PARTITION_SIZE;
}

// The counts are each digit's total, and then for each digit a count in each partition.
fn total_at(digit: u32) -> u32 {
    return dispatch.scratch + header.digit_counts + digit;
}

fn count_at(digit: u32, partition_index: u32) -> u32 {
    return total_at(DIGITS) + digit * partition_count() + partition_index;
}

fn entry_at(item: u32) -> u32 {
    return job.group * PARTITION_SIZE + item * THREADS + lane;
}

fn digit_of(entry: vec2u) -> u32 {
    return (entry.x >> job.first) % DIGITS;
}

var<workgroup> histogram: array<atomic<u32>, DIGITS>;

fn count_digits() {
    begin_sort();
    for (var item = 0u; item < ITEMS_PER_THREAD && entry_at(item) < entry_count; item++) {
        atomicAdd(&histogram[digit_of(unsorted[header.entries + entry_at(item)])], 1u);
    }
    workgroupBarrier();
    for (var digit = lane; digit < DIGITS && job.group < partition_count(); digit += THREADS) {
        data[count_at(digit, job.group)] = atomicLoad(&histogram[digit]);
    }
}

// Runs as one workgroup for each digit. It replaces each partition's count with the sum of the counts before it.
fn sum_digits() {
    begin_sort();
    let digit = job.group;
    let partitions = lane_range(partition_count());
    var own = 0u;
    for (var partition_index = partitions.x; partition_index < partitions.y; partition_index++) {
        own += data[count_at(digit, partition_index)];
    }
    var sum = sum_over_lanes(own);
    for (var partition_index = partitions.x; partition_index < partitions.y; partition_index++) {
        let count = data[count_at(digit, partition_index)];
        data[count_at(digit, partition_index)] = sum.before;
        sum.before += count;
    }
    if lane == 0u {
        data[total_at(digit)] = sum.total;
    }
}

// For each digit, where its next entry goes.
var<workgroup> next: array<u32, DIGITS>;
// For each digit, a bit for each lane whose current entry has that digit.
var<workgroup> digit_lanes: array<atomic<u32>, DIGITS * LANE_WORDS>;

fn scatter() {
    begin_sort();
    let digits = lane_range(DIGITS);
    var start = 0u;
    for (var digit = digits.x; digit < digits.y; digit++) {
        start += data[total_at(digit)];
    }
    start = header.entries + sum_over_lanes(start).before;
    for (var digit = digits.x; digit < digits.y && job.group < partition_count(); digit++) {
        next[digit] = start + data[count_at(digit, job.group)];
        start += data[total_at(digit)];
    }

    let own_word = lane / 32u;
    let own_bit = 1u << (lane % 32u);
    for (var item = 0u; item < ITEMS_PER_THREAD; item++) {
        let has_entry = entry_at(item) < entry_count;
        let entry = unsorted[header.entries + select(0u, entry_at(item), has_entry)];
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

fn waiting_key(list: u32, at: u32) -> u32 {
    return data[dispatch.scratch + header.keys + list * header.max_len + sorted[header.entries + at].y];
}

// One of the next two kernels runs after the last pass of each key. This one takes the keys in the list `job.first`.
fn change_keys() {
    begin_sort();
    for (var item = 0u; item < ITEMS_PER_THREAD && entry_at(item) < entry_count; item++) {
        sorted[header.entries + entry_at(item)].x = waiting_key(job.first, entry_at(item));
    }
}

// The entries around `at` that have its key. It stops looking when there are more than `MAX_TIES`.
fn tied_with(at: u32) -> vec2u {
    let key = sorted[header.entries + at].x;
    var tied = vec2u(at, at + 1u);
    while tied.x > 0u && tied.y - tied.x <= MAX_TIES && sorted[header.entries + tied.x - 1u].x == key {
        tied.x--;
    }
    while tied.y < entry_count && tied.y - tied.x <= MAX_TIES && sorted[header.entries + tied.y].x == key {
        tied.y++;
    }
    return tied;
}

// If only the main key has been sorted, this puts a few ties in order. It tells the CPU when there are more.
fn write_ranks() {
    begin_sort();
    var ties = select(0u, FEW_TIES, header.key_count == 2u && thread_index() == 0u && entry_count > 0u);
    for (var item = 0u; item < ITEMS_PER_THREAD && entry_at(item) < entry_count; item++) {
        let at = entry_at(item);
        var rank = at;
        if header.key_count == 2u {
            let tied = tied_with(at);
            if tied.y - tied.x > MAX_TIES {
                ties = MANY_TIES;
            } else if header.first_key == 0u && tied.y - tied.x > 1u {
                let own = waiting_key(0u, at);
                rank = tied.x;
                for (var other = tied.x; other < tied.y; other++) {
                    let key = waiting_key(0u, other);
                    rank += u32(key < own || (key == own && other < at));
                }
            }
        }
        data[dispatch.scratch + header.ranks + sorted[header.entries + at].y] = rank;
    }
    if ties != 0u && ties > state_word(State_ties) {
        atomicMax(&state[pool.state + State_ties], ties);
    }
}
