//! Numbers, vectors, colours, ranges and curves: the values that hold no record or piece.

use super::checker::{Checker, is_scalar, spelling, unexpected};
use crate::file::error::{FileError, Result};
use crate::file::parameter::{self, ParameterValue};
use crate::piece::{Data, Kind};

impl Checker<'_> {
    pub(super) fn plain_value(&mut self, data: &Data, kind: &Kind) -> Result<Data> {
        if let Some(reference) = wrapped(data, "param") {
            return self.reference(&reference, kind);
        }
        match (kind, data, data.items().len()) {
            (Kind::Flag, Data::Flag(_), _) | (Kind::Number | Kind::Rotation, Data::Number(_), _) => Ok(data.clone()),
            (Kind::Text, Data::Text(text) | Data::Name(text), _) => Ok(text.as_str().into()),
            (Kind::Grid(values), Data::Text(path), _) => (self.on_grid)(path, values).map(Data::Text),
            // Many programs write a count as `500.0`.
            (Kind::Count, &Data::Number(number), _) if f64::from(number as u32) == number => Ok(data.clone()),
            (Kind::Count, Data::Number(number), _) => {
                Err(FileError::syntax(format!("{number} is not a whole number from 0 to {}", u32::MAX)))
            }
            (Kind::Color, _, _) if data.as_hex_color().is_some() => Ok(data.clone()),
            (Kind::FlatVector, _, 2) | (Kind::Vector, _, 2 | 3) | (Kind::Rotation, _, 3) | (Kind::Color, _, 3 | 4) => {
                self.tuple(data, &Kind::Number)
            }
            _ => Err(unexpected(&spelling(kind), data)),
        }
    }

    pub(super) fn varied(&mut self, data: &Data, kind: &Kind) -> Result<Data> {
        let whole = || unexpected(&spelling(&Kind::Spread(kind.clone().into())), data);
        let has_pair = |first, second| data.fields().len() == 2 && data.field(first).and(data.field(second)).is_some();
        if is_scalar(kind) && data.items().len() == 2 {
            return self.tuple(data, kind);
        }
        let pair = [["min", "max"], ["from", "to"]].into_iter().find(|&[first, second]| has_pair(first, second));
        match pair.filter(|_| !is_scalar(kind)) {
            Some([first, second]) => {
                let mut end = |name| Ok::<_, FileError>((name, self.plain_value(data.argument(name), kind)?));
                Ok(Data::record([end(first)?, end(second)?]))
            }
            // Their own errors say more than the list of spellings does.
            None if mentions_parameter(data) || data.items().iter().any(|item| item.as_word().is_some()) => {
                self.plain_value(data, kind)
            }
            None => self.plain_value(data, kind).map_err(|_| whole()),
        }
    }

    pub(super) fn curve(&mut self, data: &Data, kind: &Kind) -> Result<Data> {
        for join in ["smooth", "stepped"] {
            if let Some(keys) = wrapped(data, join) {
                self.version = self.version.max(2);
                return Ok(Data::wrapped(join, self.keys(&keys, kind)?));
            }
        }
        self.keys(data, kind)
    }

    fn keys(&mut self, data: &Data, kind: &Kind) -> Result<Data> {
        let (Data::List(items) | Data::Tuple(items)) = data else {
            return Err(unexpected(&spelling(&Kind::Curve(kind.clone().into())), data));
        };
        let has_places = items.first().is_some_and(|first| self.is_key(first, kind));
        let key = |item: &Data| match item.items() {
            [place, value] if has_places => {
                let key = vec![self.plain_value(place, &Kind::Number)?, self.plain_value(value, kind)?];
                Ok(if self.is_for_reading { Data::List(key) } else { Data::Tuple(key) })
            }
            _ if has_places => Err(unexpected("a [place, value] key, like the first one", item)),
            _ => self.plain_value(item, kind),
        };
        items.iter().map(key).collect::<Result<_>>().map(Data::List)
    }

    /// In a curve of vectors, `[1, 2]` is a vector, and `[1, [2, 3]]` is a key.
    fn is_key(&mut self, item: &Data, kind: &Kind) -> bool {
        item.items().len() == 2 && self.plain_value(item, kind).is_err()
    }

    fn tuple(&mut self, data: &Data, kind: &Kind) -> Result<Data> {
        data.items().iter().map(|item| self.plain_value(item, kind)).collect::<Result<_>>().map(Data::Tuple)
    }

    /// `body` is what follows the word `param`.
    fn reference(&mut self, body: &Data, kind: &Kind) -> Result<Data> {
        if !self.takes_parameters {
            let cause = "a named parameter can stand only in a piece other than `mesh`, or in an emitter's `throttle`";
            return Err(FileError::invalid(cause));
        }
        let fields = ["name", "times", "plus"];
        if let Some((key, _)) = body.fields().iter().find(|(key, _)| !fields.contains(&key.as_str())) {
            return Err(FileError::unknown_name(key, &fields));
        }
        let (Data::Text(name) | Data::Name(name)) = body.field("name").unwrap_or(body) else {
            return Err(unexpected("the name of a parameter", body));
        };
        let value = self.parameters[parameter::find(self.parameters, name)?].default;
        if !value.fits(kind) {
            return Err(FileError::invalid(format!(
                "`{name}` is {}, but this needs {}",
                value.type_name(),
                spelling(kind)
            )));
        }
        let mut given = vec![("name", name.as_str().into())];
        for (key, number) in fields[1..].iter().filter_map(|&key| Some((key, body.field(key)?))) {
            if !matches!(value, ParameterValue::Number(_) | ParameterValue::Vector(_)) {
                return Err(FileError::invalid(format!("`{name}` is {}, so it takes no `{key}`", value.type_name())));
            }
            number.as_number().ok_or_else(|| unexpected("a number", number))?;
            given.push((key, number.clone()));
        }
        Ok(if given.len() == 1 { Data::wrapped("param", name.as_str()) } else { Data::call("param", given) })
    }
}

/// The name and what follows it, in any spelling of a name with a value.
pub(super) fn name_and_body(data: &Data) -> Option<(&str, Data)> {
    match data {
        Data::Wrapped(name, body) => Some((name, (**body).clone())),
        Data::Call(name, fields) => Some((name, Data::Record(fields.clone()))),
        Data::Record(fields) if fields.len() == 1 => Some((&fields[0].0, fields[0].1.clone())),
        _ => None,
    }
}

fn wrapped(data: &Data, name: &str) -> Option<Data> {
    name_and_body(data).filter(|(found, _)| *found == name).map(|(_, body)| body)
}

fn mentions_parameter(data: &Data) -> bool {
    wrapped(data, "param").is_some() || data.items().iter().any(mentions_parameter)
}
