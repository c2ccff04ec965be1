//! Colour, size and rotation.

use super::settings::{MeanVariance, Player, Settings};
use crate::file::error::Result;
use crate::file::import::system::System;
use crate::piece::Data;

pub fn color(settings: &Settings, system: &mut System) -> Result<()> {
    let mut out_of_range = false;
    let mut read = |key: &str| -> Result<_> {
        let channel = |name| settings.varied_by(&format!("{key}{name}"), &format!("{key}Variance{name}"));
        let [r, g, b, a] = [channel("Red")?, channel("Green")?, channel("Blue")?, channel("Alpha")?];
        out_of_range |= [r, g, b, a].iter().any(|channel| channel.min() < 0.0 || channel.max() > 1.0);
        let end = |end: fn(MeanVariance) -> f32| Data::from([end(r), end(g), end(b), end(a)]);
        let (min, max) = (end(MeanVariance::min), end(MeanVariance::max));
        Ok(if min == max { min } else { Data::record([("min", min), ("max", max)]) })
    };
    system
        .birth
        .extend([Data::wrapped("color", read("startColor")?), Data::wrapped("end_color", read("finishColor")?)]);
    system.update.push(Data::name("color_to_end"));
    match settings.player {
        Player::Cocos if out_of_range => system.birth.push(Data::name("clamp_color")),
        Player::Starling if out_of_range => system.update.push(Data::name("clamp_color")),
        _ => {}
    }
    Ok(())
}

pub fn size(settings: &Settings, system: &mut System) -> Result<()> {
    let start = settings.varied("startParticleSize")?;
    let cocos = settings.player == Player::Cocos;
    let end = Some(settings.varied("finishParticleSize")?).filter(|end| !(cocos && end.mean == -1.0));
    system.birth.push(Data::wrapped("size", start.amount()));
    if let Some(end) = end {
        system.birth.push(Data::wrapped("end_size", end.amount()));
        system.update.push(Data::name("size_to_end"));
    }
    let min_size = if cocos { 0.0 } else { 0.1 };
    if end.into_iter().chain([start]).any(|size| size.min() < min_size) {
        system.birth.push(Data::wrapped("min_size", min_size));
    }
    Ok(())
}

/// In cocos, sprites turn clockwise for either direction of y. In Starling, they turn from x towards y.
pub fn rotation(settings: &Settings, y: f32, screen_sign: f32, system: &mut System) -> Result<()> {
    let sign = if settings.player == Player::Cocos { -screen_sign } else { y };
    let read = |key| settings.varied(key).map(|value| value.map_mean(|mean| mean * sign));
    let (start, end) = (read("rotationStart")?, read("rotationEnd")?);
    if !(start.is_zero() && end.is_zero()) {
        system.birth.extend([Data::wrapped("rotation", start.amount()), Data::wrapped("end_rotation", end.amount())]);
        system.update.push(Data::name("rotation_to_end"));
    }
    Ok(())
}
