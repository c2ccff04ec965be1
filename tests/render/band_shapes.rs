//! Where a band starts, ends and breaks, and how it is shaded along its length.

use crate::rig::*;
use motes::prelude::*;

type Bullet = Parts![Pos, Vel, Life, Id, Owner];

fn bullets(fixed_step: Option<f32>, velocity: Vec3, wall: Collide<Plane>, wrap_width: f32) -> System<Bullet> {
    let update = (Advance, wall, Wrap::new(vec3(wrap_width, 99.0, 99.0)));
    let builder = System::builder(99).on_birth((set::<Vel>(velocity), Lifetime::new(9.0))).on_update(update);
    if let Some(seconds) = fixed_step { builder.fixed_step(seconds) } else { builder }.build().unwrap()
}

fn wall_at(x: f32) -> Collide<Plane> {
    Collide::new(Plane::new(Vec3::X * x, Vec3::NEG_X))
}

/// Fires one bullet from `start`. Its trail is long enough to hardly narrow.
fn fire(mut system: System<Bullet>, start: Vec3, hertz: f32, seconds: f32) -> Effect {
    system.add_emitter(Emitter::new(Pulse::new(1)).at(start)).unwrap();
    let mut effect = Effect::new();
    let key = effect.add(system);
    effect.add_trails(key, Trails::new(16.0, square(Blend::Additive).size(0.5)).segments(1024));
    (0..(hertz * seconds).round() as u32).for_each(|_| effect.step(1.0 / hertz).unwrap());
    effect
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_trail_runs_from_birth_to_death_at_any_frame_rate() {
    let mut rig = Rig::new();
    for hertz in [5.0, 15.0, 30.0, 60.0, 240.0] {
        for fixed_step in [None, Some(0.02), Some(0.125)] {
            let system = bullets(fixed_step, Vec3::X * 60.0, wall_at(2.9).fatal(), 99.0);
            let effect = fire(system, Vec3::X * -3.0, hertz, 0.4);
            let extent = rig.render(effect.draws()).extent();
            assert_eq!(extent, [-3.0, -0.25, 2.875, 0.25], "{hertz} Hz, {fixed_step:?}");
        }
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_trail_reaches_the_wall_that_it_bounces_off() {
    let mut rig = Rig::new();
    for hertz in [5.0, 20.0, 240.0] {
        for fixed_step in [None, Some(0.02), Some(0.04)] {
            let system = bullets(fixed_step, vec3(10.0, 10.0, 0.0), wall_at(2.0).bounce(1.0), 99.0);
            let picture = rig.render(fire(system, vec3(-1.0, -3.0, 0.0), hertz, 0.6).draws());
            for (x, y) in [(0.0, -2.0), (1.9, 0.0), (0.0, 2.0)] {
                assert!(picture.at(x, y).x > 0.9, "({x}, {y}) at {hertz} Hz, {fixed_step:?}");
            }
            assert_eq!(picture.at(1.0, 0.0), Vec3::ZERO);
        }
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_trail_has_a_gap_where_its_particle_wraps() {
    let effect = fire(bullets(None, Vec3::X * 4.0, wall_at(99.0), 6.0), Vec3::X * 2.0, 20.0, 0.5);
    let picture = Rig::new().render(effect.draws());
    assert_eq!([-2.5, 0.0, 2.5].map(|x| picture.at(x, 0.0).x > 0.5), [true, false, true]);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_trail_does_not_age_while_its_emitter_is_paused() {
    let mut system = bullets(None, Vec3::X * 4.0, wall_at(99.0), 99.0);
    let id = system.add_emitter(Emitter::new(Pulse::new(1)).at(Vec3::X * -4.0)).unwrap();
    let mut trails = Trails::new(1.0, square(Blend::Additive).size(4.0));
    let [playing, paused] = [false, true].map(|is_paused| {
        if is_paused {
            system.emitter_mut(id).pause();
        }
        for _ in 0..96 {
            system.step(1.0 / 64.0).unwrap();
            trails.record(&system);
        }
        Rig::new().render([trails.draw()]).extent()
    });
    assert!(playing[0] <= -1.75 && playing[2] == 2.0, "{playing:?}");
    assert_eq!(paused, playing);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_ribbon_has_a_gap_where_its_emitter_teleports() {
    let mut beads = bullets(None, Vec3::ZERO, wall_at(99.0), 99.0);
    beads.add_emitter(Emitter::new(Rate(50.0))).unwrap();
    for (x, jumps) in [(-3.0, true), (-2.0, false), (2.0, true), (3.0, false)] {
        if jumps { beads.teleport(Vec3::X * x) } else { beads.move_to(Vec3::X * x) }.unwrap();
        beads.step(0.1).unwrap();
    }
    let picture = Rig::new().render([beads.draw(&square(Blend::Additive).ribbon())]);
    assert_eq!([-2.5, 0.0, 2.5].map(|x| picture.at(x, 0.0).x), [1.0, 0.0, 1.0]);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_ribbon_has_a_gap_where_its_emitter_moved_while_it_was_off() {
    let mut beads = bullets(None, Vec3::ZERO, wall_at(99.0), 99.0);
    beads.add_emitter(Emitter::new(Rate(50.0))).unwrap();
    for (x, is_on) in [(-3.0, true), (-2.0, true), (2.0, false), (2.0, true), (3.0, true)] {
        if is_on {
            beads.activate()
        } else {
            beads.deactivate()
        };
        beads.move_to(Vec3::X * x).unwrap();
        beads.step(0.1).unwrap();
    }
    let picture = Rig::new().render([beads.draw(&square(Blend::Additive).ribbon())]);
    assert_eq!([-2.5, 0.0, 2.5].map(|x| picture.at(x, 0.0).x), [1.0, 0.0, 1.0]);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_trail_keeps_a_bounce_that_was_simulated_before_it_was_drawn() {
    type Ball = Parts![Pos, PrevPos, Vel, Id];
    let builder = System::<Ball>::builder(1).fixed_step(0.2).on_birth(set::<Vel>(vec3(10.0, 10.0, 0.0)));
    let mut system = builder.on_update((Advance, wall_at(2.0).bounce(1.0))).build().unwrap();
    system.burst(Burst::new(1).at(vec3(-1.0, -3.0, 0.0))).unwrap();
    let mut effect = Effect::new();
    let key = effect.add(system);
    effect.add_trails(key, Trails::new(16.0, square(Blend::Additive).size(0.5)).segments(1024));
    (0..4).for_each(|_| effect.step(0.2).unwrap());
    assert!(Rig::new().render(effect.draws()).at(1.9, 0.0).x > 0.9);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_band_keeps_its_width_around_a_corner() {
    let points = [[-3.0, 0.0, 0.0], [0.0, 0.0, 0.0], [0.0, 3.0, 0.0]].map(|at| mote(at, 1.0, RED));
    let picture = Rig::new().draw(points, &square(Blend::Additive).ribbon());
    assert_eq!((picture.extent(), picture.lit().len()), ([-3.0, -0.5, 0.5, 3.0], 6 * 64));
    assert!(picture.0.iter().all(|pixel| pixel.x < 1.01), "segments overlap");
}

#[test]
#[ignore = "needs a graphics adapter"]
fn the_middle_of_a_texture_stays_straight_on_a_band_that_tapers() {
    let points = [mote([-3.0, 0.0, 0.0], 4.0, Vec4::ONE), mote([3.0, 0.0, 0.0], 1.0, Vec4::ONE)];
    let picture = Rig::new().draw(points, &Material::additive().ribbon().texture(&texture(1, &[RED, GREEN])));
    let (above, below) = (picture.at(-2.9, 1.0), picture.at(-2.9, -1.0));
    assert_eq!(above + below, vec3(1.0, 1.0, 0.0));
    for x in [-2.0, -1.0, 0.0, 1.0, 2.0] {
        picture.assert_at(x, 0.25, above);
        picture.assert_at(x, -0.125, below);
    }
}

#[test]
fn trails_past_the_limit_are_dropped_and_counted() {
    let mut system = System::<Parts![Pos, Life, Id]>::builder(100).on_birth(Lifetime::new(0.02)).build().unwrap();
    system.add_emitter(Emitter::new(Rate(1000.0))).unwrap();
    let mut effect = Effect::new();
    let key = effect.add(system);
    effect.add_trails(key, Trails::new(1000.0, Material::additive()).limit(50));
    effect.step(0.04).unwrap();
    assert_eq!((effect.draws().next().unwrap().count(), effect.counters().trail_points_dropped), (40, 0));
    (0..24).for_each(|_| effect.step(0.04).unwrap());
    assert_eq!(effect.draws().next().unwrap().count(), 50);
    assert!(effect.counters().trail_points_dropped >= 2 * 950 - 20, "{:?}", effect.counters());
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_part_that_a_shader_reads_is_blended_along_a_band() {
    let wgsl = "fn shade(f: Fragment) -> vec4f { return vec4f(f.parts[0].x, 0.0, 0.0, 1.0); }";
    let points =
        [(-4.0, 0.0), (4.0, 1.0)].map(|(x, heat)| Mote { heat: Heat(Vec2::X * heat), ..mote([x, 0.0, 0.0], 1.0, RED) });
    let picture = Rig::new().draw(points, &Material::opaque().ribbon().shader(wgsl).reads::<Heat>());
    for x in [-3.0, 0.0, 2.0] {
        picture.assert_at(x, 0.0, Vec3::X * (x + 4.0625) / 8.0);
    }
}
