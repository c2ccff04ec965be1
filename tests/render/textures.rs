//! Textures, atlases and flipbooks.

use motes::prelude::*;
use motes::wgpu::{self, util::DeviceExt};

use crate::rig::*;

const CELLS: [Vec4; 4] = [RED, GREEN, BLUE, Vec4::ONE];

#[test]
#[ignore = "needs a graphics adapter"]
fn a_texture_is_upright_even_when_y_points_down() {
    let mut rig = Rig::new();
    for view in [rig.view.clone(), Camera::flat(Vec2::ZERO, -8.0).view([SIDE; 2])] {
        rig.view = view;
        let picture = rig.draw([plain(Vec3::ZERO, 4.0, Vec4::ONE)], &Material::alpha().texture(&texture(2, &CELLS)));
        for ((x, y), cell) in [(-1.0, 1.0), (1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)].into_iter().zip(CELLS) {
            picture.assert_at(x, y, cell.truncate());
        }
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_region_of_an_atlas_takes_nothing_from_its_neighbours() {
    let material = Material::alpha().texture(&texture(2, &CELLS)).region([0.5, 0.0], [1.0, 0.5]);
    let picture = Rig::new().draw([plain(Vec3::ZERO, 8.0, Vec4::ONE)], &material);
    assert!(picture.0.iter().all(|pixel| pixel.abs_diff_eq(Vec3::Y, 0.005)));
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_flipbook_counts_row_by_row_wraps_and_blends() {
    let mut rig = Rig::new();
    let material = Material::alpha().texture(&texture(2, &CELLS)).flipbook(2, 2);
    let at = |frame| [Mote { frame: Frame(frame), ..mote(Vec3::ZERO, 4.0, Vec4::ONE) }];
    for (frame, cell) in [(0.0, 0), (1.0, 1), (2.9, 2), (3.0, 3), (5.0, 1), (-1.0, 3)] {
        rig.draw(at(frame), &material).assert_middle(CELLS[cell].truncate());
    }
    let blended = material.blend_frames();
    rig.draw(at(1.25), &blended).assert_middle([0.0, 0.75, 0.25]);
    rig.draw(at(3.5), &blended).assert_middle([1.0, 0.5, 0.5]);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn clear_texels_leave_no_fringe_at_any_size() {
    let mut rig = Rig::new();
    rig.background = 1.0;
    let material = Material::alpha().texture(&texture(2, &[Vec4::ONE, Vec4::ZERO, RED.with_w(0.0), Vec4::ONE]));
    for size in [0.3, 1.1, 7.0] {
        assert!(
            rig.draw([plain(Vec3::ZERO, size, Vec4::ONE)], &material)
                .0
                .iter()
                .all(|pixel| pixel.abs_diff_eq(Vec3::ONE, 0.005))
        );
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_distant_texture_averages_its_texels() {
    let stripes = Texture::from_fn(256, 256, |uv| if (uv.x * 64.0).fract() < 0.25 { RED } else { BLUE }).unwrap();
    Rig::new()
        .draw([plain(Vec3::ZERO, 1.0, Vec4::ONE)], &Material::alpha().texture(&stripes))
        .assert_middle([0.25, 0.0, 0.75]);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn the_callers_texture_and_sampler_are_used_as_they_are() {
    let mut rig = Rig::new();
    let descriptor = wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width: 2, height: 1, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: wgpu::TextureFormat::Rgba8UnormSrgb,
        usage: wgpu::TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
        #[cfg(wgpu31)]
        texture_binding_view_dimension: None,
    };
    let own = rig.device.create_texture_with_data(
        &rig.queue,
        &descriptor,
        Default::default(),
        &[255, 0, 0, 255, 0, 0, 255, 255],
    );
    let repeating = wgpu::SamplerDescriptor { address_mode_u: wgpu::AddressMode::Repeat, ..Default::default() };
    let texture = Texture::from_view(own.create_view(&Default::default()), rig.device.create_sampler(&repeating));
    let picture = rig
        .draw([plain(Vec3::ZERO, 4.0, Vec4::ONE)], &Material::alpha().texture(&texture).region([0.0; 2], [2.0, 1.0]));
    assert_eq!([-1.125, -1.0, 0.875, 1.0].map(|x| picture.at(x, 0.0)), [Vec3::X, Vec3::Z, Vec3::X, Vec3::Z]);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_region_of_no_size_is_the_colour_at_that_point() {
    let material =
        Material::opaque().texture(&texture(2, &[RED, GREEN, BLUE, Vec4::ONE])).region([0.25, 0.75], [0.25, 0.75]);
    Rig::new().draw([plain(Vec3::ZERO, 2.0, Vec4::ONE)], &material).assert_middle(Vec3::Z);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_loop_that_leaves_cells_empty_blends_back_into_its_first_frame() {
    let sheet = texture(2, &[RED, GREEN, BLUE, Vec4::ZERO]);
    let material = Material::additive().texture(&sheet).flipbook(2, 2).frames(3).blend_frames();
    let mut rig = Rig::new();
    for (frame, expected) in [(2.5, [0.5, 0.0, 0.5]), (3.0, [1.0, 0.0, 0.0]), (-1.0, [0.0, 0.0, 1.0])] {
        rig.draw([Mote { frame: Frame(frame), ..mote(Vec3::ZERO, 4.0, Vec4::ONE) }], &material).assert_middle(expected);
    }
    assert!(rig.try_render([system([mote(Vec3::ZERO, 1.0, RED)]).draw(&material.frames(5))]).is_err());
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_small_cell_takes_nothing_from_its_neighbours() {
    let mut rig = Rig::new();
    // The cells of the last two sheets do not end at the edges of their mipmaps' texels.
    for (side, cells) in [(256, 4), (64, 4), (300, 3), (250, 4)] {
        let is_black = |uv: Vec2| (uv * cells as f32).floor() == Vec2::ONE;
        let sheet = Texture::from_fn(side, side, |uv| if is_black(uv) { Vec4::W } else { Vec4::ONE }).unwrap();
        let material = Material::additive().texture(&sheet).flipbook(cells, cells);
        for pixels in [2.0, 3.0, 6.0, 13.0] {
            let particle = mote(Vec3::splat(0.03), pixels / PIXELS_A_UNIT, Vec4::ONE);
            let [black, white] = [cells + 1, 0].map(|frame| {
                let picture = rig.draw([Mote { frame: Frame(frame as f32), ..particle }], &material);
                picture.0.iter().fold(0.0, |brightest, pixel| pixel.x.max(brightest))
            });
            assert!(black < 0.01 && white > 0.99, "{black} and {white} for {pixels} pixels of a sheet of {side}");
        }
    }
}
