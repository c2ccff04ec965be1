//! Drawing a system that lives on the device.

use super::Gpu;
use super::instances::{Instances, PACK};
use super::program::Traced;
use super::sort::SORT;
use super::trace::Tracer;
use crate::lanes::{Float, Uint};
use crate::layout::batch::Pass;
use crate::layout::particle::table;
use crate::parts::{Id, Life, Pos};
use crate::render::draw::{OnDevice, Source};
use crate::render::keeper::Kept;
use crate::render::staging::Staging;
use crate::render::style::Style;
use crate::render::upload::Run;
use crate::render::view::Sight;
use crate::render::{Draw, Material, Order, pack};
use crate::{Batch, Error, Has, System};
use glam::Vec4;

impl<P: Has<Pos>> System<P, Gpu> {
    pub(super) fn draw_from_device<'a>(&'a self, material: &'a Material<P>) -> Draw<'a> {
        Draw { source: Source::Device(self), style: &material.style }
    }

    /// Traces the functions that pack.wgsl calls, and returns how many keys the particles are sorted by.
    fn trace_drawing(&self, traced: &mut Traced, style: &Style, depth: Vec4) -> Result<usize, Error> {
        if style.is_strip() {
            return Err(Error::Unsupported { name: "a ribbon", needs: "a system on the CPU" });
        }
        let (lag, format, mut key_count) = (self.control.clock.lag(), style.format(), 0);
        traced.tape.record(table::<P>(), |lanes| {
            lanes.function("pack");
            let put = |block, words| lanes.write_four("put(#, vec4u($0, $1, $2, $3))", block, words);
            let p = lanes.batch::<P>(Pass::default());
            pack::instance(&p, lag, (format, &style.parts), |column| lanes.load(column), put);

            lanes.function("find_keys");
            let p = lanes.batch::<P>(Pass::default());
            let depth = p.drawn_pos(lag).dot(depth.truncate()) + depth.w;
            for key in keys(&p, style.order, depth, self.control.emitters.next_id) {
                // A stable sort by each key in turn leaves the last in charge.
                lanes.write("keys[#] = $0", key_count, key.1);
                key_count += 1;
            }
            [style.vertices(), format.blocks() as u32, key_count as u32, 0, 0, 0, 0, 0]
        });
        Ok(key_count)
    }
}

/// Up to two keys that rise in the order of drawing: the one that breaks ties, and then the main one.
fn keys<'t, P: Has<Pos>>(
    p: &Batch<P, Tracer<'t>>,
    order: Order,
    depth: Float<Tracer<'t>>,
    next_id: u32,
) -> impl Iterator<Item = Uint<Tracer<'t>>> {
    let falling = |value: Float<Tracer<'t>>| {
        let (bits, zero) = (value.abs().to_bits(), value.literal(0.0));
        value.lt(zero).select(bits | bits.literal(1 << 31), bits.literal(1 << 31) - bits)
    };
    // Ids wrap round, so they are measured from the next.
    let (age, id) = (p.try_get::<Life>().map(|life| falling(life.age)), p.try_get::<Id>().map(|id| id - next_id));
    let keys = match order {
        Order::Unsorted => [None, None],
        Order::Depth => [id.or(age), Some(falling(depth))],
        Order::OldestFirst => [id, age],
        Order::NewestFirst => [id, age].map(|key| key.map(|key| key ^ key.literal(u32::MAX))),
    };
    keys.into_iter().flatten()
}

impl<P: Has<Pos>> OnDevice for System<P, Gpu> {
    fn id(&self) -> usize {
        self.control.pool.work().store.id
    }

    fn len(&self) -> usize {
        self.len()
    }

    fn preload(&self, style: &Style) -> Result<(), Error> {
        let (gpu, mut traced) = (self.control.pool.work().store.gpu.clone(), Traced::default());
        if self.trace_drawing(&mut traced, style, Vec4::ZERO)? > 0 {
            gpu.program(&SORT, "")?;
        }
        traced.program(&gpu, &PACK, table::<P>()).map(drop)
    }

    fn prepare(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        staging: &mut Staging,
        style: &Style,
        sight: &Sight,
        kept: &mut Kept,
        runs: &mut Vec<Run>,
    ) -> Result<usize, Error> {
        let mut work = self.control.pool.work();
        let built_before = work.store.gpu.built();
        let held = kept.take().and_then(|kept| kept.downcast::<Instances>().ok());
        let held = held.map_or_else(|| Instances::new(&work.store.gpu).map(Box::new), Ok)?;
        let instances: &mut Instances = kept.insert(held).downcast_mut().expect("it was just put there");
        let keys = self.trace_drawing(&mut instances.traced, style, sight.depth)?;
        work.encode(encoder, self.control.clock.lag())?;
        instances.write(encoder, staging, &work.store, (style.format().bytes(), keys), runs)?;
        Ok(work.store.gpu.built() - built_before)
    }
}
