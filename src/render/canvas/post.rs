//! The full-screen passes of a canvas.

use crate::Error;
use crate::device::bind;
use crate::device::errors::catch_invalid_input;
use crate::device::staging::Staging;
use crate::render::Target;
use glam::Vec4;
use std::collections::HashMap;
use wgpu::{BindGroup, BindingResource, CommandEncoder, LoadOp, RenderPass, TextureFormat, TextureView};

/// `Settings` in post.wgsl: the top colour and the exposure, then the bottom colour and the bloom.
pub(crate) type Settings = [Vec4; 2];

#[derive(Debug)]
pub(crate) struct Post {
    device: wgpu::Device,
    module: wgpu::ShaderModule,
    layout: wgpu::BindGroupLayout,
    sampler: wgpu::Sampler,
    settings: wgpu::Buffer,
    staging: Staging,
    pipelines: HashMap<(&'static str, TextureFormat), wgpu::RenderPipeline>,
}

impl Post {
    pub fn new(device: &wgpu::Device) -> Self {
        let source = wgpu::ShaderSource::Wgsl(
            concat!(include_str!("../shaders/srgb.wgsl"), include_str!("../shaders/post.wgsl")).into(),
        );
        let picture = bind::texture(true, false);
        Self {
            device: device.clone(),
            module: device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some("motes post"), source }),
            layout: bind::layout(
                device,
                "motes post",
                &[bind::uniform::<Settings>(false), bind::SAMPLER, picture, picture],
            ),
            sampler: device.create_sampler(&bind::linear_filters()),
            settings: bind::buffer(device, "motes post", size_of::<Settings>() as u64, wgpu::BufferUsages::UNIFORM),
            staging: Staging::new(device, size_of::<Settings>() as u64),
            pipelines: HashMap::new(),
        }
    }

    /// Uploads through the encoder and not the queue, so that each picture in one submit has its own settings.
    pub fn set(&mut self, encoder: &mut CommandEncoder, settings: Settings) -> Result<(), Error> {
        let written = self.staging.write(encoder, &self.settings, &settings);
        self.staging.finish(encoder);
        written
    }

    pub fn inputs(&self, picture: &TextureView, glow: &TextureView) -> BindGroup {
        let [picture, glow] = [picture, glow].map(BindingResource::TextureView);
        let resources = [self.settings.as_entire_binding(), BindingResource::Sampler(&self.sampler), picture, glow];
        bind::group(&self.device, "motes post", &self.layout, resources)
    }

    /// Runs the fragment shader named `entry` over all of `output`, blending by the alpha that it returns.
    pub fn run(
        &mut self,
        encoder: &mut CommandEncoder,
        entry: &'static str,
        inputs: &BindGroup,
        output: &TextureView,
        load: LoadOp<wgpu::Color>,
    ) -> Result<(), Error> {
        let key = (entry, output.texture().format());
        if !self.pipelines.contains_key(&key) {
            let pipeline = catch_invalid_input(&self.device, "the canvas's output", || self.build(entry, key.1))?;
            self.pipelines.insert(key, pipeline);
        }
        let mut pass = begin_pass(encoder, output, load, None);
        pass.set_pipeline(&self.pipelines[&key]);
        pass.set_bind_group(0, inputs, &[]);
        pass.draw(0..3, 0..1);
        Ok(())
    }

    fn build(&self, entry: &str, format: TextureFormat) -> wgpu::RenderPipeline {
        let label = Some("motes post");
        let module = &self.module;
        let layout =
            wgpu::PipelineLayoutDescriptor { label, bind_group_layouts: &[Some(&self.layout)], immediate_size: 0 };
        let constants = &[("ENCODE", f64::from(Target::new(format).encode_srgb))];
        let options = wgpu::PipelineCompilationOptions { constants, ..Default::default() };
        let blend = Some(wgpu::BlendState::ALPHA_BLENDING);
        self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label,
            layout: Some(&self.device.create_pipeline_layout(&layout)),
            vertex: wgpu::VertexState { module, entry_point: None, compilation_options: options.clone(), buffers: &[] },
            primitive: Default::default(),
            depth_stencil: None,
            multisample: Default::default(),
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some(entry),
                compilation_options: options,
                targets: &[Some(wgpu::ColorTargetState { blend, ..format.into() })],
            }),
            multiview_mask: None,
            cache: None,
        })
    }
}

/// A pass into `color`, and into a depth buffer with its own way of starting.
pub(crate) fn begin_pass<'a>(
    encoder: &'a mut CommandEncoder,
    color: &TextureView,
    load: LoadOp<wgpu::Color>,
    depth: Option<(&TextureView, LoadOp<f32>)>,
) -> RenderPass<'a> {
    let store = wgpu::StoreOp::Store;
    let ops = wgpu::Operations { load, store };
    let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        label: Some("motes canvas"),
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view: color,
            depth_slice: None,
            resolve_target: None,
            ops,
        })],
        depth_stencil_attachment: depth.map(|(view, load)| wgpu::RenderPassDepthStencilAttachment {
            view,
            depth_ops: Some(wgpu::Operations { load, store }),
            stencil_ops: None,
        }),
        ..Default::default()
    });
    pass.set_blend_constant(wgpu::Color::WHITE);
    pass
}
