//! The pipelines, textures and models on one device, shared by the renderers of all its views.

use super::source::source;
use super::style_uniform::BOUND_BYTES;
use super::textures::Textures;
use super::variant::{FrameKind, Variant};
use crate::Error;
use crate::device::bind;
use crate::device::errors::Validation;
use crate::render::material::model::{ModelBuffers, Triangles};
use crate::render::material::style::{Form, Style};
use crate::render::view::ViewUniform;
use crate::render::{Draw, Target, View};
use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::{Arc, Weak};
use wgpu::{BindGroup, BindGroupLayout, RenderPipeline};

/// What a material needs on the device.
#[derive(Clone, Debug)]
pub(crate) struct MaterialResources {
    pub pipeline: RenderPipeline,
    pub texture: BindGroup,
    pub user: Option<BindGroup>,
    pub model: Option<ModelBuffers>,
    /// Whether a browser has yet to accept what the user supplied. Until then it is not drawn.
    pub is_pending: bool,
}

/// One that was refused is kept too, so that it is not compiled again in every frame.
type ValidatedPipeline = (RenderPipeline, [Validation; 2]);

#[derive(Debug)]
pub(crate) struct Cache {
    device: wgpu::Device,
    queue: wgpu::Queue,
    /// Those of group 0.
    frame_layouts: HashMap<FrameKind, BindGroupLayout>,
    textures: Textures,
    pipelines: HashMap<Variant, ValidatedPipeline>,
    /// The pipeline that was asked for last. Comparing a variant is much faster than hashing it.
    latest: Option<(Variant, ValidatedPipeline)>,
    /// By address. The `Weak` stops that from being reused, and shows when the last owner has been dropped.
    models: HashMap<usize, (Weak<Triangles>, ModelBuffers)>,
    /// How many pipelines, textures and models have been built so far.
    pub built: usize,
}

impl Cache {
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        Self {
            device: device.clone(),
            queue: queue.clone(),
            frame_layouts: HashMap::new(),
            textures: Textures::new(device, queue),
            pipelines: HashMap::new(),
            latest: None,
            models: HashMap::new(),
            built: 0,
        }
    }

    /// The layout is created on first use, because WebGL2 has no multisampled textures.
    pub fn frame_layout(&mut self, kind: FrameKind) -> BindGroupLayout {
        let types = [
            bind::uniform::<ViewUniform>(false),
            bind::uniform::<[u8; BOUND_BYTES]>(true),
            bind::texture(false, kind.multisampled_depth),
            wgpu::BindingType::Sampler(wgpu::SamplerBindingType::NonFiltering),
            bind::texture(true, false),
            bind::SAMPLER,
        ];
        let make = || bind::layout(&self.device, "motes frame", &types[..if kind.has_color { 6 } else { 4 }]);
        self.frame_layouts.entry(kind).or_insert_with(make).clone()
    }

    pub fn load(&mut self, draw: Draw<'_>, target: &Target, view: &View) -> Result<MaterialResources, Error> {
        let style = draw.style;
        style.check()?;
        let (pipeline, pipeline_is_pending) = self.pipeline(draw, target, view)?;
        let (texture, texture_is_pending) = self.textures.group(style, &mut self.built)?;
        Ok(MaterialResources {
            pipeline,
            texture,
            is_pending: pipeline_is_pending || texture_is_pending,
            user: style.bindings.as_ref().map(|(_, group)| group.clone()),
            model: self.model(style)?,
        })
    }

    /// Frees the textures and models that no material holds any longer.
    pub fn free_unused(&mut self) {
        self.textures.free_unused();
        self.models.retain(|_, (owner, _)| owner.strong_count() > 0);
    }

    /// Also returns whether it is pending.
    fn pipeline(&mut self, draw: Draw<'_>, target: &Target, view: &View) -> Result<(RenderPipeline, bool), Error> {
        let variant = Variant::new(draw, target, view);
        if self.latest.as_ref().is_none_or(|(latest, _)| *latest != variant) {
            let known = self.pipelines.get(&variant).cloned();
            let judged = known.unwrap_or_else(|| self.build_pipeline(&variant, &source(draw, target, view)));
            self.latest = Some((variant, judged));
        }
        let (variant, (pipeline, [of_shader, of_pipeline])) = self.latest.as_ref().expect("it has just been set");
        let is_accepted = of_shader.is_accepted().and_then(|is_accepted| Ok(is_accepted && of_pipeline.is_accepted()?));
        let loaded = is_accepted.map(|is_accepted| (pipeline.clone(), !is_accepted && variant.has_user_input()));
        if let Err(Error::Device { .. }) = loaded {
            // There may be memory for it in a later frame.
            self.pipelines.remove(variant);
            self.latest = None;
        }
        loaded
    }

    fn build_pipeline(&mut self, variant: &Variant, source: &str) -> ValidatedPipeline {
        let own = [self.frame_layout(variant.frame), self.textures.layout(variant.textures)];
        let layouts: Vec<_> = own.iter().chain(&variant.user_layout).map(Some).collect();
        let judged = variant.build(&self.device, source, &layouts);
        self.built += 1;
        self.pipelines.insert(variant.clone(), judged.clone());
        judged
    }

    fn model(&mut self, style: &Style) -> Result<Option<ModelBuffers>, Error> {
        let Form::Mesh(model) = &style.form else { return Ok(None) };
        let entry = match self.models.entry(Arc::as_ptr(&model.0).addr()) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => {
                let buffers = model.upload(&self.device, &self.queue)?;
                self.built += 1;
                entry.insert((Arc::downgrade(&model.0), buffers))
            }
        };
        Ok(Some(entry.1.clone()))
    }
}
