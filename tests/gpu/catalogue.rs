//! Every stock piece, on both back ends, particle by particle.
//!
//! The pieces of a group share one system, each behind a switch. They are tuned through their variants, which shows as
//! well that none of them changes its shader with its parameters.

use crate::rig::{ROOMY, TINY, Twins, alike, both, twins};
use motes::prelude::*;
use std::fmt::Debug;

fn play<P: Has<Id> + Debug>(twins: &mut Twins<P>, what: &str) -> Vec<P> {
    both!(twins, |system| system.restart());
    twins.run(120);
    twins.agree(what)
}

fn try_variants<P: Has<Id> + Debug, A: Clone + Debug + 'static>(twins: &mut Twins<P>, plain: &[P], variants: &[A]) {
    let shader = twins.gpu.wgsl().to_owned();
    for variant in variants {
        both!(twins, |system| system.tune(|switch| *switch = Switch::on(variant.clone())).unwrap());
        let particles = play(twins, &format!("{variant:?}"));
        assert!(!particles.is_empty() && !alike(&particles, &plain), "{variant:?} shows nothing");
        assert!(twins.gpu.wgsl() == shader, "{variant:?} changed the shader");
    }
    both!(twins, |system| system.tune(|switch: &mut Switch<A>| switch.on = false).unwrap());
}

/// A test of the pieces in `[..]`, each followed by its variants, in the policy that `|pieces|` places them in.
macro_rules! group {
    ($name:ident, $layout:ty, |$pieces:ident| { $($calls:tt)* } $([$first:expr $(, $variant:expr)* $(,)?])*) => {
        #[test]
        #[ignore = "needs a graphics adapter"]
        fn $name() {
            for device in [&ROOMY, &TINY] {
                let $pieces = || ($(Switch::off($first),)*);
                let mut twins = twins!(device, $layout, 600, $($calls)*);
                let pose = Pose { position: Vec3::Y, rotation: Quat::from_rotation_z(0.2), scale: vec3(1.0, 1.5, 2.0) };
                let emitter = Emitter::new(Rate(250.0)).at(pose).tint(vec4(1.0, 0.9, 0.8, 1.0));
                both!(twins, |system| system.add_emitter(emitter.clone()).unwrap());
                let plain = play(&mut twins, "no piece");
                $(try_variants(&mut twins, &plain, &[$first $(, $variant)*]);)*
            }
        }
    };
}

/// A bumpy strip of triangles.
fn strip(triangles: u32) -> MeshSurface {
    let vertex = |index: u32| vec3(index as f32 * 0.1, (index % 5) as f32 * 0.2, (index % 2) as f32);
    let positions: Vec<_> = (0..triangles + 2).map(vertex).collect();
    MeshSurface::new(&positions, &(0..triangles).map(|first| [first, first + 1, first + 2]).collect::<Vec<_>>())
}

const SLANT: Vec3 = vec3(0.3, 1.0, -0.5);
const BOX: Vec3 = vec3(1.0, 2.0, 3.0);

group! {
    shapes, Parts![Pos, Vel, Life, Id], |pieces| { .on_birth((pieces(), AlongNormal::new(1.0))) }
    [Point(BOX)]
    [Line::new(SLANT, BOX)]
    [Cuboid::new(BOX), Cuboid::new(BOX).rotated(Quat::from_rotation_x(1.0)).at(SLANT).surface()]
    [Sphere::new(2.0), Sphere::new(1.0).at(BOX).surface()]
    [Hemisphere::new(2.0), Hemisphere::new(1.0).facing(SLANT).surface()]
    [Disc::new(2.0), Disc::ring(1.0, 2.0).facing(Vec3::NEG_Y), Disc::new(1.0).facing(SLANT).surface()]
    [Cylinder::new(1.0, 2.0), Cylinder::new(1.0, 2.0).facing(SLANT).surface()]
    [Cone::new(1.0, 2.0), Cone::new(1.0, 2.0).facing(SLANT).surface()]
    // The first is sent with each step, and the others stay on the device.
    [strip(3), strip(150), strip(100), strip(100).by_vertex()]
}

#[derive(Part, Debug)]
struct Team(u32);

group! {
    values_at_birth, Parts![Pos, Vel, Life, Id, Size, Scale, Color8, Orientation, Team],
    |pieces| { .on_birth((Line::new(SLANT, BOX), pieces())) }
    [Spray::new(SLANT, 0.5, 1.0..2.0), Spray::new(Vec3::NEG_Y, 3.0, 2.0)]
    [Fan::new(Vec2::X, 0.5, 1.0..2.0)]
    [Radial::new(1.0..2.0)]
    [Lifetime::new(0.2..1.5), Lifetime::new(0.5)]
    [RandomOrientation]
    [set::<Scale>(Vec3::ONE..BOX), set::<Scale>(BOX), set::<Scale>(Spread::Line(Vec3::ONE, BOX))]
    [set::<Color8>(Color8([0, 10, 20, 30])..Color8([200; 4]))]
    [set::<Orientation>(Quat::IDENTITY..Quat::from_rotation_y(2.0))]
    [set::<Team>(3..4_000_000_000)]
    [set_gaussian::<Vel>(BOX, Vec3::ONE)]
    [set_exponential::<Size>(2.0)]
    [set_log_normal::<Size>(2.0, 0.5)]
    [set_triangular::<Size>(1.0, 2.0, 5.0)]
}

fn scattered() -> (Sphere, Spray, Lifetime) {
    (Sphere::new(0.4), Spray::new(Vec3::Y, 2.0, 1.0..4.0), Lifetime::new(1.0..3.0))
}

group! {
    forces, Parts![Pos, Vel, Life, Id, Acc, Mass, Anchor],
    |pieces| {
        .on_birth((scattered(), set::<Acc>(SLANT), set::<Mass>(0.5..2.0)))
        .on_update((pieces(), Advance))
    }
    [Gravity::EARTH, Gravity(SLANT)]
    [Accelerate]
    [Force(BOX)]
    [Wind::new(BOX, 0.7)]
    [Drag(2.0)]
    [SpeedLimit(1.5)]
    [Approach::new(BOX, 1.0)]
    [
        Attractor::new(BOX, 2.0),
        Attractor::new(BOX, -2.0).falloff(Falloff::Linear(4.0)),
        Attractor::new(BOX, 2.0).falloff(Falloff::InverseSquare(1.0)),
    ]
    [Swirl::new(SLANT, -1.0, 2.0).at(Vec3::X)]
    [Vortex::new(SLANT, 2.0, 0.5), Vortex::new(Vec3::Y, 2.0, 0.5).at(Vec3::X).falloff(Falloff::Linear(3.0))]
    [Orbit::new(SLANT, 2.0).at(Vec3::X)]
    [CurlNoise::new(2.0, 1.5), CurlNoise::new(2.0, 1.5).drift(BOX)]
}

group! {
    colliders, Parts![Pos, Vel, Life, Id, PrevPos],
    |pieces| { .on_birth(scattered()).on_update((Gravity::EARTH, Advance, pieces())) }
    [Collide::new(Plane::GROUND), Collide::new(Plane::new(Vec3::ZERO, SLANT)).friction(0.5).rest(1.0).bounce(0.3)]
    [Collide::new(Sphere::new(2.0).at(Vec3::Y * -2.0)), Collide::new(Sphere::new(2.0).at(Vec3::Y * -2.0)).fatal()]
    [Collide::new(Cuboid::new(BOX).rotated(Quat::from_rotation_x(0.4)).at(Vec3::Y * -2.0))]
    [Kill::inside(Sphere::new(1.0).at(Vec3::Y * -2.0)), Kill::outside(Sphere::new(3.0))]
    [Kill::inside((Plane::GROUND, Cuboid::new(BOX).at(Vec3::X)))]
    [Wrap::new(BOX).at(SLANT)]
}

const RAINBOW: [Color8; 3] = [Color8([255, 0, 0, 255]), Color8([0, 200, 0, 128]), Color8([0, 0, 255, 0])];

group! {
    animations,
    Parts![
        Vel, Life, Id, Size, Start<Size>, End<Size>, Color, Color8, Fade, Frame, Rotation, Spin, Orientation, AngularVel
    ],
    |pieces| {
        .on_birth((
            (Spray::new(Vec3::Y, 2.0, 0.0..1.0), Lifetime::new(1.0..3.0), set::<Size>(1.0..2.0), set::<End<Size>>(5.0)),
            (set::<Fade>(0.2..0.9), set::<Spin>(-3.0..3.0), set::<AngularVel>(-BOX..BOX)),
        ))
        .on_update(pieces())
    }
    [over_life::<Size>([1.0, 3.0]), over_life::<Size>([4.0]), over_life::<Size>([0.0, 2.0].repeat(8).as_chunks::<16>().0[0])]
    [over_life::<Color>([(0.2, Vec4::X), (0.5, Vec4::Y), (0.5, Vec4::Z), (0.9, Vec4::W)])]
    [over_life::<Color8>(RAINBOW), over_life::<Color8>([RAINBOW[0], RAINBOW[2]])]
    [scale_over_life::<Size>([0.0, 2.0, 0.5])]
    [over_speed::<Size>([3.0, 0.5])]
    [scale_over_speed::<Size>([3.0, 0.5])]
    [start_to_end::<Size>()]
    [grow::<Size>(2.0)]
    [settle::<Size>(4.0, 0.5)]
    [fade_out::<Size>(0.0, 0.5)]
    [Fading]
    [Flipbook::new(8, 11.0), Flipbook::new(8, 11.0).once()]
    [Spinning]
    [Tumbling]
}
