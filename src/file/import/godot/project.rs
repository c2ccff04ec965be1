//! Following the references of a scene, within it and to the other files of its project.

use super::properties::{File, Properties};
use super::text::call;
use crate::file::error::{FileError, Result};
use crate::file::import::context::Context;
use crate::file::import::images::{Image, file_name};
use crate::file::import::key::Key;
use crate::file::limits::RESOURCE_BYTES;
use crate::file::text::encoding::decode;
use std::collections::BTreeMap;
use std::rc::Rc;

/// The most folders between a scene and the root of its project.
const MAX_DEPTH: usize = 10;

pub const ELSEWHERE: &str = "; if it is elsewhere in the project, make that the asset folder";

pub enum Resource {
    Text(Properties),
    /// A file that is not a text resource, or was not found.
    File {
        path: String,
        key: Key,
    },
}

pub struct Project<'a, 'c> {
    pub context: &'a mut Context<'c>,
    /// The paths from the scene that `res://` may stand for. They are found when first needed.
    roots: Option<Vec<String>>,
    files: BTreeMap<String, Option<Rc<File>>>,
    bytes: usize,
    /// The images that have been made from resources, by their files and sections.
    pub drawn: BTreeMap<(String, usize), Rc<Image>>,
    /// Every resource that has been opened. Its unused keys get warnings.
    pub opened: Vec<Properties>,
}

impl<'a, 'c> Project<'a, 'c> {
    pub fn new(context: &'a mut Context<'c>) -> Self {
        Self { context, roots: None, files: BTreeMap::new(), bytes: 0, drawn: BTreeMap::new(), opened: Vec::new() }
    }

    /// The paths from the scene at which a file may be, the likeliest first.
    pub fn places(&mut self, path: &str) -> Result<Vec<String>> {
        let name = file_name(path).map(String::from);
        let Some(path) = path.strip_prefix("res://") else {
            return Ok([path.into()].into_iter().chain(name).collect());
        };
        if self.roots.is_none() {
            // Where `project.godot` cannot be read, any folder above may hold it.
            let mut roots = Vec::from_iter((0..=MAX_DEPTH).map(|depth| "../".repeat(depth)));
            for root in roots.clone() {
                if self.context.images.read(&format!("{root}project.godot"))?.is_some() {
                    roots = vec![root];
                    break;
                }
            }
            self.roots = Some(roots);
        }
        let mut places = Vec::from_iter(self.roots.iter().flatten().map(|root| format!("{root}{path}")));
        places.extend(name.filter(|name| !places.contains(name)));
        Ok(places)
    }

    /// What a key refers to. It is `None` if the key is missing.
    pub fn follow(&mut self, owner: &Properties, name: &str) -> Result<Option<Resource>> {
        let Some(text) = owner.text(name) else { return Ok(None) };
        let key = owner.key_of(name);
        let (kind, id) = match call(text) {
            Some(("SubResource", id)) => ("sub_resource", id),
            Some(("ExtResource", id)) => ("ext_resource", id),
            _ => return Err(key.syntax("expected a SubResource or an ExtResource")),
        };
        let unknown = || key.invalid(format!("there is no {kind} with the id {id:?}"));
        let mut resource = owner.file.find(kind, id, key.clone()).ok_or_else(unknown)?;
        if kind == "ext_resource" {
            let path = resource.section().attribute("path").to_owned();
            let file = self
                .open(&path)
                .map_err(|error| key.locate(FileError::new(error.kind(), format!("in {path:?}, {error}"))))?;
            match file.and_then(|file| file.find("resource", "", key.clone())) {
                Some(found) => resource = found,
                None => return Ok(Some(Resource::File { path, key })),
            }
        }
        self.opened.push(resource.clone());
        Ok(Some(Resource::Text(resource)))
    }

    /// Like [`follow`](Self::follow), for a resource that must be text. Anything else gets a warning.
    pub fn resource(&mut self, owner: &Properties, name: &str) -> Result<Option<Properties>> {
        Ok(match self.follow(owner, name)? {
            Some(Resource::Text(resource)) => Some(resource),
            Some(Resource::File { path, key }) => {
                self.context.warn(&key, format_args!("it is ignored, because {}", why_unread(&path)));
                None
            }
            None => None,
        })
    }

    /// Warns that a resource is of a class that is not played.
    pub fn pass_over(&mut self, resource: &Properties, instead: &str) {
        resource.skip("");
        self.context.warn(&resource.key, format_args!("a {} is not played, so {instead}", resource.class()));
    }

    fn open(&mut self, path: &str) -> Result<Option<Rc<File>>> {
        if is_text(path) && !self.files.contains_key(path) {
            let bytes =
                self.places(path)?.iter().map(|place| self.context.images.read(place)).find_map(Result::transpose);
            let bytes = bytes.transpose()?;
            self.bytes += bytes.as_ref().map_or(0, Vec::len);
            RESOURCE_BYTES.check(self.bytes)?;
            self.files.insert(path.into(), bytes.map(|bytes| File::read(path, &decode(&bytes)?)).transpose()?);
        }
        Ok(self.files.get(path).cloned().flatten())
    }
}

pub fn is_text(path: &str) -> bool {
    path.to_lowercase().ends_with(".tres")
}

pub fn why_unread(path: &str) -> String {
    if is_text(path) { format!("{path:?} was not found{ELSEWHERE}") } else { format!("{path:?} is not a .tres file") }
}
