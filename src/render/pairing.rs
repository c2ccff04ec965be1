//! Pairing systems with materials, alone or within an effect.

use super::{Draw, Material};
use crate::parts::Pos;
use crate::{Backend, Effect, Has, System, SystemKey};
use std::any::Any;
use std::fmt::Debug;

impl<P: Has<Pos>, On: Backend> System<P, On> {
    /// Pairs the system with a material, for a renderer's list. That is one draw call, however many emitters it has.
    ///
    /// A system on the GPU needs a renderer on its own device, whose `prepare` also records its waiting steps.
    pub fn draw<'a>(&'a self, material: &'a Material<P>) -> Draw<'a> {
        On::draw(self, material)
    }
}

/// A material and the system that it is for, with the layout erased.
pub(crate) trait Look: Any + Debug + Send + Sync {
    fn draw<'a>(&'a self, effect: &'a Effect) -> Draw<'a>;
}

impl<P: Has<Pos>, On: Backend> Look for (SystemKey<P, On>, Material<P>) {
    fn draw<'a>(&'a self, effect: &'a Effect) -> Draw<'a> {
        effect[self.0].draw(&self.1)
    }
}

impl Effect {
    /// Like [`add`](Self::add), and keeps the material that [`draws`](Self::draws) will pair the system with.
    pub fn add_drawn<P: Has<Pos>, On: Backend>(
        &mut self,
        system: System<P, On>,
        material: Material<P>,
    ) -> SystemKey<P, On> {
        let key = self.add(system);
        self.looks.push(Box::new((key, material)));
        key
    }

    /// The material that a system was added with, for changing, or `None` if it has none here.
    pub fn material_mut<P: Has<Pos>, On: Backend>(&mut self, key: SystemKey<P, On>) -> Option<&mut Material<P>> {
        self.looks.iter_mut().find_map(|look| {
            let (owner, material) = (&mut **look as &mut dyn Any).downcast_mut::<(SystemKey<P, On>, Material<P>)>()?;
            (*owner == key).then_some(material)
        })
    }

    /// The systems that were added with a material, in that order, for a renderer's list.
    pub fn draws(&self) -> impl Iterator<Item = Draw<'_>> {
        self.looks.iter().map(|look| look.draw(self))
    }
}
