//! The controls and the events of a running copy.

use crate::support::*;
use motes::prelude::*;

#[test]
fn collisions_are_reported_to_a_listener() {
    let file = load(system(
        r#""emitters": [{"pulses": [{"count": 3}]}], "birth": [{"point": [5, 1]}, {"velocity": [0, -4]}],
        "update": ["advance", {"collide": {"solids": [{"plane": {}}]}}]"#,
    ));
    let mut effect = file.spawner().listen([EventKind::Collision], 2).spawn().unwrap();
    effect.step(0.2).unwrap();
    assert!(effect.events::<Seen>(0).is_empty());
    effect.step(0.2).unwrap();
    let events = effect.events::<Parts![Pos]>(0);
    assert_eq!((events.len(), effect.counters().events_lost), (2, 1));
    assert_eq!((events[0].kind, events[0].impact, events[0].particle.get::<Pos>().x), (EventKind::Collision, 4.0, 5.0));
    assert!(run(&file, 2, 0.2).events::<Seen>(0).is_empty());
}

#[test]
#[cfg(feature = "render")]
fn trails_follow_every_control() {
    let file = load(system(r#""emitters": [{"pulses": [{"count": 3}]}], "trail": {"seconds": 9}"#));
    let trails = |effect: &motes::file::Instance| effect.draws().next().unwrap().count();
    let mut effect = file.spawn(Vec3::ZERO).unwrap();
    effect.prewarm(0.5).unwrap();
    assert_eq!(trails(&effect), 3);
    effect.restart();
    assert_eq!(trails(&effect), 0);
    effect.step_with_rays(0.1, |_, _| None).unwrap();
    assert_eq!(trails(&effect), 3);
    effect.clear();
    assert_eq!(trails(&effect), 0);
}
