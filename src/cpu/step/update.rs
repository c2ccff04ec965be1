//! The state of a step, and the update of some rows.

use super::layout::StepLayout;
use super::listener::Listener;
use super::scratch::Scratch;
use crate::affect::EventKind;
use crate::cpu::bits::set_rows;
use crate::cpu::kernel::bounds::LaneBounds;
use crate::cpu::kernel::lane_runs::LaneRuns;
use crate::cpu::kernel::step_columns::StepColumns;
use crate::cpu::row_range::RowRange;
use crate::cpu::shares::Shares;
use crate::emit::birth_run::BirthRun;
use crate::emit::plan::Plan;
use crate::lanes::context::RayQuery;
use crate::lanes::isa::Isa;
use crate::lanes::ops::MAX_WIDTH;
use crate::layout::batch::PolicyState;
use crate::layout::column_set::ColumnSet;
use crate::layout::step_values::Halted;

/// Padding keeps a tile from the fast loop. From this many rows on, the last few are left for a second call.
const MIN_SPLIT_ROWS: usize = 256;

/// What all the blocks of a step share.
pub(crate) struct Step<'a> {
    pub loops: &'a dyn Loops,
    pub layout: StepLayout,
    pub isa: Isa,
    pub plan: &'a Plan,
    /// The births: those of the plan, or the part of them that there is room for.
    pub runs: &'a [BirthRun],
    pub rays: Option<&'a RayQuery<'a>>,
    /// The default value of each column.
    pub defaults: &'a [u32],
    /// The columns that held anything but their default before this step.
    pub dirty: ColumnSet,
    /// Whether the pool is so large that its update prefetches.
    pub prefetches: bool,
    /// The shares of the groups of emitters, and the column of `Owner`.
    pub shares: Option<(&'a Shares, usize)>,
    /// Whether a block may fill its holes at once. It may not if the death pass still needs the dead.
    pub fills_holes: bool,
}

/// A loop over a `Tile`.
pub(crate) enum Loop<'a> {
    Birth,
    Place {
        runs: LaneRuns<'a>,
        /// The index of the first row among the births of the step.
        first_birth: u32,
    },
    FollowEmitters,
    Update(&'a mut LaneBounds),
    Death,
}

pub(crate) trait Loops: Sync {
    /// `first_key` is the `RandomKey` of the first row. Returns how many rows it took: see `Tile`.
    fn run(
        &self,
        step: &Step<'_>,
        kind: Loop<'_>,
        rows: &mut RowRange<'_>,
        step_columns: &mut StepColumns,
        state: PolicyState,
        first_key: u32,
    ) -> usize;
}

impl Step<'_> {
    /// Updates the particles of a block, which were born before this step.
    #[inline]
    pub fn update_old(
        &self,
        mut rest: RowRange<'_>,
        state: PolicyState,
        scratch: &mut Scratch,
        listener: &mut Listener<'_>,
    ) {
        // These all need the step columns, which hold one tile.
        let is_tiled = self.follows_emitters() || self.paced_owners().is_some() || listener.kinds != 0;
        let most = if is_tiled { self.layout.update_tile } else { self.layout.most_offered };
        while rest.count > 0 {
            let offered =
                if rest.count < MIN_SPLIT_ROWS { rest.count } else { most.min(rest.count / MAX_WIDTH * MAX_WIDTH) };
            let taken = self.update_front(&mut rest.reborrow().take(offered), state, scratch, listener);
            rest.take(taken);
        }
    }

    /// Updates old particles from the front of `rows`, and returns how many.
    #[inline]
    fn update_front(
        &self,
        rows: &mut RowRange<'_>,
        state: PolicyState,
        scratch: &mut Scratch,
        listener: &mut Listener<'_>,
    ) -> usize {
        scratch.step_columns.prepare_update(self.plan.dt, rows.count);
        if self.follows_emitters() {
            self.loops.run(self, Loop::FollowEmitters, rows, &mut scratch.step_columns, state, 0);
            if self.plan.only_moves {
                rows.dead.fill(0);
                return rows.count;
            }
        }
        if let Some(column) = self.paced_owners() {
            scratch.step_columns.scale_dt(&rows.rows.column(column)[..rows.count], self.plan);
        }
        // A particle's row is its random key, in a layout without `Id`.
        self.update(rows, state, rows.first_row as u32, scratch, listener)
    }

    fn follows_emitters(&self) -> bool {
        self.layout.owner.is_some() && !self.plan.pose_deltas.is_empty()
    }

    /// The column of `Owner`, if the time of any emitter runs at another pace.
    fn paced_owners(&self) -> Option<usize> {
        self.layout.owner.filter(|_| !self.plan.paces.is_empty())
    }

    /// Runs the update loop from the front of `rows`, and returns how many it took.
    ///
    /// The step columns must already hold the `dt` of each row.
    #[inline]
    pub fn update(
        &self,
        rows: &mut RowRange<'_>,
        state: PolicyState,
        first_key: u32,
        scratch: &mut Scratch,
        listener: &mut Listener<'_>,
    ) -> usize {
        let Scratch { step_columns, bounds, halts, .. } = scratch;
        let taken = self.loops.run(self, Loop::Update(bounds), rows, step_columns, state, first_key);
        rows.clear_padding_bits();
        listener.record_raised(&rows.rows, rows.count, step_columns);
        if listener.wants(EventKind::Death)
            && step_columns.was_written::<Halted>()
            && halts.try_reserve(rows.count).is_ok()
        {
            let all = (0..rows.count).map(|row| (rows.first_row + row, step_columns.get::<Halted>(row)));
            halts.extend(all.filter(|&(_, seconds)| seconds > 0.0));
        }
        taken
    }

    /// Takes the dead of `rows` from the shares of their groups.
    pub fn count_dead(&self, rows: &mut RowRange<'_>) {
        if let Some((shares, column)) = self.shares {
            shares.count_dead(set_rows(rows.dead), rows.rows.column(column));
        }
    }
}
