//! The state of a step, and the update of one tile.

use super::scratch::Scratch;
use crate::Particle;
use crate::affect::EventKind;
use crate::cpu::kernel::placement::FollowEmitterJob;
use crate::cpu::kernel::policies::CpuPolicies;
use crate::cpu::kernel::step_columns::StepColumns;
use crate::cpu::kernel::tile::Tile;
use crate::cpu::row_range::RowRange;
use crate::cpu::shares::Shares;
use crate::emit::birth_run::BirthRun;
use crate::emit::plan::Plan;
use crate::lanes::context::RayQuery;
use crate::lanes::isa::Isa;
use crate::layout::batch::PolicyState;
use crate::layout::column_set::ColumnSet;
use crate::layout::particle::may_have;
use crate::layout::step_values::{Halted, Impact, ImpactAge, ImpactPoint, Normal, Raised};
use crate::parts::{Owner, Pos};
use crate::sim::event::Event;
use crate::sim::events::Events;

/// What all the blocks of a step share.
pub(crate) struct Step<'a, P: Particle> {
    pub policies: &'a dyn CpuPolicies<P>,
    pub isa: Isa,
    pub plan: &'a Plan,
    /// The births: those of the plan, or the part of them that there is room for.
    pub runs: &'a [BirthRun],
    pub rays: Option<&'a RayQuery<'a>>,
    /// The default value of each column.
    pub defaults: &'a [u32],
    /// The columns that held anything but their default before this step.
    pub dirty: ColumnSet,
    pub shares: Option<&'a Shares>,
    /// Whether a block may fill its holes at once. It may not if the death pass still needs the dead.
    pub fills_holes: bool,
}

impl<P: Particle> Step<'_, P> {
    /// Updates a tile of particles that were born before this step.
    #[inline]
    pub fn update_old(
        &self,
        rows: &mut RowRange<'_, P>,
        state: PolicyState,
        scratch: &mut Scratch,
        events: &mut Events<P>,
    ) {
        scratch.step_columns.prepare_update(self.plan.dt, rows.count);
        if const { may_have::<P, Owner>() } && !self.plan.pose_deltas.is_empty() {
            let tile = self.tile(rows, &mut scratch.step_columns, state, 0);
            Isa::run_baseline(&&self.plan.pose_deltas[..], FollowEmitterJob(tile));
            if self.plan.only_moves {
                return rows.dead.fill(0);
            }
        }
        if let Some(column) = rows.rows.layout().column_of::<Owner>().filter(|_| !self.plan.paces.is_empty()) {
            scratch.step_columns.scale_dt(&rows.rows.column(column)[..rows.count], self.plan);
        }
        // A particle's row is its random key, in a layout without `Id`.
        self.update(rows, state, rows.first_row as u32, scratch, events);
    }

    /// Runs the update loop on a tile. The step columns must already hold the `dt` of each row.
    #[inline]
    pub fn update(
        &self,
        rows: &mut RowRange<'_, P>,
        state: PolicyState,
        first_key: u32,
        scratch: &mut Scratch,
        events: &mut Events<P>,
    ) {
        let Scratch { step_columns, bounds, halts, .. } = scratch;
        self.policies.update(self.isa, &mut self.tile(rows, step_columns, state, first_key), bounds);
        rows.clear_padding_bits();
        if events.kinds() != 0 {
            self.record_raised_events(rows, step_columns, events);
        }
        if events.kinds() & EventKind::Death.bit() != 0
            && step_columns.was_written::<Halted>()
            && halts.try_reserve(rows.count).is_ok()
        {
            let all = (0..rows.count).map(|row| (rows.first_row + row, step_columns.get::<Halted>(row)));
            halts.extend(all.filter(|&(_, seconds)| seconds > 0.0));
        }
    }

    #[inline]
    pub fn tile<'t>(
        &'t self,
        rows: &'t mut RowRange<'_, P>,
        step_columns: &'t mut StepColumns,
        state: PolicyState,
        first_key: u32,
    ) -> Tile<'t, P> {
        let RowRange { rows, dead, count, .. } = rows.reborrow();
        Tile {
            layout: rows.layout(),
            rows,
            count,
            dying: dead,
            step_columns,
            state,
            first_key,
            rays: self.rays,
            dirty: self.dirty,
        }
    }

    /// Records the events that affectors have raised in a tile.
    pub fn record_raised_events(&self, rows: &RowRange<'_, P>, step_columns: &StepColumns, events: &mut Events<P>) {
        if !step_columns.was_written::<Raised>() {
            return;
        }
        for row in 0..rows.count {
            events.record(step_columns.get::<Raised>(row), |kind| self.event(kind, rows, step_columns, row, 0.0));
        }
    }

    /// An event in one row of a tile, which happened `seconds_ago` at the end of the step, in the particle's time.
    pub fn event(
        &self,
        kind: EventKind,
        rows: &RowRange<'_, P>,
        step_columns: &StepColumns,
        row: usize,
        seconds_ago: f32,
    ) -> Event<P> {
        let pace = self.plan.pace(rows.rows.part::<Owner>(row).unwrap_or(0));
        let in_system_time = |seconds: f32| if pace > 0.0 { seconds / pace } else { 0.0 };
        let mut event = Event {
            kind,
            particle: rows.rows.particle(row),
            normal: step_columns.get::<Normal>(row),
            impact: step_columns.get::<Impact>(row),
            elapsed: in_system_time(seconds_ago) + self.plan.rest_of_frame,
            overshoot: 0.0,
        };
        // An affector can raise this kind too, and it then has no impact.
        if kind == EventKind::Collision && event.impact > 0.0 {
            event.elapsed += in_system_time(step_columns.get::<ImpactAge>(row));
            event.particle = rows.rows.layout().with_part::<Pos>(&event.particle, step_columns.get::<ImpactPoint>(row));
        }
        event
    }
}
