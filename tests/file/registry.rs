//! The game's own names in files.

use crate::support::*;
use motes::file::{EffectFile, FileError, Loader, Registry};
use motes::piece::Policy;
use motes::prelude::*;

#[derive(Part, Debug, PartialEq)]
pub struct Heat(f32);

#[derive(Part)]
struct Team(u32);

/// Hot particles rise.
#[affector]
fn buoyancy<P: Has<Vel> + Has<Heat>, L: Lanes>(p: &mut Batch<P, L>, #[param(non_negative, default = 1.0)] lift: f32) {
    let rise = p.get::<Heat>() * lift * p.dt();
    p.get_mut::<Vel>().y += rise;
}

#[affector]
fn alarm<P: Has<Pos>, L: Lanes>(p: &mut Batch<P, L>, #[param(position)] at: Vec3) {
    let is_past = p.get::<Pos>().y.gt(at.y);
    p.raise(EventKind::User(3), is_past);
    p.kill(is_past);
}

fn registry() -> Registry {
    Registry::new()
        .part::<Heat>("heat")
        .part::<Team>("team")
        .update::<Buoyancy>("buoyancy")
        .on_cpu::<Alarm>(Policy::Update, "alarm")
        .shader("glow", "fn shade(f: Fragment) -> vec4f { return vec4f(f.parts[0].x, 0.0, 0.0, 1.0); }", &["heat"])
        .rays("floor", |start, end| {
            (end.y < 0.0).then(|| Hit::new(start.lerp(end, start.y / (start.y - end.y)), Vec3::Y))
        })
}

fn read(registry: &Registry, text: &str) -> Result<EffectFile, FileError> {
    Loader::new().registry(registry).read("fire.ron", text.as_bytes(), |_| None)
}

const EMBERS: &str = "emitters: [(rate: 500)], birth: [heat((1, 2)), team(7)],
    update: [heat_factor_over_life([1, 0.5]), buoyancy(lift: 3), advance]";

type Ember = Parts![Pos, Vel, Life, Id, Heat, Start<Heat>];

#[test]
fn own_parts_and_affectors_give_the_particles_of_a_composed_system() {
    let mut composed = System::<Ember>::builder(1000)
        .seed(1)
        .on_birth(set::<Heat>(1.0..2.0))
        .on_update((scale_over_life::<Heat>([1.0, 0.5]), buoyancy(3.0), Advance))
        .build()
        .unwrap();
    composed.add_emitter(Emitter::new(Rate(500.0))).unwrap();
    (0..30).for_each(|_| composed.step(0.05).unwrap());

    let mut loaded = run(&read(&registry(), &ron("", EMBERS)).unwrap(), 30, 0.05);
    assert!(composed.len() > 400 && loaded.particles::<Ember>(0).unwrap() == Vec::from_iter(composed.iter()));
    assert!(loaded.particles::<Parts![Team]>(0).unwrap().iter().all(|it| it.get::<Team>() == 7));
}

#[test]
fn an_own_affector_raises_events_for_sub_emitters_and_follows_the_origin() {
    let fields = r#"emitters: [(pulses: [(count: 2)])], birth: [velocity((0, 4)), lifetime(9)],
        update: [advance, alarm(at: (0, 3))], sub_emitters: [(on: user(3), system: "1", count: 5)]), (update: []"#;
    let mut effect = read(&registry(), &ron("", fields)).unwrap().spawn(Vec3::ZERO).unwrap();
    effect.shift_origin(Vec3::Y * 100.0).and(effect.step(0.5)).unwrap();
    assert_eq!(effect.counters().alive, 2);
    effect.step(0.5).unwrap();
    assert_eq!((effect.counters().alive, effect.particles::<Seen>(1).unwrap()[0].get::<Pos>().y), (10, -96.0));
}

#[test]
fn a_named_ray_query_is_used_in_the_prewarm_of_instances_and_plays() {
    let fields = "emitters: [(pulses: [(count: 1)])], birth: [lifetime(9)],
        update: [gravity((0, -10)), advance, collide_rays(bounce: 0)]";
    let file = read(&registry(), &ron(r#"rays: "floor", prewarm: 2,"#, fields)).unwrap();
    let mut effect = file.spawn(Vec3::Y).unwrap();
    assert_near(effect.particles::<Seen>(0).unwrap()[0].get::<Pos>().y, 0.0, 1e-3);
    effect.step(0.5).unwrap();
    assert_near(effect.particles::<Seen>(0).unwrap()[0].get::<Pos>().y, 0.0, 1e-3);

    let mut pool = file.spawner().pool(2).unwrap();
    pool.play(Vec3::Y).and(pool.step(0.5)).unwrap();
    assert_near(pool.particles::<Seen>(0).unwrap()[0].1.get::<Pos>().y, 0.0, 1e-3);
}

#[test]
fn an_unknown_or_unsuitable_name_gets_its_line_and_a_suggestion() {
    let cases = [
        ("update: [bouyancy(lift: 1)]", "did you mean `buoyancy`?"),
        ("update: [buoyancy(lfit: 1)]", "did you mean `lift`?"),
        ("update: [buoyancy(lift: -1)]", "is -1, but must be zero or more"),
        ("update: [haet_over_life([1])]", "did you mean `heat_over_life`?"),
        ("birth: [buoyancy(lift: 1)]", "`update`"),
        ("update: [team_over_life([1])]", "team_over_life"),
        (r#"material: (shader: "gloww")"#, "did you mean `glow`?"),
        (r#"sub_emitters: [(on: death, system: "1", inherit: ["heet"])]), ("#, "did you mean `heat`?"),
        #[cfg(feature = "render")]
        (r#"material: (form: mesh("cub"))"#, "did you mean `cube`?"),
    ];
    for (fields, words) in cases {
        let error = read(&registry(), &ron("\n", &format!("\n{fields}"))).unwrap_err();
        assert_says(&error, words);
        assert_eq!(error.line(), Some(3), "{error}");
    }
    assert_says(read(&registry(), &ron(r#"rays: "flor","#, "")).unwrap_err(), "did you mean `floor`?");
    assert_says(refusal(ron("", EMBERS)), "unknown name `heat`");
}

#[test]
fn the_schema_has_the_games_own_names() {
    let schema = registry().schema();
    for words in [r#""buoyancy""#, "Hot particles rise.", r#""heat_over_life""#] {
        assert!(schema.contains(words) && !Registry::new().schema().contains(words), "{words}");
    }
}

#[test]
fn a_name_of_the_games_hides_a_stock_one() {
    let registry = registry().update::<Buoyancy>("drag");
    let file = read(&registry, &ron("", "birth: [heat(2)], update: [drag(lift: 3)]")).unwrap();
    assert_eq!(first_born(&file, 1, 0.5).get::<Vel>().y, 3.0);
}

#[test]
#[cfg(feature = "gpu")]
#[ignore = "needs a graphics adapter"]
fn own_names_work_on_the_gpu_and_in_a_picture() {
    let mut offscreen = Offscreen::new(16, 16).unwrap();
    let gpu = Gpu::new(offscreen.device(), offscreen.queue()).unwrap();
    let file = read(&registry(), &ron("", EMBERS)).unwrap();
    let mut effect = file.spawner().seed(1).spawn_on(&gpu).unwrap();
    (0..10).for_each(|_| effect.step(0.05).unwrap());
    let [found, expected] = [effect, run(&file, 10, 0.05)]
        .map(|mut effect| effect.particles::<Ember>(0).unwrap().iter().map(|ember| ember.get::<Pos>().y).sum::<f32>());
    assert!(expected > 10.0 && (found - expected).abs() < 0.01, "{found} and {expected}");

    let error =
        read(&registry(), &ron("", "update: [alarm(at: (0, 1))]")).unwrap().spawner().spawn_on(&gpu).unwrap_err();
    assert_says(error, "systems[0].update[0]: only the CPU can run `alarm`");

    let registry = registry().model("rock", &Model::cube());
    let material = r#"material: (blend: opaque, form: mesh("rock"), shader: "glow")"#;
    let file = read(&registry, &ron("", &format!("emitters: [(pulses: [(count: 1)])], birth: [heat(1)], {material}")));
    let file = file.unwrap();
    for mut effect in [file.spawn(Vec3::ZERO).unwrap(), file.spawner().spawn_on(&gpu).unwrap()] {
        effect.step(0.1).unwrap();
        let picture = offscreen.render(&Camera::look_at([0.0, 0.0, 3.0], [0.0; 3]), effect.draws()).unwrap();
        let (cube, beside) = (picture.pixel(8, 8), picture.pixel(0, 0));
        assert!(cube[0] > 150 && cube[1] < 60 && beside[0] < 100, "{cube:?} and {beside:?}");
    }
}

#[affector]
fn bounce<P: Has<Pos> + Has<Vel>, L: Lanes>(p: &mut Batch<P, L>) {
    Collide::new(Plane::GROUND).apply(p);
}

/// It leaves `Pos` out of its needs, since every file has that part.
#[derive(Clone, motes::piece::Piece)]
#[piece(needs(Vel))]
struct Bouncer<const N: usize>;

#[inline_lanes]
impl<P: Has<Pos> + Has<Vel>, const N: usize> Affector<P> for Bouncer<N> {
    fn apply<L: Lanes<On = Cpu>>(&self, p: &mut Batch<P, L>) {
        Collide::new(Plane::GROUND).apply(p);
    }
}

#[test]
fn an_own_affector_that_calls_a_collider_bounces_as_the_stock_piece_does() {
    let registry =
        Registry::new().on_cpu::<Bounce>(Policy::Update, "own").on_cpu::<Bouncer<1>>(Policy::Update, "generic");
    let [stock, own, generic] = ["collide(solids: [plane()])", "own", "generic"].map(|piece| {
        let birth = "emitters: [(rate: 50)], birth: [velocity((0, 2)), lifetime(9)]";
        let fields = format!("{birth}, update: [gravity((0, -9)), advance, {piece}]");
        particles(&read(&registry, &ron("", &fields)).unwrap(), 20, 0.05)
    });
    assert!(own == stock && generic == stock);
}
