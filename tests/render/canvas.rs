//! Finished pictures: background, film and bloom.

use motes::prelude::*;
use motes::render::{Canvas, Film, Stage};
use motes::wgpu::{BlendComponent, BlendFactor, BlendState, TextureFormat};

use crate::rig::*;

/// A width whose rows need padding, at the rig's scale.
fn offscreen(film: Film) -> Offscreen {
    let mut offscreen = Offscreen::new(70, 64).unwrap();
    offscreen.stage = Stage::default().background(Vec3::ZERO, Vec3::ZERO).film(film);
    offscreen
}

fn camera() -> Camera {
    Camera::flat(Vec2::ZERO, 8.0)
}

#[test]
#[ignore = "needs a graphics adapter"]
fn plain_film_keeps_colours_and_places_exactly() {
    let mut offscreen = offscreen(Film::Plain);
    offscreen.stage.background = [Color8([10, 20, 30, 255]).to_linear().truncate(); 2];
    let particles = system([parts![Pos(vec3(2.0, 2.0, 0.0)), Color8([200, 128, 5, 255])]]);
    let picture = offscreen.render(&camera(), [particles.draw(&Material::opaque())]).unwrap();
    for (x, y) in (0..70).flat_map(|x| (0..64).map(move |y| (x, y))) {
        let inside = (47..55).contains(&x) && (12..20).contains(&y);
        assert_eq!(picture.pixel(x, y), if inside { [200, 128, 5, 255] } else { [10, 20, 30, 255] }, "at {x}, {y}");
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn hdr_film_tells_bright_from_brighter_and_blooms() {
    let particles = system([plain(Vec3::X * -2.0, 1.0, RED.with_x(1.5)), plain(Vec3::X * 2.0, 1.0, RED.with_x(4.0))]);
    let reds = |bloom| {
        let picture =
            offscreen(Film::hdr(1.0, bloom)).render(&camera(), [particles.draw(&Material::opaque())]).unwrap();
        [19, 51, 59].map(|x| picture.pixel(x, 32)[0])
    };
    let [bright, brighter, beside] = reds(0.0);
    assert!(200 < bright && bright + 10 < brighter && beside == 0);
    assert!(reds(0.2)[2] > 20);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn solid_draws_go_first_and_soften_the_others() {
    let (wall, mist) = (system([plain(Vec3::ZERO, 4.0, BLUE)]), system([plain(Vec3::Z * 0.5, 8.0, RED)]));
    let (solid, soft) = (Material::opaque(), square(Blend::Additive).soft(2.0));
    let picture = offscreen(Film::Plain).render(&camera(), [mist.draw(&soft), wall.draw(&solid)]).unwrap();
    assert_eq!([picture.pixel(35, 32), picture.pixel(35, 4)], [[64, 0, 255, 255], [255, 0, 0, 255]]);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn an_effect_draws_each_system_with_the_material_that_it_was_added_with() {
    let mut effect = Effect::new();
    effect.add_drawn(system([plain(Vec3::X * -2.0, 1.0, Vec4::ONE)]), Material::opaque().tint(RED));
    effect.add(system([plain(Vec3::ZERO, 1.0, Vec4::ONE)]));
    effect.add_drawn(system([parts![Pos(Vec3::X * 2.0), Color8::WHITE]]), Material::opaque().tint(BLUE));
    let picture = offscreen(Film::Plain).render(&camera(), effect.draws()).unwrap();
    assert_eq!([19, 35, 51].map(|x| picture.pixel(x, 32)), [[255, 0, 0, 255], [0, 0, 0, 255], [0, 0, 255, 255]]);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn the_material_of_one_system_in_an_effect_can_change() {
    let mut effect = Effect::new();
    let at = |x| system([plain(Vec3::X * x, 1.0, Vec4::ONE)]);
    let [_, right] = [-2.0, 2.0].map(|x| effect.add_drawn(at(x), Material::opaque().tint(RED)));
    let unseen = effect.add(at(0.0));
    assert!(effect.material_mut(unseen).is_none());
    *effect.material_mut(right).unwrap() = Material::opaque().tint(BLUE);
    let picture = offscreen(Film::Plain).render(&camera(), effect.draws()).unwrap();
    assert_eq!([19, 51].map(|x| picture.pixel(x, 32)), [[255, 0, 0, 255], [0, 0, 255, 255]]);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn an_image_is_saved_as_a_png_or_says_why_not() {
    let particles = system([plain(Vec3::ONE, 2.0, RED)]);
    let image = offscreen(Film::Plain).render(&camera(), [particles.draw(&Material::alpha())]).unwrap();
    let folder = tempfile::tempdir().unwrap();
    image.save(folder.path().join("dot.png")).unwrap();
    let saved = image::open(folder.path().join("dot.png")).unwrap().into_rgba8();
    assert_eq!((saved.dimensions(), &saved.as_raw()[..]), ((image.width(), image.height()), image.rgba()));

    let error = image.save(folder.path().join("missing/dot.png")).unwrap_err();
    assert!(matches!(error, motes::Error::Save { kind: std::io::ErrorKind::NotFound, .. }));
    assert!(error.to_string().contains("missing/dot.png"), "{error}");
}

#[test]
#[ignore = "needs a graphics adapter"]
fn two_pictures_in_one_submit_each_get_their_own_stage() {
    let rig = Rig::new();
    let (mut canvas, mut encoder) = (Canvas::new(&rig.device, &rig.queue), rig.encoder());
    let pictures = [Vec3::X, Vec3::Z].map(|color| {
        let output = rig.attachment(TextureFormat::Rgba8Unorm, 1);
        canvas.stage = Stage::default().background(color, color).film(Film::Plain);
        canvas.draw(&mut encoder, &output, &camera(), []).unwrap();
        (output, color)
    });
    rig.queue.submit([encoder.finish()]);
    pictures.iter().for_each(|(output, color)| rig.read(output).assert_middle(*color));
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_solid_material_is_never_soft() {
    let (leaf, mist) = (system([plain(Vec3::ZERO, 4.0, BLUE)]), system([plain(Vec3::Z * 0.5, 8.0, RED)]));
    let (cutout, soft) = (square(Blend::Cutout(0.5)).soft(2.0), square(Blend::Additive).soft(2.0));
    let picture = offscreen(Film::Plain).render(&camera(), [leaf.draw(&cutout), mist.draw(&soft)]).unwrap();
    assert_eq!(picture.pixel(35, 32), [64, 0, 255, 255]);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn the_blend_constant_is_white() {
    let color = BlendComponent { src_factor: BlendFactor::Constant, ..BlendComponent::REPLACE };
    let material = square(Blend::Custom(BlendState { color, alpha: BlendComponent::REPLACE }));
    let picture = offscreen(Film::Plain).render(&camera(), [system([plain(Vec3::ZERO, 4.0, RED)]).draw(&material)]);
    assert_eq!(picture.unwrap().pixel(35, 32), [255, 0, 0, 255]);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_lost_device_is_an_error() {
    let (rig, mut offscreen) = (Rig::new(), offscreen(Film::Plain));
    let (mut canvas, output) = (Canvas::new(&rig.device, &rig.queue), rig.attachment(TextureFormat::Rgba8Unorm, 1));
    let (particles, material) = (system([plain(Vec3::ZERO, 4.0, RED)]), square(Blend::Alpha));
    offscreen.render(&camera(), [particles.draw(&material)]).unwrap();
    rig.device.destroy();
    offscreen.device().destroy();
    // wgpu reports nothing for most of what this builds, so it may succeed.
    _ = rig.renderer.preload(&rig.view, [particles.draw(&material)]);
    for _ in 0..3 {
        assert!(canvas.draw(&mut rig.encoder(), &output, &camera(), [particles.draw(&material)]).is_err());
        assert!(offscreen.render(&camera(), [particles.draw(&material)]).is_err());
    }
}
