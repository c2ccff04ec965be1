//! The effects and the images that come with the editor.

use crate::preview::motion::Route;

pub struct Preset {
    pub name: &'static str,
    pub text: &'static str,
    /// How the effect is moved, if it shows nothing when still.
    pub route: Route,
}

macro_rules! preset {
    ($name:literal $(, $route:ident)?) => {
        Preset {
            name: $name,
            text: include_str!(concat!("../../presets/", $name, ".ron")),
            route: [$(Route::$route,)? Route::Still][0],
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
    preset!("fireworks"),
    preset!("galaxy"),
    preset!("lightning"),
    preset!("lit_smoke"),
    preset!("portal"),
    preset!("slash", Swing),
    preset!("pixel_art"),
];

macro_rules! images {
    ($($name:literal)*) => {
        &[$((concat!("textures/", $name, ".png"), include_bytes!(concat!("../../presets/textures/", $name, ".png")))),*]
    };
}

/// Any effect can name these. They are written beside it when it is saved.
pub const IMAGES: &[(&str, &[u8])] = images!(
    "bolt" "clouds" "haze" "slash" "smoke_first" "smoke_motion" "smoke_second" "spiral" "streaks" "treasure" "whirl"
);

pub fn image(name: &str) -> Option<&'static [u8]> {
    IMAGES.iter().find(|(own, _)| *own == name).map(|(_, bytes)| *bytes)
}
