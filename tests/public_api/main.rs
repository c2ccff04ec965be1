//! The stock pieces use only what users can use: their source files compile here, outside the library.
//!
//! This crate has the public names of the library under the same paths.
//! It leaves out the library's side of that API: spreads, curves, the sweep of a collider, rebirth and plain Rust.
#![allow(dead_code, unused_imports, reason = "most of the copies are only compiled")]

use motes::*;

#[path = "../../src/affect"]
mod affect {
    pub use motes::affect::*;
    pub use shape::{Cuboid, Sphere};

    pub mod basis;
    pub mod force;
    pub mod generic;
    pub mod shape;
    mod switch;

    mod animate {
        use super::*;
        mod aim_at;
        mod axis_along_velocity;
        mod clamp_color;
        mod ease_to_end;
        mod fading;
        mod flipbook;
        mod follow_velocity;
        mod from_start;
        mod odometer;
        mod over_life;
        mod over_speed;
        mod spinning;
    }

    mod birth {
        use super::*;
        mod align_rotation;
        mod deflect;
        mod face_velocity;
        mod fan;
        mod inherit;
        mod lifetime;
        mod min_size;
        mod orientation;
        mod outward;
        mod pick;
        mod relative_end;
        mod set;
        mod set_gaussian;
        mod set_skewed;
        mod spray;
        mod square_spray;
        mod wide_fan;
    }

    mod collide {
        use super::*;
        pub use height_field::HeightField;
        mod capsule;
        mod cuboid;
        mod distance_field;
        mod height_field;
        mod height_walk;
        mod heights;
        mod kill;
        mod plane;
        mod sphere;
        mod wrap;
    }
}

#[test]
fn copies_that_are_built_outside_give_the_same_particles() {
    use motes::prelude::*;

    fn run<P: Has<Pos>>(system: Result<System<P>, Error>) -> Vec<Vec3> {
        let mut system = system.unwrap();
        system.burst(Burst::new(50)).unwrap();
        (0..20).for_each(|_| system.step(0.05).unwrap());
        system.iter().map(|particle| particle.get::<Pos>()).collect()
    }
    let builder = || System::<Parts![Pos, Vel]>::builder(50).seed(1);
    let ball = vec3(0.0, -3.0, 0.0);

    let stock = (Gravity::EARTH, CurlNoise::new(2.0, 1.0), Advance, Collide::new(Sphere::new(2.0).at(ball)));
    let stock = run(builder().on_birth(Disc::new(1.0)).on_update(stock).build());

    use affect::{force, shape};
    let collide = Collide::new(shape::Sphere::new(2.0).at(ball));
    let copies = (force::Gravity::EARTH, force::CurlNoise::new(2.0, 1.0), force::Advance, collide);
    assert_eq!(run(builder().on_birth(shape::Disc::new(1.0)).on_update(copies).build()), stock);
    assert!(stock.iter().any(|place| place.y > -2.0), "none hit the ball");
}
