//! The two ways in which particles move. Only the keys of the mode in use are read, since the others may hold anything.

use super::settings::{MeanVariance, Player, Settings};
use crate::file::error::{FileError, Result};
use crate::file::import::number::tidy;
use crate::file::import::system::System;
use crate::piece::Data;

/// `y` is -1 to mirror a file whose y points down, and otherwise 1.
pub fn translate(settings: &mut Settings, y: f32, system: &mut System) -> Result<()> {
    match (settings.number("emitterType")?.trunc(), settings.player) {
        (1.0, _) => radius_mode(settings, y, system),
        (0.0, _) | (_, Player::Starling) => gravity_mode(settings, y, system),
        (other, Player::Cocos) => {
            let error = FileError::invalid(format!("it is {other}, but must be 0 for gravity or 1 for radius"));
            Err(settings.at_key("emitterType", error))
        }
    }
}

fn gravity_mode(settings: &Settings, y: f32, system: &mut System) -> Result<()> {
    let side = |key| settings.number(key).map(|half| 2.0 * half.abs());
    let size = [side("sourcePositionVariancex")?, side("sourcePositionVariancey")?];
    if size != [0.0; 2] {
        system.birth.push(Data::call("box", [("size", size.into())]));
    }
    let angle = settings.varied("angle")?;
    let (sin, cos) = libm::sincos(f64::from(angle.mean * y).to_radians());
    let direction = [tidy(cos as f32), tidy(sin as f32)];
    let speed = settings.varied("speed")?.amount();
    system
        .birth
        .push(Data::call("fan", [("direction", direction.into()), ("angle", angle.variance.into()), ("speed", speed)]));
    if settings.player == Player::Cocos && settings.number("rotationIsDir")? != 0.0 {
        system.birth.push(Data::name("face_velocity"));
    }

    let gravity = [tidy(settings.number("gravityx")?), tidy(settings.number("gravityy")? * y)];
    if gravity != [0.0; 2] {
        system.update.push(Data::wrapped("gravity", gravity));
    }
    let radial = settings.varied_by("radialAcceleration", "radialAccelVariance")?;
    let tangential = settings.varied_by("tangentialAcceleration", "tangentialAccelVariance")?.map_mean(|mean| mean * y);
    if !(radial.is_zero() && tangential.is_zero()) {
        system.update.push(Data::call("swirl", [("radial", radial.amount()), ("tangential", tangential.amount())]));
    }
    system.update.push(Data::name("advance"));
    Ok(())
}

fn radius_mode(settings: &Settings, y: f32, system: &mut System) -> Result<()> {
    let cocos = settings.player == Player::Cocos;
    // cocos reads these three as integers from a file that Particle Designer 2 has named.
    let whole = cocos && settings.value("configName").is_some();
    let read = |key| settings.varied(key).map(|value| if whole { value.map_mean(f32::trunc) } else { value });
    let end_radius = Some(read("minRadius")?).filter(|radius| !(cocos && radius.mean == -1.0));
    let fields = [
        ("radius", read("maxRadius")?.amount()),
        ("end_radius", end_radius.map(MeanVariance::amount).unwrap_or_default()),
        // Both engines place a particle opposite to its angle.
        ("angle", settings.varied("angle")?.map_mean(|mean| (mean * y + 180.0).rem_euclid(360.0)).amount()),
        ("speed", read("rotatePerSecond")?.map_mean(|mean| mean * y).amount()),
    ];
    system.update.push(Data::call("spiral", fields));
    // Starling's particles circle the place where the emitter is now.
    system.emitters.iter_mut().for_each(|emitter| emitter.extend((!cocos).then(|| ("local", true.into()))));
    Ok(())
}
