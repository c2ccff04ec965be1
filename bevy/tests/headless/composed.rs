//! Systems with the game's own parts and affectors.

use crate::rig::{self, BLACK, GREEN, RED, Rig, times_logged};
use bevy::prelude::{Assets, Entity, InheritedVisibility, Messages, Transform, Visibility, default};
use bevy_motes::*;
use motes::prelude::*;

#[derive(Part)]
pub struct Charge(f32);

pub type Ion = Parts![Pos, Life, Color, Owner, Charge];

#[affector]
fn drift<P: Has<Pos> + Has<Charge>, L: Lanes>(p: &mut Batch<P, L>, field: f32) {
    let shift = p.get::<Charge>() * field * p.dt();
    p.get_mut::<Pos>().x += shift;
}

/// One red particle that lives for 1.05 seconds, and moves right by a unit a second.
pub fn ion<On: Backend>(device: &On::Device) -> System<Ion, On> {
    let birth = (set::<Charge>(2.0), set::<Color>(RED.extend(1.0)), Lifetime::new(1.05));
    let mut system = System::builder(4).on_birth(birth).on_update(drift(0.5)).build_for(device).unwrap();
    system.add_emitter(Emitter::new(Pulse::new(1))).unwrap();
    system
}

fn finished(rig: &mut Rig) -> Vec<Entity> {
    rig.world().resource_mut::<Messages<EffectFinished>>().drain().map(|event| event.entity).collect()
}

#[test]
#[ignore = "needs a graphics adapter"]
fn they_are_drawn_from_a_component_or_an_asset_on_either_back_end() {
    let mut rig = Rig::new();
    let (camera, gpu) = (rig.camera_3d(()), rig.world().resource::<ParticleGpu>().clone());
    let at = |x| Transform::from_xyz(x, 0.0, 0.0);
    let owned = rig.spawn((ComposedEffect::new(ion::<Cpu>(&()), Material::opaque()), at(-4.0)));
    rig.spawn((ComposedEffect::new(ion::<Gpu>(&gpu), Material::opaque()), at(-2.0)));
    let on_cpu = rig.add(ComposedEffect::new(ion::<Cpu>(&()), Material::opaque()).0);
    let on_gpu = rig.add(ComposedEffect::new(ion::<Gpu>(&gpu), Material::opaque()).0);
    rig.spawn((on_cpu, at(0.0)));
    rig.spawn((on_gpu, at(2.0)));
    rig.run(10);
    rig.picture(camera).assert_row(&[(-3.0, RED), (-2.0, BLACK), (-1.0, RED), (1.0, RED), (2.0, BLACK), (3.0, RED)]);
    rig.insert(owned, Visibility::Hidden);
    rig.picture(camera).assert_row(&[(-3.0, BLACK), (-1.0, RED)]);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_bad_material_is_logged_once_and_hides_nothing_else() {
    let mut rig = Rig::new();
    let camera = rig.camera_3d(());
    let bad_shader = Material::opaque().shader("fn shade(f: Fragment) -> vec4f { return no_such_name; }");
    for material in [bad_shader, Material::opaque().size(-3.25), Material::opaque()] {
        rig.spawn(ComposedEffect::new(ion::<Cpu>(&()), material));
    }
    let effect = rig.effect(&rig::square("blend: alpha"));
    rig.spawn((effect, Transform::from_xyz(-3.0, 0.0, 0.0)));
    rig.mesh(Vec3::X * 3.0, 1.0, GREEN, 1.0);
    rig.run(1);
    rig.picture(camera).assert_row(&[(-3.0, RED), (0.0, RED), (3.0, GREEN)]);
    assert_eq!(times_logged("a material's size is -3.25"), 1);
    assert_eq!(times_logged("unknown identifier"), 1);
}

#[test]
fn the_game_tunes_and_reads_the_systems_of_a_component() {
    let mut rig = Rig::without_renderer();
    let mut effect = Effect::new();
    let ions = effect.add(ion::<Cpu>(&()));
    let entity = rig.spawn((ComposedEffect(effect), Transform::from_xyz(0.0, 3.0, 0.0)));
    rig.run(2);
    rig.world().get_mut::<ComposedEffect>(entity).unwrap()[ions].tune(|it: &mut Drift| it.field = 5.0).unwrap();
    rig.run(1);
    let position = rig.world().get::<ComposedEffect>(entity).unwrap()[ions].get(0).unwrap().get::<Pos>();
    assert!(position.abs_diff_eq(vec3(1.2, 3.0, 0.0), 1e-5), "{position}");
}

#[test]
fn they_report_events_finish_and_drain() {
    let mut rig = Rig::without_renderer();
    let new = || ComposedEffect::new(ion::<Cpu>(&()), Material::alpha());
    let (asset, deaths) = (rig.add(new().0), ListenFor::new([EventKind::Death]));
    let owned = rig.spawn((new(), deaths.clone(), DespawnWhenFinished));
    let pooled = rig.spawn((asset, deaths, DespawnWhenFinished));
    let (drains, vanishes) = (rig.spawn((new(), DrainOnDespawn, InheritedVisibility::VISIBLE)), rig.spawn(new()));
    let waits = rig.spawn((new(), Playback { active: false, paused: true, ..default() }, DespawnWhenFinished));
    rig.run(1);
    rig.insert(waits, Playback { active: false, ..default() });
    rig.world().despawn(drains);
    rig.world().despawn(vanishes);
    rig.run(9);
    assert_eq!(rig.stats().alive, 3);

    rig.run(1);
    let died = Vec::from_iter(rig.world().resource_mut::<Messages<ParticleEvent>>().drain().map(|event| event.entity));
    assert_eq!((died, finished(&mut rig)), (vec![pooled, owned], vec![pooled, owned]));
    assert_eq!((rig.stats().alive, rig.stats().pools), (0, 1));

    rig.insert(waits, Playback::default());
    rig.run(11);
    assert_eq!(finished(&mut rig), [waits]);
}

#[test]
fn an_asset_with_no_owner_says_so() {
    let mut rig = Rig::without_renderer();
    let mut effect = Effect::new();
    effect.add(System::<Parts![Pos]>::builder(1).build().unwrap());
    let effect = rig.add(effect);
    rig.spawn(effect);
    rig.run(3);
    assert_eq!(times_logged("a pool needs the `Owner` part in every system"), 1);
}

#[test]
fn one_entity_can_have_both_kinds_of_effect() {
    let mut rig = Rig::without_renderer();
    let new = || ComposedEffect::new(ion::<Cpu>(&()), Material::alpha());
    let asset = rig.add(new().0);
    let entity = rig.spawn((new(), asset));
    rig.run(5);
    assert_eq!((rig.stats().alive, rig.stats().pools), (2, 1));
    rig.world().despawn(entity);
    rig.run(1);
    assert_eq!(rig.stats().alive, 0);
}

#[test]
fn the_events_that_one_entity_asks_for_take_no_room_from_another() {
    let mut rig = Rig::without_renderer();
    let asset = rig.add(ComposedEffect::new(ion::<Cpu>(&()), Material::alpha()).0);
    rig.spawn((asset.clone(), ListenFor { kinds: vec![EventKind::Birth], limit: 1 }));
    rig.run(1);
    // Its particle is born and dies in one frame.
    let fast = Playback { time_scale: 20.0, ..default() };
    rig.spawn((asset, fast, ListenFor { kinds: vec![EventKind::Death], limit: 1 }));
    rig.world().resource_mut::<Messages<ParticleEvent>>().clear();
    rig.run(1);
    let kinds = Vec::from_iter(rig.world().resource_mut::<Messages<ParticleEvent>>().drain().map(|event| event.kind));
    assert_eq!(kinds, [EventKind::Death]);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn the_entities_of_a_tuned_asset_go_on_and_those_of_a_replaced_one_start_again() {
    let mut rig = Rig::new();
    let (camera, gpu) = (rig.camera_3d(()), rig.world().resource::<ParticleGpu>().clone());
    let mut effect = Effect::new();
    let key = effect.add_drawn(ion::<Gpu>(&gpu), Material::opaque());
    let asset = rig.add(effect);
    rig.spawn(asset.clone());
    rig.run(5);

    let mut assets = rig.world().resource_mut::<Assets<EffectAsset>>();
    let tune = |drift: &mut Drift| drift.field = -4.0;
    assets.get_mut(&asset.0).unwrap().effect_mut().unwrap()[key].tune(tune).unwrap();
    rig.run(4);
    rig.picture(camera).assert_row(&[(-2.7, RED), (0.0, BLACK), (-4.0, BLACK)]);

    let other = ComposedEffect::new(ion::<Gpu>(&gpu), Material::opaque()).0;
    rig.world().resource_mut::<Assets<EffectAsset>>().insert(&asset.0, other.into()).unwrap();
    rig.run(4);
    rig.picture(camera).assert_row(&[(-2.7, BLACK), (0.4, RED)]);
}

#[test]
fn each_entity_of_a_prewarmed_asset_starts_that_far_in() {
    let mut rig = Rig::without_renderer();
    let effect = ComposedEffect::new(ion::<Cpu>(&()), Material::opaque()).0;
    let asset = rig.add(EffectAsset::prewarmed(effect, 0.7));
    let entities = [(); 2].map(|()| rig.spawn(asset.clone()));
    rig.run(3);
    assert_eq!(rig.stats().alive, 2);
    rig.run(1);
    assert_eq!(finished(&mut rig), entities);
}

#[test]
fn a_fault_of_many_entities_is_logged_once() {
    let mut rig = Rig::without_renderer();
    let asset = rig.add(ComposedEffect::new(ion::<Cpu>(&()), Material::opaque()).0);
    for throttle in [-81.125, -81.25, -81.5] {
        rig.spawn((asset.clone(), Playback { throttle, ..default() }));
    }
    rig.run(2);
    assert_eq!(times_logged("-81."), 1);
}

#[test]
fn the_compiled_effect_of_the_manual_is_up_to_date() {
    let written = motes::file::EffectFile::load("tests/compiled/torch.ron").unwrap().export("torch.rs").unwrap();
    assert!(written[0].1.iter().eq(include_bytes!("../compiled/torch.rs").iter().filter(|&&byte| byte != b'\r')));
}
