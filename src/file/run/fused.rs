//! The loops of an update policy.
//!
//! The commonest pieces do so little that a loop of their own would cost more than their work: see `benches/file.rs`.
//! So those at the start of a policy join the loop that ages the particles, and those at its end join the last loop.
//! There is a compiled loop for each choice of them. None of them draws a random number.

use super::stage::Stage;
use super::target::Target;
use crate::Part;
use crate::affect::{Advance, Drag, Gravity, OverLife, ScaleOverLife, Spinning, StartToEnd, Wind, start_to_end};
use crate::cpu::kernel::bounds::LaneBounds;
use crate::cpu::kernel::fused::{try_end_update, try_start_update};
use crate::cpu::kernel::tile::Tile;
use crate::cpu::kernel::unfused::{end_update, start_update};
use crate::lanes::isa::Isa;
use crate::layout::Dynamic;
use crate::parts::{Color, Rotation, Size};

type StandIn<T> = Target<<T as Part>::Value>;

/// Which stages of a policy are fused, by their indices.
#[derive(Clone, Default)]
pub(super) struct UpdateLoops {
    /// Only a collider needs the velocity to be saved.
    saves_velocity: bool,
    gravity: Option<usize>,
    wind: Option<usize>,
    drag: Option<usize>,
    spinning: Option<usize>,
    advance: Option<usize>,
    size: Option<(usize, Animation)>,
    color: Option<(usize, Animation)>,
    first_loop: Vec<usize>,
    /// Each of these has a loop of its own.
    between: Vec<usize>,
    last_loop: Vec<usize>,
}

/// A generic piece that sets its part from the particle's age.
#[derive(Clone, Copy)]
enum Animation {
    OverLife,
    ScaleOverLife,
    StartToEnd,
}

impl Animation {
    fn of<T: Part>(stage: &Stage) -> Option<Self> {
        let kinds = [
            (Self::OverLife, stage.is::<OverLife<StandIn<T>>>()),
            (Self::ScaleOverLife, stage.is::<ScaleOverLife<StandIn<T>>>()),
            (Self::StartToEnd, stage.is::<StartToEnd<StandIn<T>>>()),
        ];
        kinds.into_iter().find(|&(_, is)| is && stage.is_for::<T>()).map(|(kind, _)| kind)
    }
}

/// Evaluates `$then` with `$name` bound to the stage's `$type`, or to `()` if there is no such stage.
macro_rules! with_piece {
    ($name:ident: $type:ty = $stage:expr => $then:expr) => {
        match $stage.and_then(Stage::affector::<$type>) {
            Some(&$name) => $then,
            None => {
                let $name = ();
                $then
            }
        }
    };
}

/// Like `with_piece`, for an [`Animation`] of `$part`. `$name` is a function, so that a curve is copied only once.
macro_rules! with_animation {
    ($name:ident: $part:ty = $animation:expr => $then:expr) => {
        match $animation {
            Some((stage, Animation::OverLife)) => {
                let OverLife::<StandIn<$part>>(curve) = stage.affector().expect(UNCHANGED);
                let $name = || OverLife::<$part>(*curve);
                $then
            }
            Some((stage, Animation::ScaleOverLife)) => {
                let ScaleOverLife::<StandIn<$part>>(curve) = stage.affector().expect(UNCHANGED);
                let $name = || ScaleOverLife::<$part>(*curve);
                $then
            }
            Some((_, Animation::StartToEnd)) => {
                let $name = start_to_end::<$part>;
                $then
            }
            None => {
                let $name = || ();
                $then
            }
        }
    };
}

const UNCHANGED: &str = "a stage keeps its type";

impl UpdateLoops {
    pub fn new(stages: &[Stage], saves_velocity: bool) -> Self {
        let mut loops = Self { saves_velocity, ..Self::default() };
        let mut rest = stages.iter().enumerate().peekable();
        let mut next_if = |is: fn(&Stage) -> bool| rest.next_if(|(_, stage)| is(stage)).map(|(index, _)| index);
        loops.gravity = next_if(Stage::is::<Gravity>);
        loops.wind = next_if(Stage::is::<Wind>);
        loops.drag = next_if(Stage::is::<Drag>);
        loops.first_loop.extend([loops.gravity, loops.wind, loops.drag].into_iter().flatten());

        // These four kinds of piece share no part but `Life`, which they only read. So their order does not matter.
        for (index, stage) in rest.rev() {
            let (size, color) = (Animation::of::<Size>(stage), Animation::of::<Color>(stage));
            if stage.is::<Advance>() && loops.advance.is_none() {
                loops.advance = Some(index);
            } else if let (Some(kind), None) = (size, loops.size) {
                loops.size = Some((index, kind));
            } else if let (Some(kind), None) = (color, loops.color) {
                loops.color = Some((index, kind));
            } else if stage.is::<Spinning>() || Animation::of::<Rotation>(stage).is_some() {
                // It is not in the last loop, but the pieces before it can still be.
                continue;
            } else {
                break;
            }
            loops.last_loop.insert(0, index);
        }
        loops.between.extend((loops.first_loop.len()..stages.len()).filter(|index| !loops.last_loop.contains(index)));
        // If it is the only piece between the two loops, it can join the first without passing any other.
        if let [index] = loops.between[..]
            && stages[index].is::<Spinning>()
        {
            loops.spinning = Some(index);
            loops.first_loop.append(&mut loops.between);
        }
        loops
    }

    pub fn run(&self, stages: &[Stage], isa: Isa, tile: &mut Tile<'_, Dynamic>, bounds: &mut LaneBounds) {
        let can_fuse =
            |indices: &[usize]| !indices.is_empty() && indices.iter().all(|&at| !stages[at].has_own_copies());
        let run_each = |indices: &[usize], tile: &mut _| indices.iter().for_each(|&at| stages[at].run(isa, tile));
        if !(can_fuse(&self.first_loop) && self.try_first_loop(stages, isa, tile)) {
            start_update(isa, tile, self.saves_velocity);
            run_each(&self.first_loop, tile);
        }
        run_each(&self.between, tile);
        if !(can_fuse(&self.last_loop) && self.try_last_loop(stages, isa, tile, bounds)) {
            run_each(&self.last_loop, tile);
            end_update(isa, tile, bounds);
        }
    }

    fn try_first_loop(&self, stages: &[Stage], isa: Isa, tile: &mut Tile<'_, Dynamic>) -> bool {
        let stage = |index: Option<usize>| index.map(|index| &stages[index]);
        with_piece!(gravity: Gravity = stage(self.gravity) =>
            with_piece!(wind: Wind = stage(self.wind) =>
                with_piece!(drag: Drag = stage(self.drag) =>
                    with_piece!(spinning: Spinning = stage(self.spinning) =>
                        try_start_update(isa, tile, self.saves_velocity, (gravity, wind, drag, spinning))))))
    }

    fn try_last_loop(&self, stages: &[Stage], isa: Isa, tile: &mut Tile<'_, Dynamic>, bounds: &mut LaneBounds) -> bool {
        let stage = |animation: Option<(usize, Animation)>| animation.map(|(index, kind)| (&stages[index], kind));
        with_piece!(advance: Advance = self.advance.map(|index| &stages[index]) =>
            with_animation!(size: Size = stage(self.size) =>
                with_animation!(color: Color = stage(self.color) =>
                    try_end_update(isa, tile, bounds, &(advance, size(), color())))))
    }
}
