//! From the text of a file to an effect.

use super::json::Json;
use super::list::Ease;
use super::motion::Motion;
use super::{behaviors, legacy, look, schedule, shape};
use crate::file::error::Result;
use crate::file::import::context::Context;
use crate::file::import::number::{Uniform, numbers};
use crate::file::import::system::{System, effect};
use crate::file::text::document::Document;
use crate::piece::Data;
use glam::Vec2;

/// The keys of both forms. `emit` and `autoUpdate` are for the game.
const KEYS: &str = "lifetime frequency particlesPerWave spawnChance emitterLifetime maxParticles pos addAtBack ease \
    emit autoUpdate behaviors";

pub fn translate(text: &str, context: &mut Context<'_>) -> Result<Data> {
    let document = Document::parse(text)?;
    let root = Json::root(&document).with_keys(&format!("{KEYS} {}", legacy::KEYS), context)?;
    let emitter = match root.get("behaviors").given() {
        Some(behaviors) => {
            for ignored in legacy::KEYS.split(' ').filter_map(|key| root.get(key).given()) {
                context.warn(&ignored.key(), "PixiJS ignores this key beside `behaviors`, and so it is ignored here");
            }
            behaviors::read(&behaviors, context)?
        }
        None => legacy::read(&root, context)?,
    };
    let y = context.y_sign(true);
    let ease = Ease::read(&root.get("ease"), context)?;
    let lifetime = root.get("lifetime").with_keys("min max", context)?;
    let lifetime = Uniform::new(lifetime.get("min").number()?, lifetime.get("max").number()?).map(|it| it.max(0.0));

    let mut system = System::default();
    let wave = schedule::translate(&root, lifetime, &mut system, context)?;
    let position = root.get("pos").with_keys("x y", context)?.point()?;
    if position != Vec2::ZERO {
        system.set_on_emitters("position", numbers(position * Vec2::new(1.0, y)));
    }
    let has_normal = emitter.shape.as_ref().is_some_and(|shape| shape::translate(shape, wave, y, &mut system));
    Motion { emitter: &emitter, ease: &ease, lifetime, has_normal, y }.translate(&mut system, context);
    look::translate(&emitter, &ease, &mut system, context)?;
    if root.get("addAtBack").flag()? {
        system.material.push(("order", Data::name("newest_first")));
    }
    Ok(effect([system], Vec::new()))
}
