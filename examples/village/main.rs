//! A run through a village at night, with 2,000 torches and rain that never falls indoors.
//!
//! The torches are plays of one pool. Their file says how they scale, so those out of view sleep, distant ones thin out,
//! and all share a budget. The rain collides with a height field, which is baked from the village's triangles and follows
//! the camera. Its links are aligned, so splashes and rings lie on the roofs and the slopes.

mod effects;
#[path = "../harness/mod.rs"]
mod harness;
#[allow(dead_code, reason = "a test uses the rest")]
mod level;

use effects::{Effects, rain_file, torch_file};
use harness::{Moment, ON_GPU, Result, Show};
use level::{PLOT, TORCH, Triangle};
use motes::prelude::*;
use motes::render::{Stage, Vertex};

const SKY: [f32; 3] = [0.018, 0.024, 0.045];
const RUNNING_SPEED: f32 = 5.0;

type Prop = Parts![Pos, Scale];

fn main() -> Result {
    let camera = Camera::look_at([-0.5, 2.9, 0.0], [0.9, 2.1, -6.0]);
    let (show, [on_gpu]) = Show::with_switches("village", camera, 3.0, [ON_GPU])?;
    let props = props()?;
    let mut built = None;
    show.on_gpu(on_gpu).stage(Stage::default().background([0.006, 0.009, 0.02], SKY)).run(move |mut moment| {
        let effects = match &mut built {
            Some(effects) => effects,
            none => none.insert(if on_gpu { start_on_gpu(&moment) } else { start() }?),
        };
        // The runner goes up the middle lane and back again.
        let z = 80.0 * (moment.time * RUNNING_SPEED / 80.0 + 2.6).sin();
        let runner = vec3(0.0, level::ground_height(vec2(0.0, z)), z);
        moment.camera.eye += runner;
        moment.camera.target += runner;

        effects.step(moment.dt, (&moment.camera.view([21, 9])).into(), runner - Vec3::Z * 8.0)?;
        let props = props.iter().map(|(system, material)| system.draw(material));
        moment.draw(props.chain(effects.torches.draws()).chain(effects.rain.draws()))
    })
}

fn start() -> Result<Effects> {
    Ok(Effects::new(torch_file()?.spawner().pool(2000)?, rain_file()?.spawn(Vec3::ZERO)?)?)
}

#[cfg(feature = "gpu")]
fn start_on_gpu(moment: &Moment<'_>) -> Result<Effects> {
    let gpu = Gpu::new(moment.device, moment.queue)?;
    Ok(Effects::new(torch_file()?.spawner().pool_on(&gpu, 2000)?, rain_file()?.spawner().spawn_on(&gpu)?)?)
}

#[cfg(not(feature = "gpu"))]
fn start_on_gpu(_: &Moment<'_>) -> Result<Effects> {
    Err("--gpu needs `--features gpu`".to_owned().into())
}

/// The ground, the walls, the roofs and the posts of the torches, as mesh particles that never move.
fn props() -> Result<Vec<(System<Prop>, Material<Prop>)>> {
    let constants = format!(
        "const SKY = vec3f({}, {}, {});\nconst PLOT = vec2f({}, {});\nconst TORCH = vec3f({}, {}, {});\n",
        SKY[0], SKY[1], SKY[2], PLOT.x, PLOT.y, TORCH.x, TORCH.y, TORCH.z
    );
    let shader = constants + include_str!("village.wgsl");
    let prop = |model: Model, color: [f32; 3], copies: Vec<Prop>| {
        let mut system = System::builder(copies.len()).build()?;
        copies.into_iter().try_for_each(|copy| system.push(copy))?;
        Ok((system, Material::opaque().mesh(&model).shader(&shader).tint(Vec3::from(color).extend(1.0))))
    };
    let once = || vec![parts![Pos(Vec3::ZERO), Scale(Vec3::ONE)]];
    let post = |flame: Vec3| parts![Pos(flame - Vec3::Y * TORCH.y / 2.0), Scale(vec3(0.06, TORCH.y, 0.06))];
    [
        prop(model(level::ground())?, [0.13, 0.13, 0.14], once()),
        prop(model(level::walls())?, [0.36, 0.32, 0.27], once()),
        prop(model(level::roofs())?, [0.3, 0.16, 0.12], once()),
        prop(Model::cube(), [0.1, 0.07, 0.05], level::torches().map(post).collect()),
    ]
    .into_iter()
    .collect()
}

fn model(triangles: Vec<Triangle>) -> Result<Model> {
    let flat = |[a, b, c]: Triangle| [a, b, c].map(|at| Vertex::new(at, (b - a).cross(c - a).normalize(), Vec2::ZERO));
    let vertices = Vec::from_iter(triangles.into_iter().flat_map(flat));
    let indices = (0..vertices.len() as u32).collect();
    Ok(Model::new(vertices, indices)?)
}
