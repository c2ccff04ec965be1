//! The effect as the preview loads it.

use crate::edit::format::Format;
use crate::edit::names::name_of;
use crate::edit::{parameter, path, spelling};
use crate::project::project::Project;
use motes::file::{Document, EffectFile, FileError, Registry};
use motes::piece::Data;
use std::collections::BTreeMap;
use std::rc::Rc;

const OVERDRAW: &str = "motes_editor_overdraw";
/// What changes the colour that a shader gives.
const AFTER_SHADING: [&str; 8] =
    ["distortion", "emission", "emission_map", "erosion", "fade_near", "fogged", "soft", "sort_group"];

/// Values of parameters by their names, which only the preview has.
pub type Overrides = BTreeMap<String, f32>;

/// A loaded effect whose prewarm is left to the player, which can do it in slices.
#[derive(Clone)]
pub struct Source {
    pub file: Rc<EffectFile>,
    pub prewarm: f32,
    pub is_overdraw: bool,
}

impl Source {
    /// `overrides` has numbers for some parameters, in place of their defaults.
    pub fn load(format: &Format, project: &Project, overrides: &Overrides) -> Result<Self, FileError> {
        Self::of_document(project, with_overrides(format, project.document(), overrides)?, &format.registry)
    }

    /// The same particles, with materials that count how often each pixel is drawn.
    pub fn load_overdraw(format: &Format, project: &Project, overrides: &Overrides) -> Result<Self, FileError> {
        let mut document = with_overrides(format, project.document(), overrides)?;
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
            file: project.load(&document, registry)?,
            prewarm: prewarm.unwrap_or(0.0) as f32,
            is_overdraw: false,
        })
    }
}

pub fn with_overrides(format: &Format, document: &Document, overrides: &Overrides) -> Result<Document, FileError> {
    let mut changed = document.clone();
    for entry in format.entries(document, "parameters") {
        if let Some((range, value)) = parameter::range(&entry).zip(overrides.get(&name_of(format, &entry))) {
            changed.set(&format!("{}.number.default", entry.value_path), value.clamp(*range.start(), *range.end()))?;
        }
    }
    Ok(changed)
}
