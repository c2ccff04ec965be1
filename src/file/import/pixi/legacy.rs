//! Versions 3 and 4, which have a key for each setting.

use super::emitter::{Emitter, Movement, Multiplied, Shape};
use super::json::Json;
use super::list::{self, List};
use super::{path, shape};
use crate::file::error::Result;
use crate::file::import::context::Context;
use crate::file::import::number::Uniform;
use glam::Vec2;

pub const KEYS: &str = "alpha color scale speed minimumScaleMultiplier minimumSpeedMultiplier acceleration maxSpeed \
    startRotation rotationSpeed rotationAcceleration noRotation spawnType spawnRect spawnCircle spawnPolygon \
    angleStart particleSpacing extraData orderedArt blendMode";

pub fn read(root: &Json<'_>, context: &mut Context<'_>) -> Result<Emitter> {
    let shape = read_shape(root, context)?;
    let mut range = |key| root.get(key).with_keys("min max", context)?.range("min", "max");
    let (angle, spin) = (range("startRotation")?, range("rotationSpeed")?);
    let spin_acceleration = root.get("rotationAcceleration").number_or(0.0)?;
    let keeps_angle = root.get("noRotation").flag()?;
    let faces_velocity = spin.is_zero() && spin_acceleration == 0.0 && !keeps_angle;
    let mut list = |key, read| root.get(key).given().map(|json| List::read(json, read, context)).transpose();
    Ok(Emitter {
        alpha: list("alpha", list::number)?,
        color: list("color", list::color)?,
        scale: multiplied(root, "scale", "minimumScaleMultiplier", context)?,
        movement: read_movement(root, faces_velocity, context)?,
        angles: if matches!(shape, Some(Shape::Burst { .. })) { Vec::new() } else { vec![angle] },
        spin,
        spin_acceleration: Some((root.get("rotationAcceleration").key(), spin_acceleration)),
        fixed_angle: keeps_angle.then_some(0.0),
        blend: Some((root.get("blendMode").key(), root.get("blendMode").text()?.into())),
        shape,
        art: None,
    })
}

fn multiplied(root: &Json<'_>, key: &str, minimum: &str, context: &mut Context<'_>) -> Result<Option<Multiplied>> {
    let Some(json) = root.get(key).given() else { return Ok(None) };
    let minimum = root.get(minimum).number_or(json.get(minimum).number_or(1.0)?)?;
    let factor = if minimum == 0.0 { Uniform::ONE } else { Uniform::new(minimum, 1.0) };
    Ok(Some(Multiplied { list: List::read(json, list::number, context)?, factor }))
}

fn read_movement(root: &Json<'_>, faces_velocity: bool, context: &mut Context<'_>) -> Result<Option<Movement>> {
    let speed = multiplied(root, "speed", "minimumSpeedMultiplier", context)?;
    let acceleration = root.get("acceleration").with_keys("x y", context)?.point()?;
    let path = root.get("extraData").with_keys("path", context)?.get("path");
    let wave = path.given().map(|path| path::read(&path)).transpose()?;
    if acceleration == Vec2::ZERO || wave.is_some() {
        return Ok(speed.map(|speed| Movement::Speed(speed, wave)));
    }
    let speed = speed.map_or(Uniform::ZERO, |speed| speed.factor * speed.list.first().x);
    Ok(Some(Movement::Acceleration {
        speed,
        acceleration,
        max_speed: root.get("maxSpeed").number_or(0.0)?,
        faces_velocity,
    }))
}

fn read_shape(root: &Json<'_>, context: &mut Context<'_>) -> Result<Option<Shape>> {
    Ok(match root.get("spawnType").text()? {
        "" | "point" => None,
        "rect" => Some(shape::read_rectangle(root.get("spawnRect"), context)?),
        "polygonalChain" => Some(shape::read_chains(&root.get("spawnPolygon"))?),
        kind @ ("circle" | "ring") => {
            let circle = root.get("spawnCircle").with_keys("x y r minR", context)?;
            let turns = kind == "ring";
            let inner = if turns { circle.get("minR").number_or(0.0)? } else { 0.0 };
            let radius = Uniform::new(inner, circle.get("r").number_or(0.0)?);
            Some(Shape::Ring { center: circle.point()?, radius, turns })
        }
        "burst" => {
            let (start, spacing) =
                (root.get("angleStart").number_or(0.0)?, root.get("particleSpacing").number_or(0.0)?);
            Some(Shape::Burst { start, spacing, distance: 0.0 })
        }
        other => {
            context
                .warn(&root.get("spawnType").key(), format_args!("the shape `{other}` is unknown, so a point is used"));
            None
        }
    })
}
