//! Tracing the two functions that pack.wgsl calls.

use crate::Particle;
use crate::gpu::trace::Tape;
use crate::layout::ErasedLayout;
use crate::layout::batch::PolicyState;
use crate::render::instances::pack::pack_batch;
use crate::render::instances::sort_key::SortKey;
use crate::render::material::style::Style;
use crate::sim::clock::Lag;
use glam::Vec4;

/// What one draw depends on.
pub(crate) struct DrawParams<'a> {
    pub layout: ErasedLayout,
    pub style: &'a Style,
    /// The depth row of the frustum.
    pub depth: Vec4,
    pub lag: Lag,
    /// The `Id` of the system's next birth.
    pub next_id: u32,
}

/// Records `pack` and `find_keys` on the tape, and returns how many keys the particles are sorted by.
pub(crate) fn trace_draw<P: Particle>(tape: &mut Tape, params: &DrawParams<'_>) -> usize {
    let DrawParams { layout, style, depth, lag, next_id } = *params;
    let format = style.format();
    let mut key_count = 0;
    tape.record(layout, |lanes| {
        lanes.function("pack");
        let put = |index, words| lanes.write_four("put(#, vec4u($0, $1, $2, $3))", index, words);
        let p = lanes.batch::<P>(PolicyState::default());
        pack_batch(&p, lag, (format, &style.shader_parts), |column| lanes.load(column), put);

        lanes.function("find_keys");
        let p = lanes.batch::<P>(PolicyState::default());
        // The shader does a stable sort by each key in turn, so the main key must come last.
        for key in SortKey::for_order(style.order, &style.columns, depth).rev() {
            lanes.write("keys[#] = $0", key_count, key.evaluate(&p, lag, next_id).1);
            key_count += 1;
        }
        [style.vertices(), format.attribute_count() as u32, key_count as u32, 0, 0, 0, 0, 0]
    });
    key_count
}
