//! The ways in which instances reach the device. Each must give the same picture.

use motes::prelude::*;
use motes::wgpu::{DeviceDescriptor, Features};

use crate::rig::*;

/// A row of `count` small squares across the view, with a colour that shows the frame.
fn row(count: usize, y: f32, frame: usize) -> System<Plain> {
    let color = vec4(frame as f32 / 16.0, 1.0, 0.5, 1.0);
    system((0..count).map(|index| plain([index as f32 / count as f32 * 7.0 - 3.5, y, 0.0], 0.25, color)))
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_layout_with_no_rotation_or_frame_uploads_less_and_looks_the_same() {
    fn draw<P: Has<Pos> + Copy>(rig: &mut Rig, particle: P, material: Material<P>) -> (Picture, u64) {
        // One whole batch and part of another.
        let picture = rig.draw([particle; 11], &material.texture(&texture(2, &[RED, GREEN, BLUE, Vec4::ONE])));
        (picture, rig.renderer.stats().uploaded_bytes / 11)
    }
    let (rig, pos, size) = (&mut Rig::new(), Pos(vec3(1.0, 2.0, 0.0)), Size(3.0));
    let (float, packed) = (Color(Vec4::ONE), Color8([255; 4]));
    for order in [Order::Unsorted, Order::Depth] {
        let (whole, bytes) = draw(rig, parts![pos, size, float, Rotation(0.0)], Material::opaque().order(order));
        assert_eq!((whole.lit().len(), bytes), (24 * 24, 32));
        let (picture, bytes) = draw(rig, parts![pos, size, float], Material::opaque().order(order));
        assert!(picture == whole && bytes == 24, "{bytes}");
        let (picture, bytes) = draw(rig, parts![pos, size, packed], Material::opaque().order(order));
        assert!(picture == whole && bytes == 20, "{bytes}");
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn small_and_large_systems_take_turns_in_mapped_memory_and_in_copied_memory() {
    let mapped = DeviceDescriptor { required_features: Features::MAPPABLE_PRIMARY_BUFFERS, ..Default::default() };
    let material = Material::opaque();
    for mut rig in [Rig::new(), Rig::with_device(mapped)] {
        let mut buffers = Vec::new();
        for frame in 0..12 {
            let counts = [29, 600, 50_000 + frame % 3 * 1000, 31, 33, 700, 35];
            let rows = Vec::from_iter((-3..).zip(counts).map(|(y, count)| row(count, y as f32, frame)));
            let picture = rig.render(rows.iter().map(|row| row.draw(&material)));
            for (x, y) in (-3..=3).flat_map(|y| [(-3.5, y as f32), (3.2, y as f32)]) {
                picture.assert_at(x, y, [frame as f32 / 16.0, 1.0, 0.5]);
            }
            buffers.push(rig.objects()[0]);
        }
        assert_eq!(buffers[11], buffers[5], "{buffers:?}");
    }
}
