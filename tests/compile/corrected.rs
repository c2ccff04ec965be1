//! The programs in `fail`, each with its one mistake put right, which shows that they fail for no other reason.

use motes::piece::{Argument, Piece};
use motes::prelude::*;

#[derive(Part)]
#[part(default = 1.0)]
struct Heat(f32);

#[derive(Part)]
struct Team(u32);

#[derive(Part)]
struct Range(Vec2);

#[derive(Particle)]
struct Dust {
    pos: Pos,
    vel: Vel,
}

#[derive(Particle)]
struct Beam {
    from: Pos,
    to: End<Pos>,
}

#[derive(Particle)]
struct Ember(#[particle(flatten)] Parts![Pos], Heat);

#[derive(Piece)]
#[piece(not_affector)]
struct Limits {
    #[param(non_negative)]
    low: f32,
    count: u32,
    zone: Zone,
}

#[derive(Clone, Piece)]
#[piece(needs(Vel))]
struct Lift;

impl<P: Has<Vel>> Affector<P> for Lift {
    fn apply<L: Lanes>(&self, p: &mut Batch<P, L>) {
        p.set::<Vel>(Vec3::Y);
    }
}

#[derive(Argument)]
enum Zone {
    Ring { inner: f32, outer: f32 },
}

#[affector]
fn cool<P: Has<Heat>, L: Lanes>(p: &mut Batch<P, L>) {
    p.set::<Heat>(p.get::<Heat>() - p.dt());
}

#[affector]
fn brake<P: Has<Vel>, L: Lanes>(p: &mut Batch<P, L>, limits: &(f32, f32)) {
    p.set::<Vel>(Vec3::X * limits.0);
}

#[test]
fn the_corrected_programs_build_their_systems() -> Result<(), motes::Error> {
    System::<Parts![Pos, Vel, Heat]>::builder(1).on_update((Advance, cool())).build()?;
    System::<Dust>::builder(1).on_update((Advance, brake((0.0, 1.0)))).build()?;
    System::<Ember>::builder(1).on_update(each(|_: &mut Ember, _: &mut Tick| {})).build()?;
    System::<Parts![Pos, Owner]>::builder(1).build()?.add_local_emitter(Emitter::new(Rate(1.0)))?;
    System::<Parts![Size], Cpu>::builder(1).on_birth(set_from::<Size>(motes::rand_distr::Exp1)).build()?;
    System::<Dust, Cpu>::builder(1).on_update((Advance, Collide::new(Rays))).build()?.snapshot()?;
    let _ = System::<Dust, Gpu>::builder(1).on_update(Collide::new(motes::affect::SceneDepth::new(0.5)));
    System::<Dust>::builder(1).on_update((Gravity::EARTH, Advance)).build()?;
    System::<Parts![Pos, Size]>::builder(1).build()?.burst_with(Burst::new(1), &parts![Size(2.0)])?;
    System::<Parts![Pos, Vel]>::builder(1).build()?.push_with(&parts![Vel(Vec3::Y), Pos(Vec3::X)])?;
    System::<Dust>::builder(1).build()?.push_with(&parts![Pos(Vec3::X)])?;
    let _ = Trails::<Parts![Pos, Id]>::new(1.0, Material::additive());
    let _ = Material::<Dust>::additive().stretched(0.1);
    assert!(Limits { low: -1.0, count: 1, zone: Zone::Ring { inner: 0.0, outer: 1.0 } }.check_params().is_err());
    assert_eq!((Beam::PARTS, <Parts![Team, Range]>::BYTES), (2, 12));
    Ok(())
}
