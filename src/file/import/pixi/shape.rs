//! Where particles are born.

use super::emitter::Shape;
use super::json::Json;
use crate::file::error::Result;
use crate::file::import::context::Context;
use crate::file::import::number::{number, numbers};
use crate::file::import::system::System;
use crate::file::limits::SETTINGS;
use crate::piece::Data;
use glam::Vec2;

/// Half the width of the thin strips that stand for a chain's lines, in pixels.
const HALF_WIDTH: f32 = 0.05;

pub fn read_rectangle(json: Json<'_>, context: &mut Context<'_>) -> Result<Shape> {
    let json = json.with_keys("x y w h", context)?;
    let size = Vec2::new(json.get("w").number_or(0.0)?, json.get("h").number_or(0.0)?);
    Ok(Shape::Rectangle { corner: json.point()?, size })
}

/// Reads an array of points, or an array of those.
pub fn read_chains(json: &Json<'_>) -> Result<Shape> {
    let items = json.items()?;
    let chains = if items.first().is_some_and(Json::is_array) { items } else { vec![json.clone()] };
    let read = |chain: &Json<'_>| chain.items()?.iter().map(Json::point).collect::<Result<Vec<_>>>();
    let chains = chains.iter().map(read).collect::<Result<Vec<_>>>()?;
    SETTINGS.check(chains.iter().map(Vec::len).sum()).map_err(|error| json.key().locate(error))?;
    Ok(Shape::Chains(chains))
}

/// Returns whether the shape adds to a newborn's angle, through its normal. `wave` is how many are born together.
pub fn translate(shape: &Shape, wave: u32, y: f32, system: &mut System) -> bool {
    let flip = Vec2::new(1.0, y);
    match *shape {
        Shape::Rectangle { corner, size } => {
            let center = numbers((corner + size / 2.0) * flip);
            system.birth.push(Data::call("box", [("center", center), ("size", numbers(size.abs()))]));
            false
        }
        Shape::Ring { center, radius, turns } => {
            system
                .birth
                .push(Data::call("ellipse", [("center", numbers(center * flip)), ("radii", numbers([0.0; 2]))]));
            system.add_birth("displace", radius);
            turns
        }
        Shape::Burst { spacing: 0.0, distance, .. } => {
            system.birth.push(Data::call("ellipse", [("radii", numbers([0.0; 2]))]));
            system.add_birth("displace", number(distance));
            true
        }
        Shape::Burst { start, spacing, distance } => {
            let angles = [("start", number(start * y)), ("spacing", number(spacing * y))];
            let fields = [("count", wave.into())].into_iter().chain(angles).chain([("radius", number(distance))]);
            system.birth.push(Data::call("spokes", fields));
            true
        }
        Shape::Chains(ref chains) => {
            add_chains(chains, flip, system);
            false
        }
    }
}

/// A mesh is sampled by area, so strips of one width are sampled by length.
fn add_chains(chains: &[Vec<Vec2>], flip: Vec2, system: &mut System) {
    let mut vertices = Vec::new();
    let mut triangles = Vec::new();
    for line in chains.iter().flat_map(|chain| chain.windows(2)).filter(|line| line[0].distance(line[1]) > HALF_WIDTH) {
        let (from, to) = (line[0] * flip, line[1] * flip);
        let side = (to - from).normalize().perp() * HALF_WIDTH;
        let first = vertices.len() as u32;
        vertices.extend([from - side, to - side, to + side, from + side].map(numbers));
        triangles
            .extend([[0, 1, 2], [0, 2, 3]].map(|corners| Data::Tuple(corners.map(|it| (first + it).into()).into())));
    }
    if !triangles.is_empty() {
        system
            .birth
            .push(Data::call("mesh", [("vertices", Data::List(vertices)), ("triangles", Data::List(triangles))]));
    } else if let Some(&point) = chains.iter().flatten().next() {
        system.add_birth("point", numbers(point * flip));
    }
}
