//! Rain under a street lamp. Each drop that hits the ground leaves a ripple and a few droplets.
//!
//! A fatal collision raises an event, which two links turn into births. The ripples are flat quads whose rings come
//! from a shader, and another line of shader makes all the water shine near the lamp.
//!
//! With `--gpu`, the same set-up runs on the GPU. The `Seed` part gives each child the same random numbers there.

mod harness;

use harness::{Scenery, SetUp, lathe};
use motes::parts::Seed;
use motes::prelude::*;

type Raindrop = Parts![Pos, Vel, Life, Seed];
type Droplet = Parts![Pos, Vel, Life, Seed];
type Ripple = Parts![Pos, Life, Seed];

const LAMP: Vec3 = vec3(-1.3, 2.5, -1.0);

const RINGS: &str = "
    let spent = f.parts[0].x / f.parts[0].y;
    let behind = sqrt(spent) - length(f.uv * 2.0 - 1.0);
    let rings = pow(sin(clamp(behind * 14.0, 0.0, 6.283)), 2.0) * saturate(1.0 - behind * 2.0);
    let color = vec4f(f.color.rgb, rings * (1.0 - spent) * (1.0 - spent));";

/// A shader that lights the `color` which `surface` declares.
fn lamplit(surface: &str) -> String {
    format!(
        "fn shade(f: Fragment) -> vec4f {{
            {surface}
            let away = f.world - vec3f({}, {}, {});
            let beam = smoothstep(0.2, 0.8, -normalize(away).y) / (0.5 + dot(away, away));
            return color * vec4f(vec3f(0.05, 0.075, 0.12) + vec3f(4.0, 2.9, 1.6) * beam, 1.0);
        }}",
        LAMP.x, LAMP.y, LAMP.z
    )
}

struct Rain;

impl SetUp for Rain {
    fn effect<On: Backend>(device: &On::Device) -> harness::Result<Effect> {
        let mut drops = System::<Raindrop, On>::builder(8000)
            .on_birth((Cuboid::new(vec3(14.0, 0.0, 11.0)), Spray::new(vec3(0.14, -1.0, 0.0), 0.02, 7.0..9.0)))
            .on_update((Advance, Collide::new(Plane::new(Vec3::Y * 0.005, Vec3::Y)).fatal()))
            .seed(1)
            .build_for(device)?;
        drops.add_emitter(Emitter::new(Rate(5000.0)).at(vec3(-0.7, 5.0, -2.0)))?;
        let droplets = System::<Droplet, On>::builder(12_000)
            .on_birth((Spray::new(Vec3::Y, 0.7, 0.8..1.7), Lifetime::new(0.15..0.3)))
            .on_update((Gravity(Vec3::Y * -9.8), Advance))
            .seed(2)
            .build_for(device)?;
        let ripples =
            System::<Ripple, On>::builder(4000).on_birth(Lifetime::new(0.3..0.6)).seed(3).build_for(device)?;

        let water = lamplit("let color = stock_shade(f);");
        let streaks = Material::additive().stretched(0.03).size(0.008).tint([2.5, 2.5, 2.5, 1.0]).shader(&water);
        let spray = Material::additive().stretched(0.012).size(0.008).tint([3.0, 3.0, 3.0, 1.0]).shader(&water);
        let rings = Material::additive().planar(Vec3::Y).size(0.32).reads::<Life>().shader(&lamplit(RINGS));

        let mut rain = Effect::new();
        let drops = rain.add_drawn(drops, streaks);
        let (droplets, ripples) = (rain.add_drawn(droplets, spray), rain.add_drawn(ripples, rings));
        rain.link(drops, EventKind::Collision, droplets, 5)?;
        rain.link(drops, EventKind::Collision, ripples, 1)?;

        let mut bulb = System::<Parts![Pos]>::builder(1).build()?;
        bulb.push(parts![Pos(LAMP - Vec3::Y * 0.04)])?;
        rain.add_drawn(bulb, Material::additive().size(0.26).tint([60.0, 40.0, 20.0, 1.0]));
        Ok(rain)
    }
}

fn main() -> harness::Result {
    harness::play::<Rain>("rain", Camera::look_at([0.0, 1.25, 3.9], [0.0, 1.05, 0.0]), 2.0, street()?)
}

fn street() -> harness::Result<Scenery> {
    let (shade, iron) = (lathe(16, &[(0.0, 0.14), (0.06, 0.12), (0.22, -0.02)], |at| at)?, [0.03; 3]);
    let post = [
        (vec3(-0.7, 0.15 - LAMP.y / 2.0, 0.0), vec3(0.06, LAMP.y + 0.2, 0.06)),
        (vec3(-0.35, 0.15, 0.0), vec3(0.8, 0.035, 0.035)),
        (vec3(-0.7, 0.2 - LAMP.y, 0.0), vec3(0.13, 0.5, 0.13)),
    ];
    let mut scenery = Scenery::new([0.006, 0.009, 0.018], [0.04, 0.055, 0.09], 20.0, 0.5)
        .light([0.03, 0.04, 0.07], [0.04, 0.05, 0.08])
        .ground([0.035, 0.04, 0.05])?
        .firs(70, 8.0..22.0, 4.5, [0.03, 0.06, 0.05])?
        .props(&shade, [0.5, 0.6, 0.55], [(LAMP, Vec3::ONE, Quat::IDENTITY)])?
        .props(&Model::cube(), iron, post.map(|(place, scale)| (LAMP + place, scale, Quat::IDENTITY)))?;
    scenery.lamp(LAMP, vec3(7.0, 5.0, 2.6));
    Ok(scenery)
}
