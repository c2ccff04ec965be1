// Where a thread stands. A dispatch may be several rows of workgroups, with a few to spare at the end.
// A kernel is a function that takes one. program.rs writes an entry point round each.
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

// The start and end of one lane's share of `count` things.
fn share(lane: u32, count: u32) -> vec2u {
    return min(vec2u(lane, lane + 1u) * ((count + THREADS - 1u) / THREADS), vec2u(count));
}

var<workgroup> sums: array<u32, THREADS>;

// The sum of `value` over the lanes before this one. Every lane must call it.
fn sum_before(lane: u32, value: u32) -> u32 {
    var sum = value;
    for (var reach = 1u; reach < THREADS; reach *= 2u) {
        sums[lane] = sum;
        workgroupBarrier();
        if lane >= reach {
            sum += sums[lane - reach];
        }
        workgroupBarrier();
    }
    return sum - value;
}
