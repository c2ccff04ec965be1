//! Values over a particle's life, and eases.

use super::json::Json;
use crate::file::error::Result;
use crate::file::import::context::Context;
use crate::file::import::curve::Keys;
use crate::file::import::key::Key;
use glam::{Vec3, Vec4};

/// Quadratic Bézier segments of equal length. With none, it changes nothing.
#[derive(Clone, Default)]
pub struct Ease(Vec<[f32; 3]>);

impl Ease {
    pub fn read(json: &Json<'_>, context: &mut Context<'_>) -> Result<Self> {
        let segment = |json: Json<'_>| {
            let json = json.with_keys("s cp e", context)?;
            Ok([json.get("s").number()?, json.get("cp").number()?, json.get("e").number()?])
        };
        json.items()?.into_iter().map(segment).collect::<Result<_>>().map(Self)
    }

    fn apply(&self, time: f32) -> f32 {
        let Some(last) = self.0.len().checked_sub(1) else { return time };
        let index = ((time * self.0.len() as f32) as usize).min(last);
        let t = time * self.0.len() as f32 - index as f32;
        let [start, control, end] = self.0[index];
        start + t * (2.0 * (1.0 - t) * (control - start) + t * (end - start))
    }
}

/// Reads one value of a list. A number is in every component.
pub type Read = fn(&Json<'_>) -> Result<Vec4>;

pub fn number(json: &Json<'_>) -> Result<Vec4> {
    json.number().map(Vec4::splat)
}

pub fn color(json: &Json<'_>) -> Result<Vec4> {
    let text = json.text()?;
    let digits = text.trim_start_matches('#').trim_start_matches("0x").trim_start_matches("0X");
    let bits = u32::from_str_radix(digits, 16).ok().filter(|_| matches!(digits.len(), 6 | 8));
    let bits =
        bits.ok_or_else(|| json.key().syntax(format!("{text:?} is not a colour; write one like \"#ff8000\"")))?;
    let [_, red, green, blue] = bits.to_be_bytes();
    Ok((Vec3::from([red, green, blue].map(f32::from)) / 255.0).extend(1.0))
}

#[derive(Clone)]
pub struct List {
    pub key: Key,
    pub keys: Keys<Vec4>,
    is_stepped: bool,
    ease: Ease,
}

impl List {
    pub fn constant(key: Key, value: Vec4) -> Self {
        Self { key, keys: Keys::constant(value), is_stepped: false, ease: Ease::default() }
    }

    /// Reads a `list`, or a `start` and an `end`.
    pub fn read(json: Json<'_>, read: Read, context: &mut Context<'_>) -> Result<Self> {
        let json =
            json.with_keys("list isStepped ease start end minimumScaleMultiplier minimumSpeedMultiplier", context)?;
        let mut keys = Vec::new();
        if let Some(list) = json.get("list").given() {
            for item in list.items()? {
                let item = item.with_keys("time value", context)?;
                keys.push((item.get("time").number()?, read(&item.get("value"))?));
            }
        } else {
            let start = read(&json.get("start"))?;
            keys = vec![(0.0, start), (1.0, json.get("end").given().map_or(Ok(start), |end| read(&end))?)];
        }
        // The player takes these for one straight line over the whole life.
        let is_line = keys.get(1).is_some_and(|second| second.0 >= 1.0);
        if is_line {
            keys = vec![(0.0, keys[0].1), (1.0, keys[1].1)];
        }
        Ok(Self {
            key: json.key(),
            keys: Keys::new(keys).ok_or_else(|| json.get("list").key().invalid("it is empty"))?,
            is_stepped: json.get("isStepped").flag()? && !is_line,
            ease: Ease::read(&json.get("ease"), context)?,
        })
    }

    pub fn first(&self) -> Vec4 {
        self.keys.all()[0].1
    }

    pub fn changes(&self) -> bool {
        self.keys.all().iter().any(|key| key.1 != self.first())
    }

    /// `ease` is the emitter's.
    pub fn at(&self, spent: f32, ease: &Ease) -> Vec4 {
        let time = self.ease.apply(ease.apply(spent));
        match self.keys.all() {
            // An ease can overshoot the ends of a line.
            &[(0.0, start), (1.0, end)] => start.lerp(end, time),
            _ if self.is_stepped => self.keys.stepped(time),
            _ => self.keys.linear(time),
        }
    }
}
