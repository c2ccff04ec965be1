//! Where particles are born.

use super::emitter::{Emitter, Shape};
use crate::file::import::number::{numbers, varied};
use crate::file::import::system::System;
use crate::piece::Data;

/// Returns whether the shape gives newborns their heading, as its normal.
pub fn translate(emitter: &Emitter<'_>, progress: f32, y: f32, system: &mut System) -> bool {
    let [width, height] = emitter.size_at(progress);
    let sides = [width.abs(), height.abs()];
    let radii = ("radii", numbers(sides.map(|side| side / 2.0)));
    let shape = match emitter.shape {
        Shape::Line => Some(Data::call("line", [("from", numbers([0.0; 2])), ("to", numbers([width, height * y]))])),
        Shape::Square => Some(Data::call("box", [("size", numbers(sides))])),
        _ if sides.contains(&0.0) => None,
        Shape::Arc(arc) => Some(Data::call("ellipse", [radii, ("arc", (arc * y).into()), ("surface", true.into())])),
        _ => Some(Data::call("ellipse", [radii])),
    };
    let has_normal = shape.is_some() && matches!(emitter.shape, Shape::Arc(_));
    let offset = [emitter.offset[0], emitter.offset[1] * y];
    system.birth.extend(shape);
    if !offset.iter().all(|axis| axis.is_zero()) {
        system.birth.push(Data::call("reshape", [("offset", varied(offset))]));
    }
    has_normal
}
