//! Drawing. The main world packs each camera's particles, and the render world draws what it is sent.

mod cameras;
mod distortion;
mod frame;
#[cfg(feature = "pbr")]
mod lights;
mod pack;
mod phases;
mod prepare;
mod stats;

pub(crate) use cameras::Cameras;
pub use stats::ParticleStats;

use crate::MotesSystems;
use crate::gpu::has_new_device;
use bevy::core_pipeline::core_2d::Transparent2d;
use bevy::core_pipeline::core_3d::Transparent3d;
use bevy::core_pipeline::schedule::{Core2d, Core2dSystems, Core3d, Core3dSystems};
use bevy::prelude::*;
use bevy::render::render_phase::DrawFunctions;
use bevy::render::{Render, RenderApp, RenderStartup, RenderSystems};

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<ParticleStats>().add_systems(PostUpdate, stats::count.in_set(MotesSystems::Pack));
    let Some(render_app) = app.get_sub_app_mut(RenderApp) else { return };
    render_app
        .init_resource::<frame::Frame>()
        .init_resource::<prepare::Renderers>()
        .add_systems(RenderStartup, prepare::drop_renderers)
        .add_systems(ExtractSchedule, frame::extract)
        .add_systems(
            Render,
            (phases::queue::<Transparent2d>, phases::queue::<Transparent3d>).in_set(RenderSystems::Queue),
        )
        .add_systems(Render, prepare::prepare.in_set(RenderSystems::PrepareBindGroups))
        .add_systems(Core2d, distortion::draw.after(Core2dSystems::MainPass).before(Core2dSystems::EarlyPostProcess))
        .add_systems(Core3d, distortion::draw.after(Core3dSystems::MainPass).before(Core3dSystems::EarlyPostProcess));
    let world = render_app.world();
    world.resource::<DrawFunctions<Transparent2d>>().write().add(phases::DrawParticles);
    world.resource::<DrawFunctions<Transparent3d>>().write().add(phases::DrawParticles);

    app.init_resource::<frame::Frame>()
        .init_resource::<pack::Packers>()
        .add_systems(First, pack::drop_packers.run_if(has_new_device))
        .add_systems(PostUpdate, pack::pack.after(stats::count).in_set(MotesSystems::Pack));
}
