//! What is known about one registered piece or part.

use crate::file::run::erased::{Copies, ErasedAffector, OtherBackend};
use crate::layout::Dynamic;
use crate::layout::pose_action::PoseAction;
use crate::layout::table::Entry;
use crate::parts::{End, Pos, Start, Vel};
use crate::piece::{Data, Description, Piece, Policy, Reading, Unit};
use crate::{Affector, Part};

type Build = fn(&Data, &Reading<'_>) -> Box<dyn ErasedAffector>;

#[derive(Clone, Debug)]
pub struct PieceEntry {
    pub(in crate::file) policy: Policy,
    pub(in crate::file) description: Description,
    /// `None` for `switch`, which only holds another piece.
    pub(in crate::file) build: Option<Build>,
    /// For a generic piece, the key of each stand-in part and that of the real one.
    pub(in crate::file) aliases: Vec<(u64, u64)>,
    pub(in crate::file) part_unit: Unit,
    /// Its generic arguments in Rust.
    pub(in crate::file) generics: String,
    pub(in crate::file) runs_on_gpu: bool,
    /// Whether it is the game's own affector.
    pub(in crate::file) is_own: bool,
    /// Whether it is a stock collider.
    pub(in crate::file) is_collider: bool,
    /// Whether it collides with the solids that the game gives.
    pub(in crate::file) uses_world: bool,
}

impl PieceEntry {
    pub(super) fn new<A>(policy: Policy, name: &str) -> Self
    where
        A: Piece + Affector<Dynamic> + Affector<Dynamic, OtherBackend>,
    {
        Self::with_build::<A>(policy, name, Some(|data, reading| Box::new(Copies::anywhere(A::read(data, reading)))))
    }

    pub(super) fn on_cpu<A: Piece + Affector<Dynamic>>(policy: Policy, name: &str) -> Self {
        let build: Build = |data, reading| Box::new(Copies::on_cpu(A::read(data, reading)));
        Self { runs_on_gpu: false, ..Self::with_build::<A>(policy, name, Some(build)) }
    }

    pub(super) fn with_build<A: Piece>(policy: Policy, name: &str, build: Option<Build>) -> Self {
        let type_name = rust_name(std::any::type_name::<A>());
        let generics = type_name.split_once('<').and_then(|(_, rest)| rest.strip_suffix('>')).unwrap_or_default();
        Self {
            policy,
            description: Description { name: name.into(), since: 2, takes_parameters: true, ..A::description() },
            build,
            aliases: Vec::new(),
            part_unit: Unit::Plain,
            generics: generics.into(),
            runs_on_gpu: true,
            is_own: false,
            is_collider: false,
            uses_world: false,
        }
    }

    /// Whether it may be a collider. An affector of the game's may call one, if it has the parts for that.
    pub(in crate::file) fn may_collide(&self) -> bool {
        let needs = |key| self.description.needs.iter().any(|part| part.key == key);
        // The compiler does not check what a generic affector needs.
        let may_have_parts = !self.generics.is_empty() || (needs(Pos::KEY) && needs(Vel::KEY));
        (self.is_own && may_have_parts) || self.is_collider
    }
}

/// A part that files can name.
#[derive(Clone, Debug)]
pub(in crate::file) struct PartEntry {
    pub name: String,
    pub value: Entry,
    pub start: Entry,
    pub end: Entry,
}

impl PartEntry {
    pub fn of<T: Part>(name: &str) -> Self {
        Self { name: name.into(), value: Entry::of::<T>(), start: Entry::of::<Start<T>>(), end: Entry::of::<End<T>>() }
    }

    /// The unit that files write it in.
    pub fn unit(&self) -> Unit {
        match self.value.pose {
            PoseAction::Angle | PoseAction::Spin | PoseAction::Axis => Unit::Degrees,
            PoseAction::Scale => Unit::Scale,
            _ => Unit::Plain,
        }
    }
}

/// How generated Rust names a type: `Start<super::Heat>`. The game's own types are in the parent of its module.
pub(in crate::file) fn rust_name(type_name: &str) -> String {
    let name = |path: &str| match path.split_once("::").zip(path.rsplit_once("::")) {
        Some((("motes" | "glam" | "core" | "alloc", _), (_, last))) => last.to_owned(),
        Some((_, (_, last))) => format!("super::{last}"),
        None => path.to_owned(),
    };
    type_name.split_inclusive(['<', '>', ',', ' ', '(', ')', '[', ']']).map(name).collect()
}
