//! Telling a format from its content.

use super::context::Context;
use super::designer::{dictionary, translate::translate, xml};
use super::{godot, libgdx, pixi};
use crate::file::error::Result;
use crate::file::text::encoding::decode;
use crate::piece::Data;
use serde::de::IgnoredAny;
use std::collections::BTreeMap;

/// The effect that another tool's file describes. It is `None` for any other text.
pub fn import(bytes: &[u8], context: &mut Context<'_>) -> Result<Option<Data>> {
    if bytes.starts_with(b"bplist") {
        return translate(dictionary::read_binary_plist(bytes)?, context).map(Some);
    }
    let text = decode(bytes)?;
    // This comes first, because it starts with a name that can be anything.
    if libgdx::is_effect(&text) {
        return libgdx::translate(&text, context).map(Some);
    }
    match text.trim_start().chars().next() {
        Some('<') => translate(xml::read(&text)?, context).map(Some),
        Some('{') => import_json(&text, context),
        _ if godot::is_text_resource(&text) => godot::translate(&text, context).map(Some),
        _ => Ok(None),
    }
}

fn import_json(text: &str, context: &mut Context<'_>) -> Result<Option<Data>> {
    // The parser of effect files has the better messages for text that is not JSON.
    let Ok(keys) = serde_json::from_str::<BTreeMap<String, IgnoredAny>>(text) else { return Ok(None) };
    let has = |name: &str| keys.keys().any(|key| key.eq_ignore_ascii_case(name));
    if keys.contains_key("systems") {
        return Ok(None);
    }
    // PixiJS has `maxParticles` too, but no other key in common with Particle Designer.
    let pixi_keys = ["lifetime", "frequency", "behaviors"].into_iter().filter(|key| has(key));
    if pixi_keys.count() >= 2 && !has("particleLifespan") {
        return pixi::translate(text, context).map(Some);
    }
    has("maxParticles").then(|| translate(dictionary::read_json(text)?, context)).transpose()
}
