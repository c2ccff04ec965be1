//! The effect that is being viewed, its copies, and its reloading.

use crate::framing::Framing;
use crate::{Reading, Result};
use motes::file::{EffectFile, Instance};
use motes::prelude::*;
use motes::render::{Draw, Stage};
use std::path::PathBuf;
use std::time::SystemTime;

const REHEARSAL_SECONDS: f32 = 3.0;
/// Past this, a new copy replaces the oldest.
const MOST_COPIES: usize = 64;
const ALARM: Vec3 = Vec3::new(0.08, 0.0, 0.0);

pub struct Scene {
    path: PathBuf,
    reading: Reading,
    /// The last one that loaded.
    file: EffectFile,
    stamps: Vec<Option<(SystemTime, u64)>>,
    /// Why the file does not load now.
    error: Option<String>,
    main: Instance,
    copies: Vec<(Vec3, Instance)>,
    deactivated: bool,
    pub paused: bool,
    pub framing: Framing,
}

fn stamps(file: &EffectFile) -> Vec<Option<(SystemTime, u64)>> {
    let stamp = |path: &PathBuf| path.metadata().and_then(|about| Ok((about.modified()?, about.len()))).ok();
    file.paths().iter().map(stamp).collect()
}

impl Scene {
    pub fn open(path: PathBuf, reading: Reading) -> Result<Self> {
        let file = reading.load(&path)?;
        let (stamps, main, framing) =
            (stamps(&file), file.spawn(Vec3::ZERO)?, Framing::rehearse(&file, 0, REHEARSAL_SECONDS)?);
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
                (self.main, self.deactivated) = (file.spawn(Vec3::ZERO)?, false);
                for (place, copy) in &mut self.copies {
                    *copy = file.spawn(*place)?;
                }
                if file.paths() != self.file.paths() {
                    self.stamps = stamps(&file);
                }
                (self.file, self.error) = (file, None);
                crate::say(format_args!("reloaded {}", self.path.display()))?;
            }
            Err(error) if self.error == Some(error.to_string()) => {}
            Err(error) => eprintln!("error: {}", self.error.insert(error.to_string())),
        }
        Ok(())
    }

    pub fn frame(&mut self) -> Result {
        self.framing = Framing::rehearse(&self.file, 0, REHEARSAL_SECONDS)?;
        Ok(())
    }

    pub fn spawn(&mut self, place: Vec3) -> Result {
        if self.copies.len() == MOST_COPIES {
            self.copies.remove(0);
        }
        self.copies.push((place, self.file.spawn(place)?));
        Ok(())
    }

    pub fn restart(&mut self) {
        self.copies.clear();
        self.main.restart();
        (self.deactivated, self.paused) = (false, false);
    }

    pub fn deactivate(&mut self) {
        self.deactivated = true;
        self.effects_mut().for_each(|effect| effect.deactivate());
    }

    /// An effect that ends by itself is played again, so that there is always something to tune.
    pub fn step(&mut self, dt: f32) -> Result {
        if !self.paused {
            self.effects_mut().try_for_each(|effect| effect.step(dt))?;
            self.copies.retain(|(_, copy)| copy.state() != State::Finished);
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
        if self.error.is_some() { stage.background(ALARM, stage.background[1]) } else { stage }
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
        [&self.main].into_iter().chain(self.copies.iter().map(|(_, copy)| copy))
    }

    fn effects_mut(&mut self) -> impl Iterator<Item = &mut Instance> {
        [&mut self.main].into_iter().chain(self.copies.iter_mut().map(|(_, copy)| copy))
    }
}
