//! Reading values as either JSON or RON spells them.

use motes::file::Document;
use motes::piece::Data;

/// A name and what follows it. For a call that is the call itself, since it has the fields.
pub fn named(data: &Data) -> Option<(&str, &Data)> {
    match data {
        Data::Name(name) | Data::Text(name) => Some((name, &Data::Null)),
        Data::Wrapped(name, body) => Some((name, body)),
        Data::Call(name, _) => Some((name, data)),
        Data::Record(fields) if fields.len() == 1 => Some((&fields[0].0, &fields[0].1)),
        _ => None,
    }
}

/// What follows `name`, if the data is that name with a value.
pub fn after<'a>(data: &'a Data, name: &str) -> Option<&'a Data> {
    named(data).filter(|&(found, body)| found == name && *body != Data::Null).map(|(_, body)| body)
}

pub fn inside_switch(data: &Data) -> Option<&Data> {
    after(data, Document::SWITCHED_OFF)
}

pub fn is_list(data: &Data) -> bool {
    matches!(data, Data::List(_) | Data::Tuple(_))
}

pub fn number_field(data: &Data, name: &str) -> Option<f64> {
    data.field(name)?.as_number()
}
