//! The affectors that imports from Particle Designer are made of.

use crate::common::*;
use motes::affect::{ClampColor, ClampColorAndEnd, FaceVelocity, MinSize, Spiral, VariedSwirl, WideFan};
use motes::prelude::*;
use std::f32::consts::{FRAC_PI_2, PI};

type Sprite = Parts![Pos, Vel, Life, Id, Anchor, Color, End<Color>, Size, End<Size>, Rotation, End<Rotation>];

#[test]
fn start_and_end_values_are_clamped_and_turned_together() {
    let mut sprite = Sprite::from_defaults();
    sprite.set::<Vel>(Vec3::Y);
    sprite.set::<Color>(vec4(2.0, -1.0, 0.5, 1.0));
    sprite.set::<End<Color>>(Vec4::splat(3.0));
    sprite.set::<End<Size>>(-2.0);
    sprite.set::<Rotation>(0.5);
    sprite.set::<End<Rotation>>(2.5);

    let found = after((ClampColorAndEnd, MinSize(0.25), FaceVelocity), sprite, 0.1, 10.0);
    assert_eq!([found.get::<Color>(), found.get::<End<Color>>()], [vec4(1.0, 0.0, 0.5, 1.0), Vec4::ONE]);
    assert_eq!([found.get::<Size>(), found.get::<End<Size>>()], [1.0, 0.25]);
    assert!(close(found.get::<Rotation>(), FRAC_PI_2) && close(found.get::<End<Rotation>>(), FRAC_PI_2 + 2.0));

    let found = after(ClampColor, sprite, 0.1, 10.0);
    assert_eq!([found.get::<Color>().x, found.get::<End<Color>>().x], [1.0, 3.0]);
}

#[test]
fn a_spiral_is_exact_at_any_frame_rate() {
    let mut sprite = Sprite::from_defaults();
    sprite.set::<Anchor>(Vec3::Z);
    for hertz in [2.0, 60.0] {
        let found = after(Spiral::new(2.0, FRAC_PI_2, PI).end_radius(4.0), sprite, 0.5, hertz);
        assert_near(found.get::<Pos>(), vec3(-3.0, 0.0, 1.0), 1e-4);
    }
}

#[test]
fn a_varied_swirl_gives_each_particle_one_acceleration_for_life() {
    let sprites = (0..4000).map(|id| {
        let mut sprite = Sprite::from_defaults();
        sprite.set::<Pos>(Vec3::X);
        sprite.set::<Id>(id);
        sprite
    });
    let mut system = holding(VariedSwirl::new(Vec3::Z, 0.0..4.0, 2.0), sprites);
    run(&mut system, 0.5, 20.0);
    let velocities = Vec::from_iter(system.iter().map(|sprite| sprite.get::<Vel>()));
    assert_all(&velocities, |velocity| close(velocity.y, 1.0) && (0.0..2.001).contains(&velocity.x));
    assert_share(&velocities, 0.25, |velocity| velocity.x < 0.5);
}

#[test]
fn a_wide_fan_is_twice_as_dense_where_it_overlaps_itself() {
    let bodies = born::<Body>(WideFan::new(Vec3::Y, 1.5 * PI, 1.0));
    assert_share(&bodies, 2.0 / 3.0, |body| body.vel.0.y < 0.0);
}
