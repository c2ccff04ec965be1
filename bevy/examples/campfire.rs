//! A campfire from the file `assets/campfire.ron`, among Bevy's meshes. Up and down change how high it burns.
//!
//! The camera's depth prepass lets the flames fade into the logs, and its bloom makes the embers glow.

use bevy::core_pipeline::prepass::DepthPrepass;
use bevy::post_process::bloom::Bloom;
use bevy::prelude::*;
use bevy_motes::{EffectParameters, MotesPlugin, ParticleEffect};
use std::f32::consts::TAU;

#[derive(Component)]
struct Fuel(f32);

fn main() -> AppExit {
    App::new()
        .add_plugins((DefaultPlugins, MotesPlugin::default()))
        .insert_resource(ClearColor(Color::linear_rgb(0.002, 0.003, 0.008)))
        .insert_resource(GlobalAmbientLight { brightness: 6.0, ..default() })
        .add_systems(Startup, (light_fire, build_hearth))
        .add_systems(Update, tend_fire)
        .run()
}

fn light_fire(mut commands: Commands, assets: Res<AssetServer>) {
    let view = Transform::from_xyz(0.0, 1.2, 3.4).looking_at(Vec3::Y * 0.75, Vec3::Y);
    commands.spawn((Camera3d::default(), view, DepthPrepass, Bloom::NATURAL));

    let glow = PointLight { color: Color::linear_rgb(1.0, 0.35, 0.08), intensity: 40_000.0, ..default() };
    commands.spawn((
        ParticleEffect(assets.load("campfire.ron")),
        EffectParameters::default(),
        Fuel(1.0),
        children![(glow, Transform::from_xyz(0.0, 0.7, 0.0))],
    ));
}

fn tend_fire(fire: Single<(&mut Fuel, &mut EffectParameters)>, keys: Res<ButtonInput<KeyCode>>, time: Res<Time>) {
    let (mut fuel, mut parameters) = fire.into_inner();
    let change = f32::from(keys.pressed(KeyCode::ArrowUp)) - f32::from(keys.pressed(KeyCode::ArrowDown));
    fuel.0 = (fuel.0 + change * time.delta_secs()).clamp(0.0, 2.0);
    parameters.set("fuel", fuel.0);
}

fn build_hearth(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    let mut ring = |mesh: Mesh, color: Color, count: u32, place: Transform| {
        let material = materials.add(StandardMaterial { base_color: color, perceptual_roughness: 1.0, ..default() });
        let look = (Mesh3d(meshes.add(mesh)), MeshMaterial3d(material));
        for index in 0..count {
            let turn = Quat::from_rotation_y(0.5 + TAU * index as f32 / count as f32);
            commands.spawn((look.clone(), Transform::from_rotation(turn) * place));
        }
    };
    let leaning = Transform::from_xyz(0.29, 0.2, 0.0).with_rotation(Quat::from_rotation_z(0.95));
    ring(Plane3d::new(Vec3::Y, Vec2::splat(50.0)).into(), Color::linear_rgb(0.2, 0.17, 0.12), 1, default());
    ring(Cylinder::new(0.055, 0.66).into(), Color::linear_rgb(0.1, 0.06, 0.04), 7, leaning);
    let flattened = Transform::from_xyz(0.8, 0.03, 0.0).with_scale(vec3(0.9, 0.7, 1.1));
    ring(Sphere::new(0.15).into(), Color::linear_rgb(0.3, 0.3, 0.32), 14, flattened);
}
