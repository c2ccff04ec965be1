// The trails of a system: a `TrailCounts`, a key for each slot, and then the slots.
//
// A slot is a `Trail`, the point at its head, and a ring of older points.
// A point is an instance, with its time and its gap where the tangent will be.

// The key of a slot with no trail, and of one whose particle has died. Any other key is an `Id` plus one.
const FREE = 0u;
const ENDED = 0xffffffffu;

const POINT_TIME = 8u;
// Whether the particle jumped to this point from the one before.
const POINT_GAP = 9u;

var<private> shape: TrailShape;

fn trail_word(at: u32) -> u32 {
    return atomicLoad(&trails[at]);
}

fn trail_float(at: u32) -> f32 {
    return bitcast<f32>(trail_word(at));
}

fn key_at(slot: u32) -> u32 {
    return shape.start + TrailCounts_WORDS + slot;
}

fn trail_at(slot: u32) -> u32 {
    return key_at(shape.slots) + slot * (Trail_WORDS + (1u + shape.ring) * shape.stride);
}

fn head_of(trail: u32) -> u32 {
    return trail + Trail_WORDS;
}

fn ring_len(trail: u32) -> u32 {
    return min(trail_word(trail + Trail_pushed), shape.ring);
}

// The point of the ring that has `newer` points after it.
fn ring_point(trail: u32, newer: u32) -> u32 {
    return head_of(trail) + (1u + (trail_word(trail + Trail_pushed) - 1u - newer) % shape.ring) * shape.stride;
}

// How far along its trail a point is: 0 now, and 1 when it expires.
fn along(trail: u32, point: u32) -> f32 {
    return (trail_float(trail + Trail_clock) - trail_float(point + POINT_TIME)) / shape.seconds;
}
