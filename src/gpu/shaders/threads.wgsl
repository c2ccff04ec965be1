// The position of a thread in its dispatch. A dispatch may be several rows of workgroups, with a few extra at the end.
// A kernel is a function that takes a `Thread`. program.rs writes an entry point for each kernel.
struct Thread {
    group: vec3u,
    groups: vec3u,
    lane: u32,
}

fn group_index(thread: Thread) -> u32 {
    return thread.group.y * thread.groups.x + thread.group.x;
}

fn thread_index(thread: Thread) -> u32 {
    return group_index(thread) * THREADS + thread.lane;
}

fn thread_count(thread: Thread) -> u32 {
    return thread.groups.x * thread.groups.y * THREADS;
}

// Divides `count` items between the lanes, and returns the start and end of this lane's range.
fn lane_range(lane: u32, count: u32) -> vec2u {
    return min(vec2u(lane, lane + 1u) * ((count + THREADS - 1u) / THREADS), vec2u(count));
}

var<workgroup> sums: array<u32, THREADS>;

// The sum of `value` over the lanes before this one. Every lane must call it.
fn exclusive_sum(lane: u32, value: u32) -> u32 {
    var sum = value;
    for (var offset = 1u; offset < THREADS; offset *= 2u) {
        sums[lane] = sum;
        workgroupBarrier();
        if lane >= offset {
            sum += sums[lane - offset];
        }
        workgroupBarrier();
    }
    return sum - value;
}
