//! The stock pieces and values that files cannot name, on both back ends. `pieces.rs` has the others.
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
    large_meshes, Parts![Pos, Vel, Life, Id], |pieces| { .on_birth((pieces(), AlongNormal::new(1.0))) }
    // The first is sent with each step, and the others stay on the device.
    [strip(3), strip(150), strip(100), strip(100).by_vertex()]
}

#[derive(Part, Debug)]
struct Team(u32);

const RAINBOW: [Color8; 3] = [Color8([255, 0, 0, 255]), Color8([0, 200, 0, 128]), Color8([0, 0, 255, 0])];

group! {
    values_at_birth, Parts![Pos, Vel, Life, Id, Color8, Team], |pieces| { .on_birth(pieces()) }
    [Fan::new(Vec2::X, 0.5, 1.0..2.0)]
    [set::<Color8>(Color8([0, 10, 20, 30])..Color8([200; 4]))]
    [set::<Team>(3..4_000_000_000)]
}

group! {
    updates, Parts![Pos, Vel, Life, Id, PrevPos, Size, Color, Color8],
    |pieces| {
        .on_birth((Sphere::new(0.4), Spray::new(Vec3::Y, 2.0, 1.0..4.0), Lifetime::new(1.0..3.0)))
        .on_update((Gravity::EARTH, Advance, pieces()))
    }
    [Swirl::new(SLANT, -1.0, 2.0).at(Vec3::X)]
    // A collider with one solid has a shorter path.
    [Collide::new(Plane::GROUND), Collide::new(Plane::new(Vec3::ZERO, SLANT)).friction(0.5).rest(1.0).bounce(0.3)]
    [Collide::new(Sphere::new(2.0).at(Vec3::Y * -2.0)), Collide::new(Sphere::new(2.0).at(Vec3::Y * -2.0)).fatal()]
    [Collide::new(Cuboid::new(BOX).rotated(Quat::from_rotation_x(0.4)).at(Vec3::Y * -2.0))]
    [Wrap::new(BOX).at(SLANT)]
    // The number of keys, and two keys in one place.
    [over_life::<Size>([1.0, 3.0]), over_life::<Size>([4.0]), over_life::<Size>([0.0, 2.0].repeat(8).as_chunks::<16>().0[0])]
    [over_life::<Color>([(0.2, Vec4::X), (0.5, Vec4::Y), (0.5, Vec4::Z), (0.9, Vec4::W)])]
    [over_life::<Color8>(RAINBOW), over_life::<Color8>([RAINBOW[0], RAINBOW[2]])]
}
