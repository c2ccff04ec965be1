//! The parts of a file that are switched off. Loading leaves them out.

use super::values::name_and_body;
use crate::file::text::document::Document;
use crate::piece::Data;

pub(in crate::file) const SWITCHED_OFF: &str = "switched_off";

impl Document {
    /// The name to [`wrap`](Self::wrap) an entry or a field's value in, so that loading leaves it out.
    pub const SWITCHED_OFF: &str = SWITCHED_OFF;
}

/// An effect in which nothing that is on depends on something that is off. Every entry is where the file has it.
pub(in crate::file) struct Switches(Data);

impl Switches {
    /// It is `None` if nothing is switched off.
    pub fn of(effect: &Data) -> Option<Self> {
        let mut effect = contains_off(effect).then(|| effect.clone())?;
        let declared = effect.argument("parameters").clone();
        let off = if is_off(&declared) { inside(&declared).items().to_vec() } else { off_items(&declared) };
        for (_, declaration) in off.iter().filter_map(name_and_body) {
            use_default(&mut effect, &declaration);
        }
        if let Some(Data::List(systems) | Data::Tuple(systems)) = field_mut(&mut effect, "systems") {
            unlink(systems);
        }
        Some(Self(effect))
    }

    /// The effect without what is switched off.
    pub fn active(&self) -> Data {
        let mut active = self.0.clone();
        strip(&mut active);
        active
    }

    /// The path in the file of what is at `path` in the active effect.
    pub fn path_in_file(&self, path: &str) -> String {
        let mut data = &self.0;
        let mut in_file = String::new();
        for step in path.split_inclusive(['.', '[', ']']) {
            let index = step.strip_suffix(']').and_then(|digits| digits.parse().ok());
            let mut active = data.items().iter().enumerate().filter(|(_, item)| !is_off(item));
            match (index.and_then(|index| active.nth(index)), step.trim_end_matches(['.', '['])) {
                (Some((index, item)), _) => {
                    in_file += &format!("{index}]");
                    data = item;
                    continue;
                }
                (None, "") => {}
                // The fields of a call are entered by the step after its name.
                (None, name) if matches!(data, Data::Call(own, _) if own == name) => {}
                (None, name) => data = data.argument(name),
            }
            in_file += step;
        }
        in_file
    }
}

fn is_off(data: &Data) -> bool {
    match data {
        Data::Record(fields) => matches!(&fields[..], [(name, _)] if name == SWITCHED_OFF),
        Data::Wrapped(name, _) | Data::Call(name, _) => name == SWITCHED_OFF,
        _ => false,
    }
}

fn inside(off: &Data) -> Data {
    name_and_body(off).map(|(_, body)| body).unwrap_or_default()
}

fn off_items(list: &Data) -> Vec<Data> {
    list.items().iter().filter(|item| is_off(item)).map(inside).collect()
}

fn contains_off(data: &Data) -> bool {
    is_off(data) || data.children().any(contains_off)
}

fn strip(data: &mut Data) {
    match data {
        Data::List(items) | Data::Tuple(items) => items.retain(|item| !is_off(item)),
        Data::Record(fields) | Data::Call(_, fields) => fields.retain(|(_, value)| !is_off(value)),
        _ => {}
    }
    children_mut(data).into_iter().for_each(strip);
}

/// Replaces each use of a parameter with its default.
fn use_default(data: &mut Data, declaration: &Data) {
    let name = declaration.argument("name").as_word();
    let reference = name_and_body(data).filter(|(outer, _)| *outer == "param").map(|(_, body)| body);
    match reference.filter(|body| body.field("name").unwrap_or(body).as_word() == name) {
        Some(body) => {
            let number = |field| body.field(field).and_then(Data::as_number);
            *data = declaration.argument("default").clone();
            scale(data, number("times").unwrap_or(1.0), number("plus").unwrap_or(0.0));
        }
        None => children_mut(data).into_iter().for_each(|child| use_default(child, declaration)),
    }
}

fn scale(data: &mut Data, times: f64, plus: f64) {
    if let Data::Number(number) = data {
        *number = *number * times + plus;
    }
    children_mut(data).into_iter().for_each(|child| scale(child, times, plus));
}

/// Switches off the sub-emitters that feed a system that is off. The other systems keep their default names.
fn unlink(systems: &mut [Data]) {
    let mut off = Vec::new();
    for (index, system) in systems.iter_mut().enumerate() {
        if is_off(system) {
            off.push(inside(system).argument("name").as_word().map_or(index.to_string(), String::from));
        } else if let (false, Data::Null, Data::Record(fields)) =
            (off.is_empty(), system.argument("name").clone(), system)
        {
            fields.retain(|(key, _)| key != "name");
            fields.push(("name".into(), Data::Text(index.to_string())));
        }
    }
    let lists = systems.iter_mut().filter_map(|system| field_mut(system, "sub_emitters"));
    for link in lists.flat_map(children_mut) {
        if link.argument("system").as_word().is_some_and(|target| off.iter().any(|name| name == target)) {
            *link = Data::wrapped(SWITCHED_OFF, Data::Null);
        }
    }
}

pub(in crate::file) fn field_mut<'a>(record: &'a mut Data, name: &str) -> Option<&'a mut Data> {
    let Data::Record(fields) = record else { return None };
    fields.iter_mut().find(|(key, _)| key == name).map(|(_, value)| value)
}

fn children_mut(data: &mut Data) -> Vec<&mut Data> {
    match data {
        Data::List(items) | Data::Tuple(items) => items.iter_mut().collect(),
        Data::Record(fields) | Data::Call(_, fields) => fields.iter_mut().map(|(_, value)| value).collect(),
        Data::Wrapped(_, value) => vec![value],
        _ => Vec::new(),
    }
}
