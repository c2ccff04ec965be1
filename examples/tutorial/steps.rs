//! The steps of `docs/tutorial.md`, which quotes this file.

use motes::Error;
use motes::prelude::*;

pub fn spray() -> Result<Effect, Error> {
    let mut sparks = System::<Parts![Pos, Vel, Life]>::builder(4000)
        .on_birth((Spray::new([1.0, 0.6, 0.0], 0.2, 2.0..4.0), Lifetime::new(1.5..2.5)))
        .on_update(Advance)
        .build()?;
    sparks.add_emitter(Emitter::new(Rate(600.0)).at([-3.0, 1.2, 0.0]))?;

    let mut effect = Effect::new();
    effect.add_drawn(sparks, Material::additive().size(0.04));
    Ok(effect)
}

pub fn picture(mut effect: Effect, offscreen: &mut Offscreen) -> Result<motes::render::Image, Error> {
    for _ in 0..180 {
        effect.step(1.0 / 60.0)?;
    }
    offscreen.render(&Camera::look_at([0.0, 1.8, 4.5], [0.0, 0.8, 0.0]), effect.draws())
}

fn launch<P: Has<Vel> + Has<Life>, On>() -> impl Affector<P, On> {
    (Spray::new([1.0, 0.6, 0.0], 0.2, 2.0..4.0), Lifetime::new(1.5..2.5))
}

fn fall<P: Has<Pos> + Has<Vel>, On: Backend>() -> impl Affector<P, On> {
    (Gravity::EARTH, Drag(0.2), Advance, Collide::new(Plane::GROUND).bounce(0.55).friction(0.05))
}

fn grinder() -> Emitter {
    Emitter::new(Rate(600.0)).at([-3.0, 1.2, 0.0])
}

pub fn bouncing() -> Result<Effect, Error> {
    let mut sparks = System::<Parts![Pos, Vel, Life]>::builder(4000).on_birth(launch()).on_update(fall()).build()?;
    sparks.add_emitter(grinder())?;

    let mut effect = Effect::new();
    effect.add_drawn(sparks, Material::additive().size(0.02).stretched(0.03));
    Ok(effect)
}

#[derive(Part)]
struct Heat(f32);

#[derive(Particle)]
struct Spark {
    pos: Pos,
    vel: Vel,
    life: Life,
    color: Color,
    heat: Heat,
}

/// A spark cools faster the faster it flies, and glows from white through yellow to red.
#[affector]
fn glow<P: Has<Vel> + Has<Heat> + Has<Color>, L: Lanes>(p: &mut Batch<P, L>, cooling: f32) {
    let loss = p.get::<Vel>().length() * cooling * p.dt();
    let heat = p.get::<Heat>() * (-loss).exp();
    p.set::<Heat>(heat);
    let light = Float3::new(heat, heat.powf(2.5) * 0.5, heat.powf(6.0) * 0.3) * 5.0;
    p.set::<Color>(light.extend(1.0 - p.get_or_default::<Life>().fraction()));
}

fn hot_sparks<On: Backend>(device: &On::Device) -> Result<System<Spark, On>, Error> {
    let mut sparks = System::<Spark, On>::builder(4000)
        .on_birth((launch(), set::<Heat>(0.7..1.0)))
        .on_update((fall(), glow(0.22)))
        .build_for(device)?;
    sparks.add_emitter(grinder())?;
    Ok(sparks)
}

pub fn glowing() -> Result<Effect, Error> {
    let mut effect = Effect::new();
    effect.add_drawn(hot_sparks::<Cpu>(&())?, Material::additive().size(0.02).stretched(0.03));
    Ok(effect)
}

pub fn smoking<On: Backend>(device: &On::Device) -> Result<Effect, Error> {
    let grey = |alpha| vec4(0.5, 0.45, 0.45, alpha);
    let smoke = System::<Parts![Pos, Vel, Life, Color, Size], On>::builder(1000)
        .on_birth((set::<Vel>(Vec3::Y * 0.2), Lifetime::new(1.5..2.5)))
        .on_update((
            (Gravity(Vec3::Y * 0.8), CurlNoise::new(1.5, 0.8), Drag(1.0), Advance),
            over_life::<Size>([0.15, 0.9]),
            over_life::<Color>([grey(0.0), grey(0.06), grey(0.03), grey(0.0)]),
        ))
        .build_for(device)?;

    let mut effect = Effect::new();
    let sparks = effect.add(hot_sparks::<On>(device)?);
    let smoke = effect.add_drawn(smoke, Material::alpha());
    effect.add_material(sparks, Material::additive().size(0.02).stretched(0.03));
    effect.link_with(sparks, smoke, motes::Offspring::new(EventKind::Collision, 1).probability(0.1))?;
    Ok(effect)
}
