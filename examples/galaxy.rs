//! A spiral galaxy of a million stars, stepped on the GPU. With `--cpu`, the same code runs on the CPU.
//!
//! No star follows an arm. Each runs round an ellipse, and the ellipses are turned further the larger they are, so
//! they crowd along two spirals that never wind up. The affector `density_wave` does that, and lights young stars as
//! they pass through. It is plain Rust on lanes: the shader is traced from it.

mod harness;

use harness::Show;
use motes::prelude::*;
use motes::render::Stage;
use motes::{Backend, Builder};
use std::f32::consts::TAU;

const STARS: u32 = 1_000_000;

/// The long radius of the star's ellipse.
#[derive(Part)]
struct Radius(f32);

/// How far round it the star is, in turns.
#[derive(Part)]
struct Phase(f32);

type Star = Parts![Pos, Color, Size, Radius, Phase, Id];

const OLD: Vec3 = vec3(1.0, 0.62, 0.3);
const YOUNG: Vec3 = vec3(0.25, 0.5, 1.0);
const NEBULA: Vec3 = vec3(1.0, 0.25, 0.5);

/// A thin disc that fades outwards, and a round bulge that holds a `bulge` share of the stars.
#[affector]
fn disc_and_bulge<P: Has<Pos> + Has<Radius>, L: Lanes>(p: &mut Batch<P, L>, bulge: f32) {
    let (in_bulge, spread) = (p.random().lt(bulge), p.random_exponential() + p.random_exponential());
    let height = p.random_normal() * in_bulge.select(0.1 + spread * 0.1, 0.08);
    p.set::<Radius>(spread * in_bulge.select(0.35, 2.2));
    p.set::<Pos>(Vec3::Y * height);
}

#[affector]
fn density_wave<P, L: Lanes>(p: &mut Batch<P, L>, speed: f32, twist: f32, squash: f32)
where
    P: Has<Pos> + Has<Color> + Has<Radius> + Has<Phase> + Has<Id>,
{
    let radius = p.get::<Radius>();
    let phase = (p.get::<Phase>() - speed / (radius + 1.0) * p.dt()).fract_gl();
    p.set::<Phase>(phase);

    let (in_disc, (sin, cos)) = (radius.smoothstep(0.4, 2.5), (phase * TAU).sin_cos());
    let (long, short) = (radius * cos, radius * sin * (1.0 - squash * in_disc));
    let stray = p.lifelong_random(0) + p.lifelong_random(1) - 1.0;
    let (tilt_sin, tilt_cos) = ((radius + 1.5).ln() * twist + stray * 0.6).sin_cos();
    let flat = Float2::new(long * tilt_cos - short * tilt_sin, long * tilt_sin + short * tilt_cos);
    let place = Float3::new(flat.x, p.get::<Pos>().y, flat.y);
    let clouds = CurlNoise::new(1.0, 1.3).field(place, 0.0);
    p.set::<Pos>(place + clouds * vec3(0.07, 0.0, 0.07) * in_disc);

    // Stars form in clouds, where the ellipses crowd.
    let in_arm = (0.5 - sin * cos + clouds.x * 0.22).smoothstep(0.4, 1.1) * in_disc;
    let young = p.lifelong_random(2).lt(0.004).select(YOUNG * 16.0 + 5.0, YOUNG * 1.5);
    let old = p.splat(OLD).lerp(vec3(0.2, 0.2, 0.26), radius.smoothstep(0.5, 5.0));
    let light = old + young.lerp(NEBULA * 3.5, clouds.y.smoothstep(0.6, 1.7)) * in_arm;
    p.set::<Color>((light * (1.0 - radius.smoothstep(6.0, 13.0))).extend(1.0));
}

fn galaxy<On: Backend>() -> Builder<Star, On, impl Affector<Star, On>, DensityWave> {
    System::builder(STARS as usize)
        .on_birth((disc_and_bulge(0.16), set::<Phase>(0.0..1.0), set_log_normal::<Size>(0.028, 0.35)))
        .on_update(density_wave(0.08, 4.6, 0.24))
        .seed(1)
}

fn main() -> harness::Result {
    let camera = Camera::look_at([0.0, 11.0, 13.5], [0.0, -1.8, 0.0]);
    let (show, [on_cpu]) = Show::with_switches("galaxy", camera, 0.5, [("--cpu", "step the stars on the CPU")])?;
    let space = [0.0003, 0.0004, 0.001];
    let show = show.on_gpu(!on_cpu).stage(Stage::default().background(space, space));
    let starlight = Material::additive().tint([0.24, 0.24, 0.24, 1.0]);

    if on_cpu {
        let mut stars = galaxy::<Cpu>().build()?;
        stars.burst(Burst::new(STARS))?;
        return show.run(move |moment| {
            stars.step(moment.dt)?;
            moment.draw([stars.draw(&starlight)])
        });
    }

    // The device comes with the first frame.
    let mut built = None;
    show.run(move |moment| {
        let stars = match &mut built {
            Some(stars) => stars,
            None => built.insert(load(&Gpu::new(moment.device, moment.queue)?)?),
        };
        stars.step(moment.dt)?;
        moment.draw([stars.draw(&starlight)])
    })
}

fn load(gpu: &Gpu) -> harness::Result<System<Star, Gpu>> {
    let mut stars = galaxy::<Gpu>().build_on(gpu)?;
    stars.burst(Burst::new(STARS))?;
    // Counts come back from the device late. Waiting once, while loading, has the first frame show the right one.
    // A browser cannot wait.
    stars.prewarm(1e-6)?;
    if !cfg!(target_arch = "wasm32") {
        stars.wait()?;
    }
    Ok(stars)
}
