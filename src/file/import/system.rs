//! A system of an import, while it is being written.

use super::number::{Uniform, number, numbers};
use crate::piece::Data;

/// The fields of a record.
pub type Fields = Vec<(&'static str, Data)>;

#[derive(Clone, Default)]
pub struct System {
    pub name: Option<String>,
    pub capacity: u32,
    pub emitters: Vec<Fields>,
    pub birth: Vec<Data>,
    pub update: Vec<Data>,
    pub material: Fields,
    /// Its other fields.
    pub options: Fields,
}

impl System {
    pub fn add_birth(&mut self, name: &str, value: impl Into<Data>) {
        self.birth.push(Data::wrapped(name, value));
    }

    pub fn add_update(&mut self, name: &str, value: impl Into<Data>) {
        self.update.push(Data::wrapped(name, value));
    }

    /// Launches newborns in the xy plane, at an angle in degrees.
    pub fn add_fan(&mut self, angle: Uniform, speed: Uniform) {
        let (sin, cos) = libm::sincos(f64::from(angle.mean()).to_radians());
        let direction = numbers([cos as f32, sin as f32]);
        let fields = [("direction", direction), ("angle", number(angle.max - angle.mean())), ("speed", speed.into())];
        self.birth.push(Data::call("fan", fields));
    }

    /// Gives each frame an equal share of a particle's life.
    pub fn play_frames_once(&mut self, frames: u32) {
        // The frame after the last would be the first again.
        self.add_update("frame_over_life", Data::List(vec![number(0.0), number(frames as f32 - 1e-3)]));
    }

    /// Blends sRGB numbers with these two factors.
    pub fn blend_encoded(&mut self, factors: [&str; 2], premultiply_texture: bool, premultiply_color: bool) {
        let fields = [
            ("source", Data::name(factors[0])),
            ("destination", Data::name(factors[1])),
            ("premultiply_texture", premultiply_texture.into()),
            ("premultiply_color", premultiply_color.into()),
        ];
        self.material.push(("blend", Data::call("encoded", fields)));
    }

    /// Gives every emitter a field.
    pub fn set_on_emitters(&mut self, name: &'static str, value: Data) {
        self.emitters.iter_mut().for_each(|emitter| emitter.push((name, value.clone())));
    }

    fn into_data(self) -> Data {
        let fields = [
            ("capacity", self.capacity.into()),
            ("emitters", Data::List(self.emitters.into_iter().map(Data::record).collect())),
            ("birth", Data::List(self.birth)),
            ("update", Data::List(self.update)),
            ("material", Data::record(self.material)),
        ];
        Data::record(self.name.map(|name| ("name", Data::Text(name))).into_iter().chain(fields).chain(self.options))
    }
}

/// An emitter's `pulses`, from counts and times.
pub fn pulses(list: impl IntoIterator<Item = (u32, f32)>) -> (&'static str, Data) {
    let pulse = |(count, time): (u32, f32)| Data::record([("count", count.into()), ("time", number(time))]);
    ("pulses", Data::List(list.into_iter().map(pulse).collect()))
}

/// `name`, with a number after it if one of `taken` has it already.
pub fn unique_name<'a>(name: &str, taken: impl Iterator<Item = &'a str> + Clone) -> String {
    let name = format!("{name:.100}");
    let mut names = [name.clone()].into_iter().chain((2..).map(|number| format!("{name} {number}")));
    names.find(|name| taken.clone().all(|taken| taken != name)).unwrap_or_default()
}

/// The whole document. Saving it lowers the version to the first that has all its names.
pub fn effect(systems: impl IntoIterator<Item = System>, options: Fields) -> Data {
    let systems = Data::List(systems.into_iter().map(System::into_data).collect());
    Data::record([("version", 2u32.into())].into_iter().chain(options).chain([("systems", systems)]))
}
