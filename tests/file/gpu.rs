//! Effects from files on the GPU.

use crate::support::*;
use motes::Gpu;
use motes::file::FileErrorKind;
use motes::prelude::*;

#[test]
#[ignore = "needs a graphics adapter"]
fn the_gpu_agrees_with_the_cpu_or_names_the_piece_that_it_cannot_run() {
    let offscreen = Offscreen::new(1, 1).unwrap();
    let gpu = Gpu::new(offscreen.device(), offscreen.queue()).unwrap();

    let mut everything: serde_json::Value = serde_json::from_str(VERSION_1).unwrap();
    everything["systems"].as_array_mut().unwrap().truncate(1);
    everything["systems"][0].as_object_mut().unwrap().retain(|key, _| key != "sub_emitters" && key != "trail");
    for text in [everything.to_string(), PLIST.into(), include_str!("../../examples/effects/fire.json").into()] {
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

    let cpu_only = [
        (r#""sub_emitters": [{"on": "death", "system": "1"}]}, {"#, "systems[0].sub_emitters"),
        (r#""trail": {"seconds": 1}"#, "systems[0].trail"),
        (r#""material": {"form": "ribbon"}"#, "systems[0].material.form"),
    ];
    for (fields, field) in cpu_only {
        let error = load(system(fields)).spawner().spawn_on(&gpu).unwrap_err();
        assert_eq!((error.kind(), error.field()), (FileErrorKind::NotOnGpu, Some(field)));
    }
    let error = load(system("")).spawner().listen([EventKind::Death], 1).spawn_on(&gpu).unwrap_err();
    assert_eq!(error.kind(), FileErrorKind::NotOnGpu);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_failed_device_is_not_blamed_on_the_file() {
    let offscreen = Offscreen::new(1, 1).unwrap();
    let gpu = Gpu::new(offscreen.device(), offscreen.queue()).unwrap();
    offscreen.device().destroy();
    assert_eq!(load(system("")).spawner().spawn_on(&gpu).unwrap_err().kind(), FileErrorKind::Device);
}
