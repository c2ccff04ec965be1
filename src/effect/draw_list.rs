//! The materials and trails of an effect, in the order in which they are drawn.

use super::member::Member;
use crate::parts::{Id, Pos};
use crate::render::bands::history::History;
use crate::render::draw::Source;
use crate::render::material::style::Style;
use crate::render::{Draw, Material, Trails};
use crate::{Backend, Cpu, Has};
use glam::Vec3;
use std::any::Any;
use std::fmt::Debug;
use std::marker::PhantomData;

const SAME_TYPE: &str = "an entry is added with the key of its system";

#[derive(Clone, Debug, Default)]
pub(super) struct DrawList(Vec<Entry>);

#[derive(Debug)]
struct Entry {
    /// The index of its system in the effect.
    system: usize,
    drawable: Box<dyn Drawable>,
}

impl Clone for Entry {
    fn clone(&self) -> Self {
        Self { system: self.system, drawable: self.drawable.clone_box() }
    }
}

/// A material or a set of trails, with its layout erased. Only trails have a history to record, clear or shift.
trait Drawable: Any + Debug + Send + Sync {
    fn draw<'a>(&'a self, system: &'a dyn Member) -> Draw<'a>;
    fn clone_box(&self) -> Box<dyn Drawable>;
    fn record(&mut self, _system: &dyn Member) {}
    fn history_mut(&mut self) -> Option<(&mut History, &Style)> {
        None
    }
    fn clear(&mut self) {}
    fn points_dropped(&self) -> u64 {
        0
    }
    fn shift_origin(&mut self, _origin: Vec3) {}
}

impl<P: Has<Pos>, On: Backend> Drawable for (Material<P>, PhantomData<fn() -> On>) {
    fn draw<'a>(&'a self, system: &'a dyn Member) -> Draw<'a> {
        system.downcast::<P, On>().expect(SAME_TYPE).draw(&self.0)
    }

    fn clone_box(&self) -> Box<dyn Drawable> {
        Box::new(self.clone())
    }
}

impl<P: Has<Pos> + Has<Id>> Drawable for Trails<P> {
    fn draw<'a>(&'a self, system: &'a dyn Member) -> Draw<'a> {
        // The system may have been moved or tinted since the last step.
        let simulation = system.simulation();
        Draw::new(
            Source::Trails(&self.history, simulation.emitters.groups.tints()),
            &self.material.style,
            simulation.space,
        )
    }

    fn clone_box(&self) -> Box<dyn Drawable> {
        Box::new(self.clone())
    }

    fn record(&mut self, system: &dyn Member) {
        #[cfg(feature = "gpu")]
        if let Some(simulation) = system.on_gpu() {
            return simulation.record_trails(&mut self.history, &self.material.style);
        }
        self.record(system.downcast::<P, Cpu>().expect(SAME_TYPE));
    }

    fn history_mut(&mut self) -> Option<(&mut History, &Style)> {
        Some((&mut self.history, &self.material.style))
    }

    fn clear(&mut self) {
        self.clear();
    }

    fn points_dropped(&self) -> u64 {
        self.points_dropped()
    }

    fn shift_origin(&mut self, origin: Vec3) {
        self.shift_origin(origin);
    }
}

impl DrawList {
    pub fn add_material<P: Has<Pos>, On: Backend>(&mut self, system: usize, material: Material<P>) {
        self.0.push(Entry { system, drawable: Box::new((material, PhantomData::<fn() -> On>)) });
    }

    /// Trails go just before their system's material, or last if it has none.
    pub fn add_trails<P: Has<Pos> + Has<Id>>(&mut self, system: usize, trails: Trails<P>) {
        let is_material = |entry: &Entry| entry.system == system && !(&*entry.drawable as &dyn Any).is::<Trails<P>>();
        let index = self.0.iter().position(is_material).unwrap_or(self.0.len());
        self.0.insert(index, Entry { system, drawable: Box::new(trails) });
    }

    pub fn material_mut<P: Has<Pos>, On: Backend>(&mut self, system: usize) -> Option<&mut Material<P>> {
        self.0.iter_mut().filter(|entry| entry.system == system).find_map(|entry| {
            let drawable: &mut dyn Any = &mut *entry.drawable;
            drawable.downcast_mut::<(Material<P>, PhantomData<fn() -> On>)>().map(|(material, _)| material)
        })
    }

    /// Whether both have the same kinds of entry for the same systems.
    pub fn is_like(&self, other: &Self) -> bool {
        let kind = |entry: &Entry| (entry.system, (&*entry.drawable as &dyn Any).type_id());
        self.0.iter().map(kind).eq(other.0.iter().map(kind))
    }

    /// Takes the materials of a list that [is like](Self::is_like) it. Trails stay as they are.
    pub fn copy_materials(&mut self, other: &Self) {
        for (own, other) in self.0.iter_mut().zip(&other.0) {
            if own.drawable.history_mut().is_none() {
                *own = other.clone();
            }
        }
    }

    pub fn draws<'a>(&'a self, systems: &'a [Box<dyn Member>]) -> impl Iterator<Item = Draw<'a>> {
        self.0.iter().map(|entry| entry.drawable.draw(&*systems[entry.system]))
    }

    /// Each set of trails, with the index of its system.
    pub fn histories_mut(&mut self) -> impl Iterator<Item = (usize, &mut History, &Style)> {
        let histories = self.0.iter_mut().map(|entry| (entry.system, entry.drawable.history_mut()));
        histories.filter_map(|(system, trails)| trails.map(|(history, style)| (system, history, style)))
    }

    pub fn record_trails(&mut self, systems: &[Box<dyn Member>]) {
        self.0.iter_mut().for_each(|entry| entry.drawable.record(&*systems[entry.system]));
    }

    pub fn dropped_trail_points(&self) -> u64 {
        self.0.iter().map(|entry| entry.drawable.points_dropped()).sum()
    }

    pub fn clear_trails(&mut self) {
        self.0.iter_mut().for_each(|entry| entry.drawable.clear());
    }

    pub fn shift_trails(&mut self, origin: Vec3) {
        self.0.iter_mut().for_each(|entry| entry.drawable.shift_origin(origin));
    }
}
