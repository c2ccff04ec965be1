//! The properties of a material that decide its pipeline.
//!
//! Numbers are left out, so that changing them does not build a new pipeline.

use super::switches::{option_switches, switches, to_bits};
use super::textures::TextureSet;
use crate::device::errors::{Validation, validate_input, validate_shader};
use crate::render::instances::format::Format;
use crate::render::material::model::PackedVertex;
use crate::render::material::style::{Form, Style};
use crate::render::{Draw, Target, View};
use std::sync::Arc;
use wgpu::{PrimitiveTopology, VertexBufferLayout, VertexStepMode};

/// The first shader location after the instance's own.
const SECOND_BUFFER: u32 = 10;
/// How many attributes `motes_BandPoint` and `motes_Next` have. A device may allow only 16 in all.
const BAND_ATTRIBUTES: usize = 8;
const NEXT_ATTRIBUTES: usize = 7;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Family {
    Point,
    Line,
    Quad,
    Band,
    Beam,
    Mesh,
}

impl Family {
    pub fn of(style: &Style) -> Self {
        match style.form {
            Form::Point => Self::Point,
            Form::Line(_) => Self::Line,
            Form::Ribbon | Form::Strips | Form::Trail => Self::Band,
            Form::Beam(_) => Self::Beam,
            Form::Mesh(_) => Self::Mesh,
            _ => Self::Quad,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Variant {
    target: Target,
    family: Family,
    format: Format,
    stride: usize,
    blend: Option<wgpu::BlendState>,
    switches: [u32; 2],
    is_measured: bool,
    pub frame: FrameKind,
    pub textures: TextureSet,
    shader: Option<Arc<str>>,
    pub user_layout: Option<wgpu::BindGroupLayout>,
}

/// What decides the layout of group 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct FrameKind {
    pub multisampled_depth: bool,
    pub has_color: bool,
}

impl Variant {
    pub fn new(draw: Draw<'_>, target: &Target, view: &View) -> Self {
        let style = draw.style;
        Self {
            target: *target,
            family: Family::of(style),
            format: style.format(),
            stride: draw.style.stride(),
            blend: style.blend.state(),
            switches: [
                to_bits(switches(draw, target, view)),
                if style.has_extras() { to_bits(option_switches(style)) } else { 0 },
            ],
            is_measured: style.is_measured(),
            frame: FrameKind { multisampled_depth: view.multisampled_depth(style), has_color: style.distorts() },
            textures: TextureSet::of(style),
            shader: style.shader.clone(),
            user_layout: style.bindings.as_ref().map(|(layout, _)| layout.clone()),
        }
    }

    /// Whether the user has supplied a part of it, which wgpu may refuse.
    pub fn has_user_input(&self) -> bool {
        self.shader.is_some() || self.user_layout.is_some()
    }

    /// Returns the validations on the shader and on the pipeline too.
    pub fn build(
        &self,
        device: &wgpu::Device,
        source: &str,
        bind_group_layouts: &[Option<&wgpu::BindGroupLayout>],
    ) -> (wgpu::RenderPipeline, [Validation; 2]) {
        let label = Some("motes particles, for the attachments that render::Target describes");
        let descriptor = wgpu::ShaderModuleDescriptor { label, source: wgpu::ShaderSource::Wgsl(source.into()) };
        let (module, of_shader) = validate_shader(device, "a material's shader", descriptor);

        let own = self.format.vertex_attributes(0, self.stride, self.is_measured);
        let own = if self.family == Family::Band { &own[..BAND_ATTRIBUTES] } else { &own };
        let next = self.format.vertex_attributes(BAND_ATTRIBUTES as u32, self.stride, self.is_measured);
        let model_attributes = wgpu::vertex_attr_array![
            SECOND_BUFFER => Float32x3,
            SECOND_BUFFER + 1 => Float32x3,
            SECOND_BUFFER + 2 => Float32x2,
        ];
        let instances = |attributes| VertexBufferLayout {
            array_stride: self.stride as u64,
            step_mode: VertexStepMode::Instance,
            attributes,
        };
        let model = VertexBufferLayout {
            array_stride: size_of::<PackedVertex>() as u64,
            step_mode: VertexStepMode::Vertex,
            attributes: &model_attributes,
        };
        let (topology, second) = match self.family {
            Family::Point => (PrimitiveTopology::PointList, None),
            Family::Line => (PrimitiveTopology::LineList, None),
            Family::Quad | Family::Beam => (PrimitiveTopology::TriangleStrip, None),
            Family::Band => (PrimitiveTopology::TriangleStrip, Some(instances(&next[..NEXT_ATTRIBUTES]))),
            Family::Mesh => (PrimitiveTopology::TriangleList, Some(model)),
        };
        let buffers: Vec<_> = [instances(own)].into_iter().chain(second).map(Some).collect();
        let color =
            wgpu::ColorTargetState { format: self.target.color, blend: self.blend, write_mask: wgpu::ColorWrites::ALL };

        let (pipeline, of_pipeline) = validate_input(device, "a material's pipeline", || {
            let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
                label,
                bind_group_layouts,
                immediate_size: 0,
            });
            device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label,
                layout: Some(&layout),
                vertex: wgpu::VertexState {
                    module: &module,
                    entry_point: Some("motes_vertex"),
                    compilation_options: Default::default(),
                    buffers: &buffers,
                },
                fragment: Some(wgpu::FragmentState {
                    module: &module,
                    entry_point: Some("motes_fragment"),
                    compilation_options: Default::default(),
                    targets: &[Some(color)],
                }),
                primitive: wgpu::PrimitiveState { topology, ..Default::default() },
                depth_stencil: self.target.depth.map(|format| wgpu::DepthStencilState {
                    format,
                    depth_write_enabled: Some(self.blend.is_none()),
                    depth_compare: Some(self.target.depth_compare),
                    stencil: Default::default(),
                    bias: Default::default(),
                }),
                multisample: wgpu::MultisampleState { count: self.target.samples, ..Default::default() },
                multiview_mask: None,
                cache: None,
            })
        });
        (pipeline, [of_shader, of_pipeline])
    }
}
