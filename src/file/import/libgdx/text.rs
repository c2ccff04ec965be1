//! The lines of a file, as emitters made of sections.

use crate::file::error::{FileError, Result};
use crate::file::import::context::Context;
use crate::file::import::key::{Key, lines};
use crate::file::import::number::{self, Uniform};
use crate::file::limits::{SETTINGS, SYSTEMS};

use std::collections::BTreeMap;

const FIRST_TITLE: &str = "Delay";

/// The keys of any section, without the index at the end.
const KEYS: &str = "active lowMin lowMax highMin highMax relative scalingCount scaling timelineCount timeline \
    independent min max shape edges side colorsCount colors attached continuous aligned additive behind \
    premultipliedAlpha spriteMode";

pub struct Section<'a> {
    pub key: Key,
    /// Those that are not blank, with their numbers.
    pub lines: Vec<(usize, &'a str)>,
}

pub struct EmitterText<'a> {
    pub name: &'a str,
    pub key: Key,
    /// By title.
    pub sections: BTreeMap<&'a str, Section<'a>>,
}

fn title(line: &str) -> Option<&str> {
    Some(line.trim().strip_prefix("- ")?.strip_suffix(" -")?.trim())
}

pub fn is_effect(text: &str) -> bool {
    lines(text.trim_start()).filter(|line| !line.trim().is_empty()).take(2).any(|line| title(line) == Some(FIRST_TITLE))
}

pub fn read(text: &str) -> Result<Vec<EmitterText<'_>>> {
    let mut emitters: Vec<EmitterText<'_>> = Vec::new();
    let mut current = FIRST_TITLE;
    let mut name = "";
    let mut lines = (1..).zip(lines(text).map(str::trim)).peekable();
    while let Some((number, line)) = lines.next() {
        if lines.peek().is_some_and(|&(_, next)| title(next) == Some(FIRST_TITLE)) {
            name = line;
            continue;
        }
        if title(line) == Some(FIRST_TITLE) {
            SYSTEMS.check(emitters.len() + 1).map_err(|error| error.on_line(number))?;
            let name = if name.is_empty() { "Untitled" } else { name };
            emitters.push(EmitterText {
                name,
                key: Key::default().join(name, Some(number)),
                sections: BTreeMap::new(),
            });
        }
        let Some(emitter) = emitters.last_mut().filter(|_| !line.is_empty()) else { continue };
        let count = if let Some(title) = title(line) {
            let key = emitter.key.join(title, Some(number));
            if emitter.sections.insert(title, Section { key: key.clone(), lines: Vec::new() }).is_some() {
                return Err(key.syntax("this section is repeated"));
            }
            current = title;
            emitter.sections.len()
        } else {
            let lines = &mut emitter.sections.get_mut(current).expect("an emitter starts with a title").lines;
            lines.push((number, line));
            lines.len()
        };
        SETTINGS.check(count).map_err(|error| error.on_line(number))?;
    }
    Ok(emitters)
}

/// The `key: value` lines of a section.
pub struct Values<'a> {
    pub key: Key,
    entries: BTreeMap<&'a str, (usize, &'a str)>,
}

impl<'a> Values<'a> {
    pub fn new(section: Section<'a>, context: &mut Context<'_>) -> Result<Self> {
        let mut entries = BTreeMap::new();
        for (number, line) in section.lines {
            let malformed = || FileError::syntax(format!("expected `key: value`, not {line:?}"));
            let (name, value) =
                line.split_once(':').ok_or_else(|| malformed().on_line(number).within(&section.key.path))?;
            let (name, key) = (name.trim(), section.key.join(name.trim(), Some(number)));
            if !KEYS.split(' ').any(|known| known == name.trim_end_matches(|letter: char| letter.is_ascii_digit())) {
                context.add_warning(|| {
                    key.invalid("this key is unknown, and is ignored").suggesting(name, KEYS.split(' '))
                });
            }
            if entries.insert(name, (number, value.trim())).is_some() {
                context.warn(&key, "this key is repeated, and its last value is used");
            }
        }
        Ok(Self { key: section.key, entries })
    }

    pub fn key_of(&self, name: &str) -> Key {
        self.key.join(name, self.entries.get(name).map(|entry| entry.0))
    }

    pub fn number(&self, name: &str) -> Result<f32> {
        let (_, text) = self.entries.get(name).ok_or_else(|| self.key_of(name).syntax("it is missing"))?;
        number::parse(text).map_err(|error| self.key_of(name).locate(error))
    }

    /// The index of the word that it is. A missing key is the first.
    pub fn choice(&self, name: &str, words: &[&str]) -> Result<usize> {
        let Some((_, text)) = self.entries.get(name) else { return Ok(0) };
        let index = words.iter().position(|word| word.eq_ignore_ascii_case(text));
        index.ok_or_else(|| self.key_of(name).locate(FileError::unknown_name(text, words)))
    }

    pub fn flag(&self, name: &str) -> Result<bool> {
        Ok(self.choice(name, &["false", "true"])? == 1)
    }

    /// A section that cannot be turned off does not say.
    pub fn is_active(&self) -> Result<bool> {
        Ok(self.choice("active", &["true", "false"])? == 0)
    }

    /// `end` is `low` or `high`.
    pub fn range(&self, end: &str) -> Result<Uniform> {
        Ok(Uniform::new(self.number(&format!("{end}Min"))?, self.number(&format!("{end}Max"))?))
    }

    pub fn list(&self, name: &str) -> Result<Vec<f32>> {
        let count = self.number(&format!("{name}Count"))?;
        (0..count as usize).map(|index| self.number(&format!("{name}{index}"))).collect()
    }
}
