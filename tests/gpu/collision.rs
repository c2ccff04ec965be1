//! The laws of collision hold on the GPU too. Many bounces make the two back ends differ in each particle.

use crate::rig::{ROOMY, both, twins};
use motes::prelude::*;

type Grain = Parts![Pos, Vel, Id];

#[test]
#[ignore = "needs a graphics adapter"]
fn nothing_leaves_a_room_of_flush_walls() {
    let walls: [Cuboid; 6] = std::array::from_fn(|index| {
        let axis = Vec3::AXES[index / 2];
        Cuboid::new((1.0 - axis) * 2.0 + axis * 0.01).at(axis * [1.005, -1.005][index % 2])
    });
    let builder = System::<Grain, Gpu>::builder(500).seed(1).on_birth((Sphere::new(0.9), Radial::new(1.0..60.0)));
    let mut system = builder.on_update((Gravity::EARTH, Advance, Collide::new(walls))).build_on(&ROOMY.gpu).unwrap();
    for (hertz, bounce) in [(20.0, 1.0), (20.0, 0.0), (240.0, 0.5)] {
        system.restart();
        system.tune(|room: &mut Collide<[Cuboid; 6]>| room.bounce = bounce).unwrap();
        system.burst(Burst::new(500)).unwrap();
        (0..200).for_each(|_| system.step(1.0 / hertz).unwrap());
        let grains = system.read_back().unwrap();
        let inside = grains.iter().filter(|grain| grain.get::<Pos>().abs().cmple(Vec3::ONE).all());
        assert_eq!(inside.count(), 500, "{hertz} Hz, bounce {bounce}");
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_crate_on_the_ground_stops_what_slides_into_it() {
    let solids = (Plane::GROUND, Cuboid::new(Vec3::ONE).at(vec3(2.0, 0.5, 0.0)));
    let mut twins = twins!(ROOMY, Grain, 1000,
        .on_birth(set::<Vel>(Vec3::X * 2.0..Vec3::X * 3.0))
        .on_update((Gravity::EARTH, Advance, Collide::new(solids))));
    both!(twins, |system| system.burst(Burst::new(1000)).unwrap());
    twins.run(90);
    assert!(twins.agree("sliding grains").iter().all(|grain| grain.get::<Pos>().x < 1.5 && grain.get::<Vel>().x < 0.0));
}
