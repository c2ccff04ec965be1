//! Collision with the scene's depth buffer.

use crate::rig::{DT, Device};
use motes::affect::SceneDepth;
use motes::glam::Mat4;
use motes::prelude::*;
use motes::render::{Renderer, Target, View};
use motes::{Error, wgpu};

type Stone = Parts![Pos, Vel, Id];

const SIDE: u32 = 256;

/// Draws a slab from -2 to 2 whose top is at 0.5, and gives its depth to the device's systems.
fn draw_slab(device: &Device, mut view: View, target: &Target, clear: f32) {
    let mut slab = System::<Parts![Pos, Scale]>::builder(1).build().unwrap();
    slab.push(parts![Pos(Vec3::ZERO), Scale(vec3(4.0, 1.0, 4.0))]).unwrap();
    let [color, depth] = [wgpu::TextureFormat::Rgba8Unorm, wgpu::TextureFormat::Depth32Float].map(|format| {
        let texture = device.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width: SIDE, height: SIDE, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: target.samples,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::TEXTURE_BINDING,
            view_formats: &[],
            #[cfg(wgpu31)]
            texture_binding_view_dimension: None,
        });
        texture.create_view(&Default::default())
    });
    let mut renderer = Renderer::new(&device.device, &device.queue, *target);
    device.frame(|encoder| {
        renderer.prepare(encoder, &view, [slab.draw(&Material::opaque().mesh(&Model::cube()))]).unwrap();
        let color = wgpu::RenderPassColorAttachment {
            view: &color,
            depth_slice: None,
            resolve_target: None,
            ops: Default::default(),
        };
        let depth_ops = Some(wgpu::Operations { load: wgpu::LoadOp::Clear(clear), store: wgpu::StoreOp::Store });
        renderer.render(&mut encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(color)],
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: &depth,
                depth_ops,
                stencil_ops: None,
            }),
            ..Default::default()
        }));
    });
    view.scene_depth = Some(depth);
    device.gpu.set_scene_depth(&view, target).unwrap();
}

/// Drops stones from these places, which are in the world. Returns where they are after two seconds, and their hits.
fn drop_stones(device: &Device, own_space: Option<Pose>, places: &[Vec3], dt: f32) -> (Vec<Vec3>, Vec<Event<Stone>>) {
    let fall = (Gravity::EARTH, Advance, Collide::new(SceneDepth::new(0.3)).bounce(0.3).friction(1.0));
    let builder = System::<Stone, Gpu>::builder(9).on_update(fall).listen([EventKind::Collision], 99);
    let mut stones = if own_space.is_some() { builder.own_space() } else { builder }.build_on(&device.gpu).unwrap();
    let pose = own_space.unwrap_or_default();
    let to_world = Mat4::from_scale_rotation_translation(pose.scale, pose.rotation, pose.position);
    stones.teleport(pose).unwrap();
    places
        .iter()
        .for_each(|&place| stones.burst(Burst::new(1).at(to_world.inverse().transform_point3(place))).unwrap());
    let mut hits = Vec::new();
    for _ in 0..(2.0 / dt) as usize {
        stones.step(dt).unwrap();
        stones.wait().unwrap();
        hits.extend_from_slice(stones.events());
    }
    (stones.read_back().unwrap().iter().map(|stone| to_world.transform_point3(stone.get::<Pos>())).collect(), hits)
}

#[test]
#[ignore = "needs a graphics adapter"]
fn stones_rest_on_what_the_camera_sees_and_fall_past_and_behind_it() {
    let device = Device::new(Default::default());
    let perspective = Camera::look_at([1.0, 6.0, 9.0], Vec3::ZERO).view([SIDE; 2]);
    let mut reversed = perspective.clone();
    let flip = Mat4::from_translation(Vec3::Z) * Mat4::from_scale(vec3(1.0, 1.0, -1.0));
    reversed.projection = flip * reversed.projection;
    let mut flat = perspective.clone();
    flat.projection = Mat4::from_scale(vec3(0.2, 0.2, -0.02));
    let mirrored = Pose { position: Vec3::X, rotation: Quat::from_rotation_y(1.0), scale: vec3(-1.0, 1.0, 1.5) };
    let cases = [
        (&perspective, 1, None, DT),
        (&perspective, 4, Some(mirrored), 0.05),
        (&reversed, 1, None, DT),
        (&flat, 1, None, DT),
    ];

    for (index, (view, samples, own_space, dt)) in cases.into_iter().enumerate() {
        let is_reversed = view.projection == reversed.projection;
        let compare = if is_reversed { wgpu::CompareFunction::Greater } else { wgpu::CompareFunction::Less };
        let target = Target::new(wgpu::TextureFormat::Rgba8Unorm).depth(wgpu::TextureFormat::Depth32Float, compare);
        draw_slab(&device, view.clone(), &target.samples(samples), if is_reversed { 0.0 } else { 1.0 });
        let places = [vec3(0.5, 3.0, 0.5), vec3(-1.5, 2.0, -1.0), vec3(3.0, 2.0, 0.0), vec3(0.0, 2.0, -3.0)];
        let (ends, hits) = drop_stones(&device, own_space, &places, dt);
        for (end, start) in ends.iter().zip(places).take(2) {
            assert!(end.abs_diff_eq(start.with_y(0.5), 0.03), "case {index}: {end}");
        }
        assert!(ends[2..].iter().all(|end| end.y < -15.0), "case {index}: {ends:?}");
        // The lower stone lands first, after a fall of 1.5.
        assert!(
            hits[0].normal.abs_diff_eq(Vec3::Y, 0.02) && (hits[0].impact - 5.42).abs() < 0.3,
            "case {index}: {:?}",
            hits[0]
        );
    }

    device.gpu.set_scene_depth(&perspective, &Target::new(wgpu::TextureFormat::Rgba8Unorm)).unwrap();
    assert!(drop_stones(&device, None, &[Vec3::Y * 2.0], DT).0[0].y < -15.0);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_texture_that_cannot_be_read_is_refused() {
    let (device, mut view) = (Device::new(Default::default()), Camera::flat(Vec2::ZERO, 9.0).view([4, 4]));
    view.scene_depth = Some(device.texture(4).create_view(&Default::default()));
    let refused = device.gpu.set_scene_depth(&view, &Target::new(wgpu::TextureFormat::Rgba8Unorm));
    assert!(matches!(refused, Err(Error::Refused { name: "the scene's depth", .. })));
}
