//! Ribbons and trails.

use motes::prelude::*;

use crate::rig::*;

type Bead = Parts![Pos, Life, Id, Owner];
type Comet = Parts![Pos, Vel, Life, Id];

fn comets() -> System<Comet> {
    System::<Comet>::builder(4).on_update(Advance).build().unwrap()
}

/// Flies right at 8 units a second from x = -4.
fn comet(y: f32, lifetime: f32) -> Comet {
    parts![Pos(vec3(-4.0, y, 0.0)), Vel(Vec3::X * 8.0), Life::new(lifetime), Id(0)]
}

fn fly(comets: &mut System<Comet>, trails: &mut Trails<Comet>, steps: u32) {
    trails.record(comets);
    for _ in 0..steps {
        comets.step(1.0 / 64.0).unwrap();
        trails.record(comets);
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_ribbon_of_n_points_is_an_even_band_of_one_segment_fewer() {
    let mut rig = Rig::new();
    let material = Material::additive().ribbon().texture(&texture(2, &[RED, GREEN]));
    for count in 0..6usize {
        let picture = rig.draw((0..count).map(|index| mote([index as f32 - 2.0, 0.0, 0.0], 2.0, Vec4::ONE)), &material);
        assert_eq!(
            (rig.renderer.stats().instances, picture.lit().len()),
            (count.saturating_sub(1), count.saturating_sub(1) * 8 * 16)
        );
        assert!(picture.0.iter().all(|pixel| pixel.element_sum() < 1.01), "segments overlap");
        if count == 5 {
            assert_eq!(
                (picture.extent(), picture.at(1.5, 0.0), picture.at(-1.5, 0.0)),
                ([-2.0, -1.0, 2.0, 1.0], Vec3::X, Vec3::Y)
            );
        }
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn ribbons_keep_to_their_own_emitters_as_the_pool_turns_over() {
    let mut rig = Rig::new();
    let mut beads = System::<Bead>::builder(12).on_birth(Lifetime::new(4.75)).build().unwrap();
    let emitters = [-2.0, 2.0].map(|y| (beads.add_emitter(Emitter::new(Rate(1.0)).at(Vec3::Y * y)).unwrap(), y));
    let material = square(Blend::Additive).ribbon();
    for x in 1..=70 {
        emitters.iter().for_each(|&(id, y)| beads.emitter_mut(id).move_to(vec3(x as f32, y, 0.0)).unwrap());
        beads.step(1.0).unwrap();
        rig.view = view_from([x as f32 - 2.0, 0.0, 10.0], [x as f32 - 2.0, 0.0, 0.0]);
        let picture = rig.render([beads.draw(&material)]);
        if x > 6 {
            // Eight segments of length 1 and width 1, none over another and none between the rows.
            assert_eq!((rig.renderer.stats().instances, rig.renderer.stats().draw_calls), (8, 1));
            assert_eq!((picture.lit().len(), picture.0.iter().sum::<Vec3>().x), (8 * 64, 8.0 * 64.0));
            assert!(picture.lit().iter().all(|pixel| pixel.y.abs() > 1.5));
        }
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_new_emitter_does_not_take_over_a_removed_ones_ribbon() {
    let mut beads = System::<Bead>::builder(100).on_birth(Lifetime::new(100.0)).build().unwrap();
    for y in [-2.0, 2.0] {
        let id = beads.add_emitter(Emitter::new(Rate(1.0)).at(Vec3::Y * y)).unwrap();
        for x in 0..3 {
            beads.emitter_mut(id).move_to(vec3(x as f32, y, 0.0)).unwrap();
            beads.step(1.0).unwrap();
        }
        beads.emitter_mut(id).remove();
        beads.step(1.0).unwrap();
    }
    let lit = Rig::new().render([beads.draw(&square(Blend::Additive).ribbon())]).lit();
    assert!(lit.len() > 128 && lit.iter().all(|pixel| pixel.y.abs() > 1.5));
}

#[test]
#[ignore = "needs a graphics adapter"]
fn points_that_coincide_do_not_narrow_a_ribbon() {
    let (mut rig, material) = (Rig::new(), square(Blend::Additive).ribbon().break_at(3.0));
    // The last is the head. In the third list, the points that coincide follow a break.
    for heights in [&[-1.0, 1.0, 1.0, 1.0][..], &[-1.0, -1.0, 1.0], &[-1.0, 1.0, 1.0, 9.0]] {
        let picture = rig.draw(heights.iter().map(|&y| mote([0.0, y, 0.0], 2.0, RED)), &material);
        assert_eq!((picture.extent(), picture.lit().len()), ([-1.0, -1.0, 1.0, 1.0], 16 * 16), "{heights:?}");
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_ribbon_breaks_at_a_long_segment() {
    let beads = [-3.0, -2.0, 2.0, 3.0].map(|x| mote([x, 0.0, 0.0], 1.0, RED));
    let picture = Rig::new().draw(beads, &square(Blend::Additive).ribbon().break_at(1.5));
    assert_eq!([-2.5, 0.0, 2.5].map(|x| picture.at(x, 0.0).x), [1.0, 0.0, 1.0]);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_trail_covers_its_seconds_fades_and_outlives_its_head() {
    let (mut rig, mut comets) = (Rig::new(), comets());
    let mut trails = Trails::new(0.5, square(Blend::Additive).size(2.0)).segments(5);
    comets.push(comet(0.0, 10.0)).unwrap();
    fly(&mut comets, &mut trails, 48);
    let picture = rig.render([trails.draw()]);
    assert_eq!(picture.extent(), [-2.0, -1.0, 2.0, 1.0]);
    assert!((picture.at(0.0, 0.0).x - 0.5).abs() < 0.03 && picture.at(0.0, 0.75) == Vec3::ZERO);

    comets.clear();
    fly(&mut comets, &mut trails, 16);
    assert_eq!(rig.render([trails.draw()]).extent(), [0.0, -0.5, 2.0, 0.5]);
    trails.shift_origin(Vec3::X);
    assert_eq!(rig.render([trails.draw()]).extent(), [-1.0, -0.5, 1.0, 0.5]);
    fly(&mut comets, &mut trails, 16);
    assert_eq!((trails.draw().count(), rig.render([trails.draw()]).lit().len()), (0, 0));
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_trail_never_passes_to_a_stranger() {
    let (mut rig, mut comets) = (Rig::new(), comets());
    let mut trails = Trails::new(2.0, square(Blend::Additive).size(0.5));
    let mut assert_level = |trails: &Trails<Comet>| {
        let lit = rig.render([trails.draw()]).lit();
        assert!(lit.len() > 50 && lit.iter().all(|pixel| (pixel.y.abs() - 3.0).abs() < 0.3));
    };
    // The second takes the first one's row.
    comets.push(comet(3.0, 10.0)).unwrap();
    fly(&mut comets, &mut trails, 20);
    comets.clear();
    comets.push(comet(-3.0, 10.0)).unwrap();
    fly(&mut comets, &mut trails, 20);
    assert_level(&trails);

    // A rebirth keeps the id and the row.
    (comets.column_mut::<Pos>()[1][0], comets.column_mut::<Life>()[0][0]) = (3.0, 0.0);
    fly(&mut comets, &mut trails, 20);
    assert_level(&trails);

    // A restart uses the ids again, here for a particle that is no younger.
    comets.restart();
    comets.push(comet(0.0, 10.0)).unwrap();
    comets.clear();
    comets.push(comet(-3.0, 10.0)).unwrap();
    comets.column_mut::<Life>()[0][0] = 5.0;
    fly(&mut comets, &mut trails, 20);
    assert_level(&trails);
    assert_eq!(trails.draw().count(), 1);
}
