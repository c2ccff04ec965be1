//! Copies of a file's particles and events, in a layout of the game's choice.

use crate::cpu::kernel::repose::repose;
use crate::layout::{Dynamic, Layout};
use crate::sim::space::OwnSpace;
use crate::{Event, Particle};
use glam::Vec3;

/// Copies the parts that the two layouts share, and leaves the rest at their defaults.
fn converter<P: Particle>() -> impl FnMut(&Dynamic) -> P {
    let layout = Layout::<P>::of_static_type();
    let mut row = layout.table().default_row();
    move |particle| {
        layout.write(particle, |column, word| row[column] = word);
        layout.read(|column| row[column])
    }
}

/// It also takes the particles from their own `space` into the world.
pub(super) fn particles<P: Particle>(
    layout: Layout<Dynamic>,
    space: Option<OwnSpace>,
    particles: impl Iterator<Item = Dynamic>,
) -> Vec<P> {
    let mut convert = converter();
    let Some(to_world) = space.map(|space| space.to_world().pack()) else {
        return particles.map(|particle| convert(&particle)).collect();
    };
    particles.map(|particle| convert(&repose(layout, &particle, Vec3::Y, &to_world).0)).collect()
}

pub(super) fn events<P: Particle>(events: &[Event<Dynamic>]) -> Vec<Event<P>> {
    if events.is_empty() {
        return Vec::new();
    }
    let mut convert = converter();
    let copy = |event: &Event<Dynamic>| {
        let Event { kind, normal, impact, elapsed, overshoot, .. } = *event;
        Event { kind, particle: convert(&event.particle), normal, impact, elapsed, overshoot }
    };
    events.iter().map(copy).collect()
}
