//! The top level of the format: an effect and its systems.

use super::birth::Birth;
use super::emitter::Emitter;
use super::material::{Material, Trail};
use super::update::Update;
use super::values::{is_default, whole};
use crate::file::error::FileError;

/// The latest version of the format.
pub const VERSION: u32 = 2;

described! {
    /// A particle effect for motes. Times are in seconds and angles in degrees.
    #[serde(rename = "Effect")]
    pub struct Document {
        /// Where an editor finds the JSON Schema. It is ignored.
        #[serde(rename = "$schema", default, skip_serializing)]
        pub schema: Option<String>,
        /// The version of the format.
        #[cfg_attr(feature = "cli", schemars(range(min = 1, max = VERSION)))]
        #[serde(deserialize_with = "whole")]
        pub version: u32,
        /// A note for people.
        #[serde(default, skip_serializing_if = "is_default")]
        pub description: String,
        /// The systems, in the order in which they are drawn.
        pub systems: Vec<System>,
    }

    /// A pool of particles that behave and look alike.
    #[serde(default)]
    pub struct System {
        /// The name that sub-emitters and the game use. The default is its index in the list, from "0".
        #[serde(skip_serializing_if = "is_default")]
        pub name: Option<String>,
        /// A note for people.
        #[serde(skip_serializing_if = "is_default")]
        pub description: String,
        /// The maximum number of living particles. A full system drops births.
        #[serde(deserialize_with = "whole")]
        pub capacity: u32,
        /// Simulates in steps of exactly this many seconds, at any frame rate.
        #[serde(skip_serializing_if = "is_default")]
        pub fixed_step: Option<f32>,
        /// Whether its forces, solids and trails move, turn and scale with the effect, together with its particles.
        #[serde(skip_serializing_if = "is_default")]
        pub own_space: bool,
        /// Where and when particles are born.
        pub emitters: Vec<Emitter>,
        /// The pieces that set up a newborn. They run in order, in the emitter's space.
        pub birth: Vec<Birth>,
        /// What happens to each particle in each step, in order.
        pub update: Vec<Update>,
        /// Whether particles that die are born again while their emitter plays. No sub-emitter may feed the system.
        #[serde(skip_serializing_if = "is_default")]
        pub rebirth: bool,
        /// Births that this system's particles cause in other systems. CPU only.
        #[serde(skip_serializing_if = "is_default")]
        pub sub_emitters: Vec<SubEmitter>,
        /// How the particles look.
        pub material: Material,
        /// A band behind each particle. CPU only.
        #[serde(skip_serializing_if = "is_default")]
        pub trail: Option<Trail>,
    }

    /// Spawns particles in another system at each event. The newborns start as copies of their parent, at age 0.
    pub struct SubEmitter {
        pub on: Event,
        /// The name of the system in which the particles are born.
        pub system: String,
        /// How many are born at each event.
        #[serde(default = "single", deserialize_with = "whole")]
        pub count: u32,
        /// The values that the newborns copy from their parent. The default is all of them.
        #[serde(default, skip_serializing_if = "is_default")]
        pub inherit: Option<Vec<Inherited>>,
    }

    /// A colour, a size or a rotation includes its end value.
    #[derive(Copy)]
    pub enum Inherited {
        Velocity,
        Lifetime,
        Color,
        Size,
        Scale,
        Rotation,
        Spin,
        Frame,
        Mass,
    }

    #[derive(Copy)]
    pub enum Event {
        Birth,
        Death,
        Collision,
    }
}

fn single() -> u32 {
    1
}

impl Default for System {
    fn default() -> Self {
        Self {
            name: None,
            description: String::new(),
            capacity: 1000,
            fixed_step: None,
            own_space: false,
            emitters: Vec::new(),
            birth: Vec::new(),
            update: vec![Update::Advance],
            rebirth: false,
            sub_emitters: Vec::new(),
            material: Material::default(),
            trail: None,
        }
    }
}

#[cfg(feature = "gpu")]
impl System {
    pub fn check_for_gpu(&self) -> Result<(), FileError> {
        let (field, pieces) = match self {
            _ if !self.sub_emitters.is_empty() => ("sub_emitters", "sub-emitters"),
            _ if self.trail.is_some() => ("trail", "trails"),
            _ if self.material.form == super::material::Form::Ribbon => ("material.form", "ribbons"),
            _ => return Ok(()),
        };
        Err(FileError::not_on_gpu(pieces).within(field))
    }
}

#[cfg(feature = "cli")]
impl System {
    pub fn magnification(&self) -> f32 {
        use super::material::Form::{Line, Point};
        let quads = (!matches!(self.material.form, Point | Line(_))).then_some(&self.material);
        let materials = quads.into_iter().chain(self.trail.as_ref().map(|trail| &trail.material));
        materials.map(|material| material.size.unwrap_or(1.0)).fold(0.0, f32::max)
    }
}

impl System {
    fn needs_version_2(&self) -> bool {
        let mut materials = self.trail.iter().map(|trail| &trail.material).chain([&self.material]);
        self.own_space
            || self.emitters.iter().any(|emitter| emitter.random_phase)
            || self.sub_emitters.iter().any(|sub_emitter| sub_emitter.inherit.is_some())
            || materials.any(|material| material.sheet.is_some_and(|sheet| sheet.frames.is_some()))
    }
}

impl Document {
    /// The first version that has all the names that it uses. It is saved in that one, so that older readers open it.
    pub fn lowest_version(&self) -> u32 {
        if self.systems.iter().any(System::needs_version_2) { 2 } else { 1 }
    }

    /// For each texture that is used, the path of its field and its name.
    pub fn textures_mut(&mut self) -> impl Iterator<Item = (String, &mut String)> {
        self.systems.iter_mut().enumerate().flat_map(|(index, system)| {
            let trail = system.trail.as_mut().map(|trail| ("trail.material", &mut trail.material));
            let materials = trail.into_iter().chain([("material", &mut system.material)]);
            materials.filter_map(move |(field, material)| {
                Some((format!("systems[{index}].{field}.texture"), material.texture.as_mut()?))
            })
        })
    }

    /// Warnings about settings that are valid but have no effect.
    pub fn warnings(&self) -> Vec<FileError> {
        let mut warnings = Vec::new();
        for (index, system) in self.systems.iter().enumerate() {
            let mut warn = |field: &str, cause: &str| {
                warnings.push(FileError::invalid(cause).within(format_args!("systems[{index}].{field}")));
            };
            if system.capacity == 0 {
                warn("capacity", "it is 0, so nothing is ever born");
            }
            for (emitter_index, emitter) in system.emitters.iter().enumerate() {
                for pulse in emitter.late_pulses() {
                    let field = format!("emitters[{emitter_index}].pulses[{pulse}]");
                    warn(&field, "this never comes, since its `time` is not before the end of the `duration`");
                }
            }
            for (birth_index, birth) in system.birth.iter().enumerate() {
                if let Some((_, name)) = birth.needed_update().filter(|(update, _)| !system.update.contains(update)) {
                    let cause = format!("this changes nothing over time, since `update` has no `{name}`");
                    warn(&format!("birth[{birth_index}]"), &cause);
                }
            }
        }
        warnings
    }
}
