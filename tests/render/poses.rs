//! The picture of a posed effect is the image of the unposed picture.

use crate::rig::*;
use motes::prelude::*;
use std::f32::consts::FRAC_PI_2;

type Sprite = Parts![Pos, Vel, Size, Scale, Rotation, Id, Owner];

/// A sprite that is 2 wide and 1 high, at (1, 0.5).
fn sprite(has_own_space: bool, is_local: bool, pose: Pose) -> System<Sprite> {
    let birth = (Point(vec3(1.0, 0.5, 0.0)), set::<Scale>(vec3(2.0, 1.0, 1.0)));
    let builder = System::builder(1).on_birth(birth).on_update(Advance);
    let mut system = if has_own_space { builder.own_space() } else { builder }.build().unwrap();
    if is_local {
        system.add_local_emitter(Emitter::new(Pulse::new(1))).unwrap();
        system.step(0.1).unwrap();
    } else {
        system.add_emitter(Emitter::new(Pulse::new(1))).unwrap();
    }
    system.move_to(pose).unwrap();
    system.step(0.1).unwrap();
    system
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_sprite_is_turned_scaled_and_mirrored_with_its_effect() {
    let mut rig = Rig::new();
    let texels = [RED, GREEN, BLUE, Vec4::ONE];
    let material = Material::additive().texture(&texture(2, &texels));
    let texel_centers = [[0.5, 0.75], [1.5, 0.75], [0.5, 0.25], [1.5, 0.25]].map(|at| Vec2::from(at).extend(0.0));
    for (has_own_space, is_local) in [(false, false), (false, true), (true, false)] {
        let uneven = has_own_space.then_some([-1.0, 3.0]);
        for [x, y] in [[1.5, 1.5], [-1.5, 1.5], [1.5, -1.5], [-1.5, -1.5]].into_iter().chain(uneven) {
            for angle in [0.0, FRAC_PI_2, 2.5] {
                let rotation = Quat::from_rotation_z(angle);
                let pose = Pose { position: vec3(0.25, -0.25, 0.0), rotation, scale: vec3(x, y, 1.0) };
                let picture = rig.render([sprite(has_own_space, is_local, pose).draw(&material)]);
                for (center, texel) in texel_centers.into_iter().zip(texels) {
                    let place = pose.position + rotation * (pose.scale * center);
                    let found = picture.at(place.x, place.y);
                    assert!(found.abs_diff_eq(texel.truncate(), 0.1), "{pose:?}, {is_local}: {found} is not {texel}");
                }
                let area = picture.lit().len() as f32 / (PIXELS_A_UNIT * PIXELS_A_UNIT);
                assert!((area / (x * y).abs() - 2.0).abs() < 0.15, "{pose:?}: the area is {area}");
            }
        }
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn an_own_space_is_culled_and_sorted_where_it_is_in_the_world() {
    let mut rig = Rig::new();
    let mut system = System::<Plain>::builder(2).own_space().build().unwrap();
    system.push(plain([100.0, 0.0, 1.0], 1.0, RED)).unwrap();
    system.push(plain([100.0, 0.0, -1.0], 1.0, GREEN)).unwrap();
    let material = square(Blend::Alpha);
    assert!(rig.render([system.draw(&material)]).lit().is_empty());
    system.teleport(Vec3::X * -100.0).unwrap();
    rig.render([system.draw(&material)]).assert_middle(Vec3::X);
    system.teleport((Vec3::X * 100.0, Quat::from_rotation_y(2.0 * FRAC_PI_2))).unwrap();
    rig.render([system.draw(&material)]).assert_middle(Vec3::Y);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn trails_move_with_an_own_space_and_show_none_of_its_motion() {
    let mut rig = Rig::new();
    let mut effect = Effect::new();
    let key = effect.add(sprite(true, false, Pose::IDENTITY));
    effect.add_trails(key, Trails::new(9.0, square(Blend::Additive)));
    for x in [-1.0, -2.0, -3.0] {
        effect.move_to(Vec3::X * x).unwrap();
        effect.step(0.1).unwrap();
    }
    assert!(rig.render(effect.draws()).lit().is_empty());

    effect[key].column_mut::<Vel>()[0][0] = 10.0;
    effect.step(0.1).unwrap();
    effect.move_to(Pose { scale: Vec3::splat(-2.0), ..Pose::IDENTITY }).unwrap();
    assert_eq!(rig.render(effect.draws()).extent(), [-4.0, -3.0, -2.0, 1.0]);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn one_system_is_drawn_at_several_poses() {
    let (system, material) = (sprite(true, false, Pose::IDENTITY), square(Blend::Additive));
    let copies = [-3.0, 2.0].map(|y| system.draw(&material).at(Vec3::Y * y));
    let picture = Rig::new().render(copies);
    assert_eq!((picture.extent(), picture.lit().len()), ([0.0, -3.0, 2.0, 3.0], 2 * 16 * 8));
}
