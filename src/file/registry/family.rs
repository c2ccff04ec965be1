//! The generic pieces that every part has, such as `size_over_life`.
//!
//! Each is compiled once for a type of value, against a stand-in part. A column map then points it at the real part.

use super::entry::{PartEntry, PieceEntry, rust_name};
use crate::affect::*;
use crate::file::run::target::Target;
use crate::layout::Value;
use crate::piece::Policy::{Birth, Update};
use crate::piece::Unit;
use glam::{Quat, Vec2, Vec3, Vec4};

/// What a part can hold if effect files are to name it: `f32`, `u32`, `Vec2`, `Vec3`, `Vec4` or `Quat`.
///
/// This trait is sealed.
pub trait PartValue: Value {
    /// The generic pieces. In their names, `{}` stands for the name of the part.
    #[doc(hidden)]
    fn family() -> Vec<PieceEntry>;
}

macro_rules! family {
    ($($policy:ident $name:literal $piece:ident,)*) => {
        vec![$(PieceEntry::new::<$piece<Target<Self>>>($policy, $name)),*]
    };
}

macro_rules! float_family {
    ($($more:tt)*) => {
        family! {
            Birth "{}" Set,
            Birth "end_{}" Set,
            Birth "relative_end_{}" RelativeEnd,
            Birth "pick_{}" Pick,
            Birth "gaussian_{}" SetGaussian,
            $($more)*
            Update "{}_over_life" OverLife,
            Update "{}_factor_over_life" ScaleOverLife,
            Update "{}_over_speed" OverSpeed,
            Update "{}_factor_over_speed" ScaleOverSpeed,
            Update "{}_to_end" StartToEnd,
            Update "ease_{}_to_end" EaseToEnd,
            Update "grow_{}" Grow,
            Update "settle_{}" Settle,
            Update "fade_out_{}" FadeOut,
        }
    };
}

impl PartValue for f32 {
    fn family() -> Vec<PieceEntry> {
        float_family! {
            Birth "exponential_{}" SetExponential,
            Birth "log_normal_{}" SetLogNormal,
            Birth "triangular_{}" SetTriangular,
        }
    }
}

impl PartValue for Vec3 {
    fn family() -> Vec<PieceEntry> {
        float_family!()
    }
}

impl PartValue for Vec4 {
    fn family() -> Vec<PieceEntry> {
        float_family!()
    }
}

impl PartValue for Quat {
    fn family() -> Vec<PieceEntry> {
        family!(Birth "{}" Set, Update "{}_over_life" OverLife,)
    }
}

impl PartValue for Vec2 {
    // No stock part needs it. With `inline`, it is compiled only in a game that does.
    #[inline]
    fn family() -> Vec<PieceEntry> {
        float_family!()
    }
}

impl PartValue for u32 {
    fn family() -> Vec<PieceEntry> {
        family!(Birth "{}" Set,)
    }
}

/// Points a generic piece at `part`.
pub(super) fn for_part(mut piece: PieceEntry, part: &PartEntry) -> PieceEntry {
    let description = &mut piece.description;
    let sets_end = description.name.starts_with("end_");
    let value = if sets_end { part.end } else { part.value };
    let stand_ins = PartEntry::of::<Target<f32>>("");
    let pairs = [(stand_ins.value, value), (stand_ins.start, part.start), (stand_ins.end, part.end)];
    for need in &mut description.needs {
        if let Some((stand_in, real)) = pairs.iter().find(|(stand_in, _)| stand_in.key == need.key) {
            piece.aliases.push((stand_in.key, real.key));
            *need = *real;
        }
    }
    let words = format!("the {}`{}`", if sets_end { "end value of " } else { "" }, part.name);
    description.doc = description.doc.replace("the part `T`", &words);
    description.name = description.name.replace("{}", &part.name);
    description.part = Some(part.name.clone());
    description.fields.iter_mut().filter(|field| field.unit == Unit::Part).for_each(|field| field.unit = part.unit());
    PieceEntry { part_unit: part.unit(), generics: rust_name((value.type_name)()), ..piece }
}
