//! Birth, death and the life cycle.

use crate::rig::{Device, ROOMY, TINY, Twins, both, twins};
use motes::prelude::*;

pub type Drop = Parts![Pos, Vel, Life, Size, Color, Id, Owner];

pub fn fountain(device: &Device, capacity: usize) -> Twins<Drop> {
    twins!(device, Drop, capacity,
        .on_birth((Spray::new(Vec3::Y, 0.5, 2.0..5.0), Lifetime::new(0.0..0.9), InheritVelocity(0.5)))
        .on_update((Gravity::EARTH, Advance)))
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_fountain_is_the_same_on_both_back_ends() {
    for device in [&ROOMY, &TINY] {
        let mut twins = fountain(device, 6000);
        both!(twins, |system| system.add_emitter(Emitter::new(Rate(9000.0)).at(Vec3::X)).unwrap());
        twins.run(120);
        device.frame(|encoder| twins.gpu.encode(encoder)).unwrap();
        assert!(twins.agree("a fountain").len() > 3900);
    }
}
