//! Loading effect files and their textures, and loading them again.

use crate::rig::*;
use bevy::asset::LoadState;
use bevy::prelude::*;
use bevy_motes::motes::file::{Loader, Registry};
use bevy_motes::{EffectAsset, EffectParameters, MotesPlugin, ParticleEffect, SimulateOnGpu};

fn stream(rate: u32) -> String {
    format!("(version: 2, systems: [(emitters: [(rate: {rate})], birth: [lifetime(100)])])")
}

fn loaded(rig: &mut Rig, effect: &ParticleEffect) -> Result<(), String> {
    let state = |rig: &mut Rig| rig.world().resource::<AssetServer>().load_state(effect.id());
    rig.wait_until(|rig| matches!(state(rig), LoadState::Loaded | LoadState::Failed(_)));
    if let LoadState::Failed(error) = state(rig) { Err(error.to_string()) } else { Ok(()) }
}

fn wait_for_text(rig: &mut Rig, effect: &ParticleEffect, text: &str) {
    let has_text =
        |assets: &Assets<EffectAsset>| assets.get(effect.id()).unwrap().file().unwrap().to_ron().contains(text);
    rig.wait_until(|rig| has_text(rig.world().resource()));
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_file_and_its_texture_are_drawn_again_when_either_is_saved() {
    let mut rig = Rig::new();
    let text = |size| square("blend: alpha").replace("white.png", "../art/spark.png").replace("size(2)", size);
    rig.write("art/spark.png", png([255; 4]));
    rig.write("effects/spark.ron", text("size(2)"));
    let (camera, effect) = (rig.camera_3d(()), rig.load("effects/spark.ron"));
    rig.spawn((effect.clone(), Transform::from_xyz(-2.0, 0.0, 0.0)));
    rig.spawn((effect.clone(), Transform::from_xyz(2.0, 0.0, 0.0), SimulateOnGpu));
    loaded(&mut rig, &effect).unwrap();
    rig.run(1);
    rig.picture(camera).assert_row(&[(-2.0, RED), (-0.5, BLACK), (2.0, RED)]);

    rig.write("art/spark.png", png([188, 0, 0, 255]));
    rig.wait_until(|rig| rig.picture(camera).at(-2.0, 0.0) != RED);
    rig.picture(camera).assert_row(&[(-2.0, RED * 0.5), (2.0, RED * 0.5)]);

    rig.write("effects/spark.ron", text("size(2)").replace("blend: alpha", "size: 1.75"));
    wait_for_text(&mut rig, &effect, "1.75");
    rig.picture(camera).assert_row(&[(-0.5, RED * 0.5), (0.0, BLACK), (0.5, RED * 0.5)]);
}

#[test]
fn a_saved_file_keeps_the_living_particles_and_a_broken_one_changes_nothing() {
    let mut rig = Rig::without_renderer();
    rig.write("smoke.ron", stream(10));
    let effect = rig.load("smoke.ron");
    rig.spawn((effect.clone(), EffectParameters::default().with("thickness", 3.0)));
    loaded(&mut rig, &effect).unwrap();
    rig.run(10);
    assert_eq!(rig.stats().alive, 10);

    rig.write("smoke.ron", stream(10).replace("lifetime", "lifetme"));
    rig.wait_until(|_| times_logged("lifetme") > 0);
    rig.run(10);
    assert_eq!(rig.stats().alive, 20);

    let with_parameter = stream(20)
        .replace("systems", r#"parameters: [number(name: "thickness", default: 1, min: 0)], systems"#)
        .replace("rate: 20", r#"rate: 20, throttle: param("thickness")"#);
    rig.write("smoke.ron", with_parameter);
    wait_for_text(&mut rig, &effect, "thickness");
    rig.run(10);
    assert_eq!(rig.stats().alive, 20 + 60);
}

#[test]
fn a_file_that_can_no_longer_fill_its_pool_starts_again() {
    let mut rig = Rig::without_renderer();
    let effect = rig.effect(&stream(10));
    rig.spawn(effect.clone());
    rig.run(10);
    let own_space = rig.effect(&stream(30).replace("emitters", "own_space: true, emitters"));
    let mut assets = rig.world().resource_mut::<Assets<EffectAsset>>();
    let new = assets.remove(own_space.id()).unwrap();
    assets.insert(effect.id(), new).unwrap();
    rig.run(10);
    assert_eq!(rig.stats().alive, 30);
}

#[test]
fn an_import_loads_with_a_texture_beside_it() {
    let mut rig = Rig::without_renderer();
    let settings = r#"{"maxParticles": 50, "particleLifespan": 1, "duration": -1, "emitterType": 0,
        "startParticleSize": 8, "blendFuncSource": 770, "blendFuncDestination": 1, "textureFileName": "art/dot.png"}"#;
    rig.write("old/dot.png", png([255; 4]));
    rig.write("old/spray.json", settings);
    let effect = rig.load("old/spray.json");
    rig.spawn(effect.clone());
    loaded(&mut rig, &effect).unwrap();
    rig.run(5);
    assert!((24..=26).contains(&rig.stats().alive), "{:?}", rig.stats());
    let assets = rig.world().resource::<Assets<EffectAsset>>();
    let file = assets.get(effect.id()).unwrap().file().unwrap();
    assert!(file.to_json().contains("dot.png"));
    assert!(file.warnings().iter().all(|warning| !warning.to_string().contains("dot.png")), "{:?}", file.warnings());
}

#[test]
fn a_texture_that_is_missing_or_outside_the_assets_is_named() {
    let mut rig = Rig::without_renderer();
    rig.write("a/missing.ron", square(""));
    rig.write("a/outside.ron", square("").replace("white.png", "../../white.png"));
    let (missing, outside) = (rig.load("a/missing.ron"), rig.load("a/outside.ron"));
    assert!(loaded(&mut rig, &missing).unwrap_err().contains(r#"the texture "white.png" was not found"#));
    assert!(loaded(&mut rig, &outside).unwrap_err().contains(r#""../../white.png" is outside the asset folder"#));
}

#[test]
fn a_file_uses_the_games_own_piece() {
    use bevy_motes::motes::prelude::*;

    #[affector]
    fn doom<P: Has<Life>, L: Lanes>(p: &mut Batch<P, L>, age: f32) {
        p.kill(p.get::<Life>().age.gt(age));
    }

    let registry = Registry::new().update::<Doom>("doom");
    let mut rig = Rig::without_renderer_with(MotesPlugin { loader: Loader::new().registry(&registry) });
    rig.write("doomed.ron", stream(100).replace("birth", "update: [doom(age: 0.505)], birth"));
    let effect = rig.load("doomed.ron");
    rig.spawn(effect.clone());
    loaded(&mut rig, &effect).unwrap();
    rig.run(20);
    assert!((50..=51).contains(&rig.stats().alive), "{:?}", rig.stats());
}
