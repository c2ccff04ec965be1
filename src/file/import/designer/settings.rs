//! The settings of one emitter, by their plist names.

use crate::file::error::{FileError, Result};
use crate::file::import::number::{self, tidy};
use crate::piece::Data;
use std::collections::BTreeMap;

/// The engine whose rules a file follows, where the engines differ.
#[derive(Clone, Copy, PartialEq)]
pub enum Player {
    Cocos,
    Starling,
}

#[derive(Debug)]
pub enum Value {
    /// Numbers are kept as text too, since files use either for any key.
    Text(String),
    Bytes(Vec<u8>),
    /// A list or a dictionary, which no known key holds.
    Nested,
}

struct Setting {
    /// As the file spells it.
    key: String,
    value: Value,
    line: Option<usize>,
}

pub struct Settings {
    pub player: Player,
    pub warnings: Vec<FileError>,
    /// By lower-case key.
    entries: BTreeMap<String, Setting>,
}

const KNOWN: &str = "absolutePosition angle angleVariance blendAdditive blendFuncDestination blendFuncSource \
    configName duration emissionRate emitterType finishColorAlpha finishColorBlue finishColorGreen finishColorRed \
    finishColorVarianceAlpha finishColorVarianceBlue finishColorVarianceGreen finishColorVarianceRed \
    finishParticleSize finishParticleSizeVariance gravityx gravityy maxParticles maxRadius maxRadiusVariance \
    metaData minRadius minRadiusVariance particleLifespan particleLifespanVariance positionType radialAccelVariance \
    radialAcceleration rotatePerSecond rotatePerSecondVariance rotationEnd rotationEndVariance rotationIsDir \
    rotationStart rotationStartVariance sourcePositionVariancex sourcePositionVariancey sourcePositionx \
    sourcePositiony speed speedVariance startColorAlpha startColorBlue startColorGreen startColorRed \
    startColorVarianceAlpha startColorVarianceBlue startColorVarianceGreen startColorVarianceRed startParticleSize \
    startParticleSizeVariance tangentialAccelVariance tangentialAcceleration textureFileName textureImageData \
    yCoordFlipped";

/// A uniform random value, as Particle Designer states one.
#[derive(Clone, Copy)]
pub struct MeanVariance {
    pub mean: f32,
    /// Half the width of the range.
    pub variance: f32,
}

impl Settings {
    pub fn new(player: Player) -> Self {
        Self { player, warnings: Vec::new(), entries: BTreeMap::new() }
    }

    pub fn insert(&mut self, key: String, value: Value, line: Option<usize>) {
        let warning = |cause| FileError::invalid(cause).on_line(line).within(&key);
        if !KNOWN.split(' ').any(|known| known.eq_ignore_ascii_case(&key)) {
            // People use keys as comments.
            if !key.starts_with("//") {
                self.warnings.push(warning("this key is unknown, and is ignored").suggesting(&key, KNOWN.split(' ')));
            }
            return;
        }
        if self.entries.contains_key(&key.to_lowercase()) {
            self.warnings.push(warning("this key is repeated, and its last value is used"));
        }
        self.entries.insert(key.to_lowercase(), Setting { key, value, line });
    }

    pub fn is_emitter(&self) -> bool {
        self.value("maxParticles").is_some()
    }

    pub fn value(&self, key: &str) -> Option<&Value> {
        let setting = self.entries.get(&key.to_lowercase());
        setting
            .map(|setting| &setting.value)
            .filter(|value| !matches!(value, Value::Text(text) if text.trim().is_empty()))
    }

    pub fn text(&self, key: &str) -> Result<Option<&str>> {
        match self.value(key) {
            Some(Value::Text(text)) => Ok(Some(text.trim())),
            Some(_) => Err(self.at_key(key, FileError::syntax("expected a number or a string"))),
            None => Ok(None),
        }
    }

    pub fn optional(&self, key: &str) -> Result<Option<f32>> {
        let Some(text) = self.text(key)? else { return Ok(None) };
        match text {
            _ if text.eq_ignore_ascii_case("true") => Ok(Some(1.0)),
            _ if text.eq_ignore_ascii_case("false") => Ok(Some(0.0)),
            _ => number::parse(text).map(Some).map_err(|error| self.at_key(key, error)),
        }
    }

    /// A missing key counts as 0.
    pub fn number(&self, key: &str) -> Result<f32> {
        Ok(self.optional(key)?.unwrap_or(0.0))
    }

    /// Reads the mean from `key` and the variance from `keyVariance`.
    pub fn varied(&self, key: &str) -> Result<MeanVariance> {
        self.varied_by(key, &format!("{key}Variance"))
    }

    pub fn varied_by(&self, key: &str, variance: &str) -> Result<MeanVariance> {
        Ok(MeanVariance { mean: self.number(key)?, variance: self.number(variance)?.abs() })
    }

    /// Adds the name and the line of `key` to `error`.
    pub fn at_key(&self, key: &str, error: FileError) -> FileError {
        match self.entries.get(&key.to_lowercase()) {
            Some(setting) => error.on_line(setting.line).within(&setting.key),
            None => error.within(key),
        }
    }

    pub fn warn(&mut self, key: &str, cause: &str) {
        self.warnings.push(self.at_key(key, FileError::invalid(cause)));
    }
}

impl MeanVariance {
    pub fn min(self) -> f32 {
        tidy(self.mean - self.variance)
    }

    pub fn max(self) -> f32 {
        tidy(self.mean + self.variance)
    }

    pub fn is_zero(self) -> bool {
        self.mean == 0.0 && self.variance == 0.0
    }

    pub fn map_mean(self, f: impl FnOnce(f32) -> f32) -> Self {
        Self { mean: f(self.mean), ..self }
    }

    pub fn amount(self) -> Data {
        if self.variance == 0.0 { self.min().into() } else { [self.min(), self.max()].into() }
    }
}
