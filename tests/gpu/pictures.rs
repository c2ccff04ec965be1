//! Drawing and comparing small pictures.

use crate::rig::{Device, Twins};
use motes::Error;
use motes::prelude::*;
use motes::render::Renderer;
use motes::wgpu;

pub const SIDE: u32 = 64;

pub fn front() -> Camera {
    Camera::flat(Vec2::ZERO, 8.0)
}

/// Draws from each camera in one submit.
pub fn pictures<const N: usize>(device: &Device, cameras: [Camera; N], draw: Draw<'_>) -> Result<[Vec<u8>; N], Error> {
    pictures_of(device, cameras, &[draw])
}

pub fn pictures_of<const N: usize>(
    device: &Device,
    cameras: [Camera; N],
    draws: &[Draw<'_>],
) -> Result<[Vec<u8>; N], Error> {
    let mut renderers = cameras.map(|_| device.renderer());
    let copies = device.frame(|encoder| {
        for (renderer, camera) in renderers.iter_mut().zip(cameras) {
            renderer.prepare(encoder, &camera.view([SIDE; 2]), draws.iter().copied())?;
        }
        Ok::<_, Error>(renderers.each_ref().map(|renderer| render(device, encoder, renderer)))
    })?;
    Ok(copies.map(|copy| copy.get_mapped_range(..).unwrap().to_vec()))
}

pub fn in_pass(
    encoder: &mut wgpu::CommandEncoder,
    texture: &wgpu::Texture,
    draw: impl FnOnce(&mut wgpu::RenderPass<'_>),
) {
    let view = &texture.create_view(&Default::default());
    let color =
        wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops: Default::default() };
    let pass = wgpu::RenderPassDescriptor { color_attachments: &[Some(color)], ..Default::default() };
    draw(&mut encoder.begin_render_pass(&pass));
}

fn render(device: &Device, encoder: &mut wgpu::CommandEncoder, renderer: &Renderer) -> wgpu::Buffer {
    let texture = device.texture(SIDE);
    let size = texture.size();
    in_pass(encoder, &texture, |pass| renderer.render(pass));

    let (bytes, usage) = ((4 * SIDE * SIDE).into(), wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ);
    let copy = device.device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size: bytes,
        usage,
        mapped_at_creation: false,
    });
    let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(4 * SIDE), ..Default::default() };
    encoder.copy_texture_to_buffer(texture.as_image_copy(), wgpu::TexelCopyBufferInfo { buffer: &copy, layout }, size);
    encoder.map_buffer_on_submit(&copy, wgpu::MapMode::Read, .., Result::unwrap);
    copy
}

/// How many channels differ by more than rounding.
pub fn difference(a: &[u8], b: &[u8]) -> usize {
    a.iter().zip(b).filter(|(a, b)| a.abs_diff(**b) > 2).count()
}

/// Returns the first camera's picture.
#[track_caller]
pub fn assert_same<P: Has<Pos>>(device: &Device, twins: &Twins<P>, material: &Material<P>) -> Vec<u8> {
    let cameras = [front(), Camera::look_at([3.0, 2.0, -9.0], Vec3::ZERO)];
    let expected = pictures(device, cameras, twins.cpu.draw(material)).unwrap();
    let found = pictures(device, cameras, twins.gpu.draw(material)).unwrap();
    for (found, expected) in found.iter().zip(&expected) {
        assert!(expected.iter().filter(|&&channel| channel > 8).count() > 500, "{material:?} shows too little");
        assert!(difference(found, expected) <= 8, "{} channels differ: {material:?}", difference(found, expected));
    }
    found[0].clone()
}
