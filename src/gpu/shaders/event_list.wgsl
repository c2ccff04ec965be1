// The events of one kind in a frame. They are stored as they come, and `order` then lists them by step and row.

fn event_list(index: u32) -> EventList {
    return read_EventList(pool.event_lists + index * EventList_WORDS);
}

fn event_marks(list: EventList) -> Marks {
    return marks_at(list.marks, EVENT_SITES);
}

// Where an `EventRecord` is in the state. The columns of its particle follow it.
fn stored_event(list: EventList, number: u32) -> u32 {
    return list.records + number * (EventRecord_WORDS + pool.columns);
}

fn event_count(list: EventList) -> u32 {
    return state_word(list.counts + EventCounts_ranked);
}

fn ordered_event(list: EventList, rank: u32) -> u32 {
    return stored_event(list, state_word(list.order + rank));
}
