//! What a file may write for a piece, and for each of its parameters.

use super::data::Data;
use super::limit::{Limit, Unit};
use super::reading::Reading;
use crate::layout::table::Entry;
use crate::{Error, Part};

/// A piece, a record or one of a choice of names: its documentation, its fields and the parts that it needs.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Description {
    /// Its name in files.
    pub name: String,
    /// The first paragraph of its documentation.
    pub doc: String,
    /// How its fields are written.
    pub notation: Notation,
    /// Its parameters.
    pub fields: Vec<Field>,
    /// The first version of the format that has it.
    pub since: u32,
    /// For a piece that every part has, such as `size_over_life`, the name of its part.
    pub part: Option<String>,
    /// Whether a named parameter can stand for any value in it.
    pub takes_parameters: bool,
    pub(crate) needs: Vec<Entry>,
    /// The Rust expression that makes it, with each field's name in braces.
    pub(crate) rust: String,
}

/// How a name is written with its fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Notation {
    /// It has none: `advance`.
    Name,
    /// It has one, whose name is not written: `drag(2)`.
    Wrapped,
    /// They are named: `sphere(radius: 2)`.
    Call,
}

/// One parameter of a piece, or one field of a record.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Field {
    /// Its name in files.
    pub name: &'static str,
    /// The first paragraph of its documentation.
    pub doc: String,
    /// What a file may write for it.
    pub kind: Kind,
    /// Its value if it is left out. It is `None` if the field is required, and null if it then has no value.
    pub default: Option<Data>,
    /// Its valid values.
    pub limit: Limit,
    /// What its numbers measure.
    pub unit: Unit,
    /// The first version of the format that has it.
    pub since: u32,
    /// What its text names, if it is text or a list of texts.
    pub refers_to: Option<Referent>,
    /// What its curve is a function of, if it has one and says so.
    pub curve_input: Option<CurveInput>,
    /// Whether a named parameter can stand for it, even if what holds it takes none.
    pub takes_parameters: bool,
    /// What errors call it.
    pub(super) label: &'static str,
    /// The method that sets it, if the template of its piece does not.
    pub(crate) method: &'static str,
    pub(super) check: fn(&Data, &Reading<'_>, &'static str, Limit) -> Result<(), Error>,
}

/// What a file may write for a value. `docs/file-format.md` shows each kind.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Kind {
    /// True or false.
    Flag,
    /// A whole number, zero or more.
    Count,
    /// Any number.
    Number,
    /// A string.
    Text,
    /// Two numbers.
    FlatVector,
    /// Two or three numbers.
    Vector,
    /// A rotation, in degrees.
    Rotation,
    /// A colour, in hex digits or as three or four numbers.
    Color,
    /// One value, or two between which each particle gets a random one.
    Spread(Box<Kind>),
    /// Up to sixteen keys.
    Curve(Box<Kind>),
    /// The path of a file that holds a [`Grid`](crate::grid::Grid) of numbers or vectors.
    Grid(Box<Kind>),
    /// Any number of values.
    List(Box<Kind>),
    /// A fixed number of values.
    Tuple(Vec<Kind>),
    /// Named fields.
    Record(Description),
    /// One of several names. The text names the whole choice.
    Choice(&'static str, Vec<Description>),
    /// Any piece that is registered for this policy.
    Piece(Policy),
}

/// What the text of a [`Field`] names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Referent {
    /// An image, by its path from the effect file.
    Image,
    /// A system of the same effect.
    System,
    /// A registered part, or `lifetime`.
    Part,
    /// A registered shader.
    Shader,
    /// A registered model.
    Model,
    /// A registered ray query.
    RayQuery,
}

/// What the places of a curve measure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum CurveInput {
    /// The fraction of its life that a particle has spent.
    Life,
    /// A particle's speed.
    Speed,
    /// The seconds that an emitter has played.
    Seconds,
}

/// A list of pieces in an effect file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Policy {
    /// The pieces that make a newborn.
    Birth,
    /// The pieces that run in each step.
    Update,
}

impl Description {
    #[doc(hidden)]
    pub fn new(name: &str, doc: &str, notation: Notation, rust: &str, fields: impl Into<Vec<Field>>) -> Self {
        let fields = fields.into();
        Self {
            name: name.into(),
            doc: plain_text(doc),
            notation,
            fields,
            since: 1,
            part: None,
            takes_parameters: false,
            needs: Vec::new(),
            rust: rust.into(),
        }
    }

    #[doc(hidden)]
    pub fn needs<T: Part>(mut self) -> Self {
        self.needs.push(Entry::of::<T>());
        self
    }

    #[doc(hidden)]
    pub fn since(self, since: u32) -> Self {
        Self { since, ..self }
    }
}

impl Field {
    #[doc(hidden)]
    pub fn with_default(self, default: impl Into<Data>) -> Self {
        Self { default: Some(default.into()), ..self }
    }

    #[doc(hidden)]
    pub fn with_zero_default(self) -> Self {
        Self { default: Some(self.kind.zero()), ..self }
    }

    #[doc(hidden)]
    pub fn with_method(self, method: &'static str) -> Self {
        Self { method, ..self }
    }

    #[doc(hidden)]
    pub fn since(self, since: u32) -> Self {
        Self { since, ..self }
    }

    #[doc(hidden)]
    pub fn referring_to(self, referent: Referent) -> Self {
        Self { refers_to: Some(referent), ..self }
    }

    #[doc(hidden)]
    pub fn over(self, input: CurveInput) -> Self {
        Self { curve_input: Some(input), ..self }
    }

    #[doc(hidden)]
    pub fn taking_parameters(self) -> Self {
        Self { takes_parameters: true, ..self }
    }

    /// Checks a value while it is still in the units of the file, so that an error quotes those.
    pub(crate) fn check(&self, data: &Data, reading: &Reading<'_>) -> Result<(), Error> {
        match self.unit {
            Unit::Degrees => (self.check)(data, &reading.in_unit(Unit::Plain), self.label, self.limit.in_degrees()),
            unit => (self.check)(data, &reading.in_unit(unit), self.label, self.limit),
        }
    }
}

impl Kind {
    /// Zero, false, nothing, or the first name of a choice.
    fn zero(&self) -> Data {
        match self {
            Self::Flag => false.into(),
            Self::Count | Self::Number | Self::Rotation => Data::Number(0.0),
            Self::Text | Self::Grid(_) => "".into(),
            Self::FlatVector => [0.0; 2].into(),
            Self::Vector => [0.0; 3].into(),
            Self::Color => [0.0; 4].into(),
            Self::Spread(kind) => kind.zero(),
            Self::Curve(kind) => Data::List(vec![kind.zero()]),
            Self::List(_) => Data::List(Vec::new()),
            Self::Tuple(kinds) => Data::Tuple(kinds.iter().map(Self::zero).collect()),
            Self::Record(_) => Data::Record(Vec::new()),
            Self::Choice(_, choices) => choices.first().map_or(Data::Null, |first| Data::name(&first.name)),
            Self::Piece(_) => Data::Null,
        }
    }
}

/// Documentation without the brackets and targets of its links.
pub(super) fn plain_text(doc: &str) -> String {
    let mut text = String::new();
    let mut rest = doc;
    while let Some((before, link)) = rest.split_once("[`")
        && let Some((label, after)) = link.split_once("`]")
    {
        text.extend([before, "`", label, "`"]);
        rest = after.strip_prefix('(').and_then(|target| target.split_once(')')).map_or(after, |(_, rest)| rest);
    }
    text + rest
}
