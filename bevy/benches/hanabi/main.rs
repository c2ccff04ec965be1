//! Races motes against bevy_hanabi in one app, by the CPU time of a frame. It needs Linux and a graphics adapter.
//!
//! Both play the same fountain: a spray under gravity whose colour fades, with additive billboards and no sorting.

mod counting;
mod effects;

use bevy::app::PluginsState;
use bevy::camera::RenderTarget;
use bevy::log::LogPlugin;
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy::render::render_resource::{PollType, TextureFormat};
use bevy::render::renderer::{RenderAdapterInfo, RenderDevice};
use bevy::time::TimeUpdateStrategy;
use bevy::window::ExitCondition;
use bevy::winit::WinitPlugin;
use bevy_motes::{MotesPlugin, ParticleStats};
use counting::{Calls, count_calls, cpu_time};
use effects::{Contender, LIFETIME};
use std::time::Duration;

const ROUNDS: usize = 5;
const TIMED_FRAMES: u32 = 20;
const FRAME: Duration = Duration::from_micros(16_667);

/// The instances, and the particles of each.
const SCENES: [(usize, u32); 2] = [(2000, 50), (1, 1_000_000)];

struct Run {
    milliseconds: f64,
    calls: Calls,
    alive: usize,
}

fn main() {
    counting::install();
    let app = &mut app();
    println!(
        "On {}. Times are the CPU's for a frame, as medians of {ROUNDS} rounds.",
        app.world().resource::<RenderAdapterInfo>().name
    );
    for (instances, particles) in SCENES {
        let mut runs = Contender::ALL.map(|_| Vec::new());
        for _ in 0..ROUNDS {
            for (runs, contender) in runs.iter_mut().zip(Contender::ALL) {
                runs.push(run(app, contender, instances, particles));
            }
        }
        let medians = runs.map(|mut runs| {
            runs.sort_by(|a, b| a.milliseconds.total_cmp(&b.milliseconds));
            runs.swap_remove(ROUNDS / 2)
        });
        let [empty, hanabi, ..] = &medians;
        println!(
            "\n{instances} × {particles}: an empty frame takes {:.2} ms, which is left out below",
            empty.milliseconds
        );
        for (contender, run) in Contender::ALL.iter().zip(&medians).skip(1) {
            let own = run.milliseconds - empty.milliseconds;
            let ratio = own / (hanabi.milliseconds - empty.milliseconds);
            let (draws, dispatches) =
                (run.calls.draws - empty.calls.draws, run.calls.dispatches - empty.calls.dispatches);
            let alive = if run.alive > 0 { format!(", {} alive", run.alive) } else { String::new() };
            println!(
                "  {contender:?}: {own:.2} ms, {ratio:.3} of hanabi's, {draws} draws, {dispatches} dispatches{alive}"
            );
        }
    }
}

/// It renders on the main thread, so that a frame ends before the device starts on it.
fn app() -> App {
    let mut app = App::new();
    let bevy = DefaultPlugins
        .set(WindowPlugin { primary_window: None, exit_condition: ExitCondition::DontExit, ..default() })
        .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
        .disable::<WinitPlugin>()
        .disable::<LogPlugin>()
        .disable::<PipelinedRenderingPlugin>();
    app.add_plugins((bevy, MotesPlugin::default(), bevy_hanabi::HanabiPlugin));
    while app.plugins_state() == PluginsState::Adding {
        std::thread::yield_now();
    }
    app.finish();
    app.cleanup();
    let image = Image::new_target_texture(256, 256, TextureFormat::Rgba8UnormSrgb, None);
    let target = RenderTarget::from(app.world_mut().add_asset::<Image>(image));
    app.world_mut().spawn((Camera3d::default(), Msaa::Off, target, Transform::from_xyz(0.0, 0.0, 80.0)));
    app
}

fn run(app: &mut App, contender: Contender, instances: usize, particles: u32) -> Run {
    let entities = contender.spawn(app.world_mut(), instances, particles);
    // Long frames bring it to its steady state, and short ones then even out its births.
    (0..12).for_each(|_| frame(app, Duration::from_secs_f32(LIFETIME / 8.0)));
    (0..5).for_each(|_| frame(app, FRAME));

    let start = cpu_time();
    (0..TIMED_FRAMES).for_each(|_| frame(app, FRAME));
    let milliseconds = (cpu_time() - start).as_secs_f64() * 1e3 / f64::from(TIMED_FRAMES);
    let run = Run {
        milliseconds,
        calls: count_calls(|| frame(app, FRAME)),
        alive: app.world().resource::<ParticleStats>().alive,
    };

    entities.into_iter().for_each(|entity| _ = app.world_mut().despawn(entity));
    // An empty pool is kept for ten seconds.
    (0..45).for_each(|_| frame(app, Duration::from_millis(250)));
    assert_eq!(app.world().resource::<ParticleStats>().pools, 0);
    run
}

fn frame(app: &mut App, time: Duration) {
    app.insert_resource(TimeUpdateStrategy::ManualDuration(time)).update();
    app.world().resource::<RenderDevice>().poll(PollType::wait_indefinitely()).expect("the device works");
    assert_eq!(app.should_exit(), None, "Bevy stops after an error of wgpu");
}
