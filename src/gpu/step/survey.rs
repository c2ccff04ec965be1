//! The work on particles that is not part of a policy, traced into the functions that survey.wgsl calls.

use crate::gpu::compute::program::{READ, ShaderSpec, WRITE};
use crate::gpu::trace::Tracer;
use crate::lanes::{Float, Wide};
use crate::layout::batch::PolicyState;
use crate::parts::{Owner, Pos, PrevPos, Vel};
use crate::sim::bounds::Bounds;
use crate::sim::clock::Lag;
use crate::{Batch, Particle};

pub(crate) const SURVEY: ShaderSpec = ShaderSpec {
    label: "motes survey",
    files: shaders!["lanes", "state", "page", "row", "marks", "measure", "survey"],
    bindings: &[READ, WRITE, WRITE],
    kernels: &["survey"],
    depth: None,
};

/// It measures the particles where they are drawn with this lag.
pub(crate) fn trace_survey<P: Particle>(lanes: Tracer<'_>, lag: Lag) {
    trace_measuring::<P>(lanes, lag);
    lanes.function("shift");
    for (column, axis) in lanes.layout.point_columns().flat_map(|first| (first..).zip(0..3)) {
        let shift = Float::from_bits(lanes.read("data[header_start() + SurveyHeader_origin + #]", axis));
        lanes.store(column, (Float::from_bits(lanes.load(column)) - shift).to_bits());
    }
}

/// Records the functions `measure` and `find_owner`, which load what they need.
pub(super) fn trace_measuring<P: Particle>(lanes: Tracer<'_>, lag: Lag) {
    lanes.function("measure");
    measure(&lanes.batch::<P>(PolicyState::default()), lag);
    lanes.function("find_owner");
    lanes.write("owner = $0", 0, lanes.batch::<P>(PolicyState::default()).get_or_default::<Owner>().1);
}

/// Gives measure.wgsl the values that `p` has now.
pub(super) fn measure<P: Particle>(p: &Batch<P, Tracer<'_>>, lag: Lag) {
    crate::lanes::ops::Ops::note::<Bounds>(p.lanes);
    let measured = p.drawn_pos(lag).extend(p.longest_side());
    p.lanes.write_four("measured = vec4u($0, $1, $2, $3)", 0, measured.to_words());
    let mut speed_squared = p.get_or_default::<Vel>().length_squared();
    if let Some(previous) = p.try_get::<PrevPos>().filter(|_| lag.step > 0.0) {
        speed_squared = speed_squared.max(((p.get_or_default::<Pos>() - previous) / lag.step).length_squared());
    }
    p.lanes.write("speed_squared = $0", 0, speed_squared.to_bits().1);
}
