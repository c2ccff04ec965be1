//! When each emitter spawns, for the timeline.

use crate::edit::format::{Format, Node};
use crate::edit::names::{self, name_of};
use crate::edit::{path, spelling};
use motes::file::Document;
use motes::piece::Data;

/// An emitter, or a system that has none.
pub struct Track {
    pub label: String,
    /// What a click selects.
    pub path: String,
    pub is_off: bool,
    pub births: Births,
}

pub enum Births {
    Scheduled(Schedule),
    /// The systems whose sub-emitters feed it.
    FedBy(Vec<String>),
}

/// The times are in seconds.
pub struct Schedule {
    /// The path of the emitter's fields.
    pub path: String,
    pub delay: f32,
    pub duration: Option<f32>,
    pub loops: u32,
    /// Whether it spawns all through a loop.
    pub is_steady: bool,
    /// Times and rates.
    pub rate_curve: Vec<[f32; 2]>,
    pub pulses: Vec<Pulse>,
}

pub struct Pulse {
    /// The path of its fields.
    pub path: String,
    pub time: f32,
    pub count: u32,
}

pub fn tracks(format: &Format, document: &Document) -> Vec<Track> {
    let systems = format.entries(document, "systems");
    let mut tracks = Vec::new();
    for system in &systems {
        let name = name_of(format, system);
        let emitters = format.child_entries(system, "emitters");
        for (index, emitter) in emitters.iter().enumerate() {
            let label = match emitter.data.field("name").and_then(Data::as_word) {
                Some(own) => format!("{name}: {own}"),
                None if emitters.len() > 1 => format!("{name}: {}", index + 1),
                None => name.clone(),
            };
            let births = Births::Scheduled(schedule(format, emitter));
            tracks.push(Track { label, path: emitter.path.clone(), is_off: system.is_off || emitter.is_off, births });
        }
        if emitters.is_empty() {
            let links = names::links_to(format, document, &name);
            let parents = systems.iter().filter(|parent| links.iter().any(|link| path::is_within(link, &parent.path)));
            let births = Births::FedBy(parents.map(|parent| name_of(format, parent)).collect());
            tracks.push(Track { label: name, path: system.path.clone(), is_off: system.is_off, births });
        }
    }
    tracks
}

fn schedule(format: &Format, emitter: &Node<'_>) -> Schedule {
    let number = |data, name| spelling::number_field(data, name).map(|number| number as f32);
    let given = |name| emitter.data.field(name).filter(|data| **data != Data::Null);
    let key = |key: &Data| match key.items() {
        [time, rate] => Some([time.as_number()? as f32, rate.as_number()? as f32]),
        _ => None,
    };
    let pulses = format.child_entries(emitter, "pulses").into_iter().filter(|pulse| !pulse.is_off).map(|pulse| Pulse {
        time: number(pulse.data, "time").unwrap_or(0.0),
        count: number(pulse.data, "count").unwrap_or(0.0) as u32,
        path: pulse.value_path,
    });
    let is_endless = given("endless") == Some(&Data::Flag(true));
    Schedule {
        path: emitter.value_path.clone(),
        delay: number(emitter.data, "delay").unwrap_or(0.0),
        duration: number(emitter.data, "duration").filter(|seconds| *seconds > 0.0),
        loops: if is_endless { u32::MAX } else { number(emitter.data, "loops").unwrap_or(1.0) as u32 },
        is_steady: given("rate").or(given("per_distance")).is_some(),
        rate_curve: given("rate_curve").map(Data::items).unwrap_or_default().iter().filter_map(key).collect(),
        pulses: pulses.collect(),
    }
}
