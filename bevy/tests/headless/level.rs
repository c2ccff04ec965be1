//! Scaling, the world's solids, and copies.

use crate::rig::*;
use bevy::prelude::*;
use bevy_motes::*;
use motes::affect::{Solid, Solids};

const TORCH: &str = "(version: 2, scaling: (radius: 1, grace: 0), systems: [(emitters: [(rate: 100)])])";

#[test]
#[ignore = "needs a graphics adapter"]
fn effects_follow_the_cameras_the_quality_and_the_budget() {
    let mut rig = Rig::new();
    let camera = rig.camera_3d(());
    let torch = rig.effect(TORCH);
    let far = Transform::from_xyz(100.0, 0.0, 0.0);
    rig.spawn(torch.clone());
    rig.spawn((torch.clone(), far));
    rig.spawn((torch.clone(), far, SimulateOnGpu));
    rig.spawn((torch, far, Unpooled));
    rig.spawn((ComposedEffect(composed::torch()), far));
    let after = |rig: &mut Rig, steps| {
        rig.run(steps);
        // The counts of the GPU come a few frames late.
        (0..4).for_each(|_| rig.update(0.0));
        let summary = rig.world().resource::<ParticleScaler>().summary();
        (summary.awake, summary.asleep, (rig.stats().alive + 5) / 10 * 10)
    };
    assert_eq!(after(&mut rig, 15), (1, 4, 100));

    rig.insert(camera, Transform::from_xyz(100.0, 0.0, 10.0));
    assert_eq!(after(&mut rig, 1), (4, 1, 400));
    rig.world().resource_mut::<ParticleScaler>().quality = 0.5;
    assert_eq!(after(&mut rig, 12), (4, 1, 200));
    rig.world().resource_mut::<ParticleScaler>().budget = Some(80);
    assert_eq!(after(&mut rig, 12), (4, 1, 80));
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_cleared_effect_finishes_and_a_seen_one_does_not() {
    let mut rig = Rig::new();
    rig.camera_2d(());
    let effect = rig.effect(&TORCH.replace("grace: 0", "when_culled: clear"));
    let entities =
        [3.0, 30.0].map(|x| rig.spawn((effect.clone(), Transform::from_xyz(x, 0.0, 0.0), DespawnWhenFinished)));
    rig.run(2);
    assert_eq!(entities.map(|entity| rig.world().get_entity(entity).is_ok()), [true, false]);
}

#[test]
fn every_effect_gets_the_world_and_its_changes() {
    let mut rig = Rig::without_renderer();
    let floor = |height: f32| {
        ParticleWorld(Solids::from_iter([motes::affect::Plane::new(Vec3::Y * height, Vec3::Y).moving(Vec3::ZERO)]))
    };
    rig.app.insert_resource(floor(-1.0));
    rig.run(2);
    let system =
        "emitters: [(rate: 100)], birth: [velocity((0, -10, 0))], update: [advance, collide_world(fatal: true)]";
    let rain = |more: &str| format!("(version: 2, prewarm: 1, systems: [({more} {system})])");
    let pooled = rig.effect(&rain(""));
    rig.spawn(pooled);
    rig.spawn(ComposedEffect(composed::rain()));
    // Each has the drops of the tenth of a second that they take to fall.
    rig.run(1);
    assert!(rig.stats().alive.abs_diff(20) <= 2, "{:?}", rig.stats());
    rig.run(5);
    assert!(rig.stats().alive.abs_diff(20) <= 2, "{:?}", rig.stats());
    rig.app.insert_resource(floor(-3.0));
    rig.run(5);
    assert!(rig.stats().alive.abs_diff(60) <= 2, "{:?}", rig.stats());
}

#[test]
fn a_grid_is_loaded_through_the_asset_server() {
    let mut rig = Rig::without_renderer();
    rig.write("fields/down.fga", "1,1,1, -900,-900,-900, 900,900,900, 0,0,-2000");
    let update = r#"[vector_field(grid: "../fields/down.fga"), advance, kill_inside([plane(point: (0, -1))])]"#;
    rig.write(
        "effects/dust.ron",
        format!("(version: 2, systems: [(emitters: [(pulses: [(count: 5)])], update: {update})])"),
    );
    let dust = rig.load("effects/dust.ron");
    rig.spawn(dust);
    rig.wait_until(|rig| rig.stats().pools == 1);
    let counts = [(); 3].map(|()| (rig.run(1), rig.stats().alive).1);
    assert_eq!(counts, [5, 5, 0]);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn an_effect_is_drawn_at_each_of_its_copies() {
    let mut rig = Rig::new();
    let camera = rig.camera_3d(());
    // No camera is near enough to keep it awake.
    let scaling = "scaling: (radius: 1, max_distance: 1), systems:";
    let effect =
        rig.effect(&square("blend: additive").replace("systems:", scaling).replace("version: 1", "version: 2"));
    let entity = rig.spawn((effect, DrawnAt([-3.0, 3.0].map(|x| Transform::from_xyz(x, 0.0, 0.0)).into())));
    rig.run(1);
    let row = [(-3.0, RED), (0.0, BLACK), (3.0, RED)];
    rig.picture(camera).assert_row(&row);
    assert_eq!(rig.stats().alive, 1);
    rig.insert(entity, SimulateOnGpu);
    rig.run(1);
    rig.picture(camera).assert_row(&row);
}

mod composed {
    use motes::affect::Solids;
    use motes::prelude::*;

    pub fn rain() -> Effect {
        let builder = System::<Parts![Pos, Vel, Life]>::builder(200).on_birth(set::<Vel>(Vec3::Y * -10.0));
        let mut system = builder.on_update((Advance, Collide::new(Solids::default()).fatal())).build().unwrap();
        system.add_emitter(Emitter::new(Rate(100.0))).unwrap();
        let mut effect = Effect::new();
        effect.add(system);
        effect
    }

    pub fn torch() -> Effect {
        let mut effect = rain();
        effect.set_scaling(motes::scaling::Scaling::new(1.0).grace(0.0)).unwrap();
        effect
    }
}
