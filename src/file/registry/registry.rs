//! The registry.

use super::entry::{PartEntry, PieceEntry};
use super::family::PartValue;
use super::stock;
use crate::affect::Hit;
use crate::file::error::{FileError, Result};
use crate::file::format::effect::Effect;
use crate::file::run::erased::OtherBackend;
use crate::layout::Dynamic;
use crate::piece::{Argument, Description, Kind, Piece, Policy, Referent};
use crate::{Affector, Part};
use glam::Vec3;
use std::collections::BTreeMap;
use std::fmt;
use std::panic::AssertUnwindSafe;
use std::sync::{Arc, OnceLock};

pub(in crate::file) type RayQuery = crate::scaling::host::OwnRays;

/// The names that effect files can use: every stock piece and part, and those that the game adds.
///
/// Give it to a [`Loader`](crate::file::Loader). A name that is registered again gets its new meaning, so a later
/// release cannot take over a name of yours. Clones are cheap.
///
/// ```
/// use motes::file::{Loader, Registry};
/// use motes::prelude::*;
///
/// #[derive(Part)]
/// struct Heat(f32);
///
/// /// Hot particles rise.
/// #[affector]
/// fn buoyancy<P: Has<Vel> + Has<Heat>, L: Lanes>(p: &mut Batch<P, L>, #[param(default = 1.0)] lift: f32) {
///     let rise = p.get::<Heat>() * lift * p.dt();
///     p.get_mut::<Vel>().y += rise;
/// }
///
/// let registry = Registry::new().part::<Heat>("heat").update::<Buoyancy>("buoyancy");
/// let text = "(version: 2, systems: [(birth: [heat(3)], update: [buoyancy(lift: 4)])])";
/// let mut embers = Loader::new().registry(&registry).read("embers", text.as_bytes(), |_| None)?.spawn(Vec3::ZERO)?;
/// embers.burst_each(Burst::new(1))?;
/// embers.step(0.5)?;
/// assert_eq!(embers.particles::<Parts![Vel]>(0)?[0].get::<Vel>().y, 6.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use]
pub struct Registry(AssertUnwindSafe<Arc<Names>>);

#[derive(Clone, Default)]
struct Names {
    pieces: Vec<PieceEntry>,
    parts: Vec<PartEntry>,
    shaders: BTreeMap<String, Shader>,
    #[cfg(feature = "render")]
    models: BTreeMap<String, crate::render::Model>,
    rays: BTreeMap<String, RayQuery>,
}

#[derive(Clone, Debug)]
pub(in crate::file) struct Shader {
    pub wgsl: Arc<str>,
    /// The names of the parts that it reads.
    pub reads: Vec<String>,
}

impl Registry {
    /// The stock names.
    pub fn new() -> Self {
        // A `LazyLock` would put every stock piece into programs that never call this, such as the unit tests.
        static STOCK: OnceLock<Arc<Names>> = OnceLock::new();
        let stock = STOCK.get_or_init(|| {
            let (pieces, parts) = stock::pieces();
            Arc::new(Names {
                pieces,
                parts,
                #[cfg(feature = "render")]
                models: [("cube".into(), crate::render::Model::cube())].into(),
                ..Names::default()
            })
        });
        Self(AssertUnwindSafe(stock.clone()))
    }

    /// Names a part. Files can then set it as `heat(2)`, and use every generic piece, such as `heat_over_life`.
    ///
    /// A part that only your own affectors use needs no name.
    pub fn part<T: Part<Value: PartValue>>(mut self, name: &str) -> Self {
        let (part, family) = stock::part::<T>(name);
        let parts = &mut self.names_mut().parts;
        parts.retain(|earlier| earlier.name != name);
        parts.push(part);
        family.into_iter().fold(self, Self::add)
    }

    /// Names an affector for the `birth` of a system. It runs on the CPU and the GPU.
    pub fn birth<A: Piece + Affector<Dynamic> + Affector<Dynamic, OtherBackend>>(self, name: &str) -> Self {
        self.add(PieceEntry { is_own: true, ..PieceEntry::new::<A>(Policy::Birth, name) })
    }

    /// Names an affector for the `update` of a system. It runs on the CPU and the GPU.
    pub fn update<A: Piece + Affector<Dynamic> + Affector<Dynamic, OtherBackend>>(self, name: &str) -> Self {
        self.add(PieceEntry { is_own: true, ..PieceEntry::new::<A>(Policy::Update, name) })
    }

    /// Names an affector that runs only on the CPU.
    pub fn on_cpu<A: Piece + Affector<Dynamic>>(self, policy: Policy, name: &str) -> Self {
        self.add(PieceEntry { is_own: true, ..PieceEntry::on_cpu::<A>(policy, name) })
    }

    /// Names WGSL for the `shader` of a material. It is written as for `Material::shader`.
    ///
    /// `reads` has the names of up to four parts, which the shader gets as `f.parts`.
    pub fn shader(mut self, name: &str, wgsl: &str, reads: &[&str]) -> Self {
        let shader = Shader { wgsl: wgsl.into(), reads: reads.iter().map(|&part| part.into()).collect() };
        self.names_mut().shaders.insert(name.into(), shader);
        self
    }

    /// Names a model for the form `mesh`.
    #[cfg(feature = "render")]
    pub fn model(mut self, name: &str, model: &crate::render::Model) -> Self {
        self.names_mut().models.insert(name.into(), model.clone());
        self
    }

    /// Names a ray query for the `rays` of an effect. It takes a start and an end, and returns the first hit.
    ///
    /// A query that borrows the game's world can be given to `step_with_rays` instead.
    pub fn rays(mut self, name: &str, query: impl Fn(Vec3, Vec3) -> Option<Hit> + Send + Sync + 'static) -> Self {
        self.names_mut().rays.insert(name.into(), Arc::new(query));
        self
    }

    /// The descriptions of the pieces that one policy can have.
    pub fn pieces(&self, policy: Policy) -> impl Iterator<Item = &Description> {
        self.0.pieces.iter().filter(move |piece| piece.policy == policy).map(|piece| &piece.description)
    }

    /// The description of a whole effect file. Its systems, emitters and materials are described inside it.
    pub fn describe_effect(&self) -> Description {
        let Kind::Record(effect) = Effect::kind() else { unreachable!("an effect is a record") };
        effect
    }

    /// What a field that refers to this can hold. Images and systems are not registered, so there are none of those.
    pub fn names(&self, referent: Referent) -> Vec<&str> {
        let Names { parts, shaders, rays, .. } = &**self.0;
        match referent {
            Referent::Part => parts.iter().map(|part| part.name.as_str()).chain(["lifetime"]).collect(),
            Referent::Shader => shaders.keys().map(String::as_str).collect(),
            Referent::RayQuery => rays.keys().map(String::as_str).collect(),
            #[cfg(feature = "render")]
            Referent::Model => self.0.models.keys().map(String::as_str).collect(),
            _ => Vec::new(),
        }
    }

    pub(in crate::file) fn find(&self, policy: Policy, name: &str) -> Option<&PieceEntry> {
        self.0.pieces.iter().find(|piece| piece.policy == policy && piece.description.name == name)
    }

    pub(in crate::file) fn find_part(&self, name: &str) -> Result<&PartEntry> {
        let known = self.0.parts.iter().map(|part| part.name.as_str());
        self.0.parts.iter().find(|part| part.name == name).ok_or_else(|| FileError::missing("part", name, known))
    }

    pub(in crate::file) fn find_shader(&self, name: &str) -> Result<&Shader> {
        find_in(&self.0.shaders, "shader", name)
    }

    #[cfg(feature = "render")]
    pub(in crate::file) fn find_model(&self, name: &str) -> Result<&crate::render::Model> {
        find_in(&self.0.models, "model", name)
    }

    pub(in crate::file) fn find_rays(&self, name: &str) -> Result<&RayQuery> {
        find_in(&self.0.rays, "ray query", name)
    }

    fn add(mut self, piece: PieceEntry) -> Self {
        let pieces = &mut self.names_mut().pieces;
        pieces.retain(|earlier| earlier.policy != piece.policy || earlier.description.name != piece.description.name);
        pieces.push(piece);
        self
    }

    fn names_mut(&mut self) -> &mut Names {
        Arc::make_mut(&mut self.0)
    }
}

fn find_in<'a, T>(map: &'a BTreeMap<String, T>, sort: &str, name: &str) -> Result<&'a T> {
    map.get(name).ok_or_else(|| FileError::missing(sort, name, map.keys().map(String::as_str)))
}

impl Clone for Registry {
    fn clone(&self) -> Self {
        Self(AssertUnwindSafe(self.0.clone()))
    }
}

impl Default for Registry {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Registry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Registry").field("pieces", &self.0.pieces.len()).finish_non_exhaustive()
    }
}
