//! The options of materials that need more than a shader, against pictures of the CPU's.

use crate::pictures::{assert_same, difference, front, pictures, pictures_of};
use crate::rig::{DT, ROOMY, Twins, both, twins};
use motes::affect::{AxisAlongVelocity, Odometer};
use motes::parts::{Axis, BeamEnd, Strip, Travel};
use motes::prelude::*;
use motes::render::Beam;

type Point = Parts![Pos, Vel, Life, Axis, Travel, Strip, BeamEnd, Id, Owner];

fn striped() -> Material<Point> {
    let stripes = Texture::from_fn(16, 16, |uv| vec4((uv.x * 2.0 - 1.0).abs(), uv.y, 0.5, 1.0)).unwrap();
    Material::opaque().texture(&stripes).size(0.6)
}

/// One emitter, which is mirrored, turns as it speeds up along a wave.
fn wave() -> Twins<Point> {
    let birth = (Lifetime::new(0.9), set::<Strip>(0..3), set::<BeamEnd>(Vec3::splat(-2.0)..Vec3::splat(2.0)));
    let mut twins = twins!(ROOMY, Point, 99, .on_birth(birth.clone()).fixed_step(0.02));
    both!(twins, |system| system.add_emitter(Emitter::new(Rate(20.0))).unwrap());
    for frame in 0..60 {
        let time = frame as f32 * DT;
        let position = vec3(7.0 * time * time - 3.5, 2.0 * (6.0 * time).sin(), 0.0);
        let pose = Pose { position, rotation: Quat::from_rotation_z(time), scale: vec3(-1.0, 1.0, 1.0) };
        both!(twins, |system| system.move_to(pose).unwrap());
        twins.run(1);
    }
    twins
}

#[test]
#[ignore = "needs a graphics adapter"]
fn bands_and_beams_look_as_they_do_from_the_cpu() {
    let mut twins = wave();
    twins.agree("the emitter's travel");
    let bolt = Beam::new().lightning(0.2, 7.0).bend(Vec3::Y, Vec3::ZERO).width([1.0, 0.2]);
    let shown = [
        striped().ribbon(),
        striped().strips(),
        striped().strips().fit_length().break_at(2.0),
        striped().ribbon().tiled(1.5).scroll([0.7, 0.0]),
        striped().ribbon().tiled_on_path(1.5),
        striped().ribbon().along_axis().smooth(4).size(1.5),
        striped().beam(bolt).along_axis().size(0.3),
    ]
    .map(|material| assert_same(&ROOMY, &twins, &material));
    assert!(shown.windows(2).all(|pair| difference(&pair[0], &pair[1]) > 200), "an option does not show");
}

#[test]
#[ignore = "needs a graphics adapter"]
fn trails_are_measured_and_turned_as_on_the_cpu() {
    let materials =
        [striped().tiled(1.5), striped().fit_length().smooth(3), striped().tiled_on_path(1.5).scroll([0.3, 0.0])];
    for material in materials.map(|material| material.size(2.0)) {
        let mut twins = twins!(ROOMY, Point, 9,
            .on_birth((set::<Pos>(vec3(-4.0, -2.0, 0.0)), set::<Vel>(vec3(6.0, 9.0, 0.0)), Lifetime::new(9.0)))
            .on_update((Gravity::EARTH, Advance, Odometer, AxisAlongVelocity(0.0))));
        let mut trails = [(); 2].map(|()| Trails::new(0.72, material.clone()).segments(30));
        both!(twins, |system| (system.step(1.0).unwrap(), system.restart(), system.burst(Burst::new(1)).unwrap()));
        for _ in 0..22 {
            both!(twins, |system| system.step(0.05).unwrap());
            trails[0].record(&twins.cpu);
            trails[1].record(&twins.gpu);
        }
        twins.agree("the odometer and the heading");
        let [[expected], [found]] = trails.each_ref().map(|trails| pictures(&ROOMY, [front()], trails.draw()).unwrap());
        assert!(difference(&expected, &[0; 4 * 64 * 64]) > 900 && difference(&found, &expected) <= 8, "{material:?}");
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_sort_group_interleaves_systems_on_either_back_end() {
    type Puff = Parts![Pos, Id];
    let layers = |depths: [f32; 3]| {
        let mut twins = twins!(ROOMY, Puff, 9,);
        both!(twins, |system| depths.map(|z| system.burst(Burst::new(1).at(Vec3::Z * z)).unwrap()));
        twins.run(1);
        twins.gpu.wait().unwrap();
        twins
    };
    let (smoke, flame) = (layers([3.0, -1.0, -3.0]), layers([-2.0, 1.0, 2.0]));
    let white = Texture::from_fn(1, 1, |_| Vec4::ONE).unwrap();
    let [red, green] =
        [Vec3::X, Vec3::Y].map(|color| Material::alpha().texture(&white).tint(color.extend(0.5)).sort_group(1));
    for smoke in [smoke.cpu.draw(&red), smoke.gpu.draw(&red)] {
        let [picture] = pictures_of(&ROOMY, [front()], &[smoke, flame.gpu.draw(&green)]).unwrap();
        // From the back, they are red, green, red, green, green and red.
        let middle = &picture[4 * (32 * 64 + 32)..];
        assert!(middle[0].abs_diff(147) <= 2 && middle[1].abs_diff(104) <= 2, "{:?}", &middle[..2]);
    }
}
