//! Bad parameters are refused by name, and extreme valid ones give no NaN.

use crate::common::*;
use motes::__private::Isa;
use motes::Error;
use motes::prelude::*;

type Any = Parts![Pos, Vel, Life, Size, Start<Size>, Frame, Orientation];

const NAN: f32 = f32::NAN;

#[track_caller]
fn refuses(affector: impl Affector<Any>, words: &str) {
    let message = affector.check().expect_err("it is refused").to_string();
    assert!(message.contains(words), "`{message}` does not say `{words}`");
}

#[test]
fn bad_birth_values() {
    refuses(set::<Size>(NAN), "Size is NaN");
    refuses(set::<Pos>(Vec3::ZERO..vec3(1.0, -2.0, 1.0)), "Pos is reversed: 0..-2");
    refuses(set::<Orientation>(Quat::from_array([0.0; 4])), "Orientation is 0");
    refuses(Lifetime::new(-1.0), "lifetime is -1");
    refuses(Lifetime::new(Spread::Line(1.0, -1.0)), "lifetime is -1");
    refuses(Lifetime::new(3.0..1.0), "lifetime is reversed: 3..1");
    refuses(set_gaussian::<Pos>(Vec3::ZERO, -Vec3::Z), "deviation is -1");
    refuses(set_exponential::<Size>(-1.0), "mean is -1");
    refuses(set_log_normal::<Size>(1.0, 50.0), "sigma is 50");
    refuses(set_triangular::<Size>(0.0, 2.0, 1.0), "mode is 2");
    refuses(Spray::new(Vec3::ZERO, 0.1, 1.0), "direction is 0");
    refuses(Spray::new(Vec3::Y, 30.0, 1.0), "angle is 30");
    refuses(Fan::new(Vec2::Y, 0.1, f32::INFINITY), "speed is inf");
    refuses(Radial::new(NAN), "speed is NaN");
    refuses(AlongNormal::new(2.0..1.0), "reversed");
    refuses(InheritVelocity(NAN), "velocity is NaN");
}

#[test]
fn bad_shapes() {
    refuses(Point(Vec3::NAN), "point is NaN");
    refuses(Line::new(Vec3::ZERO, Vec3::INFINITY), "end is inf");
    refuses(Cuboid::new(-Vec3::X), "size is -1");
    refuses(Cuboid::new(Vec3::ONE).rotated(Quat::NAN), "rotation is NaN");
    refuses(Sphere::new(-1.0), "radius is -1");
    refuses(Hemisphere::new(1.0).facing(Vec3::ZERO), "facing is 0");
    refuses(Disc::ring(2.0, 1.0), "radii is reversed: 2..1");
    refuses(Cylinder::new(1.0, NAN), "height is NaN");
    refuses(Cone::new(1e20, 1.0), "radius is 100000000000000000000");
}

#[test]
fn bad_meshes() {
    let corners = [Vec3::ZERO, Vec3::X, Vec3::Y];
    refuses(MeshSurface::new(&corners, &[]), "the mesh is empty");
    refuses(MeshSurface::new(&[], &[]).by_vertex(), "the mesh is empty");
    refuses(MeshSurface::new(&corners, &[[0, 1, 3]]), "index is 3, past the limit of 2");
    refuses(MeshSurface::new(&corners, &[[0, 1, 1]]), "area is 0");
    refuses(MeshSurface::new(&[Vec3::NAN; 3], &[[0, 1, 2]]), "vertex is NaN");
    refuses(MeshSurface::new(&corners, &[[0, 1, 2]]).normals(&[Vec3::Z]), "normals is 1");
    refuses(MeshSurface::new(&corners, &vec![[0, 1, 2]; MeshSurface::MAX_TRIANGLES + 1]), "triangles is 4194305");
}

#[test]
fn bad_forces() {
    refuses(Gravity(Vec3::NAN), "gravity is NaN");
    refuses(Force(Vec3::INFINITY), "force is inf");
    refuses(Drag(-1.0), "drag is -1");
    refuses(Wind::new(Vec3::X, -1.0), "drag is -1");
    refuses(Attractor::new(Vec3::X, 1.0).falloff(Falloff::Linear(0.0)), "falloff distance is 0");
    refuses(Swirl::new(Vec3::ZERO, 1.0, 1.0), "axis is 0");
    refuses(Vortex::new(Vec3::Y, 1.0, NAN), "pull is NaN");
    refuses(Orbit::new(Vec3::Y, NAN), "speed is NaN");
    refuses(Approach::new(Vec3::X, 1.0).axes([2.0; 3]), "axis is 2");
    refuses(CurlNoise::new(1.0, 0.0), "size is 0");
    refuses(SpeedLimit(-1.0), "limit is -1");
}

#[test]
fn bad_curves() {
    refuses(over_life::<Size>(Curve::even(&[])), "curve over life is empty");
    refuses(over_speed::<Size>([1.0; 17]), "keys in a curve is 17, past the limit of 16");
    refuses(over_life::<Size>(Curve::new(std::iter::repeat((0.0, 1.0)))), "past the limit of 16");
    refuses(scale_over_life::<Size>([1.0, NAN]), "curve over life is NaN");
    refuses(scale_over_speed::<Size>([(0.5, 1.0), (0.25, 1.0)]), "key is 0.25");
    refuses(grow::<Size>(NAN), "growth is NaN");
    refuses(settle::<Size>(1.0, -1.0), "settle is -1");
    refuses(fade_out::<Size>(NAN, 1.0), "fade to is NaN");
    refuses(Flipbook::new(0, 1.0), "frames is 0");
}

#[test]
fn bad_colliders() {
    refuses(Collide::new(Plane::GROUND).bounce(1.5), "bounce is 1.5");
    refuses(Collide::new(Rays).friction(-1.0), "friction is -1");
    refuses(Collide::new((Plane::GROUND, [Sphere::new(NAN)])), "radius is NaN");
    refuses(Kill::inside(Plane::new(Vec3::ZERO, Vec3::ZERO)), "normal is 0");
    refuses(Wrap::new(-Vec3::Y), "box is -1");
}

#[test]
fn a_refused_change_leaves_the_system_as_it_was() {
    let mut system = holding(Drag(2.0), [body(Vec3::ZERO, Vec3::X)]);
    assert!(matches!(system.tune(|drag: &mut Drag| drag.0 = NAN), Err(Error::Invalid { name: "drag", .. })));
    run(&mut system, 1.0, 10.0);
    assert!(close(system.column::<Vel>()[0][0], (-2f32).exp()));
}

#[test]
fn extreme_parameters_give_no_nan_and_the_same_on_every_instruction_set() {
    const SIZES: [f32; 5] = [1e-44, 1e-20, 1e-6, 1.0, 1e12];
    for (size, strength) in SIZES.into_iter().flat_map(|size| SIZES.map(|strength| (size, strength))) {
        let (vector, axis) = (Vec3::splat(size), Vec3::splat(size.max(1e-12)));
        let birth =
            (Cone::new(size, strength).facing(axis), Spray::new(axis, 1.0, -strength..strength), Radial::new(size));
        let update = (
            Attractor::new(vector, strength).falloff(Falloff::InverseSquare(size)),
            Vortex::new(axis, strength, size).falloff(Falloff::Linear(size)).drag(strength),
            Swirl::new(axis, strength, strength),
            CurlNoise::new(strength, size).drift(Vec3::splat(strength)),
            Orbit::new(axis, strength),
            Advance,
            Collide::new((Sphere::new(size), Cuboid::new(vector), Plane::new(-vector, axis))).friction(strength),
            Wrap::new(vec3(size, 0.0, strength)),
        );
        let runs = Vec::from_iter(Isa::available().into_iter().map(|isa| {
            let builder = System::<Body>::builder(64).seed(1).isa(isa);
            let mut system = builder.on_birth(birth).on_update(update).build().unwrap();
            system.burst(Burst::new(64)).unwrap();
            run(&mut system, 2.0, 10.0);
            Vec::from_iter(system.iter())
        }));
        for bodies in &runs {
            assert_all(bodies, |b| b.pos.0.is_finite() && b.vel.0.is_finite());
        }
        runs.windows(2).for_each(|pair| assert_eq!(pair[0], pair[1]));
    }
}
