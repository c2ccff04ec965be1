//! Turning what happens in a row into an event.

use super::layout::StepLayout;
use crate::Particle;
use crate::affect::EventKind;
use crate::cpu::kernel::step_columns::StepColumns;
use crate::emit::plan::Plan;
use crate::layout::Layout;
use crate::layout::columns::Rows;
use crate::layout::step_values::{Impact, ImpactAge, ImpactPoint, Normal, Raised};
use crate::layout::table::MAX_COLUMNS;
use crate::sim::event::Event;

/// Where the events of a step go.
pub(crate) struct Listener<'a> {
    /// One bit for each kind that has to be recorded.
    pub kinds: u32,
    /// Records an event for each bit.
    pub record: &'a mut dyn FnMut(u32, &EventRow<'_>),
}

impl Listener<'_> {
    pub fn wants(&self, kind: EventKind) -> bool {
        self.kinds & kind.bit() != 0
    }

    /// Records the events that affectors have raised in the first `count` rows of a tile.
    #[inline]
    pub fn record_raised(&mut self, rows: &Rows<'_>, count: usize, step_columns: &StepColumns) {
        if self.kinds == 0 || !step_columns.was_written::<Raised>() {
            return;
        }
        for row in 0..count {
            let raised = step_columns.get::<Raised>(row) & self.kinds;
            if raised != 0 {
                (self.record)(raised, &EventRow { rows, step_columns, row, seconds_ago: 0.0, overshoot: 0.0 });
            }
        }
    }
}

/// One row of a tile, in which something has happened.
pub(crate) struct EventRow<'a> {
    pub rows: &'a Rows<'a>,
    pub step_columns: &'a StepColumns,
    pub row: usize,
    /// How long before the end of the step it happened, in the particle's time.
    pub seconds_ago: f32,
    /// The value of [`Event::overshoot`].
    pub overshoot: f32,
}

impl EventRow<'_> {
    pub fn event<P: Particle>(
        &self,
        kind: EventKind,
        layout: Layout<P>,
        step_layout: &StepLayout,
        plan: &Plan,
    ) -> Event<P> {
        let mut words = [0; MAX_COLUMNS];
        let Event { normal, impact, elapsed, overshoot, .. } = self.read_event(kind, step_layout, plan, &mut words);
        Event { kind, particle: layout.read(|column| words[column]), normal, impact, elapsed, overshoot }
    }

    /// The event without its particle, whose words it writes to `words`.
    fn read_event(&self, kind: EventKind, layout: &StepLayout, plan: &Plan, words: &mut [u32]) -> Event<()> {
        let Self { rows, step_columns, row, seconds_ago, overshoot } = *self;
        rows.read_row(row, words);
        let pace = plan.pace(layout.owner.map_or(0, |column| words[column]));
        let in_system_time = |seconds: f32| if pace > 0.0 { seconds / pace } else { 0.0 };
        let mut elapsed = in_system_time(seconds_ago) + plan.rest_of_frame;
        let impact = step_columns.get::<Impact>(row);
        // An affector can raise this kind too, and it then has no impact.
        if kind == EventKind::Collision && impact > 0.0 {
            elapsed += in_system_time(step_columns.get::<ImpactAge>(row));
            let point = step_columns.get::<ImpactPoint>(row).to_array().map(f32::to_bits);
            layout.pos.inspect(|&first| words[first..][..3].copy_from_slice(&point));
        }
        Event { kind, particle: (), normal: step_columns.get::<Normal>(row), impact, elapsed, overshoot }
    }
}
