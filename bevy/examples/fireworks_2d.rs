//! Fireworks behind a skyline of sprites. Click to set one off.
//!
//! Each is an entity with its own tint, which despawns when it has finished. All of them share a pool.

use bevy::post_process::bloom::Bloom;
use bevy::prelude::*;
use bevy::time::common_conditions::on_timer;
use bevy_motes::{DespawnWhenFinished, EffectAsset, MotesPlugin, ParticleEffect, Playback};
use std::time::Duration;

#[derive(Resource)]
struct Firework(Handle<EffectAsset>);

impl Firework {
    fn at(&self, place: Vec2, hue: f32) -> impl Bundle {
        let playback = Playback { tint: Color::hsl(hue % 360.0, 1.0, 0.65).into(), ..default() };
        (ParticleEffect(self.0.clone()), Transform::from_translation(place.extend(0.0)), playback, DespawnWhenFinished)
    }
}

fn main() -> AppExit {
    App::new()
        .add_plugins((DefaultPlugins, MotesPlugin::default()))
        .insert_resource(ClearColor(Color::linear_rgb(0.006, 0.008, 0.025)))
        .add_systems(Startup, set_up)
        .add_systems(Update, (launch.run_if(on_timer(Duration::from_millis(300))), launch_at_clicks))
        .run()
}

fn set_up(mut commands: Commands, assets: Res<AssetServer>) {
    commands.spawn((Camera2d, Bloom::NATURAL));
    commands.insert_resource(Firework(assets.load("firework.ron")));
    for index in 0..32 {
        let size = vec2(62.0, 300.0 + 400.0 * scatter(index).y);
        commands.spawn((
            Sprite::from_color(Color::BLACK, size),
            Transform::from_xyz(index as f32 * 60.0 - 930.0, -400.0, 1.0),
        ));
    }
}

fn launch(mut commands: Commands, firework: Res<Firework>, mut count: Local<u32>) {
    *count += 1;
    let place = scatter(*count) * vec2(1000.0, 320.0) - vec2(500.0, 80.0);
    commands.spawn(firework.at(place, *count as f32 * 137.0));
}

fn launch_at_clicks(
    mut commands: Commands,
    firework: Res<Firework>,
    buttons: Res<ButtonInput<MouseButton>>,
    window: Single<&Window>,
    camera: Single<(&Camera, &GlobalTransform)>,
) -> Result {
    if let Some(cursor) = window.cursor_position().filter(|_| buttons.just_pressed(MouseButton::Left)) {
        commands.spawn(firework.at(camera.0.viewport_to_world_2d(camera.1, cursor)?, 40.0));
    }
    Ok(())
}

/// Points that fill the unit square evenly.
fn scatter(index: u32) -> Vec2 {
    (vec2(0.754_878, 0.569_840) * index as f32).fract()
}
