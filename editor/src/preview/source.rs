//! The effect as the preview loads it.

use crate::edit::format::Format;
use crate::edit::{path, spelling};
use crate::project::project::Project;
use motes::file::{Document, EffectFile, FileError, Registry};
use motes::piece::Data;
use std::rc::Rc;

const OVERDRAW: &str = "motes_editor_overdraw";
/// What changes the colour that a shader gives.
const AFTER_SHADING: [&str; 8] =
    ["distortion", "emission", "emission_map", "erosion", "fade_near", "fogged", "soft", "sort_group"];

/// A loaded effect whose prewarm is left to the player, which can do it in slices.
#[derive(Clone)]
pub struct Source {
    pub file: Rc<EffectFile>,
    pub prewarm: f32,
    pub is_overdraw: bool,
}

impl Source {
    pub fn load(format: &Format, project: &Project) -> Result<Self, FileError> {
        Self::of_document(project, project.document().clone(), &format.registry)
    }

    /// The same particles, with materials that count how often each pixel is drawn.
    pub fn load_overdraw(format: &Format, project: &Project) -> Result<Self, FileError> {
        let mut document = project.document().clone();
        for material in format.all(project.document()).iter().filter(|node| node.is_record("material")) {
            let kept = material.data.fields().iter().filter(|_| !material.is_off);
            let kept = kept.filter(|(key, _)| !AFTER_SHADING.contains(&key.as_str())).cloned();
            document.set(&material.path, Data::Record(kept.collect()))?;
            document.set(&path::field(&material.path, "blend"), Data::name("additive"))?;
            document.set(&path::field(&material.path, "shader"), OVERDRAW)?;
        }
        let registry = format.registry.clone().shader(OVERDRAW, include_str!("overdraw.wgsl"), &[]);
        Ok(Self { is_overdraw: true, ..Self::of_document(project, document, &registry)? })
    }

    fn of_document(project: &Project, mut document: Document, registry: &Registry) -> Result<Self, FileError> {
        // A value that is not valid stays, so that loading names it.
        let prewarm =
            spelling::number_field(document.data(), "prewarm").filter(|seconds| (0.0..1e12).contains(seconds));
        if prewarm.is_some() {
            document.set("prewarm", 0u32)?;
        }
        Ok(Self {
            file: project.load(&document, registry)?.into(),
            prewarm: prewarm.unwrap_or(0.0) as f32,
            is_overdraw: false,
        })
    }
}
