//! From the format's sub-emitters to the links of an effect.

use super::list::each;
use crate::affect::EventKind;
use crate::file::error::{FileError, Result, Within};
use crate::file::format::effect::{Event, System};
use crate::file::registry::registry::Registry;
use crate::layout::table::Entry;
use crate::parts::Life;
use crate::piece::{Argument, Limit};
use crate::{Inherit, Offspring};

pub struct Link {
    pub parent: usize,
    pub kind: EventKind,
    pub child: usize,
    pub count: u32,
    /// The parts that the child copies, unless that is all of them.
    pub inherited: Option<Vec<Entry>>,
    pub probability: f32,
    pub is_aligned: bool,
}

impl Link {
    pub fn offspring(&self) -> Offspring {
        let only = |parts: &Vec<Entry>| parts.iter().fold(Inherit::NONE, |inherit, part| inherit.set(part.key, true));
        let Self { kind, count, probability, is_aligned, .. } = *self;
        let inherit = self.inherited.as_ref().map_or(Inherit::ALL, only);
        Offspring { inherit, probability, is_aligned, ..Offspring::new(kind, count) }
    }
}

pub fn links(systems: &[System], names: &[String], registry: &Registry) -> Result<Vec<Link>> {
    let mut links = Vec::new();
    for (parent, system) in systems.iter().enumerate() {
        links.extend(each(&format!("systems[{parent}].sub_emitters"), &system.sub_emitters, |sub| {
            let unknown = || FileError::missing("system", &sub.system, names.iter().map(String::as_str));
            let child = names.iter().position(|name| *name == sub.system).ok_or_else(unknown)?;
            sub.check("the sub-emitter", Limit::Any)?;
            let kind = match sub.on {
                Event::Birth => EventKind::Birth,
                Event::Death => EventKind::Death,
                Event::Collision => EventKind::Collision,
                Event::User(number) => EventKind::User(number as u8),
            };
            let inherited = sub.inherit.as_ref().map(|names| parts(names, registry)).transpose().within("inherit")?;
            Ok(Link {
                parent,
                kind,
                child,
                count: sub.count,
                inherited,
                probability: sub.probability,
                is_aligned: sub.aligned,
            })
        })?);
    }
    Ok(links)
}

/// A part includes its end value.
fn parts(names: &[String], registry: &Registry) -> Result<Vec<Entry>> {
    let parts = each("", names, |name| match name.as_str() {
        "lifetime" => Ok(vec![Entry::of::<Life>()]),
        name => registry.find_part(name).map(|part| vec![part.value, part.end]),
    });
    Ok(parts?.concat())
}

/// The indices of the systems, with each parent before its children.
pub fn parents_first(links: &[Link], names: &[String]) -> Result<Vec<usize>> {
    let mut order = Vec::new();
    while let Some(mut system) = (0..names.len()).find(|system| !order.contains(system)) {
        // Follows parents up to a system whose own parents are all in `order`. A repeated system means a cycle.
        let mut visited = Vec::new();
        while let Some(link) = links.iter().find(|link| link.child == system && !order.contains(&link.parent)) {
            visited.push(system);
            system = link.parent;
            if let Some(start) = visited.iter().position(|&earlier| earlier == system) {
                let cycle = [system].into_iter().chain(visited[start..].iter().rev().copied());
                let cycle = Vec::from_iter(cycle.map(|index| format!("`{}`", names[index]))).join(" feeds ");
                let error = FileError::invalid(format!("sub-emitters form a cycle: {cycle}"));
                return Err(error.within(format_args!("systems[{system}].sub_emitters")));
            }
        }
        order.push(system);
    }
    Ok(order)
}
