//! Effects from files on the GPU.

use crate::support::*;
use motes::Gpu;
use motes::file::FileErrorKind;
use motes::prelude::*;

#[test]
#[ignore = "needs a graphics adapter"]
fn the_gpu_agrees_with_the_cpu_or_names_the_piece_that_it_cannot_run() {
    let (_offscreen, gpu) = open();

    let mut everything: serde_json::Value = serde_json::from_str(VERSION_1).unwrap();
    everything["systems"].as_array_mut().unwrap().truncate(1);
    everything["systems"][0].as_object_mut().unwrap().retain(|key, _| key != "sub_emitters" && key != "trail");
    let fire = include_str!("../../examples/effects/fire.json");
    for text in [&everything.to_string(), PLIST, LIBGDX, PIXI, GODOT, fire] {
        let file = load(text);
        let mut effect = file.spawner().seed(1).spawn_on(&gpu).unwrap();
        (0..20).for_each(|_| effect.step(0.05).unwrap());
        let by_age = |mut particles: Vec<Seen>| {
            particles.sort_by(|a, b| a.get::<Life>().lifetime.total_cmp(&b.get::<Life>().lifetime));
            particles
        };
        let (found, expected) = (by_age(effect.particles(0).unwrap()), by_age(particles(&file, 20, 0.05)));
        assert!(found.len() == expected.len() && found.len() > 10, "{} and {}", found.len(), expected.len());
        for (found, expected) in found.iter().zip(&expected) {
            let alike = found.get::<Pos>().abs_diff_eq(expected.get::<Pos>(), 0.02)
                && found.get::<Color>().abs_diff_eq(expected.get::<Color>(), 1e-3);
            assert!(alike, "{found:?} is not {expected:?}");
        }
    }

    let error = load(system(r#""update": ["advance", {"collide_rays": {}}]"#)).spawner().spawn_on(&gpu).unwrap_err();
    assert_eq!((error.kind(), error.field()), (FileErrorKind::NotOnGpu, Some("systems[0].update[1]")));
}

fn open() -> (Offscreen, Gpu) {
    let offscreen = Offscreen::new(64, 64).unwrap();
    let gpu = Gpu::new(offscreen.device(), offscreen.queue()).unwrap();
    (offscreen, gpu)
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_file_has_its_sub_emitters_trails_and_events_on_the_gpu() {
    let (mut offscreen, gpu) = open();
    let file = load(include_str!("../../examples/effects/fireworks.ron"));
    let spawner = || file.spawner().seed(1).listen([EventKind::Death], 9000);
    let [found, expected] = [spawner().spawn_on(&gpu).unwrap(), spawner().spawn().unwrap()].map(|mut effect| {
        let mut deaths = 0;
        for dt in [0.05; 80].into_iter().chain([0.0]) {
            effect.step(dt).and(effect.wait()).unwrap();
            deaths += effect.events::<Seen>(0).len();
        }
        let picture = offscreen.render(&Camera::look_at([0.0, 20.0, 80.0], [0.0, 20.0, 0.0]), effect.draws()).unwrap();
        let light: u32 = (0..64 * 64).map(|index| u32::from(picture.pixel(index % 64, index / 64)[0])).sum();
        (deaths, effect.counters().born, light)
    });
    assert!(expected.0 > 0 && (found.0, found.1) == (expected.0, expected.1), "{found:?} and {expected:?}");
    assert!(found.2.abs_diff(expected.2) < expected.2 / 5, "{found:?} and {expected:?}");
}

#[test]
#[ignore = "needs a graphics adapter"]
fn each_play_of_a_pool_has_its_own_values_with_no_new_pipeline() {
    use crate::pool::{summary, torch};
    let (_offscreen, gpu) = open();
    let file = torch("prewarm: 0.25,", "");
    let mut pools = [file.spawner().pool_on(&gpu, 4).unwrap(), file.spawner().pool(4).unwrap()];
    let pipelines = gpu.pipelines();
    let [found, expected] = pools.each_mut().map(|pool| {
        let [plain, fed, _, pulled] = [(); 4].map(|()| pool.play(Vec3::ZERO).unwrap());
        pool.play_mut(fed).set_parameter("fuel", 2.0).unwrap();
        pool.play_mut(pulled).set_parameter("pull", Vec3::Z * 3.0).unwrap();
        pool.set_parameter("fuel", 0.5).and(pool.set_parameter("pull", Vec3::Y)).unwrap();
        (0..5).for_each(|_| pool.step(0.05).unwrap());
        let before = [plain, fed, pulled].map(|id| summary(pool, id));
        pool.reload(&file).unwrap();
        (before, [plain, fed, pulled].map(|id| summary(pool, id)))
    });
    assert_eq!(expected.0, [(10, 0.5, Vec3::Y), (40, 2.0, Vec3::Y), (10, 0.5, Vec3::Z * 3.0)]);
    assert_eq!((found, gpu.pipelines()), (expected, pipelines));
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_failed_device_is_not_blamed_on_the_file() {
    let (offscreen, gpu) = open();
    offscreen.device().destroy();
    assert_eq!(load(system("")).spawner().spawn_on(&gpu).unwrap_err().kind(), FileErrorKind::Device);
}
