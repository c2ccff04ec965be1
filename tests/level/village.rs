//! The effects of the example `village`, during a run through it.

use crate::effects::{Effects, rain_file, torch_file};
use crate::level::{ground_height, is_indoors};
use crate::rig::*;
use motes::affect::Solids;
use motes::prelude::*;

on_both!(no_rain_falls_indoors);

/// Runs across the lanes at 8 m/s and 20 Hz. Returns the drops and splashes that were indoors after any step.
fn indoors(effects: &mut Effects, mut step: impl FnMut(&mut Effects, Vec3)) -> usize {
    let in_frame = |frame: usize| {
        let place = vec2(0.32, -0.24) * frame as f32;
        step(effects, vec3(place.x, ground_height(place), place.y));
        let water = [0, 1].map(|system| effects.rain.particles::<Parts![Pos]>(system).unwrap()).concat();
        water.iter().filter(|particle| is_indoors(particle.get::<Pos>())).count()
    };
    (0..80).map(in_frame).sum()
}

fn no_rain_falls_indoors(on: On) {
    let mut effects = Effects::new(on.pool(&torch_file().unwrap(), 2000), on.spawn(&rain_file().unwrap())).unwrap();
    let count = indoors(&mut effects, |effects, runner| {
        let summary = effects.step(0.05, looking_north(runner + Vec3::Y * 2.0), runner).unwrap();
        assert!(summary.awake + summary.asleep == 2000 && (50..400).contains(&summary.awake), "{summary:?}");
    });
    assert_eq!(count, 0);
    assert!(effects.rain.counters().born > 80_000);

    let rings = effects.rain.particles::<Parts![Pos, Orientation]>(2).unwrap();
    let on_roofs = rings.iter().filter(|ring| is_indoors(ring.get::<Pos>() - Vec3::Y));
    let slopes = Vec::from_iter(on_roofs.map(|ring| (ring.get::<Orientation>() * Vec3::Y).y));
    // Those on the ridge are flatter.
    assert!(slopes.len() > 200 && slopes.iter().filter(|up| (**up - 0.8).abs() < 0.01).count() > slopes.len() * 9 / 10);

    effects.rain.set_world(&Solids::default()).unwrap();
    let without_roofs =
        |effects: &mut Effects, runner| effects.rain.move_to(runner).and(effects.rain.step(0.05)).unwrap();
    assert!(indoors(&mut effects, without_roofs) > 10_000, "the count must be able to find rain indoors");
}
