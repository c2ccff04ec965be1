//! A collider gathers the particles near a field into full batches. In a `Switch` it tests them in place.

use crate::hills::{distances, heights};
use motes::__private::Isa;
use motes::affect::{Solid, Switch};
use motes::prelude::*;

/// Every particle and event of each step, as text. No particle is near the ground at first, and later most are.
fn history<P: Has<Pos> + Has<Vel>>(collider: impl Affector<P>, birth: impl Affector<P>, isa: Isa) -> Vec<String> {
    let mut system = System::<P>::builder(1500)
        .on_birth((Cuboid::new(vec3(9.0, 2.0, 9.0)), Spray::new(Vec3::Y, 1.0, 0.0..3.0), birth))
        .on_update((Gravity::EARTH, Advance, collider, Drag(0.1)))
        .listen([EventKind::Collision, EventKind::Death], 4000)
        .seed(1)
        .isa(isa)
        .build()
        .unwrap();
    system.burst(Burst::new(1101).at(Vec3::Y * 3.0)).unwrap();
    let slowed = system.add_emitter(Emitter::new(Rate(200.0)).at(Vec3::Y * 2.0)).unwrap();
    system.emitter_mut(slowed).set_time_scale(0.7).unwrap();
    let body = |particle: &P| (particle.get::<Pos>(), particle.get::<Vel>());
    let mut lines = Vec::new();
    for _ in 0..40 {
        system.step(0.05).unwrap();
        lines.extend(system.iter().map(|particle| format!("{:?}", body(&particle))));
        let events = system.events().iter();
        lines.extend(events.map(|it| format!("{:?}", (it.kind, body(&it.particle), it.normal, it.impact, it.elapsed))));
        lines.push(format!("{:?}", system.bounds()));
    }
    lines
}

fn assert_same<P: Has<Pos> + Has<Vel>>(collider: impl Affector<P>, birth: impl Affector<P>) {
    let expected = history(Switch::on(collider.clone()), birth.clone(), Isa::best());
    assert!(expected.iter().filter(|line| line.starts_with("(Collision")).count() > 1000);
    for isa in Isa::available() {
        let found = history(collider.clone(), birth.clone(), isa);
        assert_eq!(found.iter().zip(&expected).find(|(found, expected)| found != expected), None, "{isa:?}");
        assert_eq!(found.len(), expected.len());
    }
}

#[test]
fn gathered_particles_bounce_and_rest_as_in_place_without_a_life_or_a_size() {
    assert_same::<Parts![Vel, Pos]>(Collide::new(heights()).bounce(0.2).friction(0.6).radius(0.1), ());
}

#[test]
fn two_colliders_with_other_solids_kill_and_report_as_in_place() {
    let ball = Sphere::new(1.5).at([2.0, 1.0, 0.0]).moving(Vec3::X);
    let bouncing = Collide::new((distances(), ball)).radius(0.5);
    let fatal = Collide::new(heights().at([4.0, -0.2, 0.0])).fatal();
    let birth = (Lifetime::new(0.5..2.5), set::<Size>(0.0..0.2));
    assert_same::<Parts![Color, Size, Pos, Life, Vel, Owner]>((bouncing, fatal), birth);
}
