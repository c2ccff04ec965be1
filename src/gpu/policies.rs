//! A system's policies, traced into the functions that step.wgsl calls.

use super::Gpu;
use super::program::{READ, Recipe, UNIFORM, WRITE};
use super::trace::{Header, Tracer};
use crate::affect::event::REBORN;
use crate::affect::kernel::Kernel;
use crate::emit::carry::{Carry, carry};
use crate::emit::place::place;
use crate::emit::plan::{Moment, Plan};
use crate::emit::run::Run;
use crate::lanes::ops::Ops;
use crate::lanes::{Float, Mask, Uint};
use crate::layout::batch::{DrawKey, Dt, Pass, Raised};
use crate::layout::slots::Slots;
use crate::parts::{Id, Life, Owner};
use crate::system::policies::{Age, Parameters, Policies, expire};
use crate::{Affector, Batch, Particle};
use std::mem::offset_of;

pub(super) const STEP: Recipe = Recipe {
    label: "motes step",
    files: &[
        include_str!("shaders/lanes.wgsl"),
        include_str!("shaders/page.wgsl"),
        include_str!("shaders/pool.wgsl"),
        include_str!("shaders/step.wgsl"),
    ],
    bindings: &[UNIFORM, UNIFORM, WRITE, WRITE, READ, READ],
    kernels: &["update_old", "bear"],
};

/// Policies with their types erased.
pub(super) trait Traceable: Parameters {
    /// `revives` is what [`Parameters::can_revive`] says.
    fn trace(&self, lanes: Tracer<'_>, plan: &Plan, revives: bool) -> Header;
    fn copy(&self) -> Box<dyn Parameters>;
}

impl<P: Particle, B, U, D> Traceable for Policies<P, Gpu, B, U, D>
where
    B: Affector<P, Gpu>,
    U: Affector<P, Gpu>,
    D: Affector<P, Gpu>,
{
    fn trace(&self, lanes: Tracer<'_>, plan: &Plan, revives: bool) -> Header {
        Chains { birth: &self.birth, update: &self.update, death: &self.death, lanes, plan }.trace(revives)
    }

    fn copy(&self) -> Box<dyn Parameters> {
        Box::new(self.clone())
    }
}

/// One policy. Behind this, it is compiled once however many functions it is traced into.
trait Chain<P: Particle> {
    fn trace(&self, p: &mut Batch<P, Tracer<'_>>);
}

impl<P: Particle, A: Affector<P, Gpu>> Chain<P> for A {
    #[inline(never)]
    fn trace(&self, p: &mut Batch<P, Tracer<'_>>) {
        p.lanes.note::<A>();
        self.apply(p);
    }
}

struct Chains<'a, 't, P> {
    birth: &'a dyn Chain<P>,
    update: &'a dyn Chain<P>,
    death: &'a dyn Chain<P>,
    lanes: Tracer<'t>,
    plan: &'a Plan,
}

/// A word of each newborn's [`Run`].
type RunWord<'a, 't> = &'a dyn Fn(usize) -> Uint<Tracer<'t>>;

impl<'t, P: Particle> Chains<'_, 't, P> {
    fn trace(&self, revives: bool) -> Header {
        let Self { lanes, plan, .. } = *self;
        let runs = lanes.pin(&plan.runs);
        lanes.pin(&plan.carries);
        lanes.pin(&plan.homes);
        self.carry();
        self.update();
        self.birth();
        self.death(revives);
        lanes.function("rebirth");
        if revives {
            self.rebirth();
        }
        let (run_count, carrying) = (plan.runs.len() as u32, !plan.carries.is_empty());
        [plan.births(), plan.dt.to_bits(), plan.first_id, runs, run_count, Run::WORDS as u32, carrying.into(), 0]
    }

    fn carry(&self) {
        self.lanes.function("carry");
        let mut p = self.lanes.batch::<P>(Pass::default());
        p.set_side::<Dt>(self.lanes.read_float("dt"));
        if let Some(owner) = p.try_get::<Owner>() {
            let (start, table) = (owner * owner.literal(Carry::WORDS as u32), bytemuck::cast_slice(&self.plan.carries));
            carry(&mut p, |index| (start + start.literal(index as u32)).lookup(table).to_bits());
        }
        self.lanes.store_written(&p);
        self.lanes.write("dt = $0", 0, p.dt().1);
    }

    fn update(&self) {
        self.lanes.function("update");
        let mut p = self.lanes.batch(self.plan.pass(Moment::Update));
        p.set_side::<Dt>(self.lanes.read_float("dt"));
        self.live(&mut p);
        self.finish(&p);
    }

    fn birth(&self) {
        let lanes = self.lanes;
        lanes.function("birth");
        let (index, id) = (lanes.read("birth_index", 0), lanes.read("inputs.header.first_id + birth_index", 0));
        // The high bit keeps the update's draws apart from those of the old rows.
        let keys = [(Moment::Birth, id), (Moment::Update, index | index.literal(1 << 31))];
        self.bear(id, &|word| lanes.read("data[run + #]", word), index, keys);
    }

    fn death(&self, revives: bool) {
        self.lanes.function("death");
        let mut p = self.lanes.batch(self.plan.pass(Moment::Death));
        self.death.trace(&mut p);
        self.finish(&p);
        if revives {
            let (raised, homes) = (p.side::<Raised>(), self.home(&p, offset_of!(Run, count) / 4));
            let reborn = p.dying & (raised & raised.literal(REBORN)).ne(raised.literal(0)) & homes.ne(homes.literal(0));
            self.lanes.write("reborn = $0", 0, reborn.1);
        }
    }

    fn rebirth(&self) {
        let old = self.lanes.batch::<P>(Pass::default());
        let (key, none) = (old.side::<DrawKey>(), Float::constant(self.lanes, 0.0));
        let lived = old.try_get::<Life>().map_or(none, |life| {
            let late = life.age - life.lifetime;
            // A step of many lifetimes still leaves the ages spread.
            let spare = (late - (late / life.lifetime).floor() * life.lifetime).max(none);
            (late.ge(none) & late.le(self.plan.dt)).select(spare, none)
        });
        let run = |word| if word == offset_of!(Run, lived) / 4 { lived.to_bits() } else { self.home(&old, word) };
        let keys = [(Moment::Rebirth, key), (Moment::UpdateReborn, key)];
        self.bear(old.try_get::<Id>().unwrap_or(key), &run, run(offset_of!(Run, first) / 4), keys);
    }

    /// Takes a newborn through birth, and through the part of the step that it lives.
    fn bear(
        &self,
        id: Uint<Tracer<'t>>,
        run: RunWord<'_, 't>,
        index: Uint<Tracer<'t>>,
        [(birth, birth_key), (update, update_key)]: [(Moment, Uint<Tracer<'t>>); 2],
    ) {
        let mut p = self.lanes.newborn(self.plan.pass(birth));
        p.try_set::<Id>(id);
        p.set_side::<DrawKey>(birth_key);
        self.birth.trace(&mut p);
        self.lanes.note::<crate::emit::Emitter>();
        place(&mut p, run, index, false);

        let stillborn: Mask<_> = p.dying;
        p.pass = self.plan.pass(update);
        p.set_side::<DrawKey>(update_key);
        self.live(&mut p);
        p.kill(stillborn);
        p.parts.mark_written();
        self.finish(&p);
    }

    fn live(&self, p: &mut Batch<P, Tracer<'t>>) {
        self.lanes.note::<Age>();
        Age.run(p);
        self.update.trace(p);
        expire(p);
    }

    fn finish(&self, p: &Batch<P, Tracer<'t>>) {
        self.lanes.store_written(p);
        self.lanes.write("dying = $0", 0, p.dying.1);
    }

    /// A word of the run that the particle would be born again in. All are zero if it has none.
    fn home(&self, p: &Batch<P, Tracer<'t>>, word: usize) -> Uint<Tracer<'t>> {
        let (owner, homes) = (p.get_or_default::<Owner>(), &self.plan.homes);
        // An affector may have put anything in `Owner`, and the product must not wrap.
        let owner: Uint<_> = owner.lt(homes.len() as u32).select(owner, homes.len() as u32);
        let place = owner * owner.literal(Run::WORDS as u32) + owner.literal(word as u32);
        place.lookup(bytemuck::cast_slice(homes)).to_bits()
    }
}
