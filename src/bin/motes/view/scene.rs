//! The effect that is being viewed, its copies, and its reloading.

use crate::trial::{DEFAULT_SECONDS, Trial};
use crate::{Reading, Result};
use motes::file::record::Framing;
use motes::file::{EffectFile, Instance};
use motes::prelude::*;
use motes::render::{Draw, Stage};
use std::path::PathBuf;
use std::time::SystemTime;

/// At this number of copies, a new copy replaces the oldest.
const MAX_COPIES: usize = 64;
const ERROR_BACKGROUND: Vec3 = Vec3::new(0.08, 0.0, 0.0);

pub struct Scene {
    path: PathBuf,
    reading: Reading,
    /// The last version that loaded without an error.
    file: EffectFile,
    stamps: Vec<Option<(SystemTime, u64)>>,
    /// Why the file does not load now.
    error: Option<String>,
    main: Instance,
    copies: Vec<Instance>,
    deactivated: bool,
    pub paused: bool,
    pub framing: Framing,
}

fn stamps(file: &EffectFile) -> Vec<Option<(SystemTime, u64)>> {
    let stamp = |path: &PathBuf| path.metadata().and_then(|metadata| Ok((metadata.modified()?, metadata.len()))).ok();
    file.paths().iter().map(stamp).collect()
}

impl Scene {
    pub fn open(path: PathBuf, reading: Reading) -> Result<Self> {
        let file = reading.load(&path)?;
        let stamps = stamps(&file);
        let main = file.spawn(Vec3::ZERO)?;
        let framing = Trial::run(&file, 0, DEFAULT_SECONDS)?.framing;
        Ok(Self {
            path,
            reading,
            file,
            stamps,
            error: None,
            main,
            copies: Vec::new(),
            deactivated: false,
            paused: false,
            framing,
        })
    }

    /// Reloads if a file has changed. A broken effect is tried every time, since it may be waiting for a new texture.
    pub fn watch(&mut self) -> Result {
        let now = stamps(&self.file);
        if now == self.stamps && self.error.is_none() {
            return Ok(());
        }
        self.stamps = now;
        match self.reading.load(&self.path) {
            Ok(file) => {
                self.effects_mut().try_for_each(|effect| effect.reload(&file))?;
                if file.paths() != self.file.paths() {
                    self.stamps = stamps(&file);
                }
                self.file = file;
                self.error = None;
                crate::say(format_args!("reloaded {}", self.path.display()))?;
            }
            Err(error) if self.error == Some(error.to_string()) => {}
            Err(error) => crate::report("error", self.error.insert(error.to_string())),
        }
        Ok(())
    }

    pub fn fit_camera(&mut self) -> Result {
        self.framing = Trial::run(&self.file, 0, DEFAULT_SECONDS)?.framing;
        Ok(())
    }

    pub fn spawn(&mut self, position: Vec3) -> Result {
        if self.copies.len() == MAX_COPIES {
            self.copies.remove(0);
        }
        self.copies.push(self.file.spawn(position)?);
        Ok(())
    }

    pub fn restart(&mut self) {
        self.copies.clear();
        self.main.restart();
        self.deactivated = false;
        self.paused = false;
    }

    pub fn deactivate(&mut self) {
        self.deactivated = true;
        self.effects_mut().for_each(|effect| effect.deactivate());
    }

    /// An effect that ends by itself is played again, so that there is always something to tune.
    pub fn step(&mut self, dt: f32) -> Result {
        if !self.paused {
            self.effects_mut().try_for_each(|effect| effect.step(dt))?;
            self.copies.retain(|copy| copy.state() != State::Finished);
            if self.main.just_finished() && !self.deactivated {
                self.main.activate();
            }
        }
        Ok(())
    }

    pub fn draws(&self) -> impl Iterator<Item = Draw<'_>> {
        self.effects().flat_map(Instance::draws)
    }

    pub fn stage(&self) -> Stage {
        let stage = self.file.stage();
        if self.error.is_some() { stage.background(ERROR_BACKGROUND, stage.background[1]) } else { stage }
    }

    pub fn title(&self) -> String {
        if let Some(error) = &self.error {
            return format!("error: {error}");
        }
        let alive: usize = self.effects().map(|effect| effect.counters().alive).sum();
        let state = if self.paused { State::Paused } else { self.main.state() };
        format!("{}: {state:?}, {alive} alive, {} spawned", self.path.display(), self.copies.len())
    }

    fn effects(&self) -> impl Iterator<Item = &Instance> {
        [&self.main].into_iter().chain(&self.copies)
    }

    fn effects_mut(&mut self) -> impl Iterator<Item = &mut Instance> {
        [&mut self.main].into_iter().chain(&mut self.copies)
    }
}
