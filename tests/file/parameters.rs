//! Saving and swapping the parameters of a compile-time system.

use motes::prelude::*;
use serde::{Deserialize, Serialize};

#[affector]
#[derive(Serialize, Deserialize)]
fn lift<P: Has<Pos>, L: Lanes>(p: &mut Batch<P, L>, speed: f32) {
    let rise = p.dt() * speed;
    p.get_mut::<Pos>().y += rise;
}

#[test]
fn a_policy_with_a_users_affector_is_swapped_while_it_runs() {
    type Update = (Lift, OverLife<Size>);
    let update: Update = (lift(1.0), over_life::<Size>([1.0, 1.0]));
    let mut system = System::<Parts![Pos, Life, Size]>::builder(1).on_update(update).build().unwrap();
    system.burst(Burst::new(1)).unwrap();
    system.step(0.25).unwrap();
    let saved = serde_json::to_string(&system.affector::<Update>().unwrap()).unwrap();
    assert_eq!(saved, r#"[{"speed":1.0},[[0.0,1.0],[1.0,1.0]]]"#);

    let mut swap = |text| system.tune(|update: &mut Update| *update = serde_json::from_str(text).unwrap());
    swap(r#"[{"speed": 3}, [[0, 0], [1, 8]]]"#).unwrap();
    assert!(matches!(swap(r#"[{"speed": 9}, []]"#), Err(motes::Error::Empty { name: "the curve over life", .. })));
    system.step(0.25).unwrap();
    assert_eq!((system.column::<Pos>()[1], system.column::<Size>()), (&[1.0][..], &[4.0][..]));
}

#[test]
fn stock_affectors_schedules_and_parts_come_back_as_they_were() {
    fn survives<T: Serialize + serde::de::DeserializeOwned + PartialEq + std::fmt::Debug>(value: T) {
        assert_eq!(serde_json::from_str::<T>(&serde_json::to_string(&value).unwrap()).unwrap(), value);
        assert_eq!(ron::from_str::<T>(&ron::to_string(&value).unwrap()).unwrap(), value);
    }
    let mesh = MeshSurface::new(&[Vec3::ZERO, Vec3::X, Vec3::Y], &[[0, 1, 2]]).normals(&[Vec3::Z; 3]);
    survives((mesh.clone(), mesh.by_vertex(), Disc::ring(1.0, 2.0), set::<Color>(Spread::Line(Vec4::ZERO, Vec4::ONE))));
    survives((
        Switch::off(Drag(2.0)),
        Collide::new((Plane::GROUND, Sphere::new(1.0))),
        start_to_end::<Size>(),
        Rebirth,
    ));
    survives((Attractor::new(Vec3::X, 2.0).falloff(Falloff::Linear(3.0)), settle::<Color8>(Color8::WHITE, 1.0)));
    let curve = Curve::even(&[0.0, 1.0]);
    survives((curve, curve.smooth(), curve.stepped()));
    survives((Rate(2.0), RateRange(1.0..2.0), RateCurve(vec![(0.0, 1.0)]), Pulse::new(3), PerDistance(4.0)));
    survives((Pos(Vec3::X), Life::new(2.0), End::<Size>(3.0), Pose::from(Vec3::Y)));
}
