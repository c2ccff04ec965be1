//! Twenty different systems: four sets of policies on each of five layouts. What is measured is building this file.

use motes::prelude::*;

trait Layout: Has<Pos> + Has<Vel> + Has<Life> + Has<Color> {}
impl<P: Has<Pos> + Has<Vel> + Has<Life> + Has<Color>> Layout for P {}

fn add_four<P: Layout>(effect: &mut Effect) -> Result<(), motes::Error> {
    let (start, life) = (|| System::<P>::builder(1000), Lifetime::new(1.0..2.0));
    let (spray, fade) = (Spray::new(Vec3::Y, 0.5, 1.0..4.0), over_life::<Color>([Vec4::ONE, Vec4::ZERO]));
    effect.add(start().on_birth((spray, life)).on_update((Gravity::EARTH, Advance, fade.clone())).build()?);
    effect.add(start().on_birth((Disc::new(1.0), life)).on_update((CurlNoise::new(1.0, 1.0), Advance, fade)).build()?);
    let bounce = (Gravity::EARTH, Advance, Collide::new(Plane::GROUND));
    effect.add(start().on_birth((Sphere::new(1.0), spray, life)).on_update(bounce).build()?);
    let drift = (Wind::new(Vec3::X, 1.0), Advance, Wrap::new(Vec3::ONE));
    effect.add(start().on_birth(Cuboid::new(Vec3::ONE)).on_update(drift).on_death(Rebirth).build()?);
    Ok(())
}

fn main() -> Result<(), motes::Error> {
    let mut effect = Effect::new();
    add_four::<Parts![Pos, Vel, Life, Color]>(&mut effect)?;
    add_four::<Parts![Pos, Vel, Life, Color, Size]>(&mut effect)?;
    add_four::<Parts![Pos, Vel, Life, Color, Size, Rotation, Spin]>(&mut effect)?;
    add_four::<Parts![Pos, Vel, Life, Color, Id, Owner]>(&mut effect)?;
    add_four::<Parts![Pos, Vel, Life, Color, Mass, Orientation]>(&mut effect)?;
    effect.burst_each(Burst::new(100))?;
    effect.step(0.5)?;
    let bytes = std::env::current_exe().and_then(std::fs::metadata).map_or(0, |binary| binary.len());
    println!("{} particles alive, from a binary of {bytes} bytes", effect.counters().alive);
    Ok(())
}
