//! From the options of the format's materials to those of the renderer.

use crate::file::format::band::{self, Tiling};
use crate::file::format::{material, shading};
use crate::layout::Dynamic;
use crate::render::{Beam, Erosion, Lighting, Material, SixWayChannel, Texture};
use std::collections::BTreeMap;

/// By their names in the file.
pub(crate) type Textures = BTreeMap<String, Texture>;

/// `maybe(value, option, set)` calls `set` if the option is given.
fn maybe<M, T>(value: M, option: Option<T>, set: impl FnOnce(M, T) -> M) -> M {
    match option {
        Some(given) => set(value, given),
        None => value,
    }
}

pub(super) fn with_options(
    mut it: Material<Dynamic>,
    from: &material::Material,
    textures: &Textures,
) -> Material<Dynamic> {
    it = maybe(it, from.lighting.as_ref().map(|it| lighting(it, textures)), Material::lighting);
    it = maybe(it, from.emission, Material::emission);
    it = maybe(it, from.emission_map.as_ref().map(|name| &textures[name]), Material::emission_map);
    it = maybe(it, from.fade_near, |it, [hidden, whole]| it.fade_near(hidden, whole));
    it = maybe(it, from.erosion.as_ref().map(|it| erosion(it, textures)), Material::erosion);
    it = maybe(it, from.motion_vectors.as_ref(), |it, own| it.motion_vectors(&textures[&own.map], own.strength));
    it = maybe(it, from.distortion.as_ref(), |it, own| it.distortion(&textures[&own.map], own.strength));
    it = maybe(it, from.scroll, Material::scroll);
    it = maybe(it, from.pivot, Material::pivot);
    it = maybe(it, from.snap, Material::snap);
    it = maybe(it, from.cells.clone(), Material::cells);
    it = maybe(it, from.smooth, Material::smooth);
    it = maybe(it, from.sort_group, Material::sort_group);
    it = maybe(it, from.tiling, |it, tiling| match tiling {
        Tiling::FitLength => it.fit_length(),
        Tiling::Tiled(length) => it.tiled(length),
        Tiling::TiledOnPath(length) => it.tiled_on_path(length),
    });
    let flags: [(bool, fn(_) -> _); 5] = [
        (from.fogged, Material::fogged),
        (from.along_axis, Material::along_axis),
        (from.in_pixels, Material::in_pixels),
        (from.nearest, Material::nearest),
        (from.exact_size, Material::exact_size),
    ];
    flags.into_iter().fold(it, |it, (is_on, set)| if is_on { set(it) } else { it })
}

pub(super) fn beam(from: &band::Beam) -> Beam {
    let mut it = Beam::new().segments(from.segments);
    it = maybe(it, from.bend, |it, [near_start, near_end]| it.bend(near_start, near_end));
    it = maybe(it, from.width, Beam::width);
    it = maybe(it, from.color, Beam::color);
    maybe(it, from.lightning, |it, own| it.lightning(own.amplitude, own.rate).roughness(own.roughness))
}

fn lighting(from: &shading::Lighting, textures: &Textures) -> Lighting {
    let it = match (&from.normal_map, &from.six_way) {
        (Some(name), _) => Lighting::normal_map(&textures[name]),
        (_, Some(maps)) => {
            let usual = Lighting::six_way(&textures[&maps.first], &textures[&maps.second]);
            maybe(usual, maps.channels.map(|channels| channels.map(channel)), Lighting::channels)
        }
        _ => Lighting::rounded(from.roundness),
    };
    (if from.flip_green { it.flip_green() } else { it }).wrap(from.wrap)
}

fn channel(from: shading::SixWay) -> SixWayChannel {
    match from {
        shading::SixWay::Right => SixWayChannel::Right,
        shading::SixWay::Top => SixWayChannel::Top,
        shading::SixWay::Back => SixWayChannel::Back,
        shading::SixWay::Opacity => SixWayChannel::Opacity,
        shading::SixWay::Left => SixWayChannel::Left,
        shading::SixWay::Bottom => SixWayChannel::Bottom,
        shading::SixWay::Front => SixWayChannel::Front,
        shading::SixWay::Emission => SixWayChannel::Emission,
        shading::SixWay::Unused => SixWayChannel::Unused,
    }
}

fn erosion(from: &shading::Erosion, textures: &Textures) -> Erosion {
    let it = from.mask.as_ref().map_or_else(Erosion::by_alpha, |name| Erosion::new(&textures[name]));
    it.softness(from.softness).edge(from.edge_width, from.edge_color)
}
