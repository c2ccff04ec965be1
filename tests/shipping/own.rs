//! The game's own part and affectors.

use motes::affect::{AnySolid, Solid};
use motes::parts::Seed;
use motes::prelude::*;

#[derive(Part)]
pub struct Heat(pub f32);

#[affector]
pub fn buoyancy<P: Has<Vel> + Has<Heat>, L: Lanes>(
    p: &mut Batch<P, L>,
    lift: f32,
    #[param(default = Vec3::Y)] up: Vec3,
) {
    let rise = p.get::<Heat>() * lift * p.dt() * up;
    *p.get_mut::<Vel>() += rise;
}

#[affector]
pub fn warm<P: Has<Heat>, L: Lanes>(p: &mut Batch<P, L>, gain: &Spread<f32>, by_age: &Curve<f32>) {
    let heat = gain.sample(p) * by_age.sample(p.get::<Heat>());
    *p.get_mut::<Heat>() += heat;
}

/// The ray query, which finds a floor at a height of -1.
pub fn floor(start: Vec3, end: Vec3) -> Option<Hit> {
    let share = (start.y + 1.0) / (start.y - end.y);
    (0.0..=1.0).contains(&share).then(|| Hit::new(start.lerp(end, share), Vec3::Y))
}

/// It has the name of a stock part.
#[derive(Part)]
pub struct Size(pub f32);

#[affector]
pub fn fence<P: Has<Pos> + Has<Seed> + Has<Size>, L: Lanes>(
    p: &mut Batch<P, L>,
    solid: AnySolid,
    others: &Vec<AnySolid>,
    #[param(skip)] bonus: f32,
) {
    let is_inside = solid.contains(p.get::<Pos>()) | Solid::contains(others, p.get::<Pos>());
    p.set::<Size>(is_inside.select(p.get::<Size>() + bonus + 1.0, p.get::<Size>()));
}
