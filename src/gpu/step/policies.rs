//! A system's policies, traced into the functions that step.wgsl calls.

use super::events::{Events, Site};
use super::shape::Listener;
use super::survey::{measure, trace_measuring};
use crate::affect::EventKind;
use crate::affect::event::REBORN;
use crate::affect::kernel::Kernel;
use crate::emit::birth_run::{BirthRun, Detail};
use crate::emit::placement::place;
use crate::emit::plan::{Phase, Plan};
use crate::emit::pose_delta::{PoseDelta, follow_emitter};
use crate::emit::seed::seed_of;
use crate::gpu::Gpu;
use crate::gpu::compute::program::{READ, ShaderSpec, WRITE};
use crate::gpu::trace::Tracer;
use crate::lanes::ops::Ops;
use crate::lanes::{Float, Mask, Uint};
use crate::layout::batch::{ChangesEachStep, PolicyState};
use crate::layout::slots::Slots;
use crate::layout::step_values::{Dt, Raised, RandomKey};
use crate::parts::{Id, Life, Owner, Seed};
use crate::sim::birth::{Birth, Newborns, spawn};
use crate::sim::clock::Lag;
use crate::sim::life::{Age, expire, time_since_rebirth};
use crate::sim::policies::{ErasedPolicies, Policies};
use crate::{Affector, Batch, Particle};
use std::mem::offset_of;

const STEP: ShaderSpec = ShaderSpec {
    label: "motes step",
    files: shaders!["lanes", "state", "page", "row", "marks", "measure", "event_list", "raise", "runs", "step"],
    bindings: &[READ, WRITE, WRITE, READ],
    kernels: &["update_old", "spawn"],
    depth: None,
};

/// `depth` is as in [`ShaderSpec`].
pub(crate) fn step_spec(depth: Option<bool>) -> &'static ShaderSpec {
    match depth {
        None => &STEP,
        Some(false) => &ShaderSpec { label: "motes step with depth", depth: Some(false), ..STEP },
        Some(true) => &ShaderSpec { label: "motes step with multisampled depth", depth: Some(true), ..STEP },
    }
}

/// What a step's shader depends on, besides its policies and its plan.
#[derive(Clone, Copy)]
pub(crate) struct StepOptions<'a> {
    /// The result of [`ErasedPolicies::can_revive`].
    pub can_revive: bool,
    /// It measures the particles where they are drawn with this lag.
    pub lag: Lag,
    pub listeners: &'a [Listener],
    /// Whether it is the child of a link on the device.
    pub has_queue: bool,
}

/// Policies with their types erased.
pub(crate) trait Traceable: ErasedPolicies {
    /// Calls [`StepTrace::trace`].
    fn trace(&self, lanes: Tracer<'_>, plan: &Plan, options: StepOptions<'_>) -> u32;
    fn copy(&self) -> Box<dyn Traceable>;
}

impl<P: Particle, B, U, D> Traceable for Policies<P, Gpu, B, U, D>
where
    B: Affector<P, Gpu>,
    U: Affector<P, Gpu>,
    D: Affector<P, Gpu>,
{
    fn trace(&self, lanes: Tracer<'_>, plan: &Plan, options: StepOptions<'_>) -> u32 {
        StepTrace { birth: &self.birth, update: &self.update, death: &self.death, lanes, plan, options }.trace()
    }

    fn copy(&self) -> Box<dyn Traceable> {
        Box::new(self.clone())
    }
}

/// One policy. As a trait object it is compiled only once, even if it is traced into several functions.
pub(crate) trait TraceablePolicy<P: Particle> {
    fn trace(&self, p: &mut Batch<P, Tracer<'_>>);
}

impl<P: Particle, A: Affector<P, Gpu>> TraceablePolicy<P> for A {
    #[inline(never)]
    fn trace(&self, p: &mut Batch<P, Tracer<'_>>) {
        p.lanes.note::<A>();
        self.apply(p);
    }
}

pub(crate) struct StepTrace<'a, 't, P> {
    pub birth: &'a dyn TraceablePolicy<P>,
    pub update: &'a dyn TraceablePolicy<P>,
    pub death: &'a dyn TraceablePolicy<P>,
    pub lanes: Tracer<'t>,
    pub plan: &'a Plan,
    pub options: StepOptions<'a>,
}

/// Gives the words of a newborn's [`BirthRun`].
type RunWord<'a, 't> = &'a dyn Fn(usize) -> Uint<Tracer<'t>>;

impl<'t, P: Particle> StepTrace<'_, 't, P> {
    /// Returns where the paces are among the tables.
    pub fn trace(&self) -> u32 {
        let Self { lanes, plan, options, .. } = *self;
        lanes.pin(&plan.pose_deltas);
        lanes.pin(&plan.rebirth_runs);
        let paces = lanes.pin(&plan.paces);
        lanes.declare(if options.has_queue { "const HAS_QUEUE = true;" } else { "const HAS_QUEUE = false;" });
        self.update();
        self.follow_emitter();
        self.birth();
        self.death();
        lanes.function("rebirth");
        if options.can_revive {
            self.rebirth();
        }
        trace_measuring::<P>(lanes, options.lag);
        paces
    }

    fn follow_emitter(&self) {
        self.lanes.function("follow_emitter");
        let mut p = self.lanes.batch::<P>(self.plan.policy_state(Phase::Update));
        p.set_step_value::<Dt>(self.lanes.read_float("dt"));
        if let Some(owner) = p.try_get::<Owner>() {
            let start = owner * owner.literal(PoseDelta::WORDS as u32);
            let table = bytemuck::cast_slice(&self.plan.pose_deltas);
            follow_emitter(&mut p, |index| (start + start.literal(index as u32)).lookup(table).to_bits());
        }
        p.set_step_value::<Dt>(p.dt() * self.pace(&p));
        self.lanes.store_written(&p);
        self.lanes.write("dt = $0", 0, p.dt().1);
    }

    fn update(&self) {
        self.lanes.function("update");
        let mut p = self.lanes.batch(self.plan.policy_state(Phase::Update));
        p.set_step_value::<Dt>(self.lanes.read_float("dt"));
        self.age_and_update(&mut p);
        self.end_update(&p, Site::Update);
    }

    fn birth(&self) {
        let lanes = self.lanes;
        lanes.function("birth");
        let index = lanes.read("birth_index", 0);
        let id = lanes.read("header.first_id + state_word(State_link_ids) + birth_index", 0);
        let (run, run_index) = (|word| lanes.read("run_word(#)", word), lanes.read("run_index", 0));
        self.spawn(id, &|| seed_of(run, run_index, id), &run, run_index, Birth::First { id, index });
    }

    fn death(&self) {
        self.lanes.function("death");
        let mut p = self.lanes.batch(self.plan.policy_state(Phase::Death));
        self.death.trace(&mut p);
        self.store(&p);
        self.with_events(&p, Site::Death, |events| {
            events.record_raised();
            events.record_death();
        });
        measure(&p, self.options.lag);
        if self.options.can_revive {
            let raised = p.step_value::<Raised>();
            let wants_rebirth = (raised & raised.literal(REBORN)).ne(raised.literal(0));
            let count = self.rebirth_run_word(&p, offset_of!(BirthRun, count) / 4);
            self.lanes.write("reborn = $0", 0, (p.dying & wants_rebirth & count.ne(count.literal(0))).1);
        }
    }

    fn rebirth(&self) {
        let old = self.lanes.batch::<P>(PolicyState::default());
        let row = old.step_value::<RandomKey>();
        let lived = match old.try_get::<Life>() {
            Some(life) => time_since_rebirth(life, self.pace(&old) * self.plan.dt),
            None => Float::constant(self.lanes, 0.0),
        };
        let lived_word = offset_of!(BirthRun, lived) / 4;
        let run = |word| if word == lived_word { lived.to_bits() } else { self.rebirth_run_word(&old, word) };
        let index = run(offset_of!(BirthRun, first) / 4);
        self.spawn(
            old.try_get::<Id>().unwrap_or(row),
            &|| old.get_or_default::<Seed>(),
            &run,
            index,
            Birth::Again { row },
        );
    }

    /// Overwrites the thread's row with a newborn. `index` is its index among the births that `run` is numbered with.
    fn spawn(
        &self,
        id: Uint<Tracer<'t>>,
        seed: &dyn Fn() -> Uint<Tracer<'t>>,
        run: RunWord<'_, 't>,
        index: Uint<Tracer<'t>>,
        birth: Birth<Uint<Tracer<'t>>>,
    ) {
        let site = if matches!(birth, Birth::First { .. }) { Site::Update } else { Site::Rebirth };
        let mut newborn = Newborn { step: self, p: self.starting_values(run), run, index, site };
        newborn.p.try_set::<Id>(id);
        if newborn.p.has::<Seed>() {
            newborn.p.try_set::<Seed>(seed());
            newborn.p.try_set::<Owner>(run(offset_of!(BirthRun, owner) / 4));
        }
        spawn(&mut newborn, self.plan, birth);
        newborn.p.parts.mark_written();
        self.end_update(&newborn.p, site);
    }

    /// A newborn with the values of its template or its emitter, or else the defaults.
    fn starting_values(&self, run: RunWord<'_, 't>) -> Batch<P, Tracer<'t>> {
        let words = [offset_of!(BirthRun, template), offset_of!(BirthRun, owner)].map(|offset| run(offset / 4).1);
        let start = self.lanes.call("find_start_values($0, $1)", 0, &words);
        self.lanes.newborn(|column, default| self.lanes.call("start_value($0, #, $1)", column, &[start.1, default.1]))
    }

    /// What the particle's `dt` is multiplied by.
    fn pace(&self, p: &Batch<P, Tracer<'t>>) -> Float<Tracer<'t>> {
        let one = Float::constant(self.lanes, 1.0);
        let paces = &self.plan.paces;
        p.try_get::<Owner>().map_or(one, |owner| owner.lt(paces.len() as u32).select(owner.lookup(paces), one))
    }

    fn age_and_update(&self, p: &mut Batch<P, Tracer<'t>>) {
        self.lanes.note::<Age>();
        Age.run(p);
        self.update.trace(p);
        expire(p);
    }

    fn end_update(&self, p: &Batch<P, Tracer<'t>>, site: Site) {
        self.store(p);
        self.with_events(p, site, |events| {
            events.record_raised();
            events.keep_halt();
        });
        measure(p, self.options.lag);
    }

    fn with_events(&self, p: &Batch<P, Tracer<'t>>, site: Site, record: fn(&Events<'_, 't, P>)) {
        let listeners = self.options.listeners;
        if !listeners.is_empty() {
            record(&Events { p, listeners, pace: self.pace(p), site });
        }
    }

    fn store(&self, p: &Batch<P, Tracer<'t>>) {
        if p.state.stream.is_used() {
            self.lanes.note::<ChangesEachStep>();
        }
        self.lanes.store_written(p);
        self.lanes.write("dying = $0", 0, p.dying.1);
    }

    /// A word of the run that the particle would be born again in. All the words are zero if it has none.
    fn rebirth_run_word(&self, p: &Batch<P, Tracer<'t>>, word: usize) -> Uint<Tracer<'t>> {
        let runs = &self.plan.rebirth_runs;
        let owner = p.get_or_default::<Owner>();
        // An affector may have put anything in `Owner`, and the product must not wrap.
        let owner: Uint<_> = owner.lt(runs.len() as u32).select(owner, runs.len() as u32);
        let index = owner * owner.literal(BirthRun::WORDS as u32) + owner.literal(word as u32);
        index.lookup(bytemuck::cast_slice(runs)).to_bits()
    }
}

/// The one newborn of a shader thread.
struct Newborn<'a, 't, P: Particle> {
    step: &'a StepTrace<'a, 't, P>,
    p: Batch<P, Tracer<'t>>,
    run: RunWord<'a, 't>,
    index: Uint<Tracer<'t>>,
    site: Site,
}

impl<'t, P: Particle> Newborns for Newborn<'_, 't, P> {
    type Key = Uint<Tracer<'t>>;
    type Dead = Mask<Tracer<'t>>;

    fn run_birth_policy(&mut self, state: PolicyState, key: Self::Key) {
        self.p.state = state;
        self.p.set_step_value::<RandomKey>(key);
        self.step.birth.trace(&mut self.p);
    }

    fn place(&mut self) {
        self.step.lanes.note::<crate::emit::Emitter>();
        place(&mut self.p, self.run, self.index, Detail::Outer);
        if self.step.options.listeners.iter().any(|listener| listener.bit == EventKind::Birth.bit()) {
            self.p.parts.mark_written();
            self.step.lanes.store_written(&self.p);
            self.step.with_events(&self.p, self.site, |events| events.record_birth());
        }
    }

    fn update(&mut self, state: PolicyState, key: Self::Key) {
        self.p.state = state;
        self.p.set_step_value::<RandomKey>(key);
        self.step.age_and_update(&mut self.p);
    }

    fn dead(&self) -> Self::Dead {
        self.p.dying
    }

    fn kill(&mut self, dead: Self::Dead) {
        self.p.kill(dead);
    }
}
