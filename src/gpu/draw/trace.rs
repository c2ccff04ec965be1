//! Tracing the functions that pack.wgsl and keys.wgsl call.

use crate::Particle;
use crate::gpu::trace::Tracer;
use crate::lanes::{Float4, Operand, Uint, Wide};
use crate::layout::batch::PolicyState;
use crate::parts::{Id, Owner, Strip};
use crate::render::Order;
use crate::render::instances::format::Format;
use crate::render::instances::pack::pack_batch;
use crate::render::instances::sort_key::SortKey;
use crate::render::instances::tint::{HIDDEN_SIZE, tinted_color};
use crate::render::material::style::Style;
use crate::sim::clock::Lag;
use glam::Vec4;

/// Among the tints, it stands for an owner that is hidden. No real tint is negative.
pub(super) const HIDDEN: Vec4 = Vec4::NEG_ONE;

/// What one draw depends on.
pub(crate) struct DrawTrace<'a> {
    pub style: &'a Style,
    pub lag: Lag,
    /// What the colour of each `Owner` is multiplied by, in a system that has groups. Those past the end are white.
    pub tints: Option<&'a [Vec4]>,
    /// The depth row of the frustum and the `Id` of the next birth, unless it is for the points of trails.
    pub sorting: Option<(Vec4, u32)>,
}

impl DrawTrace<'_> {
    /// Returns how many keys the particles are sorted by.
    pub fn trace<P: Particle>(&self, lanes: Tracer<'_>) -> usize {
        self.pack::<P>(lanes);
        lanes.function("identify");
        let p = lanes.batch::<P>(PolicyState::default());
        lanes.write("id = $0", 0, p.get_or_default::<Id>().1);
        lanes.write("owner = $0", 0, p.get_or_default::<Owner>().1);
        if self.style.band_columns().strip.is_some() {
            lanes.write("strip = $0", 0, p.get_or_default::<Strip>().1);
        }
        self.sorting.map_or(0, |(depth, next_id)| self.find_keys::<P>(lanes, depth, next_id))
    }

    fn pack<P: Particle>(&self, lanes: Tracer<'_>) {
        let stride = self.style.stride() / 4;
        let (width, declaration) = match stride % 4 {
            0 => (4, "alias Words = vec4u; const WIDTH = 4u; fn first_words(all: vec4u) -> Words { return all; }"),
            2 => (2, "alias Words = vec2u; const WIDTH = 2u; fn first_words(all: vec4u) -> Words { return all.xy; }"),
            _ => (1, "alias Words = u32; const WIDTH = 1u; fn first_words(all: vec4u) -> Words { return all.x; }"),
        };
        lanes.declare(declaration);
        lanes.function("pack");
        let p = lanes.batch::<P>(PolicyState::default());
        let tint = self.tints.map(|tints| tint_of(p.get_or_default::<Owner>(), tints));
        let put = |attribute: usize, mut words: [Uint<_>; 4]| {
            match (tint, attribute) {
                (Some(tint), Format::POSITION) => {
                    words[3] = tint.w.lt(tint.w.literal(0.0)).select(words[3].literal(HIDDEN_SIZE.to_bits()), words[3]);
                }
                (Some(tint), Format::APPEARANCE) => words[..2].copy_from_slice(&tinted_color(&p, tint, self.style)),
                _ => {}
            }
            for (first, words) in (4 * attribute..stride).step_by(width).zip(words.chunks(width)) {
                lanes.write_four(
                    "put(#, vec4u($0, $1, $2, $3))",
                    first / width,
                    [0, 1, 2, 3].map(|it| words[it % width]),
                );
            }
        };
        pack_batch(&p, self.lag, (self.style.format(), &self.style.shader_parts), |column| lanes.load(column), put);
    }

    fn find_keys<P: Particle>(&self, lanes: Tracer<'_>, depth: Vec4, next_id: u32) -> usize {
        lanes.function("find_keys");
        let (p, style) = (lanes.batch::<P>(PolicyState::default()), self.style);
        let next_id = next_id.widen(lanes) + lanes.read("state_word(State_link_ids)", 0);
        let order = if style.is_band() { Order::NewestFirst } else { style.order };
        let by_owner = style.is_band().then(|| p.get_or_default::<Owner>());
        let columns = style.band_columns();
        let by_strip = columns.strip.map(|_| p.get_or_default::<Strip>());
        let by_order = SortKey::for_order(order, &columns, depth).map(|key| key.evaluate(&p, self.lag, next_id));
        by_owner
            .into_iter()
            .chain(by_strip)
            .chain(by_order)
            .enumerate()
            .map(|(index, key)| lanes.write("keys[#] = $0", index, key.1))
            .count()
    }
}

fn tint_of<'t>(owner: Uint<Tracer<'t>>, tints: &[Vec4]) -> Float4<Tracer<'t>> {
    let word = owner.0.look_up_sent(tints);
    let has_tint = owner.lt(tints.len() as u32);
    let channel = |index| has_tint.select(word((owner << 2) + owner.literal(index)), owner.literal(1f32.to_bits()));
    Float4::from_words([0, 1, 2, 3].map(channel))
}
