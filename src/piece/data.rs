//! A value as a file writes it.

use glam::Vec3;

/// A value as an effect file writes it, in either syntax.
///
/// JSON has no tuples or names. It reads as lists, text and records until it has been checked against a description.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Data {
    /// `null`, or `None` in RON. It stands for a field that is left out.
    #[default]
    Null,
    /// `true` or `false`.
    Flag(bool),
    /// Any number.
    Number(f64),
    /// `"smoke.png"`.
    Text(String),
    /// `(1, 2)`, which JSON writes as a list.
    Tuple(Vec<Data>),
    /// `[1, 2]`.
    List(Vec<Data>),
    /// `(min: 1, max: 2)`, or `{"min": 1, "max": 2}`.
    Record(Vec<(String, Data)>),
    /// `advance`, or `"advance"`.
    Name(String),
    /// A name with one value: `drag(2)`, or `{"drag": 2}`.
    Wrapped(String, Box<Data>),
    /// A name with fields: `sphere(radius: 2)`, or `{"sphere": {"radius": 2}}`.
    Call(String, Vec<(String, Data)>),
}

impl Data {
    /// A record with these fields.
    pub fn record<'a>(fields: impl IntoIterator<Item = (&'a str, Data)>) -> Self {
        Self::Record(owned(fields))
    }

    /// A name with no value.
    pub fn name(name: &str) -> Self {
        Self::Name(name.into())
    }

    /// A name with one value.
    pub fn wrapped(name: &str, value: impl Into<Data>) -> Self {
        Self::Wrapped(name.into(), Box::new(value.into()))
    }

    /// A name with fields.
    pub fn call<'a>(name: &str, fields: impl IntoIterator<Item = (&'a str, Data)>) -> Self {
        Self::Call(name.into(), owned(fields))
    }

    /// The number, if it is one.
    pub fn as_number(&self) -> Option<f64> {
        if let Self::Number(number) = *self { Some(number) } else { None }
    }

    /// The text, if it is text.
    pub fn as_text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    /// The text of a [`Text`](Self::Text) or a [`Name`](Self::Name). RON may write a text without its quotes.
    pub fn as_word(&self) -> Option<&str> {
        if let Self::Text(word) | Self::Name(word) = self { Some(word) } else { None }
    }

    /// The red, green, blue and alpha of a text such as `"#ff8000"` or `"#ff800080"`.
    pub fn as_hex_color(&self) -> Option<[u8; 4]> {
        let digits = self.as_text()?.strip_prefix('#')?;
        // `from_str_radix` would also take a sign.
        let number = u32::from_str_radix(digits, 16).ok().filter(|_| !digits.starts_with('+'))?;
        match digits.len() {
            6 => Some((number << 8 | 0xff).to_be_bytes()),
            8 => Some(number.to_be_bytes()),
            _ => None,
        }
    }

    /// The name of a [`Name`](Self::Name), a [`Wrapped`](Self::Wrapped) or a [`Call`](Self::Call).
    pub fn as_name(&self) -> Option<&str> {
        if let Self::Name(name) | Self::Wrapped(name, _) | Self::Call(name, _) = self { Some(name) } else { None }
    }

    /// The entries of a list or a tuple. Anything else has none.
    pub fn items(&self) -> &[Data] {
        if let Self::List(items) | Self::Tuple(items) = self { items } else { &[] }
    }

    /// The fields of a record or a call. Anything else has none.
    pub fn fields(&self) -> &[(String, Data)] {
        if let Self::Record(fields) | Self::Call(_, fields) = self { fields } else { &[] }
    }

    /// One of its [`fields`](Self::fields).
    pub fn field(&self, name: &str) -> Option<&Data> {
        self.fields().iter().find(|(key, _)| key == name).map(|(_, value)| value)
    }

    /// The values directly inside it.
    pub(crate) fn children(&self) -> impl Iterator<Item = &Data> {
        let wrapped = if let Self::Wrapped(_, value) = self { Some(&**value) } else { None };
        self.items().iter().chain(self.fields().iter().map(|(_, value)| value)).chain(wrapped)
    }

    /// The value of a piece's parameter: the field of that name, or the one value that is wrapped.
    #[doc(hidden)]
    pub fn argument(&self, name: &str) -> &Data {
        if let Self::Wrapped(_, value) = self { value } else { self.field(name).unwrap_or(&Self::Null) }
    }
}

fn owned<'a>(fields: impl IntoIterator<Item = (&'a str, Data)>) -> Vec<(String, Data)> {
    fields.into_iter().map(|(key, value)| (key.into(), value)).collect()
}

impl From<bool> for Data {
    fn from(flag: bool) -> Self {
        Self::Flag(flag)
    }
}

impl From<u32> for Data {
    fn from(count: u32) -> Self {
        Self::Number(count.into())
    }
}

impl From<f32> for Data {
    /// It takes the shortest decimal for the float, so that `0.1` is saved as `0.1`.
    fn from(number: f32) -> Self {
        Self::Number(number.to_string().parse().expect("a float's own text is a number"))
    }
}

impl From<Vec3> for Data {
    fn from(vector: Vec3) -> Self {
        vector.to_array().into()
    }
}

impl From<&str> for Data {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl<const N: usize> From<[f32; N]> for Data {
    fn from(numbers: [f32; N]) -> Self {
        Self::Tuple(numbers.map(Self::from).into())
    }
}
