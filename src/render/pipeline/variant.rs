//! The properties of a material that decide its pipeline.
//!
//! Numbers are left out, so that changing them does not build a new pipeline.

use crate::device::errors::{Verdict, judge_input, judge_shader};
use crate::render::instances::format::Format;
use crate::render::material::model::PackedVertex;
use crate::render::material::style::Form;
use crate::render::{Blend, Draw, Target, View};
use glam::{UVec2, Vec2};
use std::sync::Arc;
use wgpu::{PrimitiveTopology, VertexBufferLayout, VertexStepMode};

const SWITCHES: usize = 25;
/// The first shader location after the instance's own.
const SECOND_BUFFER: u32 = 10;
/// How many attributes `motes_BandPoint` and `motes_Next` have. A device may allow only 16 in all.
const BAND_ATTRIBUTES: usize = 8;
const NEXT_ATTRIBUTES: usize = 7;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Family {
    Point,
    Line,
    Quad,
    Band,
    Mesh,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Variant {
    target: Target,
    family: Family,
    format: Format,
    stride: usize,
    blend: Option<wgpu::BlendState>,
    switches: [bool; SWITCHES],
    pub multisampled_depth: bool,
    shader: Option<Arc<str>>,
    pub user_layout: Option<wgpu::BindGroupLayout>,
}

/// The constants that the WGSL files branch on.
fn switches(
    draw @ Draw { style, space, .. }: Draw<'_>,
    target: &Target,
    view: &View,
) -> [(&'static str, bool); SWITCHES] {
    let blend = style.blend;
    let format = style.format();
    let encoding = style.texel_encoding();
    let is_mesh = matches!(style.form, Form::Mesh(_));
    let is_flat = !is_mesh && !matches!(style.form, Form::Point | Form::Line(_));
    let uploaded = style.texture.as_ref().is_some_and(|texture| !texture.is_borrowed());
    let premultiplied_texel = blend == Blend::Premultiplied || (encoding.encoded && encoding.premultiplied);
    [
        ("OWN_SPACE", space.is_some()),
        ("STRETCHED", matches!(style.form, Form::Stretched(_))),
        ("AXIAL", matches!(style.form, Form::Axial(_))),
        ("PLANAR", matches!(style.form, Form::Planar(_) | Form::Oriented(_))),
        ("ORIENTED", matches!(style.form, Form::Oriented(_))),
        ("BAND", style.is_band()),
        ("TAPERED", matches!(style.form, Form::Trail)),
        ("SCALED", format.scale),
        ("TRIMMED", draw.style.stride() < Format::PLAIN_BYTES),
        ("COLOR8", format.color8),
        ("TEXTURED", style.texture.is_some()),
        ("SOFT_DOT", is_flat && blend != Blend::Opaque),
        ("HAS_CELLS", style.grid != UVec2::ONE || (uploaded && style.region != (Vec2::ZERO, Vec2::ONE))),
        ("BLEND_FRAMES", style.blend_frames),
        ("UNPREMULTIPLY", uploaded && encoding.premultiplied && !encoding.encoded),
        ("PREMULTIPLIED_TEXEL", premultiplied_texel),
        ("LIT", is_mesh && style.lit),
        ("SOFT", view.uses_scene_depth(style)),
        ("CUTOUT", matches!(blend, Blend::Cutout(_))),
        ("SOLID", blend.is_solid()),
        ("ENCODED", encoding.encoded),
        ("ENCODE_OUTPUT", target.encode_srgb && !encoding.encoded),
        ("DECODE_OUTPUT", encoding.encoded && !target.encode_srgb),
        ("MULTIPLY_BY_ALPHA", blend.multiplies_by_alpha()),
        (
            "MULTIPLY_BY_TINT_ALPHA",
            matches!(blend, Blend::Premultiplied | Blend::Encoded { premultiply_tint: true, .. }),
        ),
    ]
}

/// The whole shader. The user's part comes first, so that the line numbers in errors match the user's source.
pub(crate) fn source(draw: Draw<'_>, target: &Target, view: &View) -> String {
    let style = draw.style;
    let shade = style.shader.as_deref().unwrap_or("fn shade(f: Fragment) -> vec4f { return stock_shade(f); }");
    let depth = match view.multisampled_depth(style) {
        true => include_str!("../shaders/multisampled_depth.wgsl"),
        false => include_str!("../shaders/depth.wgsl"),
    };
    let constants = switches(draw, target, view).map(|(name, on)| format!("const motes_{name} = {on};\n")).concat();
    let stock = concat!(
        include_str!("../shaders/srgb.wgsl"),
        include_str!("../shaders/common.wgsl"),
        include_str!("../shaders/vertex.wgsl"),
        include_str!("../shaders/fragment.wgsl")
    );
    format!("{shade}\n{constants}{depth}{stock}")
}

impl Variant {
    pub fn new(draw: Draw<'_>, target: &Target, view: &View) -> Self {
        let style = draw.style;
        let family = match style.form {
            Form::Point => Family::Point,
            Form::Line(_) => Family::Line,
            Form::Billboard | Form::Stretched(_) | Form::Axial(_) | Form::Planar(_) | Form::Oriented(_) => Family::Quad,
            Form::Ribbon | Form::Trail => Family::Band,
            Form::Mesh(_) => Family::Mesh,
        };
        Self {
            target: *target,
            family,
            format: style.format(),
            stride: draw.style.stride(),
            blend: style.blend.state(),
            switches: switches(draw, target, view).map(|(_, on)| on),
            multisampled_depth: view.multisampled_depth(style),
            shader: style.shader.clone(),
            user_layout: style.bindings.as_ref().map(|(layout, _)| layout.clone()),
        }
    }

    /// Whether the user has supplied a part of it, which wgpu may refuse.
    pub fn has_user_input(&self) -> bool {
        self.shader.is_some() || self.user_layout.is_some()
    }

    /// Returns the verdicts on the shader and on the pipeline too.
    pub fn build(
        &self,
        device: &wgpu::Device,
        source: &str,
        bind_group_layouts: &[Option<&wgpu::BindGroupLayout>],
    ) -> (wgpu::RenderPipeline, [Verdict; 2]) {
        let label = Some("motes particles");
        let descriptor = wgpu::ShaderModuleDescriptor { label, source: wgpu::ShaderSource::Wgsl(source.into()) };
        let (module, of_shader) = judge_shader(device, "a material's shader", descriptor);

        let own = self.format.vertex_attributes(0, self.stride);
        let own = if self.family == Family::Band { &own[..BAND_ATTRIBUTES] } else { &own };
        let next = self.format.vertex_attributes(BAND_ATTRIBUTES as u32, self.stride);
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
        let (entry_point, topology, second) = match self.family {
            Family::Point => ("motes_point_or_line_vertex", PrimitiveTopology::PointList, None),
            Family::Line => ("motes_point_or_line_vertex", PrimitiveTopology::LineList, None),
            Family::Quad => ("motes_quad_vertex", PrimitiveTopology::TriangleStrip, None),
            Family::Band => {
                ("motes_band_vertex", PrimitiveTopology::TriangleStrip, Some(instances(&next[..NEXT_ATTRIBUTES])))
            }
            Family::Mesh => ("motes_mesh_vertex", PrimitiveTopology::TriangleList, Some(model)),
        };
        let buffers: Vec<_> = [instances(own)].into_iter().chain(second).map(Some).collect();
        let color =
            wgpu::ColorTargetState { format: self.target.color, blend: self.blend, write_mask: wgpu::ColorWrites::ALL };

        let (pipeline, of_pipeline) = judge_input(device, "a material's pipeline", || {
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
                    entry_point: Some(entry_point),
                    compilation_options: Default::default(),
                    buffers: &buffers,
                },
                fragment: Some(wgpu::FragmentState {
                    module: &module,
                    entry_point: Some("motes_particle_fragment"),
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
