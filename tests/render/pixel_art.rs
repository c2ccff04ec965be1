//! Sharp texels, whole pixels and cells of unequal size.

use motes::prelude::*;

use crate::rig::*;

const PIXEL: f32 = 1.0 / PIXELS_A_UNIT;

fn colors(picture: &Picture) -> Vec<Vec3> {
    picture.0.iter().copied().filter(|&pixel| pixel != Vec3::ZERO).collect()
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_spark_of_one_pixel_is_one_bright_pixel_anywhere() {
    let mut rig = Rig::webgl2();
    let material = square(Blend::Alpha);
    assert_eq!(colors(&rig.draw([plain(Vec3::ZERO, PIXEL, RED)], &material)), [Vec3::X * 0.25; 4]);
    for offset in [0.0, 0.3, 0.5, 0.99] {
        for size in [0.2, 1.0, 1.4] {
            let spark = plain(vec3(offset, -offset, 0.0) * PIXEL, size * PIXEL, RED);
            let picture = rig.draw([spark], &material.clone().snap(1));
            assert_eq!((colors(&picture), picture.at(0.0, 0.0)), (vec![Vec3::X], Vec3::X), "{offset}, {size}");
        }
    }
    let spark = plain(vec3(0.3, 0.3, 0.0) * PIXEL, PIXEL, RED);
    assert_eq!(colors(&rig.draw([spark], &material.exact_size())), [Vec3::X]);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn quads_snap_to_a_coarser_grid_when_turned_or_mirrored() {
    let mut rig = Rig::webgl2();
    // The grid has squares of half a unit.
    let material = Material::opaque().snap(4);
    let bar = Mote { scale: Scale(vec3(1.4, 0.6, 1.0)), ..mote([1.1, -0.4, 0.0], 1.0, RED) };
    assert_eq!(rig.draw([bar], &material).extent(), [0.5, -0.5, 2.0, 0.0]);
    let turned = Mote { rotation: Rotation(std::f32::consts::FRAC_PI_2), ..bar };
    assert_eq!(rig.draw([turned], &material).extent(), [1.0, -1.0, 1.5, 0.5]);
    assert_eq!(rig.render([system([bar]).draw(&material).at(MIRROR)]).extent(), [-2.0, -0.5, -0.5, 0.0]);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn nearest_texels_are_never_blended() {
    let mut rig = Rig::webgl2();
    let checks = Texture::from_fn(16, 16, |uv| if (uv * 16.0).as_uvec2().element_sum() % 2 == 0 { RED } else { GREEN });
    let material = Material::alpha().texture(&checks.unwrap());
    let is_pure = |picture: Picture| colors(&picture).iter().all(|pixel| [Vec3::X, Vec3::Y].contains(pixel));
    for size in [0.625, 6.0] {
        let quad = [plain(Vec3::ZERO, size, Vec4::ONE)];
        assert!(is_pure(rig.draw(quad, &material.clone().nearest())) && !is_pure(rig.draw(quad, &material)));
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn cells_of_unequal_size_keep_their_shapes_and_never_bleed() {
    let mut rig = Rig::webgl2();
    let cells = [[0, 0, 16, 8], [16, 3, 4, 12], [1, 9, 2, 2]];
    let atlas = Texture::from_fn(32, 16, |uv| {
        let at = (uv * vec2(32.0, 16.0)).as_uvec2();
        let has =
            |[x, y, width, height]: &[u32; 4]| (*x..x + width).contains(&at.x) && (*y..y + height).contains(&at.y);
        cells.iter().position(has).map_or(Vec4::ONE, |cell| [RED, GREEN, BLUE][cell])
    });
    let material = Material::alpha().texture(&atlas.unwrap()).cells(cells).exact_size();
    let shapes = [(0.0, 2.0, 1.0, Vec3::X), (1.5, 0.5, 1.5, Vec3::Y), (5.0, 0.25, 0.25, Vec3::Z)];
    for material in [material.clone(), material.clone().nearest()] {
        for (frame, x, y, color) in shapes {
            let sprite = |size| [Mote { frame: Frame(frame), ..mote([0.01, 0.01, 0.0], size, Vec4::ONE) }];
            assert_eq!(rig.draw(sprite(4.0), &material).extent(), [-x, -y, x, y]);
            for size in [1.0, 7.3] {
                let colors = colors(&rig.draw(sprite(size), &material));
                assert!(!colors.is_empty() && colors.iter().all(|pixel| pixel.abs_diff_eq(color, 0.005)), "{colors:?}");
            }
        }
    }
    assert_eq!(
        rig.refusal(&material.clone().cells([[30, 0, 4, 4]])),
        "a material's texture is 32 × 16, but its cells need 34 × 4"
    );
    assert!(rig.refusal(&material.clone().cells([[0, 0, 1, 1]; 257])).contains("past the limit of 256"));
    assert!(rig.refusal(&material.flipbook(2, 1)).contains("no flipbook"));
}
