//! From the format's sub-emitters to the links of an effect.

use super::list::each;
use crate::Inherit;
use crate::affect::EventKind;
use crate::file::document::document::{Event, Inherited, System};
use crate::file::error::{FileError, Result};
use crate::parts::*;

pub struct Link {
    pub parent: usize,
    pub kind: EventKind,
    pub child: usize,
    pub count: u32,
    pub inherit: Inherit,
}

pub fn links(systems: &[System], names: &[String]) -> Result<Vec<Link>> {
    let mut links = Vec::new();
    for (parent, system) in systems.iter().enumerate() {
        links.extend(each(&format!("systems[{parent}].sub_emitters"), &system.sub_emitters, |sub| {
            let unknown = || FileError::invalid(format!("there is no system called `{}`", sub.system));
            let child = names.iter().position(|name| *name == sub.system);
            let child = child.ok_or_else(|| unknown().suggesting(&sub.system, names.iter().map(String::as_str)))?;
            let kind = match sub.on {
                Event::Birth => EventKind::Birth,
                Event::Death => EventKind::Death,
                Event::Collision => EventKind::Collision,
            };
            Ok(Link {
                parent,
                kind,
                child,
                count: sub.count,
                inherit: sub.inherit.as_deref().map_or(Inherit::ALL, inherit),
            })
        })?);
    }
    Ok(links)
}

fn inherit(values: &[Inherited]) -> Inherit {
    values.iter().fold(Inherit::NONE, |parts, value| match value {
        Inherited::Velocity => parts.with::<Vel>(),
        Inherited::Lifetime => parts.with::<Life>(),
        Inherited::Color => parts.with::<Color>().with::<End<Color>>(),
        Inherited::Size => parts.with::<Size>().with::<End<Size>>(),
        Inherited::Scale => parts.with::<Scale>(),
        Inherited::Rotation => parts.with::<Rotation>().with::<End<Rotation>>(),
        Inherited::Spin => parts.with::<Spin>(),
        Inherited::Frame => parts.with::<Frame>(),
        Inherited::Mass => parts.with::<Mass>(),
    })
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
