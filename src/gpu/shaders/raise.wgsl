// How a step records an event.

// Traced code sets these two, and stores the particle, before it calls `record_event`.
var<private> event_normal: vec3f;
var<private> event_position: vec3f;

// `site` tells apart the events of one row and kind in a step, and orders them.
fn record_event(list_index: u32, site: u32, elapsed: f32, overshoot: f32, impact: f32) {
    let list = event_list(list_index);
    let own_mark = row * EVENT_SITES + site;
    if is_marked(event_marks(list), own_mark) {
        return;
    }
    let number = add_to_state(list.counts + EventCounts_raised, 1u);
    if number >= list.room {
        return;
    }
    mark(event_marks(list), own_mark);
    let at = stored_event(list, number);
    set_state_word(at + EventRecord_mark, own_mark);
    set_state_float(at + EventRecord_elapsed, elapsed);
    set_state_float(at + EventRecord_overshoot, overshoot);
    set_state_float(at + EventRecord_impact, impact);
    for (var axis = 0u; axis < 3u; axis++) {
        set_state_float(at + EventRecord_normal + axis, event_normal[axis]);
        set_state_float(at + EventRecord_position + axis, event_position[axis]);
    }
    for (var column = 0u; column < pool.columns; column++) {
        set_state_word(at + EventRecord_WORDS + column, load(column));
    }
}
