//! Particles inside someone else's renderer: mist round a ring of pillars, and sparks that spiral up from an altar.
//!
//! The host (host.rs) owns the device, the reverse-Z depth buffer, the multisampled target and the passes. This file is
//! all that it takes to add particles: two views in one submit, hidden by the scene and softened against it.
//! It writes `embed.png`, or the file given with `--png`.

#[path = "../harness/failure.rs"]
mod failure;
mod host;
#[path = "../harness/options.rs"]
mod options;

use failure::Result;
use host::Host;
use motes::glam::camera::rh::{proj::directx, view::look_at_mat4};
use motes::prelude::*;
use motes::render::{Renderer, Target, View};

type Mote = Parts![Pos, Vel, Life, Color];

fn main() -> Result {
    let options = options::Options::from_args(&[])?;
    let host = Host::new()?;

    // At load time: a renderer for each view, and the effects.
    let target = Target::new(host::COLOR).depth(host::DEPTH, host::REVERSE_Z).samples(host::SAMPLES);
    let renderer = Renderer::new(&host.device, &host.queue, target);
    let mut renderers = [renderer.share(target), renderer];
    let haze = Material::alpha().size(2.2).soft(0.8);
    let glow = Material::additive().stretched(0.04).size(0.025);
    let fog = vec4(0.25, 0.35, 0.6, 0.07);
    let mut mist = swirl(Disc::ring(1.5, 4.5), Vec3::ZERO, 0.0, 60.0, [fog.with_w(0.0), fog, fog.with_w(0.0)])?;
    let fire = [vec4(1.5, 0.8, 0.25, 0.5), vec4(1.2, 0.35, 0.06, 0.8), vec4(0.8, 0.05, 0.1, 0.0)];
    let mut sparks = swirl(Disc::ring(0.2, 0.4), Vec3::Y * 0.8, 2.0, 1200.0, fire)?;

    // In the game's update.
    let seconds = options.seconds.unwrap_or(4.0);
    mist.prewarm(seconds)?;
    sparks.prewarm(seconds)?;

    // In the game's frame: prepare before the passes, and render inside one.
    let [width, height] = host::SIZE;
    let player = View::new(
        look_at_mat4(vec3(0.0, 2.2, 7.0), Vec3::Y * 1.3, Vec3::Y),
        directx::perspective_infinite_reverse(0.8, 550.0 / height as f32, 0.1),
        [550, height],
    );
    let map = View::new(
        look_at_mat4(Vec3::Y * 10.0, Vec3::ZERO, Vec3::NEG_Z),
        directx::orthographic(-3.3, 3.3, -6.0, 6.0, 20.0, 0.0),
        [width - 553, height],
    );
    let mut views = [(0.0, player), (553.0, map)];
    let mut encoder = host.device.create_command_encoder(&Default::default());
    for (renderer, (_, view)) in renderers.iter_mut().zip(&mut views) {
        view.scene_depth = host.readable_depth();
        renderer.prepare(&mut encoder, view, [mist.draw(&haze), sparks.draw(&glow)])?;
    }

    let mut pass = host.opaque_pass(&mut encoder);
    for (left, view) in &views {
        pass.set_viewport(*left, 0.0, view.size.x as f32, view.size.y as f32, 0.0, 1.0);
        host.draw_scene(&mut pass, view.projection * view.view);
    }
    drop(pass);
    let mut pass = host.transparent_pass(&mut encoder);
    for (renderer, (left, view)) in renderers.iter().zip(&views) {
        pass.set_viewport(*left, 0.0, view.size.x as f32, view.size.y as f32, 0.0, 1.0);
        renderer.render(&mut pass);
    }
    drop(pass);

    let path = options.png.unwrap_or("embed.png".into());
    host.finish(encoder)?.save(&path).map_err(|error| format!("cannot write {}: {error}", path.display()))?;
    println!("Wrote {}", path.display());
    Ok(())
}

fn swirl(source: Disc, rise: Vec3, speed: f32, rate: f32, colors: [Vec4; 3]) -> Result<System<Mote>> {
    let mut system = System::<Mote>::builder(5000)
        .on_birth((source, set::<Vel>(rise), Lifetime::new(2.0..4.0)))
        .on_update((
            Vortex::new(Vec3::Y, speed + 0.3, speed * 0.2),
            CurlNoise::new(0.15, 0.8),
            Advance,
            over_life::<Color>(colors),
        ))
        .seed(1)
        .build()?;
    system.add_emitter(Emitter::new(Rate(rate)).at(Vec3::Y * 0.45))?;
    Ok(system)
}
