//! The options of a material as calls of its methods.

use super::value::{color, vector};
use crate::affect::Curve;
use crate::affect::animate::curve::Join;
use crate::file::format::band::{Beam, Tiling};
use crate::file::format::material::Material;
use crate::file::format::shading::{Erosion, Lighting};
use crate::layout::Value;
use std::collections::BTreeMap;

/// The variable that holds each texture, by its name in the file.
type Variables = BTreeMap<String, String>;

pub(super) fn options(from: &Material, textures: &Variables) -> impl Iterator<Item = String> + use<> {
    let flag = |is_on: bool, method: &str| is_on.then(|| format!("{method}()"));
    let calls = [
        from.lighting.as_ref().map(|it| format!("lighting({})", lighting(it, textures))),
        from.emission.map(|gradient| format!("emission({})", curve(&gradient, color))),
        from.emission_map.as_ref().map(|name| format!("emission_map(&{})", textures[name])),
        from.fade_near.map(|[hidden, whole]| format!("fade_near({hidden:?}, {whole:?})")),
        from.erosion.as_ref().map(|it| format!("erosion({})", erosion(it, textures))),
        (from.motion_vectors.as_ref())
            .map(|it| format!("motion_vectors(&{}, {:?})", textures[&it.map], it.strength.to_array())),
        from.distortion.as_ref().map(|it| format!("distortion(&{}, {:?})", textures[&it.map], it.strength)),
        from.scroll.map(|speed| format!("scroll({:?})", speed.to_array())),
        from.pivot.map(|pivot| format!("pivot({:?})", pivot.to_array())),
        from.snap.map(|pixels| format!("snap({pixels})")),
        from.cells.as_ref().map(|cells| format!("cells({cells:?})")),
        from.smooth.map(|subdivisions| format!("smooth({subdivisions})")),
        from.sort_group.map(|group| format!("sort_group({group})")),
        from.tiling.map(|tiling| match tiling {
            Tiling::FitLength => "fit_length()".into(),
            Tiling::Tiled(length) => format!("tiled({length:?})"),
            Tiling::TiledOnPath(length) => format!("tiled_on_path({length:?})"),
        }),
        flag(from.fogged, "fogged"),
        flag(from.along_axis, "along_axis"),
        flag(from.in_pixels, "in_pixels"),
        flag(from.nearest, "nearest"),
        flag(from.exact_size, "exact_size"),
    ];
    calls.into_iter().flatten()
}

pub(super) fn beam(from: &Beam) -> String {
    let calls = [
        Some(format!("motes::render::Beam::new().segments({})", from.segments)),
        from.bend.map(|offsets| format!("bend({})", offsets.map(vector).join(", "))),
        from.width.map(|width| format!("width({})", curve(&width, |value| format!("{value:?}")))),
        from.color.map(|gradient| format!("color({})", curve(&gradient, color))),
        from.lightning.map(|it| format!("lightning({:?}, {:?}).roughness({:?})", it.amplitude, it.rate, it.roughness)),
    ];
    Vec::from_iter(calls.into_iter().flatten()).join(".")
}

fn lighting(from: &Lighting, textures: &Variables) -> String {
    let source = match (&from.normal_map, &from.six_way) {
        (Some(name), _) => format!("normal_map(&{})", textures[name]),
        (_, Some(maps)) => {
            let channels =
                maps.channels.map(|all| all.map(|channel| format!("motes::render::SixWayChannel::{channel:?}")));
            let channels = channels.map(|all| format!(".channels([{}])", all.join(", "))).unwrap_or_default();
            format!("six_way(&{}, &{}){channels}", textures[&maps.first], textures[&maps.second])
        }
        _ => format!("rounded({:?})", from.roundness),
    };
    let green = if from.flip_green { ".flip_green()" } else { "" };
    format!("motes::render::Lighting::{source}{green}.wrap({:?})", from.wrap)
}

fn erosion(from: &Erosion, textures: &Variables) -> String {
    let mask = from.mask.as_ref().map_or("by_alpha()".into(), |name| format!("new(&{})", textures[name]));
    let edge = format!("edge({:?}, {})", from.edge_width, color(from.edge_color));
    format!("motes::render::Erosion::{mask}.softness({:?}).{edge}", from.softness)
}

fn curve<V: Value>(curve: &Curve<V>, value: impl Fn(V) -> String) -> String {
    let keys = Vec::from_iter(curve.keys().map(|(place, own)| format!("({place:?}, {})", value(own))));
    let join = match curve.join {
        Join::Line => "",
        Join::Smooth => ".smooth()",
        Join::Step => ".stepped()",
    };
    format!("Curve::new([{}]){join}", keys.join(", "))
}
