// One dispatch does the same work for many systems. Each is a job, which has a range of the workgroups.
// A kernel is a function with no arguments. program.rs writes its entry point, which calls `find_job` first.

struct Dispatch {
    job_count: u32,
    group_count: u32,
    // Where the working memory starts in `data`, and where the words for the CPU do.
    scratch: u32,
    readback: u32,
    // The first workgroup of each job, and then the first three fields of its `Job`. One more marks the end.
    jobs: array<vec4u, MAX_JOBS + 1u>,
}

struct Job {
    // Where its `Pool` is in `data`. The header of its kernel follows that.
    record: u32,
    // What these two mean depends on the kernel.
    first: u32,
    second: u32,
    group: u32,
    groups: u32,
}

@group(0) @binding(0) var<uniform> dispatch: Dispatch;

var<private> job: Job;
var<private> pool: Pool;
var<private> lane: u32;

fn find_job(group: u32, local_index: u32) {
    var found = 0u;
    for (var jump = 1u << firstLeadingBit(dispatch.job_count); jump > 0u; jump /= 2u) {
        if found + jump < dispatch.job_count && dispatch.jobs[found + jump].x <= group {
            found += jump;
        }
    }
    let entry = dispatch.jobs[found];
    job = Job(entry.y, entry.z, entry.w, group - entry.x, dispatch.jobs[found + 1u].x - entry.x);
    pool = read_Pool(job.record);
    lane = local_index;
}

fn header_start() -> u32 {
    return job.record + Pool_WORDS;
}

fn thread_index() -> u32 {
    return job.group * THREADS + lane;
}

fn thread_count() -> u32 {
    return job.groups * THREADS;
}

// Divides `count` items between the lanes, and returns the start and end of this lane's range.
fn lane_range(count: u32) -> vec2u {
    return min(vec2u(lane, lane + 1u) * ((count + THREADS - 1u) / THREADS), vec2u(count));
}

struct Sums {
    // Over the lanes before this one.
    before: u32,
    total: u32,
}

var<workgroup> sums: array<u32, THREADS>;

// Every lane must call it.
fn sum_over_lanes(value: u32) -> Sums {
    var sum = value;
    sums[lane] = sum;
    for (var offset = 1u; offset < THREADS; offset *= 2u) {
        workgroupBarrier();
        if lane >= offset {
            sum += sums[lane - offset];
        }
        workgroupBarrier();
        sums[lane] = sum;
    }
    workgroupBarrier();
    let total = sums[THREADS - 1u];
    workgroupBarrier();
    return Sums(sum - value, total);
}
