//! A system that is out of view draws no vertices.

use crate::pictures::{SIDE, front};
use crate::rig::{DT, Device};
use motes::prelude::*;
use motes::render::Renderer;
use motes::wgpu;

/// How many vertices a draw gives to the vertex shader.
fn vertices(device: &Device, renderer: &mut Renderer, draw: Draw<'_>) -> u64 {
    use wgpu::BufferUsages as Usage;
    let ty = wgpu::QueryType::PipelineStatistics(wgpu::PipelineStatisticsTypes::VERTEX_SHADER_INVOCATIONS);
    let queries = device.device.create_query_set(&wgpu::QuerySetDescriptor { label: None, ty, count: 1 });
    let [resolved, readable] =
        [Usage::QUERY_RESOLVE | Usage::COPY_SRC, Usage::MAP_READ | Usage::COPY_DST].map(|usage| {
            device.device.create_buffer(&wgpu::BufferDescriptor {
                label: None,
                size: 8,
                usage,
                mapped_at_creation: false,
            })
        });
    device.frame(|encoder| {
        renderer.prepare(encoder, &front().view([SIDE; 2]), [draw]).unwrap();
        crate::pictures::in_pass(encoder, &device.texture(SIDE), |pass| {
            pass.begin_pipeline_statistics_query(&queries, 0);
            renderer.render(pass);
            pass.end_pipeline_statistics_query();
        });
        encoder.resolve_query_set(&queries, 0..1, &resolved, 0);
        encoder.copy_buffer_to_buffer(&resolved, 0, &readable, 0, 8);
        encoder.map_buffer_on_submit(&readable, wgpu::MapMode::Read, .., Result::unwrap);
    });
    bytemuck::pod_read_unaligned(&readable.get_mapped_range(..).unwrap())
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_system_is_culled_in_the_frame_that_it_leaves_and_keeps_its_buffers() {
    let device = Device::with_features(Default::default(), wgpu::Features::PIPELINE_STATISTICS_QUERY);
    for material in [Material::additive(), Material::alpha()] {
        let builder = System::<Parts![Pos, Vel], Gpu>::builder(10).on_birth(set::<Vel>(Vec3::X * 10.0));
        let (mut system, mut renderer) = (builder.build_on(&device.gpu).unwrap(), device.renderer());
        // The view ends at 4, and a quad reaches 0.71 from its centre.
        system.burst(Burst::new(10).at(Vec3::X * 4.4)).unwrap();
        system.step(DT).unwrap();
        system.shift_origin(Vec3::X * -0.2).unwrap();
        assert_eq!(vertices(&device, &mut renderer, system.draw(&material)), 40);

        system.shift_origin(Vec3::X * -0.2).unwrap();
        assert_eq!(vertices(&device, &mut renderer, system.draw(&material)), 0);
        assert_eq!(renderer.stats().resources_built, 0);
        for reaching in [material.clone().size(1.5), material.clone().stretched(0.1)] {
            assert_eq!(vertices(&device, &mut renderer, system.draw(&reaching)), 40);
        }
        assert_eq!(vertices(&device, &mut renderer, system.draw(&material).at(-Vec3::X)), 40);
    }
}
