//! A workspace with no window, in a scratch folder.

use crate::edit::edit::Edit;
use crate::platform::{self, Answer, Dialog, Recovery, Request};
use crate::workspace::workspace::Workspace;
use motes::file::{Instance, Registry};
use motes::piece::Data;
use motes::prelude::*;
use std::ops::{Deref, DerefMut};
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use tempfile::TempDir;

pub const SPARKS: &str = r##"// Sparks.
(
    version: 1,
    systems: [
        (
            name: "sparks", // The bright ones.
            emitters: [(rate: 100)],
            birth: [sphere(radius: 0.5), spray(angle: 20, speed: (2, 3)), size(0.1)],
            update: [
                // Thick air.
                drag(2),
                advance,
                size_over_life([
                    0.1, // Small at first.
                    0.3,
                    0,
                ]),
            ],
            sub_emitters: [(on: death, system: "smoke")],
        ),
        (name: "smoke", birth: [size(0.2)]),
    ],
)
"##;

/// A folder, and a file dialog whose answers the test chooses.
#[derive(Clone)]
pub struct Disk {
    folder: Arc<TempDir>,
    next_choice: Arc<Mutex<Option<PathBuf>>>,
}

impl Disk {
    pub fn new() -> Self {
        Self { folder: tempfile::tempdir().unwrap().into(), next_choice: Arc::default() }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().canonicalize().unwrap().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// Without this, the next dialog is cancelled.
    pub fn choose(&self, name: &str) {
        *self.next_choice.lock().unwrap() = Some(self.path(name));
    }

    pub fn dialog(&self) -> Dialog {
        let next_choice = self.next_choice.clone();
        Box::new(move |request, answers| {
            let answer = match (&request, next_choice.lock().unwrap().take()) {
                (_, None) => Answer::Cancelled,
                (Request::Save(_) | Request::Export(_), Some(path)) => Answer::Place(path),
                (_, Some(path)) => platform::pick([path]),
            };
            answers.send((request, answer)).unwrap();
        })
    }

    pub fn recovery(&self) -> Recovery {
        Recovery::in_folder(self.path("recovery"))
    }

    pub fn drop_on(&self, workspace: &Workspace, names: &[&str]) {
        workspace.answers.send((Request::Open, platform::pick(names.iter().map(|name| self.path(name))))).unwrap();
    }
}

pub struct Headless {
    workspace: Workspace,
    pub disk: Disk,
}

impl Headless {
    pub fn on(disk: &Disk) -> Self {
        Self { workspace: Workspace::new(Registry::new(), None, disk.dialog(), disk.recovery()), disk: disk.clone() }
    }

    /// It has opened `text` from `effect.ron`, and is paused at the start.
    pub fn with(text: &str) -> Self {
        let mut editor = Self::on(&Disk::new());
        editor.disk.write("effect.ron", text);
        editor.drop_files(&["effect.ron"]);
        editor.player.transport.is_playing = false;
        editor
    }

    pub fn drop_files(&mut self, names: &[&str]) {
        self.disk.drop_on(&self.workspace, names);
        self.settle();
    }

    /// Finishes all its work, while no time passes.
    pub fn settle(&mut self) {
        self.update(0.0);
        while self.is_busy() {
            self.update(0.0);
        }
    }

    /// One step of the history.
    pub fn apply(&mut self, edit: Edit) {
        self.edit(edit);
        self.project.end_step();
    }

    pub fn set(&mut self, path: &str, value: impl Into<Data>) {
        self.apply(Edit::Set(path.into(), value.into()));
    }

    pub fn seek(&mut self, step: u32) {
        self.player.transport.seek(step);
        self.settle();
    }

    pub fn text(&self) -> String {
        self.project.document().text().into()
    }

    pub fn notice(&self) -> &str {
        self.notice.as_ref().map_or("", |notice| &notice.text)
    }

    pub fn bits(&self) -> Vec<u32> {
        bits(&self.player.shown().unwrap().effect)
    }
}

impl Deref for Headless {
    type Target = Workspace;

    fn deref(&self) -> &Workspace {
        &self.workspace
    }
}

impl DerefMut for Headless {
    fn deref_mut(&mut self) -> &mut Workspace {
        &mut self.workspace
    }
}

/// The bits of all its particles, and the number of particles or trails in each draw.
pub fn bits(effect: &Instance) -> Vec<u32> {
    let mut copy =
        motes::file::EffectFile::from_bytes(b"(version: 1, systems: [()])").unwrap().spawn(Vec3::ZERO).unwrap();
    copy.restore(&effect.snapshot().unwrap()).unwrap();
    let mut bits = Vec::from_iter(effect.draws().map(|draw| draw.count() as u32));
    for system in 0..effect.system_names().len() {
        for particle in copy.particles::<Parts![Pos, Vel, Color, Size]>(system).unwrap() {
            let vectors = [
                particle.get::<Pos>().extend(particle.get::<Size>()),
                particle.get::<Vel>().extend(0.0),
                particle.get::<Color>(),
            ];
            bits.extend(vectors.iter().flat_map(|vector| vector.to_array()).map(f32::to_bits));
        }
    }
    bits
}

/// A PNG of one colour.
pub fn png(color: [u8; 4]) -> Vec<u8> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    image::RgbaImage::from_pixel(4, 4, image::Rgba(color)).write_to(&mut bytes, image::ImageFormat::Png).unwrap();
    bytes.into_inner()
}
