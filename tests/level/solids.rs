//! Capsules, radii, moving solids, and sets of solids.

use crate::rig::*;
use motes::affect::{AnySolid, Capsule, DistanceField, HeightField, Solid, Solids};
use motes::grid::Grid;
use motes::prelude::*;

on_both! {
    a_capsule_reflects_from_its_side_and_its_ends,
    nothing_passes_through_a_capsule,
    a_radius_follows_the_size,
    a_moving_solid_sweeps_everything_before_it,
    a_rising_floor_carries_what_rests_on_it,
    a_file_moves_its_solid_with_parameters,
    the_world_outlasts_a_shift_a_parameter_and_a_reload,
    each_play_of_a_pool_meets_the_world,
}

const ELASTIC: &str = "update: [advance, collide_world(bounce: 1)]";

fn a_capsule_reflects_from_its_side_and_its_ends(on: On) {
    let capsule = Solids::from_iter([Capsule::new([0.0, -1.0, 0.0], [0.0, 1.0, 0.0], 0.5)]);
    let cases = [
        ("(3, 0.5, 0)", "(-50, 0, 0)", [3.0, 0.5, 0.0]),
        ("(0, 4, 0)", "(0, -50, 0)", [0.0, 4.0, 0.0]),
        // It meets the lower end at (0.4, -1.3, 0) after 2.6, and leaves along (0.28, -0.96, 0).
        ("(3, -1.3, 0)", "(-50, 0, 0)", [0.4 + 0.28 * 2.4, -1.3 - 0.96 * 2.4, 0.0]),
        ("(3, 1.6, 0)", "(-50, 0, 0)", [-2.0, 1.6, 0.0]),
    ];
    for (start, velocity, end) in cases {
        let mut effect = on.among(&capsule, 1, &format!("point({start}), velocity({velocity})"), ELASTIC);
        assert_near(run(&mut effect, 1, 0.1)[0].get::<Pos>(), end.into(), 1e-3);
    }
}

fn nothing_passes_through_a_capsule(on: On) {
    let (start, end) = (vec3(-0.3, -0.6, 0.2), vec3(0.3, 0.6, -0.2));
    for (start, end) in [(start, end), (Vec3::ZERO, Vec3::ZERO)] {
        let capsule = Solids::from_iter([Capsule::new(start, end, 0.05)]);
        let update = "update: [advance, collide_world(fatal: true)]";
        let mut effect = on.among(&capsule, 2000, "sphere(radius: 2, surface: true), radial(speed: -300)", update);
        assert_eq!(run(&mut effect, 1, 0.05).len(), 0);
    }
}

fn a_radius_follows_the_size(on: On) {
    let tops: [AnySolid; 4] = [
        Plane::GROUND.into(),
        Sphere::new(2.0).at([0.0, -2.0, 0.0]).into(),
        Cuboid::new(Vec3::splat(2.0)).at([0.0, -1.0, 0.0]).into(),
        Capsule::new([-1.0, -1.0, 0.0], [1.0, -1.0, 0.0], 1.0).into(),
    ];
    for solid in tops {
        let update = "update: [advance, collide_world(bounce: 0, radius: 0.5)]";
        let mut effect =
            on.among(&Solids(vec![solid]), 20, "point((0, 3, 0)), velocity((0, -40, 0)), size((0, 2))", update);
        run(&mut effect, 3, 0.05);
        for particle in effect.particles::<Parts![Pos, Size]>(0).unwrap() {
            assert_near(particle.get::<Pos>(), Vec3::Y * particle.get::<Size>() / 2.0, 1e-3);
        }
    }
}

#[test]
fn rays_refuse_a_radius() {
    let builder = System::<Parts![Pos, Vel]>::builder(1).on_update(Collide::new(Rays).radius(0.5));
    assert_says(builder.build().unwrap_err(), "a collision radius needs solids");
}

fn a_moving_solid_sweeps_everything_before_it(on: On) {
    let wall = Cuboid::new([0.01, 4.0, 4.0]);
    let slab = Grid::from_fn([8; 3], vec3(-0.4, -2.0, -2.0)..vec3(0.4, 2.0, 2.0), |at| at.x.abs() - 0.15).unwrap();
    let bats: [AnySolid; 3] = [wall.into(), Plane::new(Vec3::ZERO, Vec3::X).into(), DistanceField::new(slab).into()];
    for (bat, speed) in bats.iter().flat_map(|bat| [(bat, 5.0), (bat, 2000.0)]) {
        for fixed in ["", "fixed_step: 0.0125,"] {
            let update = format!("{fixed} update: [advance, collide_world(bounce: 0.5)]");
            let mut effect = on.among(&Solids::default(), 300, "sphere(radius: 0.8, center: (2, 0, 0))", &update);
            let mut bat = bat.clone().moving(Vec3::ZERO);
            for _ in 0..20 {
                bat.move_by(Vec3::X * speed * 0.05, 0.05);
                effect.set_world(&Solids::from_iter([bat.clone()])).and(effect.step(0.05)).unwrap();
            }
            let is_hit = |velocity: Vec3| (velocity / speed).abs_diff_eq(Vec3::X * 1.5, 1e-3);
            assert_all(&run(&mut effect, 0, 0.0), 300, |place, velocity| place.x > speed && is_hit(velocity));
        }
    }
}

fn a_rising_floor_carries_what_rests_on_it(on: On) {
    let level = HeightField::from_fn([4, 4], Vec2::splat(-2.0)..Vec2::splat(2.0), |_| 0.0).unwrap();
    for floor in [AnySolid::from(level), Cuboid::new([40.0, 2.0, 4.0]).at([0.0, -1.0, 0.0]).into()] {
        let update = "update: [gravity((0, -10, 0)), advance, collide_world(bounce: 0, friction: 1)]";
        let mut effect = on.among(&Solids::default(), 30, "disc(center: (0, 0.5, 0))", update);
        let (mut floor, velocity) = (floor.moving(Vec3::ZERO), vec3(1.0, 2.0, 0.0));
        for _ in 0..40 {
            floor.move_by(velocity * 0.05, 0.05);
            // The still plane must not take the velocity of the floor, nor give it its own.
            let solids = Solids(vec![Plane::GROUND.into(), floor.clone().into()]);
            effect.set_world(&solids).and(effect.step(0.05)).unwrap();
        }
        assert_all(&run(&mut effect, 0, 0.0), 30, |place, own| {
            (place.y - 4.0).abs() < 1e-3 && own.abs_diff_eq(velocity, 1e-3)
        });
    }
}

fn a_file_moves_its_solid_with_parameters(on: On) {
    let ball = r#"sphere(radius: 0.5, center: param("place"), velocity: param("velocity"))"#;
    let mut effect = on.spawn(&file(
        r#"parameters: [vector(name: "place", default: (-5, 0, 0)), vector(name: "velocity", default: (0, 0, 0))],"#,
        &format!("emitters: [(pulses: [(count: 1)])], update: [advance, collide(solids: [{ball}], bounce: 1)]"),
    ));
    run(&mut effect, 1, 0.1);
    effect.set_parameter("place", Vec3::X * 5.0).and(effect.set_parameter("velocity", Vec3::X * 100.0)).unwrap();
    // It is hit after 4.5 of the 10, and then goes twice as fast as the ball.
    assert_all(&run(&mut effect, 1, 0.1), 1, |place, _| place.abs_diff_eq(Vec3::X * 11.0, 1e-3));
}

fn the_world_outlasts_a_shift_a_parameter_and_a_reload(on: On) {
    let rain = |rate: u32| {
        let update = r#"update: [advance, collide_world(bounce: param("bounce"))]"#;
        let system = format!("emitters: [(rate: {rate})], birth: [velocity((0, -900, 0))], {update}");
        file(r#"parameters: [number(name: "bounce", default: 0, min: 0, max: 1)],"#, &system)
    };
    let mut effect = on.spawn(&rain(100));
    let lies_at = |effect: &mut motes::file::Instance, height: f32| {
        effect.clear();
        let lowest = run(effect, 4, 0.05).iter().map(|body| body.get::<Pos>().y).fold(f32::MAX, f32::min);
        assert!((lowest - height).abs() < 1e-2, "{lowest} is not {height}");
    };
    effect.shift_origin(Vec3::Y * 2.0).unwrap();
    effect.set_world(&Solids::from_iter([Plane::new(Vec3::Y * -3.0, Vec3::Y)])).unwrap();
    lies_at(&mut effect, -3.0);
    effect.shift_origin(Vec3::Y * 10.0).unwrap();
    effect.set_parameter("bounce", 0.0).unwrap();
    lies_at(&mut effect, -13.0);
    effect.reload(&rain(200)).unwrap();
    lies_at(&mut effect, -13.0);
    assert_says(effect.set_world(&Solids::from_iter([Sphere::new(-1.0)])).unwrap_err(), "radius is -1");
    lies_at(&mut effect, -13.0);
}

fn each_play_of_a_pool_meets_the_world(on: On) {
    let update = r#"update: [advance, collide_world(bounce: param("bounce"))]"#;
    let system = format!("emitters: [(pulses: [(count: 1)])], birth: [velocity((0, -10, 0))], {update}");
    let mut pool = on.pool(&file(r#"parameters: [number(name: "bounce", default: 0, min: 0, max: 1)],"#, &system), 3);
    pool.set_world(&Solids(vec![Plane::GROUND.into(), Cuboid::new(Vec3::ONE).at([2.0, 0.0, 0.0]).into()])).unwrap();
    let plays = [0.0, 1.0, 2.0].map(|x| pool.play([x, 1.0, 0.0]).unwrap());
    pool.play_mut(plays[1])
        .set_parameter("bounce", 1.0)
        .and(pool.play_mut(plays[2]).set_parameter("bounce", 0.5))
        .unwrap();
    pool.step(0.2).unwrap();
    let particles = pool.particles::<Body>(0).unwrap();
    for (play, height) in plays.into_iter().zip([0.0, 1.0, 1.25]) {
        let found = particles.iter().find(|(owner, _)| *owner == play).unwrap().1.get::<Pos>().y;
        assert!((found - height).abs() < 1e-3, "{found} is not {height}");
    }
}

#[test]
fn an_own_space_cannot_use_the_world() {
    let text = "(version: 2, systems: [(own_space: true, update: [advance, collide_world()])])";
    let error = motes::file::EffectFile::from_bytes(text.as_bytes()).unwrap_err();
    assert_eq!(error.field(), Some("systems[0].update[1]"));
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_set_changes_size_and_kinds_without_a_new_pipeline() {
    let gpu = open_gpu();
    let update = (Advance, Collide::new(Solids::default()).bounce(0.0), Kill::inside(Solids::default()));
    let builder = System::<Parts![Pos, Vel], Gpu>::builder(8).on_birth(set::<Vel>(Vec3::Y * -1000.0));
    let mut system = builder.on_update(update).build_on(&gpu).unwrap();
    let mut landing = |solids: &Solids, deadly: Solids| {
        system.tune(|collider: &mut Collide<Solids>| collider.solid = solids.clone()).unwrap();
        system.tune(|volume: &mut Kill<Solids>| volume.solid = deadly).unwrap();
        system.restart();
        system.burst(Burst::new(1).at(Vec3::Y * 100.0)).and(system.step(0.125)).unwrap();
        system.read_back().unwrap().first().map(|drop| drop.get::<Pos>().y.round())
    };
    let mut solids = Solids::default();
    assert_eq!(landing(&solids, Solids::default()), Some(-25.0));
    let pipelines = gpu.pipelines();
    for height in 1..40 {
        let top = Vec3::Y * height as f32;
        let ball = Grid::from_fn([12; 3], Vec3::splat(-3.0)..Vec3::splat(3.0), |at| at.length() - 2.0).unwrap();
        match height % 6 {
            0 => solids.push(Plane::new(top, Vec3::Y)),
            1 => solids.push(Sphere::new(1.0).at(top - Vec3::Y)),
            2 => solids.push(Cuboid::new(Vec3::splat(2.0)).at(top - Vec3::Y).moving(Vec3::X)),
            3 => solids.push(Capsule::new(Vec3::ZERO, top - Vec3::Y, 1.0)),
            4 => solids.push(HeightField::from_fn([40; 2], -Vec2::ONE..Vec2::ONE, |_| top.y).unwrap()),
            _ => solids.push(DistanceField::new(ball).at(top - Vec3::Y * 2.0)),
        }
        assert_eq!(landing(&solids, Solids::default()), Some(top.y));
    }
    let balls = |count| Solids::from_iter((0..count).map(|index| Sphere::new(0.4).at(Vec3::Y * index as f32)));
    assert_eq!((landing(&solids, balls(39)), landing(&solids, balls(40))), (Some(39.0), None));
    assert_eq!(gpu.pipelines(), pipelines);
}
