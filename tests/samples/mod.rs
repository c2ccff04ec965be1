//! Effect files that use every registered piece, with values that are made up from its description.
//!
//! Each piece is behind a switch, whose flag is called `birth_NAME` or `update_NAME`. They are all off by default.

use motes::file::{Document, EffectFile, Loader, Registry};
use motes::parts::{Axis, BeamEnd, Heading, Speed, Strip, Travel};
use motes::piece::{Description, Field, Kind, Limit, Notation, Policy, Unit};
use motes::prelude::*;

/// The stock parts that the pieces change.
pub type Values = Parts![
    Id,
    Pos,
    Vel,
    Life,
    Acc,
    Mass,
    Color,
    Fade,
    Size,
    Scale,
    Rotation,
    Spin,
    Orientation,
    AngularVel,
    Frame,
    Axis,
    Travel,
    Strip,
    BeamEnd,
    Speed,
    Heading
];

/// After this many variants, each flag and choice, and each way to write a range or a curve, has been used.
pub const VARIANTS: usize = 3;

/// The pieces that collide with what the game gives them, and so show nothing by themselves.
#[allow(dead_code, reason = "only some of the tests that share this file use it")]
pub const NEED_A_GAME: [&str; 2] = ["collide_rays", "collide_world"];

/// The name and the bytes of each grid that the files use. One layer of numbers serves as heights and as distances.
pub fn grids() -> [(&'static str, Vec<u8>); 2] {
    let file = |kind: &[u8], counts: [u16; 3], floats: u16| {
        let floats = (0..floats).flat_map(|index| (f32::from(index * 7 % 11) * 0.02 - 0.1).to_le_bytes());
        kind.iter().copied().chain(counts.into_iter().flat_map(u16::to_le_bytes)).chain(floats).collect()
    };
    [("numbers.vf", file(b"VF_F", [4, 1, 3], 12)), ("vectors.vf", file(b"VF_V", [3, 3, 3], 81))]
}

pub fn load(text: &str) -> EffectFile {
    let grid = |name: &str| grids().into_iter().find(|grid| grid.0 == name).map(|grid| grid.1);
    Loader::new().read("the sample", text.as_bytes(), grid).unwrap_or_else(|error| panic!("{error} in {text}"))
}

/// What the pieces of a file are for: a part, or `None` for those that are not generic.
pub fn groups(registry: &Registry) -> Vec<Option<String>> {
    let mut groups = Vec::from_iter(registry.pieces(Policy::Birth).map(|piece| piece.part.clone()));
    groups.sort();
    groups.dedup();
    groups
}

/// A file with the pieces of one group, except those that `is_wanted` refuses.
pub fn file(registry: &Registry, group: Option<&str>, variant: usize, is_wanted: impl Fn(&str) -> bool) -> String {
    // Every part starts with a value of its own, so that each piece has something to change.
    let is_start = |piece: &&Description| {
        let Some(part) = piece.part.as_deref().filter(|&part| group.is_none_or(|group| group == part)) else {
            return false;
        };
        piece.name == part || group.is_some() && piece.name == format!("end_{part}")
    };
    let starts = registry.pieces(Policy::Birth).filter(is_start);
    let mut birth = Vec::from_iter(starts.map(|piece| Sampler::wide().named(piece)));
    birth.push("sphere(radius: 2), spray(angle: 150, speed: (0.5, 3)), lifetime((0.6, 1.5))".into());
    let mut update = vec!["advance".to_owned()];
    let mut flags = Vec::new();
    for (policy, name, list) in [(Policy::Birth, "birth", &mut birth), (Policy::Update, "update", &mut update)] {
        let pieces = registry.pieces(policy).filter(|piece| piece.part.as_deref() == group);
        for piece in pieces.filter(|piece| piece.name != "switch" && is_wanted(&piece.name)) {
            let flag = format!("{name}_{}", piece.name);
            list.push(format!("switch(on: param({flag:?}), piece: {})", valid(registry, name, piece, variant)));
            flags.push(format!("flag(name: {flag:?}, default: false)"));
        }
    }
    let [flags, birth, update] = [flags, birth, update].map(|list| list.join(",\n"));
    let system = format!("capacity: 400, emitters: [(rate: 200)],\nbirth: [{birth}],\nupdate: [{update}]");
    format!("(version: 2,\nparameters: [{flags}],\nsystems: [({system})])")
}

/// Some fields must be in order, so it tries numbers that rise and numbers that fall.
fn valid(registry: &Registry, policy: &str, piece: &Description, variant: usize) -> String {
    let attempts = [Sampler::new(variant, 0, 1), Sampler::new(variant, 12, -1), Sampler::flat(variant)];
    // With small solids, only chance would leave a particle to compare.
    let scale = if piece.name == "kill_outside" { 3.0 } else { 1.0 };
    let attempts = attempts.map(|sampler| Sampler { scale, ..sampler }.named(piece));
    let check =
        |text: &String| Document::parse(&format!("(version: 2, systems: [({policy}: [{text}])])"))?.check(registry);
    let found = attempts.iter().find(|text| check(text).is_ok());
    found.unwrap_or_else(|| panic!("{}: {:?}", attempts[0], check(&attempts[0]))).clone()
}

struct Sampler {
    variant: usize,
    /// It gives the next number.
    count: i32,
    stride: i32,
    /// Whether vectors have only x and y.
    is_flat: bool,
    /// The length of a range, as a multiple of its lower end.
    width: f32,
    /// Multiplies every number that is not a place.
    scale: f32,
}

impl Sampler {
    fn new(variant: usize, count: i32, stride: i32) -> Self {
        Self { variant, count, stride, is_flat: false, width: 0.2, scale: 1.0 }
    }

    /// Its ranges reach past the numbers of the others, so that a clamp has something to do.
    fn wide() -> Self {
        Self { width: 6.0, ..Self::new(1, -1, 1) }
    }

    fn flat(variant: usize) -> Self {
        Self { is_flat: true, ..Self::new(variant, 0, 1) }
    }

    fn named(&mut self, piece: &Description) -> String {
        match piece.notation {
            Notation::Name => piece.name.clone(),
            Notation::Wrapped => format!("{}({})", piece.name, self.value(&piece.fields[0].kind, &piece.fields[0])),
            Notation::Call => piece.name.clone() + &self.record(piece),
        }
    }

    fn record(&mut self, record: &Description) -> String {
        list("()", record.fields.iter().map(|field| format!("{}: {}", field.name, self.value(&field.kind, field))))
    }

    fn value(&mut self, kind: &Kind, field: &Field) -> String {
        match kind {
            Kind::Flag => (self.variant % 2 == 1).to_string(),
            Kind::Count => "5".into(),
            Kind::Grid(kind) => {
                if matches!(**kind, Kind::Vector) { r#""vectors.vf""# } else { r#""numbers.vf""# }.into()
            }
            Kind::Spread(kind) if matches!(**kind, Kind::Count) => format!("(1, {})", (9.0 * self.width).ceil()),
            Kind::Spread(kind) => self.varied(kind, field),
            Kind::Curve(kind) => self.curve(kind, field),
            // The choices in a list come in turn.
            Kind::List(kind) => list("[]", (0..3).map(|_| (self.value(kind, field), self.variant += 1).0)),
            Kind::Tuple(kinds) => list("()", (0..kinds.len()).map(|index| index.to_string())),
            Kind::Record(record) => self.record(record),
            Kind::Choice(_, choices) => self.named(&choices[self.variant % choices.len()]),
            _ => plain(&self.numbers(kind, field)),
        }
    }

    fn varied(&mut self, kind: &Kind, field: &Field) -> String {
        let low = self.numbers(kind, field);
        let high = Vec::from_iter(low.iter().map(|number| number + self.width * number.abs()));
        match (self.variant % 3, plain(&low), plain(&high)) {
            (0, low, _) => low,
            (_, low, high) if matches!(kind, Kind::Number) => format!("({low}, {high})"),
            (1, low, high) => format!("(min: {low}, max: {high})"),
            (_, low, high) => format!("(from: {low}, to: {high})"),
        }
    }

    fn curve(&mut self, kind: &Kind, field: &Field) -> String {
        let values = [(); 3].map(|()| self.value(kind, field));
        let keys =
            list("[]", [0.1, 0.4321, 0.9].iter().zip(&values).map(|(place, value)| format!("({place}, {value})")));
        match self.variant % 3 {
            0 => list("[]", values),
            1 => format!("smooth({keys})"),
            _ => format!("stepped({keys})"),
        }
    }

    fn numbers(&mut self, kind: &Kind, field: &Field) -> Vec<f32> {
        let len = match kind {
            Kind::Number => 1,
            Kind::FlatVector => 2,
            Kind::Vector if self.is_flat => 2,
            Kind::Vector | Kind::Rotation => 3,
            Kind::Color => 4,
            _ => panic!("there is no sample of {kind:?}"),
        };
        let is_signed = field.limit.ends().0 < 0.0 && !matches!(kind, Kind::Color);
        let is_angle = field.unit == Unit::Degrees || matches!(kind, Kind::Rotation);
        let mut number = |axis| {
            self.count += self.stride;
            // The numbers curve, so that three vectors are never in a line.
            let number = 0.4 * 1.15f32.powi(self.count.rem_euclid(13));
            // A plane that is far away would have every particle behind it.
            let number = if field.unit == Unit::Position { number / 4.0 } else { number * self.scale };
            match field.limit {
                Limit::Fraction => number / 3.0,
                _ if is_angle => number * 30.0,
                _ if is_signed && axis == 1 => -number,
                limit => number.clamp(limit.ends().0, limit.ends().1),
            }
        };
        (0..len).map(&mut number).collect()
    }
}

fn plain(numbers: &[f32]) -> String {
    if let [number] = numbers { number.to_string() } else { list("()", numbers.iter().map(f32::to_string)) }
}

fn list(brackets: &str, items: impl IntoIterator<Item = String>) -> String {
    format!("{}{}{}", &brackets[..1], Vec::from_iter(items).join(", "), &brackets[1..])
}
