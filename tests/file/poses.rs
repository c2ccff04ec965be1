//! Files under a pose, and between fixed steps.

use crate::support::*;
use motes::prelude::*;

#[test]
fn a_mirror_flips_the_sprites_of_any_file() {
    // A whole round dot is the only sprite that looks the same in a mirror.
    for look in [r#""material": {"region": [0, 0, 0.5, 1]}"#, r#""birth": [{"scale": [1, 1]}]"#] {
        let file = load(system(&format!(r#""emitters": [{{"pulses": [{{"count": 1}}]}}], {look}"#)));
        let pose = Pose { rotation: Quat::from_rotation_z(0.5), scale: vec3(-1.0, 1.0, 1.0), ..Pose::IDENTITY };
        let mut effect = file.spawn(pose).unwrap();
        effect.step(0.1).unwrap();
        let sprite: Seen = effect.particles(0).unwrap()[0];
        assert_eq!(sprite.get::<Scale>(), pose.scale);
        assert_near(sprite.get::<Rotation>(), 0.5, 1e-4);
    }
}

#[test]
fn a_bounce_between_fixed_steps_is_never_drawn_below_the_ground() {
    for height in [1.0, 1.3, 2.0, 2.9] {
        let file = load(system(&format!(
            r#""fixed_step": 0.05, "emitters": [{{"pulses": [{{"count": 1}}], "position": [0, {height}]}}],
            "birth": [{{"velocity": [0, -30]}}, {{"size": 0}}],
            "update": ["advance", {{"collide": {{"solids": [{{"plane": {{}}}}], "bounce": 0.8}}}}]"#
        )));
        let mut effect = run(&file, 12, 1.0 / 240.0);
        for _ in 0..60 {
            effect.step(1.0 / 240.0).unwrap();
            assert!(effect.bounds().unwrap().min.y >= 0.0, "{:?}", effect.bounds());
        }
    }
}
