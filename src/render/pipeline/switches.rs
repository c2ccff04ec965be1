//! The constants that the WGSL files branch on. What a material does not use is then left out of its shader.

use crate::render::instances::format::Format;
use crate::render::material::maps::Map;
use crate::render::material::style::{Form, Style};
use crate::render::{Blend, Draw, Target, View};
use wgpu::BlendFactor;

pub(super) type Switch = (&'static str, bool);

pub(super) fn switches(Draw { style, space, .. }: Draw<'_>, target: &Target, view: &View) -> [Switch; 28] {
    let (blend, options) = (style.blend, style.options());
    let format = style.format();
    let encoding = style.texel_encoding();
    let is_mesh = matches!(style.form, Form::Mesh(_));
    let is_flat = !is_mesh && !matches!(style.form, Form::Point | Form::Line(_));
    let uploaded = style.texture.as_ref().is_some_and(|texture| !texture.is_borrowed());
    let premultiplied_texel = blend == Blend::Premultiplied || (encoding.encoded && encoding.premultiplied);
    [
        ("OWN_SPACE", space.is_some()),
        ("STRETCHED", matches!(style.form, Form::Stretched(_))),
        ("AXIAL", matches!(style.form, Form::Axial(_))),
        ("FACING_EYE", matches!(style.form, Form::FacingEye(_))),
        ("PLANAR", matches!(style.form, Form::Planar(_) | Form::Oriented(_))),
        ("ORIENTED", matches!(style.form, Form::Oriented(_))),
        ("BAND", style.is_band_or_beam()),
        ("TAPERED", matches!(style.form, Form::Trail)),
        ("SCALED", format.scale),
        ("TRIMMED", style.stride() < Format::PLAIN_BYTES),
        ("COLOR8", format.color8),
        ("TEXTURED", style.texture.is_some()),
        ("SOFT_DOT", is_flat && blend != Blend::Opaque && style.map(Map::FirstSixWay).is_none()),
        ("HAS_CELLS", style.has_cells()),
        ("BLEND_FRAMES", style.blend_frames),
        ("UNPREMULTIPLY", uploaded && encoding.premultiplied && !encoding.encoded),
        ("PREMULTIPLIED_TEXEL", premultiplied_texel),
        ("LIT", style.lit && (is_mesh || options.lighting.is_some())),
        ("SOFT", style.is_soft() && view.uses_scene_depth(style)),
        ("HAS_SCENE_DEPTH", view.uses_scene_depth(style)),
        ("CUTOUT", matches!(blend, Blend::Cutout(_))),
        ("SOLID", blend.is_solid()),
        ("ENCODED", encoding.encoded),
        ("ENCODE_OUTPUT", target.encode_srgb && !encoding.encoded),
        ("DECODE_OUTPUT", encoding.encoded && !target.encode_srgb),
        ("MULTIPLY_BY_ALPHA", blend.multiplies_by_alpha()),
        (
            "MULTIPLY_BY_TINT_ALPHA",
            matches!(blend, Blend::Premultiplied | Blend::Encoded { premultiply_tint: true, .. }),
        ),
        ("WIDENED", blend.multiplies_by_alpha() && !options.has_exact_size && options.snap.is_none()),
    ]
}

/// All of these are off for a style that has no [extras](Style::has_extras).
pub(super) fn option_switches(style: &Style) -> [Switch; 27] {
    let options = style.options();
    let has = |map| style.map(map).is_some();
    let fog_blend = style.blend.state().filter(|_| options.is_fogged).map(|state| state.color);
    [
        ("LIT_CARD", options.lighting.is_some() && !matches!(style.form, Form::Mesh(_))),
        ("WRAPPED", options.lighting.is_some()),
        ("NORMAL_MAP", has(Map::Normal)),
        ("SIX_WAY", has(Map::FirstSixWay)),
        ("EMITS", options.emission.is_some() || has(Map::Emission)),
        ("EMISSION_GRADIENT", options.emission.is_some()),
        ("FOGGED", options.is_fogged),
        ("ADDS", fog_blend.is_some_and(|blend| blend.dst_factor == BlendFactor::One)),
        ("MULTIPLIES", fog_blend.is_some_and(|blend| blend.src_factor == BlendFactor::Dst)),
        ("NEAR_FADE", options.near_fade.is_some() && style.blend != Blend::Opaque),
        ("ERODES", options.erosion.is_some()),
        ("EROSION_MASK", has(Map::Erosion)),
        ("MOTION_VECTORS", has(Map::Motion)),
        ("DISTORTS", style.distorts()),
        ("PIVOTED", options.pivot.is_some()),
        ("ALONG_AXIS", style.is_along_axis()),
        ("MEASURED", style.is_measured()),
        ("TILED", options.tile_length().is_some()),
        ("TILED_ON_PATH", style.is_tiled_on_path()),
        ("REPEATS_U", style.repeats()[0]),
        ("REPEATS_V", style.repeats()[1]),
        ("SUBDIVIDED", options.subdivisions.is_some() || matches!(style.form, Form::Beam(_))),
        ("LIGHTNING", matches!(&style.form, Form::Beam(beam) if beam.amplitude > 0.0)),
        ("IN_PIXELS", options.is_in_pixels),
        ("SNAPPED", options.snap.is_some()),
        ("ATLAS", options.atlas.is_some()),
        ("SLICED", style.sort_group().is_some()),
    ]
}

/// One bit for each.
#[inline]
pub(super) fn to_bits<const N: usize>(switches: [Switch; N]) -> u32 {
    const { assert!(N <= 32) };
    switches.iter().fold(0, |bits, &(_, is_on)| bits << 1 | u32::from(is_on))
}
