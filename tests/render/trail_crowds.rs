//! The trails of many particles, whose rows change as they die.

use crate::rig::*;
use motes::prelude::*;

type Runner = Parts![Pos, Vel, Life, Color, Id, Owner];

const LANES: usize = 21;
const SECONDS: f32 = 0.5;
const SPEED: f32 = 4.0;
const START: f32 = -3.5;

/// A trail is two pixels wide, with one pixel between it and the next.
fn height(lane: usize) -> f32 {
    (3.0 * lane as f32 - 30.0) / PIXELS_A_UNIT
}

/// They are in no order, so the living move between rows.
fn lifetime(lane: usize) -> f32 {
    0.3 + (lane * 8 % LANES) as f32 * 0.07
}

/// One particle for each lane, which runs to the right.
fn runners(fixed_step: Option<f32>) -> System<Runner> {
    let builder = System::<Runner>::builder(LANES).on_update(Advance);
    let mut system =
        if let Some(seconds) = fixed_step { builder.fixed_step(seconds) } else { builder }.build().unwrap();
    for lane in 0..LANES {
        let (pos, life) = (Pos(vec3(START, height(lane), 0.0)), Life::new(lifetime(lane)));
        system.push(parts![pos, Vel(Vec3::X * SPEED), life, Color(Vec4::ONE), Id(0), Owner(0)]).unwrap();
    }
    system
}

/// Each lane is lit from where its particle was `SECONDS` ago to where it is, or to where it died.
#[track_caller]
fn assert_lanes(picture: &Picture, time: f32, start: f32, slack: f32) {
    let lit = picture.lit();
    let mut in_lanes = 0;
    for lane in 0..LANES {
        let xs = Vec::from_iter(lit.iter().filter(|at| (at.y - height(lane)).abs() < 0.1).map(|at| at.x));
        let [tail, head] = [(time - SECONDS).max(0.0), time.min(lifetime(lane))].map(|time| start + SPEED * time);
        let length = xs.len() as f32 / 2.0 / PIXELS_A_UNIT;
        assert!(xs.iter().all(|x| (tail - slack..head + slack).contains(x)), "lane {lane} at {time}: {xs:?}");
        assert!((length - (head - tail).max(0.0)).abs() < 2.0 * slack, "lane {lane} at {time}: {xs:?}");
        in_lanes += xs.len();
    }
    assert_eq!(in_lanes, lit.len(), "a trail has left its lane at {time}");
}

fn trails() -> Trails<Runner> {
    Trails::new(SECONDS, square(Blend::Additive).size(0.1))
}

#[test]
#[ignore = "needs a graphics adapter"]
fn each_trail_keeps_to_its_own_particle_at_any_frame_rate() {
    let mut rig = Rig::new();
    for (hertz, fixed_step) in [(20, None), (60, None), (240, None), (60, Some(0.01))] {
        let (mut system, mut trails) = (runners(fixed_step), trails());
        trails.record(&system);
        for frame in 1..=hertz * 9 / 4 {
            system.step(1.0 / hertz as f32).unwrap();
            trails.record(&system);
            if frame % (hertz / 4) == 0 {
                assert_lanes(&rig.render([trails.draw()]), frame as f32 / hertz as f32, START, 0.15);
            }
        }
        assert_eq!(trails.draw().count(), 0);
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn trails_follow_a_pause_and_a_new_origin() {
    let (mut rig, mut system, mut trails) = (Rig::new(), runners(None), trails());
    let run = |system: &mut System<Runner>, trails: &mut Trails<Runner>, frames| {
        for _ in 0..frames {
            system.step(1.0 / 64.0).unwrap();
            trails.record(system);
        }
    };
    trails.record(&system);
    run(&mut system, &mut trails, 48);
    system.pause();
    run(&mut system, &mut trails, 48);
    system.shift_origin(Vec3::NEG_X).unwrap();
    trails.shift_origin(Vec3::NEG_X);
    assert_lanes(&rig.render([trails.draw()]), 0.75, START + 1.0, 0.15);
    system.resume();
    run(&mut system, &mut trails, 16);
    assert_lanes(&rig.render([trails.draw()]), 1.0, START + 1.0, 0.15);
}

#[test]
fn a_limit_on_the_trails_also_limits_their_memory() {
    let mut system = System::<Parts![Pos, Id]>::builder(10_000).build().unwrap();
    system.burst(Burst::new(10_000)).unwrap();
    let mut trails = Trails::new(1.0, Material::additive()).segments(64).limit(10);
    let mut run = |frames| {
        for _ in 0..frames {
            system.step(1.0 / 50.0).unwrap();
            trails.record(&system);
        }
    };
    run(2);
    // A sample of every particle in every frame would take 12 MB.
    let growth = allocation_counter::measure(|| run(50)).bytes_current;
    assert!(growth < 1_000_000, "it grew by {growth} bytes");
    assert_eq!(trails.draw().count(), 10);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn trails_fade_even_if_the_game_gives_their_particles_one_id() {
    let (mut rig, mut system, mut trails) = (Rig::new(), runners(None), trails());
    system.column_mut::<Id>().fill(7);
    for _ in 0..45 {
        system.step(0.05).unwrap();
        trails.record(&system);
        rig.render([trails.draw()]);
    }
    assert_eq!(trails.draw().count(), 0);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_trail_keeps_its_shape_and_its_first_colour_when_its_particle_changes_row() {
    let mut rig = Rig::new();
    // The other particle has the first row, and dies at x = 105 or not at all.
    let [moved, stayed] = [99.5, 50.0].map(|start_of_other| {
        let birth = (set::<Vel>(vec3(6.0, 6.0, 0.0)), Lifetime::new(9.0));
        let wall = Kill::inside(Plane::new(Vec3::X * 105.0, Vec3::NEG_X));
        let update = (Gravity::EARTH, Advance, wall, over_life::<Color>([(0.0, RED), (0.05, GREEN)]));
        let mut system = System::<Runner>::builder(2).on_birth(birth).on_update(update).build().unwrap();
        let mut trails = Trails::new(2.0, square(Blend::Additive).size(0.5)).segments(8);
        for frame in 0..67 {
            // This frame's samples are replaced by those of the next.
            if frame == 5 {
                for start in [Vec3::X * start_of_other, vec3(-3.0, -1.0, 0.0)] {
                    system.burst(Burst::new(1).at(start)).unwrap();
                }
            }
            system.step(1.0 / 64.0).unwrap();
            trails.record(&system);
        }
        rig.render([trails.draw()])
    });
    assert!(stayed.lit().len() > 100 && stayed.at(-2.9, -0.9).x > stayed.at(-2.9, -0.9).y);
    // The change adds a point near the head.
    for at in moved.lit().into_iter().chain(stayed.lit()).filter(|at| at.x < 0.0) {
        assert!(moved.at(at.x, at.y).abs_diff_eq(stayed.at(at.x, at.y), 0.02), "at {at}");
    }
}
