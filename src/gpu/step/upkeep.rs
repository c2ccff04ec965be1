//! The work on particles that is not part of a policy, traced into the functions that upkeep.wgsl calls.

use crate::Particle;
use crate::gpu::program::{ShaderSpec, UNIFORM, WRITE};
use crate::gpu::trace::{Header, Tracer};
use crate::lanes::{Float, Wide};
use crate::layout::batch::PolicyState;
use crate::parts::Owner;
use crate::sim::clock::Lag;
use glam::Vec3;

pub(crate) const UPKEEP: ShaderSpec = ShaderSpec {
    label: "motes upkeep",
    files: &[
        include_str!("../shaders/lanes.wgsl"),
        include_str!("../shaders/page.wgsl"),
        include_str!("../shaders/pool.wgsl"),
        include_str!("../shaders/upkeep.wgsl"),
    ],
    bindings: &[UNIFORM, UNIFORM, WRITE, WRITE, WRITE],
    entry_points: &["count_dead", "fill_holes", "clear_marks", "clear_owner", "shift_origin", "gather_report"],
};

/// The parameters of the upkeep kernels. Each kernel reads only its own.
#[derive(Clone, Copy, Debug)]
pub(crate) struct UpkeepParams {
    /// The owner whose particles `clear_owner` removes.
    pub owner: u32,
    /// For `shift_origin`.
    pub origin: Vec3,
    /// `gather_report` measures the particles where they are drawn with this lag.
    pub lag: Lag,
    /// The number of owners that `gather_report` has a bit for.
    pub owner_count: u32,
}

impl UpkeepParams {
    pub const NONE: Self = Self { owner: 0, origin: Vec3::ZERO, lag: Lag::NONE, owner_count: 0 };

    pub fn trace<P: Particle>(&self, lanes: Tracer<'_>) -> Header {
        lanes.function("find_owner");
        lanes.write("owner = $0", 0, lanes.batch::<P>(PolicyState::default()).get_or_default::<Owner>().1);

        lanes.function("measure");
        let p = lanes.batch::<P>(PolicyState::default());
        let measured = p.drawn_pos(self.lag).extend(p.longest_side());
        lanes.write_four("measured = vec4u($0, $1, $2, $3)", 0, measured.to_words());

        lanes.function("shift");
        for (column, shift) in lanes.layout.point_columns().flat_map(|first| (first..).zip(self.origin.to_array())) {
            lanes.store(column, (Float::from_bits(lanes.load(column)) - shift).to_bits());
        }
        [0, self.owner, self.owner_count, 0, 0, 0, 0, 0]
    }
}
