//! A file gives the particles of the same system composed at compile time, bit for bit.

use crate::samples::{VARIANTS, Values};
use crate::support::*;
use motes::prelude::*;

fn assert_same<P: Particle + PartialEq + std::fmt::Debug>(mut composed: System<P>, fields: &str) {
    composed.add_emitter(Emitter::new(Rate(3000.0))).unwrap();
    (0..40).for_each(|_| composed.step(0.03).unwrap());
    let file = load(system(&format!(r#""capacity": 4000, "emitters": [{{"rate": 3000}}], {fields}"#)));
    let mut loaded = run(&file, 40, 0.03);
    assert!(composed.len() > 1100 && composed.counters().died > 0, "it should fill more than one tile, and turn over");
    assert_eq!(loaded.counters(), composed.counters());
    assert!(loaded.particles::<P>(0).unwrap() == Vec::from_iter(composed.iter()), "the particles differ");
}

#[test]
fn a_simple_effect_gives_the_same_particles() {
    let birth = (Sphere::new(0.5), Spray::new(Vec3::Y, 30f32.to_radians(), 2.0..4.0), Lifetime::new(0.5..1.0));
    let update = (Gravity::EARTH, Advance, over_life::<Color>([Vec4::ONE, vec4(1.0, 0.0, 0.0, 0.0)]));
    assert_same(
        System::<Parts![Pos, Vel, Life, Color]>::builder(4000)
            .seed(1)
            .on_birth(birth)
            .on_update(update)
            .build()
            .unwrap(),
        r#""birth": [{"sphere": {"radius": 0.5}}, {"spray": {"angle": 30, "speed": [2, 4]}}, {"lifetime": [0.5, 1]}],
        "update": [{"gravity": [0, -9.81]}, "advance", {"color_over_life": [[1, 1, 1], [1, 0, 0, 0]]}]"#,
    );
}

#[test]
fn the_order_of_pieces_is_kept() {
    let speed = |update: &str| first_born(&load(system(&format!(r#""update": [{update}]"#))), 1, 0.5).get::<Vel>().y;
    assert_near(speed(r#"{"gravity": [0, 2]}, {"drag": 2}, "advance""#), (-1f64).exp(), 1e-5);
    assert_eq!(speed(r#"{"drag": 2}, {"gravity": [0, 2]}, "advance""#), 1.0);
    assert_eq!(speed(r#"{"gravity": [0, 2]}, {"gravity": [0, 2]}, "advance""#), 2.0);
}

#[test]
fn normals_masses_collisions_and_kills_carry_between_pieces() {
    let birth = (
        Cone::new(1.0, 2.0).surface(),
        AlongNormal::new(1.0..3.0),
        set::<Mass>(1.0..2.0),
        set::<Spin>(0.0..90f32.to_radians()),
    );
    let forces = (Force(vec3(0.0, -20.0, 0.0)), Swirl::new(Vec3::Z, 1.0, 2.0), Advance);
    let update = (forces, Collide::new(Plane::GROUND).friction(0.2), Kill::outside(Sphere::new(2.5)), Spinning);
    type Debris = Parts![Pos, Vel, Life, Mass, Rotation, Spin];
    assert_same(
        System::<Debris>::builder(4000).seed(1).on_birth(birth).on_update(update).build().unwrap(),
        r#""birth": [{"cone": {"height": 2, "surface": true}}, {"along_normal": [1, 3]}, {"mass": [1, 2]}, {"spin": [0, 90]}],
        "update": [{"force": [0, -20]}, {"swirl": {"radial": 1, "tangential": 2}}, "advance",
            {"collide": {"solids": [{"plane": {}}], "friction": 0.2}}, {"kill_outside": [{"sphere": {"radius": 2.5}}]}, "spin"]"#,
    );
}

#[test]
#[ignore = "needs AVX2"]
fn instruction_sets_agree_on_every_piece() {
    let registry = motes::file::Registry::new();
    let groups = crate::samples::groups(&registry).into_iter();
    for (group, variant) in groups.flat_map(|group| (0..VARIANTS).map(move |variant| (group.clone(), variant))) {
        let file = crate::samples::load(&crate::samples::file(&registry, group.as_deref(), variant, |_| true));
        for flag in file.parameters() {
            let [baseline, avx2] = motes::__private::Isa::all().map(|isa| {
                let mut effect = file.spawner().seed(1).isa(isa).parameter(&flag.name, true).spawn().unwrap();
                (0..8).for_each(|_| effect.step(0.1).unwrap());
                effect.particles::<Values>(0).unwrap()
            });
            assert!(!avx2.is_empty(), "{} in variant {variant} shows nothing", flag.name);
            assert!(baseline == avx2, "{} in variant {variant} differs", flag.name);
        }
    }
}
