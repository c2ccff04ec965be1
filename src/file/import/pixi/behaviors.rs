//! Version 5, which lists behaviours.

use super::emitter::{Animation, Art, Emitter, Movement, Multiplied, Shape};
use super::json::Json;
use super::list::{self, List};
use super::{path, shape};
use crate::file::error::Result;
use crate::file::import::context::Context;
use crate::file::import::number::Uniform;
use crate::file::limits::{ENTRIES, FRAMES};
use glam::Vec4;

/// Each type, what it decides, and the keys of its `config`. Rotations add up, and of the others the last counts.
const TYPES: [(&str, &str, &str); 22] = [
    ("alpha", "alpha", "alpha"),
    ("alphaStatic", "alpha", "alpha"),
    ("color", "colour", "color"),
    ("colorStatic", "colour", "color"),
    ("scale", "scale", "scale minMult"),
    ("scaleStatic", "scale", "min max"),
    ("moveSpeed", "movement", "speed minMult"),
    ("moveSpeedStatic", "movement", "min max"),
    ("moveAcceleration", "movement", "minStart maxStart accel maxSpeed rotate"),
    ("movePath", "movement", "path speed minMult"),
    ("rotation", "spin", "minStart maxStart minSpeed maxSpeed accel"),
    ("rotationStatic", "", "min max"),
    ("noRotation", "sprite's angle", "rotation"),
    ("blendMode", "blend mode", "blendMode"),
    ("spawnPoint", "", ""),
    ("spawnBurst", "shape", "start spacing distance"),
    ("spawnShape", "shape", "type data"),
    ("textureSingle", "texture", "texture"),
    ("textureRandom", "texture", "textures"),
    ("textureOrdered", "texture", "textures"),
    ("animatedSingle", "texture", "anim"),
    ("animatedRandom", "texture", "anims"),
];

pub fn read(behaviors: &Json<'_>, context: &mut Context<'_>) -> Result<Emitter> {
    let mut emitter = Emitter { art: Some(Art { key: behaviors.key(), ..Art::default() }), ..Emitter::default() };
    let mut decided = Vec::new();
    let items = behaviors.items()?;
    ENTRIES.check(items.len()).map_err(|error| behaviors.key().locate(error))?;
    for behavior in items {
        let behavior = behavior.with_keys("type config", context)?;
        let (name, key) = (behavior.get("type").text()?, behavior.get("type").key());
        let Some(&(_, subject, keys)) = TYPES.iter().find(|known| known.0 == name) else {
            let warning = key.invalid(format!("the behaviour `{name}` is unknown, and is ignored"));
            context.add_warning(|| warning.suggesting(name, TYPES.map(|known| known.0)));
            continue;
        };
        if decided.contains(&subject) && !subject.is_empty() {
            context.warn(&key, format_args!("`{name}` replaces the {subject} of an earlier behaviour"));
        }
        decided.push(subject);
        add(&mut emitter, name, &behavior.get("config").with_keys(keys, context)?, context)?;
    }
    Ok(emitter)
}

fn add(emitter: &mut Emitter, name: &str, config: &Json<'_>, context: &mut Context<'_>) -> Result<()> {
    let number = |key| config.get(key).number_or(0.0);
    let constant = |key, read: list::Read| read(&config.get(key)).map(|value| List::constant(config.key(), value));
    let drawn = || {
        config.range("min", "max").map(|factor| Multiplied { list: List::constant(config.key(), Vec4::ONE), factor })
    };
    let mut multiplied = |key| -> Result<_> {
        let factor = Uniform::new(config.get("minMult").number_or(1.0)?, 1.0);
        Ok(Multiplied { list: List::read(config.get(key), list::number, context)?, factor })
    };
    match name {
        "alpha" => emitter.alpha = Some(List::read(config.get("alpha"), list::number, context)?),
        "alphaStatic" => emitter.alpha = Some(constant("alpha", list::number)?),
        "color" => emitter.color = Some(List::read(config.get("color"), list::color, context)?),
        "colorStatic" => emitter.color = Some(constant("color", list::color)?),
        "scale" => emitter.scale = Some(multiplied("scale")?),
        "scaleStatic" => emitter.scale = Some(drawn()?),
        "moveSpeed" => emitter.movement = Some(Movement::Speed(multiplied("speed")?, None)),
        "moveSpeedStatic" => emitter.movement = Some(Movement::Speed(drawn()?, None)),
        "movePath" => {
            emitter.movement = Some(Movement::Speed(multiplied("speed")?, Some(path::read(&config.get("path"))?)))
        }
        "moveAcceleration" => {
            emitter.movement = Some(Movement::Acceleration {
                speed: config.range("minStart", "maxStart")?,
                acceleration: config.get("accel").with_keys("x y", context)?.point()?,
                max_speed: number("maxSpeed")?,
                faces_velocity: config.get("rotate").flag()?,
            });
        }
        "rotation" => {
            emitter.angles.push(config.range("minStart", "maxStart")?);
            emitter.spin = config.range("minSpeed", "maxSpeed")?;
            emitter.spin_acceleration = Some((config.get("accel").key(), number("accel")?));
        }
        "rotationStatic" => emitter.angles.push(config.range("min", "max")?),
        "noRotation" => emitter.fixed_angle = Some(number("rotation")?),
        "blendMode" => emitter.blend = Some((config.get("blendMode").key(), config.get("blendMode").text()?.into())),
        "spawnBurst" => {
            let (start, spacing, distance) = (number("start")?, number("spacing")?, number("distance")?);
            emitter.shape = Some(Shape::Burst { start, spacing, distance });
        }
        "spawnShape" => emitter.shape = read_shape(config, context)?,
        "spawnPoint" => {}
        _ => emitter.art = Some(read_art(name, config, context)?),
    }
    Ok(())
}

fn read_shape(config: &Json<'_>, context: &mut Context<'_>) -> Result<Option<Shape>> {
    let data = config.get("data");
    Ok(match config.get("type").text()? {
        "rect" => Some(shape::read_rectangle(data, context)?),
        "polygonalChain" => Some(shape::read_chains(&data)?),
        "torus" | "circle" => {
            let data = data.with_keys("x y radius innerRadius affectRotation", context)?;
            let (center, radius) = (data.point()?, data.range("innerRadius", "radius")?);
            Some(Shape::Ring { center, radius, turns: data.get("affectRotation").flag()? })
        }
        other => {
            context.warn(&config.get("type").key(), format_args!("the shape `{other}` is unknown, so a point is used"));
            None
        }
    })
}

fn read_art(name: &str, config: &Json<'_>, context: &mut Context<'_>) -> Result<Art> {
    let (textures, animation) = match name {
        "textureSingle" => (vec![config.get("texture")], None),
        "textureRandom" | "textureOrdered" => (config.get("textures").items()?, None),
        _ => {
            let animations = config.get("anims").items()?;
            if animations.len() > 1 {
                context.warn(&config.get("anims").key(), "only the first animation is played");
            }
            let animation = animations.into_iter().next().unwrap_or_else(|| config.get("anim"));
            let animation = animation.with_keys("textures framerate loop", context)?;
            let (rate, loops) = (animation.get("framerate").number_or(0.0)?, animation.get("loop").flag()?);
            let at_rate = Animation::AtRate { rate: if rate == 0.0 { 60.0 } else { rate }, loops };
            (animation.get("textures").items()?, Some(if rate < 0.0 { Animation::OverLife } else { at_rate }))
        }
    };
    if name == "textureOrdered" && textures.len() > 1 {
        context.warn(&config.get("textures").key(), "each particle gets a random image, and not the next one");
    }
    let mut frames = Vec::new();
    for texture in textures {
        let count = texture.get("count").number_or(1.0)?.max(1.0) as usize;
        FRAMES.check(frames.len() + count).map_err(|error| texture.key().locate(error))?;
        let texture =
            if texture.is_object() { texture.with_keys("texture count", context)?.get("texture") } else { texture };
        frames.extend(std::iter::repeat_n((texture.key(), texture.text()?.to_owned()), count));
    }
    Ok(Art { key: config.key(), frames, animation })
}
