//! Records, lists, choices and pieces.

use super::checker::{Checker, spelling, unexpected};
use super::values::name_and_body;
use crate::file::error::{FileError, Result, Within};
use crate::piece::{Data, Description, Kind, Notation, Policy};

impl Checker<'_> {
    /// The same value in its one spelling. An error has the path from `data` to the mistake.
    pub fn value(&mut self, data: &Data, kind: &Kind) -> Result<Data> {
        let is_list = matches!(data, Data::List(_) | Data::Tuple(_));
        match kind {
            Kind::Spread(kind) => self.varied(data, kind),
            Kind::Curve(kind) => self.curve(data, kind),
            Kind::List(item) if is_list => self.items(data, std::iter::repeat(&**item)).map(Data::List),
            Kind::Tuple(kinds) if is_list && data.items().len() == kinds.len() => {
                self.items(data, kinds.iter()).map(Data::Tuple)
            }
            Kind::List(_) | Kind::Tuple(_) => Err(unexpected(&spelling(kind), data)),
            Kind::Record(description) => self.fields(data, description).map(Data::Record),
            Kind::Choice(_, choices) => self.choice(data, &Vec::from_iter(choices), |_, unknown| unknown),
            &Kind::Piece(policy) => self.piece(data, policy),
            _ => self.plain_value(data, kind),
        }
    }

    fn items<'k>(&mut self, data: &Data, kinds: impl Iterator<Item = &'k Kind>) -> Result<Vec<Data>> {
        let items = data.items().iter().zip(kinds).enumerate();
        items.map(|(index, (item, kind))| self.value(item, kind).within(format_args!("[{index}]"))).collect()
    }

    /// The fields, in the order of their description.
    fn fields(&mut self, data: &Data, description: &Description) -> Result<Vec<(String, Data)>> {
        let names = Vec::from_iter(description.fields.iter().map(|field| field.name));
        let Data::Record(given) = data else {
            let first = names.iter().find(|name| !name.starts_with('$')).unwrap_or(&"name");
            let example = self.example(format!(r#"{{"{first}": …}}"#), format!("({first}: …)"));
            return Err(unexpected(&format!("named fields, as in {example}"), data));
        };
        if let Some((key, _)) = given.iter().find(|(key, _)| !names.contains(&key.as_str())) {
            return Err(FileError::unknown_name(key, &names).within(key));
        }
        let mut fields = Vec::new();
        for field in &description.fields {
            let value = match (data.field(field.name).filter(|value| **value != Data::Null), &field.default) {
                (Some(value), _) => {
                    self.version = self.version.max(field.since);
                    value
                }
                (None, None) => return Err(FileError::syntax(format!("missing field `{}`", field.name))),
                (None, Some(default)) if self.is_for_reading && *default != Data::Null => default,
                (None, Some(_)) => continue,
            };
            let outer = self.takes_parameters;
            self.takes_parameters |= field.takes_parameters;
            let value = self.value(value, &field.kind).within(field.name);
            self.takes_parameters = outer;
            fields.push((field.name.into(), value?));
        }
        Ok(fields)
    }

    fn piece(&mut self, data: &Data, policy: Policy) -> Result<Data> {
        let registry = self.registry;
        let explain = |name: &str, unknown: FileError| {
            let (other, own) =
                if policy == Policy::Birth { (Policy::Update, "update") } else { (Policy::Birth, "birth") };
            match registry.find(other, name) {
                Some(_) => FileError::syntax(format!("`{name}` belongs in `{own}`; move it there")),
                None => unknown.with_advice("a game's own piece or part must be in its `Registry`"),
            }
        };
        let found = name_and_body(data).and_then(|(name, _)| registry.find(policy, name));
        let takes_parameters = found.is_none_or(|piece| piece.description.takes_parameters);
        let outer = std::mem::replace(&mut self.takes_parameters, takes_parameters);
        let piece = self.choice(data, &Vec::from_iter(registry.pieces(policy)), explain);
        self.takes_parameters = outer;
        piece
    }

    /// `explain` can improve the error for a name that is not one of the `choices`.
    fn choice(
        &mut self,
        data: &Data,
        choices: &[&Description],
        explain: impl Fn(&str, FileError) -> FileError,
    ) -> Result<Data> {
        let (name, body) = match (data, name_and_body(data)) {
            (Data::Name(name) | Data::Text(name), _) => (name.as_str(), None),
            (_, Some((name, body))) => (name, Some(body)),
            (Data::Record(_), None) => {
                return Err(FileError::syntax(r#"expected one name in each pair of braces, as in {"drag": 2}"#));
            }
            _ => {
                return Err(unexpected(&format!("a name such as `{}`, bare or with its value", choices[0].name), data));
            }
        };
        let Some(choice) = choices.iter().find(|choice| choice.name == name) else {
            let known = Vec::from_iter(choices.iter().map(|choice| choice.name.as_str()));
            return Err(explain(name, FileError::unknown_name(name, &known)));
        };
        self.version = self.version.max(choice.since);
        let mistake = match (choice.notation, body) {
            (Notation::Name, None) => return Ok(Data::name(name)),
            (Notation::Wrapped, Some(body)) => {
                return Ok(Data::wrapped(name, self.value(&body, &choice.fields[0].kind).within(name)?));
            }
            (Notation::Call, Some(body)) => {
                return Ok(Data::Call(name.into(), self.fields(&body, choice).within(name)?));
            }
            (Notation::Name, Some(_)) => {
                format!("takes no value here; write just {}", self.example(format!("\"{name}\""), name.into()))
            }
            (Notation::Wrapped, None) => {
                format!("needs a value; write {}", self.example(format!(r#"{{"{name}": …}}"#), format!("{name}(…)")))
            }
            (Notation::Call, None) => {
                let example = self.example(format!(r#"{{"{name}": {{}}}}"#), format!("{name}()"));
                let names = Vec::from_iter(choice.fields.iter().map(|field| field.name)).join(", ");
                format!("has fields; write {example}, with any of {names}")
            }
        };
        Err(FileError::syntax(format!("`{name}` {mistake}")))
    }
}
