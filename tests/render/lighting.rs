//! Light, emission and fog on flat particles.

use motes::prelude::*;
use motes::render::{Fog, Light, Lighting, PointLight, SixWayChannel};
use motes::wgpu;
use std::f32::consts::FRAC_PI_2;

use crate::rig::*;

fn card() -> Mote {
    mote(Vec3::ZERO, 4.0, Vec4::ONE)
}

fn turned() -> Mote {
    Mote { rotation: Rotation(FRAC_PI_2), ..card() }
}

fn flipped() -> Mote {
    Mote { scale: Scale(vec3(-1.0, 1.0, 1.0)), ..card() }
}

fn lit(lighting: Lighting) -> Material<Mote> {
    square(Blend::Alpha).lighting(lighting)
}

impl Rig {
    /// The red of the middle of `card`, under a white light from `towards`.
    fn lit_from(&mut self, towards: Vec3, card: Mote, material: &Material<Mote>) -> f32 {
        self.view.light = Light::new(towards, Vec3::ONE, Vec3::ZERO);
        (self.draw([card], material).at(0.0, 0.0).x * 100.0).round() / 100.0
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn rounded_normals_are_those_of_a_ball_however_it_is_turned() {
    let mut rig = Rig::webgl2();
    rig.view.light = Light::new(Vec3::X, [1.0, 0.5, 0.0], [0.1; 3]);
    // The centre of the pixel at x = 1 is 1.0625 of the radius of 2.
    for card in [card(), turned(), flipped()] {
        let picture = rig.draw([card], &lit(Lighting::rounded(1.0).wrap(0.0)));
        picture.assert_at(1.0, 0.0, [0.631, 0.366, 0.1]);
        picture.assert_at(-1.0, 0.0, [0.1; 3]);
    }
    rig.draw([card()], &lit(Lighting::rounded(0.5).wrap(0.0))).assert_at(1.0, 0.0, [0.366, 0.233, 0.1]);
    let from_the_right = lit(Lighting::rounded(1.0).wrap(0.0)).region([1.0, 0.0], [0.0, 1.0]);
    rig.draw([card()], &from_the_right).assert_at(1.0, 0.0, [0.631, 0.366, 0.1]);
    // (0.5 - 0.21875) / 1.5
    rig.draw([card()], &lit(Lighting::rounded(1.0))).assert_at(-0.5, 0.0, [0.2875, 0.194, 0.1]);
    rig.draw([card()], &lit(Lighting::rounded(1.0)).unlit()).assert_middle(Vec3::ONE);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_planar_quad_is_lit_on_the_side_that_is_seen() {
    let mut rig = Rig::webgl2();
    let material = lit(Lighting::rounded(0.0).wrap(0.0)).planar(Vec3::NEG_Z);
    assert_eq!([Vec3::Z, Vec3::NEG_Z].map(|towards| rig.lit_from(towards, card(), &material)), [1.0, 0.0]);
    let point = Mote { pos: Pos(vec3(0.06, -0.06, 0.0)), ..card() };
    assert_eq!(rig.lit_from(Vec3::Z, point, &lit(Lighting::rounded(1.0)).points()), 1.0, "a point faces the eye");
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_normal_map_is_linear_and_turns_and_flips_with_its_particle() {
    let mut rig = Rig::webgl2();
    // It leans 30° to the right. Decoded as sRGB, its red would be near the middle.
    let right = lit(Lighting::normal_map(&bytes([191, 128, 238, 0])).wrap(0.0));
    let around = [Vec3::X, Vec3::Y, Vec3::NEG_X, Vec3::NEG_Y];
    assert_eq!(around.map(|towards| rig.lit_from(towards, card(), &right)), [0.5, 0.0, 0.0, 0.0]);
    assert_eq!(around.map(|towards| rig.lit_from(towards, turned(), &right)), [0.0, 0.5, 0.0, 0.0]);
    assert_eq!(around.map(|towards| rig.lit_from(towards, flipped(), &right)), [0.0, 0.0, 0.5, 0.0]);
    assert_eq!(rig.lit_from(Vec3::Z, card(), &right), 0.87);

    assert_eq!(rig.lit_from(Vec3::NEG_X, card(), &right.clone().region([1.0, 0.0], [0.0, 1.0])), 0.5);
    rig.view.light = Light::new(Vec3::NEG_X, Vec3::ONE, Vec3::ZERO);
    rig.render([system([card()]).draw(&right).at(MIRROR)]).assert_middle([0.497; 3]);

    let up = Lighting::normal_map(&bytes([128, 255, 128, 255])).wrap(0.0);
    assert_eq!(rig.lit_from(Vec3::Y, flipped(), &lit(up.clone())), 1.0);
    assert_eq!(rig.lit_from(Vec3::NEG_Y, card(), &lit(up.flip_green())), 1.0);
}

fn six_way(opacity: u8, emission: u8) -> Lighting {
    // In hundredths, they are 20, 40 and 60, and then 80, 100 and 0.
    Lighting::six_way(&bytes([51, 102, 153, opacity]), &bytes([204, 255, 0, emission]))
}

#[test]
#[ignore = "needs a graphics adapter"]
fn six_way_maps_give_each_direction_its_own_picture() {
    let mut rig = Rig::webgl2();
    let material = Material::alpha().lighting(six_way(255, 0));
    let sides = [Vec3::X, Vec3::Y, Vec3::NEG_Z, Vec3::NEG_X, Vec3::NEG_Y, Vec3::Z];
    assert_eq!(sides.map(|towards| rig.lit_from(towards, card(), &material)), [0.2, 0.4, 0.6, 0.8, 1.0, 0.0]);
    assert_eq!(sides.map(|towards| rig.lit_from(towards, turned(), &material)), [1.0, 0.2, 0.6, 0.4, 0.8, 0.0]);
    assert_eq!(sides.map(|towards| rig.lit_from(towards, flipped(), &material)), [0.8, 0.4, 0.6, 0.2, 1.0, 0.0]);
    // 0.36 × 0.2 + 0.64 × 1
    assert_eq!(rig.lit_from(vec3(3.0, -4.0, 0.0), card(), &material), 0.71);
    assert_eq!(rig.lit_from(Vec3::NEG_Y, card(), &Material::alpha().lighting(six_way(51, 0))), 0.2);

    use SixWayChannel::*;
    let rewired =
        Material::alpha().lighting(six_way(0, 153).channels([Front, Left, Right, Unused, Top, Back, Unused, Bottom]));
    assert_eq!(sides.map(|towards| rig.lit_from(towards, card(), &rewired)), [0.6, 0.8, 1.0, 0.4, 0.6, 0.2]);

    rig.view.light = Light::new(Vec3::X, Vec3::ZERO, Vec3::ONE);
    rig.draw([card()], &material).assert_middle([0.5; 3]);
    rig.draw([card()], &Material::alpha().lighting(six_way(51, 0)).unlit()).assert_middle([0.2; 3]);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn point_lights_fall_off_with_distance_and_end_at_their_range() {
    let mut rig = Rig::webgl2();
    rig.view.light = Light::new(Vec3::X, Vec3::ZERO, Vec3::ZERO);
    let above = |height: f32| vec3(0.0625, -0.0625, height);
    rig.view.light.points[0] = PointLight::new(above(2.0), Vec3::X * 2.0, 4.0);
    rig.view.light.points[3] = PointLight::new(above(2.0), Vec3::Y * 2.0, 1.9);
    rig.view.light.points[7] = PointLight::new(above(0.5), Vec3::Z, 1000.0);
    rig.view.light.points[7].radius = 2.0;
    // The first is 2 × (1 - 1/16)² / 4.
    let expected = [0.439, 0.0, 0.25];
    rig.draw([card()], &lit(Lighting::rounded(0.0))).assert_middle(expected);
    let cube = Mote { pos: Pos(Vec3::NEG_Z * 2.0), ..card() };
    rig.draw([cube], &Material::opaque().mesh(&Model::cube())).assert_middle(expected);

    rig.view.light.points[1].range = f32::NAN;
    assert!(rig.refusal(&Material::<Mote>::alpha()).starts_with("a point light's range is NaN"));
}

#[test]
#[ignore = "needs a graphics adapter"]
fn emission_is_added_in_the_dark_through_its_mask_and_gradient() {
    let mut rig = Rig::webgl2();
    rig.view.light = Light::new(Vec3::X, Vec3::ZERO, Vec3::ZERO);
    let half = Mote { color: Color(vec4(0.1, 0.1, 0.1, 0.5)), ..card() };
    rig.draw([half], &lit(Lighting::rounded(1.0)).emission([RED * 2.0])).assert_middle([2.0, 0.0, 0.0]);
    // A mask of 0.4 times the gradient there.
    rig.draw([card()], &Material::alpha().lighting(six_way(255, 102)).emission([RED, GREEN]))
        .assert_middle([0.24, 0.16, 0.0]);
    rig.draw([card()], &Material::alpha().lighting(six_way(255, 102))).assert_middle(Vec3::ZERO);
    // This map is a colour, and 188 is half.
    rig.draw([card()], &lit(Lighting::rounded(1.0)).emission_map(&bytes([188, 0, 255, 0])))
        .assert_middle([0.503, 0.0, 1.0]);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn fog_hides_each_blend_mode_in_its_own_way() {
    let mut rig = Rig::webgl2();
    rig.background = 0.5;
    let red = mote(Vec3::ZERO, 4.0, RED);
    // The particle is 10 from the camera, so each of these leaves a quarter of it.
    let density = 4f32.ln() / 10.0;
    for fog in [
        Fog::linear(BLUE, 4.0, 12.0),
        Fog::linear(BLUE.with_w(0.75), 0.0, 1.0),
        Fog::exponential(BLUE, density),
        Fog::exponential_squared(BLUE, (density / 10.0).sqrt()),
    ] {
        rig.view.fog = Some(fog);
        rig.draw([red], &square(Blend::Alpha).fogged()).assert_middle([0.25, 0.0, 0.75]);
    }
    rig.draw([red], &square(Blend::Alpha)).assert_middle(Vec3::X);
    rig.draw([red], &square(Blend::Additive).fogged()).assert_middle([0.75, 0.5, 0.5]);
    rig.draw([red], &square(Blend::Multiply).fogged()).assert_middle([0.5, 0.375, 0.375]);
    let thin = Material::new(Blend::Premultiplied).texture(&texture(1, &[Vec4::splat(0.5)])).fogged();
    rig.draw([red], &thin).assert_middle([0.375, 0.25, 0.625]);
    rig.view.fog = None;
    rig.draw([red], &square(Blend::Alpha).fogged()).assert_middle(Vec3::X);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_map_of_the_wrong_size_or_kind_is_named() {
    let mut rig = Rig::webgl2();
    let (small, wide) = (texture(1, &[RED]), texture(2, &[RED, RED]));
    assert_eq!(
        rig.refusal(&lit(Lighting::six_way(&small, &wide))),
        "a material's second six-way map is 32 × 16, but must be 16 × 16 as the first is"
    );
    assert_eq!(
        rig.refusal(&lit(Lighting::normal_map(&wide)).flipbook(2, 2)),
        "a material's normal map is 32 × 16, but must have the shape of a material's texture, which is 16 × 16"
    );
    let sampler = rig.device.create_sampler(&Default::default());
    let [srgb, whole] = [wgpu::TextureFormat::Rgba8UnormSrgb, wgpu::TextureFormat::R32Uint]
        .map(|format| Texture::from_view(rig.attachment(format, 1), sampler.clone()));
    assert_eq!(
        rig.refusal(&lit(Lighting::normal_map(&srgb))),
        "a material's normal map has the format Rgba8UnormSrgb, but holds data and must be linear"
    );
    assert!(
        rig.refusal(&square::<Mote>(Blend::Alpha).emission_map(&whole)).contains("refused a material's emission map")
    );
    assert!(
        rig.refusal(&lit(six_way(0, 0).channels([SixWayChannel::Top; 8]))).contains("one channel for each direction")
    );
    assert!(rig.refusal(&lit(six_way(0, 0)).mesh(&Model::cube())).contains("not a mesh"));
}
