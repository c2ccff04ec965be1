//! Turns the events of a parent into the births of a child, without leaving the device.
//!
//! It does on lanes what `queue_offspring` in `system/inherit.rs` does for each event on the CPU.

use super::export::ExportedList;
use crate::affect::EventKind;
use crate::emit::birth_run::BirthRun;
use crate::emit::pose_delta::{PoseDelta, follow_emitter};
use crate::gpu::compute::Order;
use crate::gpu::compute::program::{ShaderSpec, WRITE};
use crate::gpu::compute::recorder::{Recorder, Regions};
use crate::gpu::records::{EventRecord, ExportHeader, LinkHeader};
use crate::gpu::step::jobs::{Jobs, QUEUE};
use crate::gpu::step::store::{Inputs, Store};
use crate::gpu::trace::{Sent, Tracer};
use crate::lanes::{Float3, Float4, FloatQuat, Operand, Uint, Wide};
use crate::layout::slots::Slots;
use crate::layout::table::Table;
use crate::parts::{Life, Pos, Seed, Vel};
use crate::portable::OPPOSITE;
use crate::sim::offspring::{Moment, Offspring};
use crate::sim::space::OwnSpace;
use crate::{Batch, Error, Part, Particle};
use glam::{Mat3, Vec3};
use std::mem::offset_of;

pub(crate) const LINK: ShaderSpec = ShaderSpec {
    label: "motes link",
    files: shaders!["lanes", "state", "link"],
    bindings: &[WRITE, WRITE],
    kernels: &["queue_births"],
    depth: None,
};

/// The command of a child that queues births for its parent's last frame.
pub(crate) struct LinkBirths {
    /// The id of the parent's submission.
    pub parent: u64,
    pub events: ExportedList,
    pub header: LinkHeader,
    pub sent: Sent,
}

impl LinkBirths {
    pub fn words(&self) -> usize {
        self.sent.words() + self.events.words()
    }

    /// The events go through the scratch, because both states may be in one buffer, which cannot be bound twice.
    pub fn plan(&self, parent: &Store, child: &Store, recorder: &mut Recorder, command: u32) -> Result<(), Error> {
        let inputs = Inputs { sent: self.sent.slices(), births: 0 };
        let own_words = child.upload_words::<LinkHeader>(inputs);
        let upload = own_words + parent.upload_words::<ExportHeader>(Inputs::default());
        let place =
            recorder.reserve("the events of a link", Regions { upload, scratch: self.events.words(), readback: 0 })?;
        child.write(recorder, place, 0, &LinkHeader { events: place.start.scratch as u32, ..self.header }, inputs);
        self.events.plan(parent, recorder, (place, own_words), Order { command, stage: 0 }, false)?;

        let (mut jobs, state) = (Jobs { recorder, place, command }, &[child.state_binding()]);
        let groups = child.gpu.device().looping_groups(self.events.room, 2);
        jobs.add(1, (&self.sent.compiled.program, "queue_births"), state, [0, 0], groups);
        jobs.add(2, (&child.gpu.program(&QUEUE, "")?, "extend_queue"), state, [0, 0], 1);
        Ok(())
    }
}

/// What the function `inherit` depends on.
pub(crate) struct LinkTrace<'a> {
    pub parent: &'static Table,
    pub offspring: &'a Offspring,
    /// The changes of pose from the parent's space to the world, and from there to the child's.
    pub to_world: Option<PoseDelta>,
    pub to_child: Option<OwnSpace>,
    pub normals_to_child: Mat3,
    pub ages_repeat: bool,
    /// The number of the child's step.
    pub step: u32,
    /// A random number for the parent's last step.
    pub step_key: u32,
}

impl LinkTrace<'_> {
    /// `lanes` has the layout of the child.
    pub fn trace<C: Particle>(&self, lanes: Tracer<'_>) {
        lanes.function("inherit");
        let vector = |word: &dyn Fn(usize) -> Uint<_>| Float3::from_words([0, 1, 2, 2].map(word));
        let mut position = vector(&|axis| lanes.read("data[event + #]", offset_of!(EventRecord, position) / 4 + axis));
        let mut velocity = vector(&|axis| self.word::<Vel>(lanes, axis).unwrap_or(Uint::constant(lanes, 0)));
        let source = |column: usize| {
            let part = lanes.layout.part_of(column);
            self.parent.first_column(part.key).map(|first| first + column - part.first)
        };
        let mut child =
            lanes.newborn::<C>(|column, default| source(column).map_or(default, |it| lanes.read("parent_word(#)", it)));
        if let Some(to_world) = self.to_world {
            let packed = to_world.pack();
            follow_emitter(&mut child, |word| packed[word].widen(lanes));
            (position, velocity) = (to_world.point_on_lanes(position), to_world.vector_on_lanes(velocity));
        }
        // The parent's values have been through a pose already, and placement is about to apply one.
        let undo = |word| lanes.read("data[placement + RUN_WORDS + #]", word);
        let aligned = self.offspring.is_aligned.then(|| self.align(lanes));
        let turn_back = |child: &mut Batch<C, _>, pivot| {
            aligned.into_iter().for_each(|(_, back)| follow_emitter(child, PoseDelta::rotation_words(back, pivot)));
        };
        if self.to_child.is_none() {
            turn_back(&mut child, position);
        }
        follow_emitter(&mut child, PoseDelta::words_to_origin_from(undo, position));
        if self.to_child.is_some() {
            turn_back(&mut child, Float3::splat(position.x.literal(0.0)));
        }
        child.try_set::<Pos>(Float3::splat(position.x.literal(0.0)));
        if child.has::<Life>() {
            child.parts.set_word::<Life>(0, Uint::constant(lanes, 0));
        }

        let always_set = |column| {
            let part = lanes.layout.part_of(column);
            part.key == Pos::KEY || (part.key == Life::KEY && column == part.first)
        };
        child.parts.mark_written();
        child.parts.store(0, &mut |column, word| {
            let is_copied =
                source(column).is_some() && self.offspring.inherit.includes(lanes.layout.part_of(column).key);
            let word = if is_copied || always_set(column) { word } else { lanes.default_word(column) };
            lanes.write("set_state_word(run + RUN_WORDS + #, $0)", column, word.1);
        });

        let to_child = self.to_child.map_or(PoseDelta::NONE, OwnSpace::to_own);
        let set_run = |offset: usize, words: &[Uint<_>]| {
            (offset / 4..).zip(words).for_each(|(at, word)| lanes.write("set_state_word(run + #, $0)", at, word.1));
        };
        set_run(offset_of!(BirthRun, position), &to_child.point_on_lanes(position).to_words()[..3]);
        set_run(offset_of!(BirthRun, velocity), &to_child.vector_on_lanes(velocity).to_words()[..3]);
        let seed = self.seed(lanes);
        set_run(offset_of!(BirthRun, seed), seed.as_slice());
        aligned
            .into_iter()
            .for_each(|(rotation, _)| set_run(offset_of!(BirthRun, inner.rotation), &rotation.to_words()));
        if self.offspring.probability < 1.0 {
            let key = seed.unwrap_or_else(|| self.step_key.widen(lanes).mix(lanes.read("event_number", 0)));
            let is_chosen = key.mix((!self.offspring.seed_salt()).widen(lanes)).unit().lt(self.offspring.probability);
            let count = lanes.read("data[placement + RUN_COUNT]", 0);
            set_run(offset_of!(BirthRun, count), &[is_chosen.select(count, count.literal(0))]);
        }
    }

    /// [`Offspring::align`] on lanes: the rotation of the run, and the turn from that back to the one that it had.
    fn align<'t>(&self, lanes: Tracer<'t>) -> (FloatQuat<Tracer<'t>>, FloatQuat<Tracer<'t>>) {
        let words = |template, offset: usize| [0, 1, 2, 3].map(|word| lanes.read(template, offset / 4 + word));
        let before = FloatQuat::from_words(words("data[placement + #]", offset_of!(BirthRun, inner.rotation)));
        let normal = Float3::from_words(words("data[event + #]", offset_of!(EventRecord, normal)));
        let Mat3 { x_axis, y_axis, z_axis } = self.normals_to_child;
        let normal = normal.x * x_axis + normal.y * y_axis + normal.z * z_axis;
        let inverse = |FloatQuat(turn): FloatQuat<_>| FloatQuat((-turn.truncate()).extend(turn.w));

        let Float3 { x, y, z } = (inverse(before) * normal).normalize_or(Vec3::Y);
        let (zero, one) = (x.literal(0.0), x.literal(1.0));
        let turn = FloatQuat(Float4::new(z, zero, -x, one + y)).normalize();
        let half_turn = FloatQuat(Float4::new(zero, zero, one, zero));
        let after = before * (one + y).lt(OPPOSITE).select::<FloatQuat<_>>(half_turn, turn);
        (after, before * inverse(after))
    }

    /// One word of a part of the parent, if it has that part.
    fn word<'t, T: Part>(&self, lanes: Tracer<'t>, index: usize) -> Option<Uint<Tracer<'t>>> {
        Some(lanes.read("parent_word(#)", self.parent.first_column(T::KEY)? + index))
    }

    fn seed<'t>(&self, lanes: Tracer<'t>) -> Option<Uint<Tracer<'t>>> {
        let (kind, age): (EventKind, _) = (self.offspring.kind, self.word::<Life>(lanes, 0));
        let moment = match Moment::of(kind, age, self.ages_repeat) {
            Moment::Once => Uint::constant(lanes, 0),
            Moment::Age(age) => age,
            Moment::Time => self.step.widen(lanes).mix(lanes.read("data[event + EventRecord_elapsed]", 0)),
        };
        let seed = self.word::<Seed>(lanes, 0)?.mix(moment).mix(self.offspring.seed_salt().widen(lanes));
        Some(seed.eq(seed.literal(0)).select(seed.literal(1), seed))
    }
}
