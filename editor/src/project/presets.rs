//! The effects and the images that come with the editor.

use crate::preview::motion::Route;

pub struct Preset {
    pub name: &'static str,
    pub text: &'static str,
    /// How the effect is moved, if it shows nothing when still.
    pub route: Route,
}

/// With a folder, it is one of the library's examples.
macro_rules! preset {
    ($name:literal) => {
        Preset { name: $name, text: include_str!(concat!("../../presets/", $name, ".ron")), route: Route::Still }
    };
    ($name:literal in $folder:literal) => {
        Preset {
            name: $name,
            text: include_str!(concat!("../../", env!("SHARED"), "/", $folder, "/", $name, ".ron")),
            route: Route::Still,
        }
    };
}

/// The editor opens on the first.
pub const PRESETS: &[Preset] = &[
    preset!("campfire"),
    preset!("explosion"),
    preset!("spell"),
    preset!("fountain"),
    preset!("rain"),
    preset!("snow"),
    preset!("fireworks" in "effects"),
    preset!("galaxy" in "effects"),
    preset!("lightning" in "presets"),
    preset!("lit_smoke" in "presets"),
    preset!("portal" in "presets"),
    Preset { route: Route::Swing, ..preset!("slash" in "presets") },
    preset!("pixel_art" in "presets"),
];

macro_rules! images {
    ($($name:literal)*) => {
        &[$((
            concat!("textures/", $name, ".png"),
            include_bytes!(concat!("../../", env!("SHARED"), "/presets/textures/", $name, ".png")),
        )),*]
    };
}

/// Any effect can name these. They are written beside it when it is saved.
pub const IMAGES: &[(&str, &[u8])] = images!(
    "bolt" "clouds" "haze" "slash" "smoke_first" "smoke_motion" "smoke_second" "spiral" "streaks" "treasure" "whirl"
);

pub fn image(name: &str) -> Option<&'static [u8]> {
    IMAGES.iter().find(|(own, _)| *own == name).map(|(_, bytes)| *bytes)
}
