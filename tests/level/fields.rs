//! Height fields and distance fields as solids.

use crate::rig::*;
use motes::affect::{DistanceField, HeightField, MeshBaker, Solids};
use motes::grid::Grid;
use motes::prelude::*;

on_both! {
    a_slope_reflects_as_a_plane_does,
    nothing_passes_through_a_ridge_of_one_cell,
    nothing_ends_below_rough_ground,
    nothing_leaves_a_thin_shell,
    particles_come_to_rest_and_slide_downhill,
    a_radius_keeps_particles_off_a_field,
    a_baked_box_stops_what_a_cuboid_stops,
    a_particle_that_grazes_an_edge_is_not_thrown_aside,
}

const BOUNCING: &str = "update: [gravity((0, -9.8, 0)), advance, collide_world(bounce: 0.9)]";

fn heights(height_at: impl Fn(Vec2) -> f32) -> HeightField {
    HeightField::from_fn([80, 64], vec2(-10.0, -8.0)..vec2(10.0, 8.0), height_at).unwrap()
}

fn distances(distance_at: impl Fn(Vec3) -> f32) -> DistanceField {
    DistanceField::new(Grid::from_fn([40; 3], Vec3::splat(-2.0)..Vec3::splat(2.0), distance_at).unwrap())
}

/// The plane through the origin with this normal, as each kind of field.
fn slopes(normal: Vec3) -> [Solids; 2] {
    let as_heights = heights(|at| -(normal.x * at.x + normal.z * at.y) / normal.y);
    [Solids::from_iter([as_heights]), Solids::from_iter([distances(|at| at.dot(normal))])]
}

fn a_slope_reflects_as_a_plane_does(on: On) {
    let normal = vec3(0.36, 0.8, -0.48);
    let birth = "sphere(radius: 0.2, center: (0, 0.8, 0)), spray(direction: (0, -1, 0), angle: 15, speed: 30)";
    let after = |solids: &Solids| run(&mut on.among(solids, 200, birth, "update: [advance, collide_world()]"), 1, 0.05);
    let expected = after(&Solids::from_iter([Plane::new(Vec3::ZERO, normal)]));
    assert_all(&expected, 200, |_, velocity| velocity.dot(normal) > 5.0);
    for field in slopes(normal) {
        for (found, expected) in after(&field).iter().zip(&expected) {
            assert_near(found.get::<Pos>(), expected.get::<Pos>(), 1e-3);
            assert_near(found.get::<Vel>(), expected.get::<Vel>(), 1e-2);
        }
    }
}

fn nothing_passes_through_a_ridge_of_one_cell(on: On) {
    // The centre of a cell is at 2.125, and a step at 30 m/s crosses six cells.
    let ridge = heights(|at| if (at.x - 2.125).abs() < 0.1 { 500.0 } else { 0.0 });
    for speed in [30, 3000] {
        let birth = format!("sphere(center: (-1, 2, 0)), spray(direction: (1, 0, 0), angle: 3, speed: {speed})");
        let mut effect = on.among(&Solids::from_iter([ridge.clone()]), 1000, &birth, BOUNCING);
        assert_all(&run(&mut effect, 20, 0.05), 1000, |place, velocity| place.x < 2.125 && velocity.x < 0.0);
    }
}

fn nothing_ends_below_rough_ground(on: On) {
    let rough = |at: Vec2| (motes::lanes::hash(at.x.to_bits(), at.y.to_bits()) % 1000) as f32 / 1000.0;
    for (offset, dt) in [(Vec3::ZERO, 0.05), (Vec3::ZERO, 1.0 / 240.0), (vec3(3000.0, -200.0, 1000.0), 0.05)] {
        let ground = heights(rough).at(offset).scaled([1.0, 1.5, 2.0]);
        let birth = "sphere(center: (0, 3, 0)), spray(direction: (0, -1, 0), angle: 90, speed: (0, 30))";
        let ground = Solids::from_iter([ground]);
        let mut effect = on.among(&ground, 2000, birth, BOUNCING);
        effect.teleport(offset).unwrap();
        let mut probe = System::<Parts![Pos]>::builder(2000).on_update(Kill::inside(ground)).build().unwrap();
        for _ in 0..30 {
            probe.clear();
            run(&mut effect, 2, dt).iter().for_each(|body| probe.push(parts![Pos(body.get::<Pos>())]).unwrap());
            probe.step(1.0).unwrap();
            assert_eq!(probe.len(), 2000, "at {offset}, in steps of {dt}");
        }
        probe.clear();
        probe.push(parts![Pos(offset - Vec3::Y * 0.01)]).and(probe.step(1.0)).unwrap();
        assert!(probe.is_empty(), "the probe must find a particle that is in the ground");
    }
}

fn nothing_leaves_a_thin_shell(on: On) {
    let ball = distances(|at| (at.length() - 1.5).abs() - 0.1);
    let room = distances(|at| (at.abs().max_element() - 1.2).abs() - 0.1).rotated(Quat::from_rotation_x(0.4));
    for (shell, reach) in [(ball.clone(), 1.5), (ball.scaled(0.25), 0.375), (room, 2.1)] {
        for (bounce, dt) in [(1.0, 0.05), (0.0, 0.05), (0.5, 1.0 / 240.0)] {
            let update = format!("update: [gravity((0, -9.8, 0)), advance, collide_world(bounce: {bounce})]");
            let solids = Solids::from_iter([shell.clone().at(Vec3::X * 50.0)]);
            let mut effect = on.among(&solids, 500, "sphere(radius: 0.2), radial(speed: (1, 30))", &update);
            effect.teleport(Vec3::X * 50.0).unwrap();
            assert_all(&run(&mut effect, 60, dt), 500, |place, _| place.distance(Vec3::X * 50.0) < reach);
        }
    }
}

fn particles_come_to_rest_and_slide_downhill(on: On) {
    let normal = vec3(0.28, 0.96, 0.0);
    let birth = "box(size: (0.2, 0, 2), center: (-1, 0.5, 0))";
    for field in slopes(normal) {
        let after = |friction: f32| {
            let update =
                format!("update: [gravity((0, -10, 0)), advance, collide_world(bounce: 0.2, friction: {friction})]");
            run(&mut on.among(&field, 50, birth, &update), 72, 1.0 / 60.0)
        };
        let is_on_slope = |place: Vec3| (0.0..0.002).contains(&place.dot(normal));
        assert_all(&after(1.0), 50, |place, velocity| is_on_slope(place) && velocity.length() < 1e-3 && place.x < -0.8);
        // Without friction, the speed down the slope is that of 1.2 s at 2.8 m/s².
        assert_all(&after(0.0), 50, |place, velocity| is_on_slope(place) && (velocity.length() - 3.36).abs() < 0.02);
    }
}

fn a_radius_keeps_particles_off_a_field(on: On) {
    for field in slopes(Vec3::Y) {
        let update = "update: [gravity((0, -10, 0)), advance, collide_world(bounce: 0, radius: 0.5)]";
        let mut effect = on.among(&field, 20, "sphere(radius: 0.3, center: (0, 1, 0)), size(0.6)", update);
        assert_all(&run(&mut effect, 40, 0.05), 20, |place, _| (place.y - 0.3).abs() < 0.002);
    }
}

/// A box from -1 to 1, whose faces share no vertices.
fn cube() -> MeshBaker {
    let face = |side: usize| {
        let [normal, u, v] = [0, 1, 2].map(|turn| Vec3::AXES[(side / 2 + turn) % 3]);
        let (normal, u) = if side.is_multiple_of(2) { (normal, u) } else { (-normal, -u) };
        [normal - u - v, normal + u - v, normal + u + v, normal - u + v]
    };
    let triangles = (0..24).step_by(4).flat_map(|first| [[first, first + 1, first + 2], [first, first + 2, first + 3]]);
    MeshBaker::new(&Vec::from_iter((0..6).flat_map(face)), &Vec::from_iter(triangles)).unwrap()
}

fn a_baked_box_stops_what_a_cuboid_stops(on: On) {
    let birth = "box(size: (1.6, 0, 1.6), center: (0, 3, 0)), velocity((0, -30, 0))";
    let baked = [
        (Solids::from_iter([cube().height_field(0.1).unwrap()]), 1.0),
        (Solids::from_iter([cube().distance_field(0.1).unwrap()]), 1.0),
        (Solids::from_iter([cube().shell(0.1, 0.3).unwrap()]), 1.15),
    ];
    for (solids, top) in baked {
        let mut effect = on.among(&solids, 300, birth, "update: [advance, collide_world(bounce: 0)]");
        assert_all(&run(&mut effect, 5, 0.05), 300, |place, _| (place.y - top).abs() < 0.002);
    }
}

fn a_particle_that_grazes_an_edge_is_not_thrown_aside(on: On) {
    let cube = Solids::from_iter([cube().distance_field(0.1).unwrap()]);
    // Each would end its step within a few centimetres of an edge.
    let birth = "sphere(radius: 0.05, center: (0.47, 2.19, 1.13)), velocity((10.55, -24.86, -13.07))";
    let [free, stopped] = [Solids::default(), cube].map(|solids| {
        run(&mut on.among(&solids, 20_000, birth, "update: [advance, collide_world(bounce: 0)]"), 1, 0.05)
    });
    let moves = free.iter().zip(&stopped).map(|(free, stopped)| free.get::<Pos>().distance(stopped.get::<Pos>()));
    let farthest = moves.fold(0.0, f32::max);
    assert!((0.02..0.2).contains(&farthest), "{farthest}");
}

#[test]
fn a_padded_field_has_room_for_large_particles() {
    let solids = Solids::from_iter([cube().padding(0.5).distance_field(0.1).unwrap()]);
    let birth = "point((0, 3, 0)), velocity((0, -30, 0))";
    let mut effect = On::Cpu.among(&solids, 1, birth, "update: [advance, collide_world(bounce: 0, radius: 0.5)]");
    assert_all(&run(&mut effect, 5, 0.05), 1, |place, _| (place.y - 1.5).abs() < 0.002);
}

#[test]
fn a_mesh_gives_its_heights_and_its_signed_distances() {
    let cube = cube();
    // The first two are on the edge between two triangles.
    assert_eq!(
        [Vec2::ZERO, Vec2::splat(0.3), vec2(1.5, 0.0)].map(|at| (cube.height_at(at) * 1e4).round()),
        [1e4, 1e4, -1e4]
    );
    let distances =
        [Vec3::ZERO, vec3(0.9, 0.8, 0.7), Vec3::X * 3.0, vec3(4.0, 5.0, 0.0)].map(|at| cube.distance_to(at));
    assert!(Vec4::from(distances).abs_diff_eq(vec4(-1.0, -0.1, 2.0, 5.0), 1e-5), "{distances:?}");
}

#[test]
fn a_mesh_that_cannot_be_baked_is_refused() {
    let corners = [Vec3::ZERO, Vec3::X, Vec3::Y];
    assert_says(MeshBaker::new(&[], &[]).unwrap_err(), "the mesh is empty");
    assert_says(MeshBaker::new(&corners, &[[0, 1, 1]]).unwrap_err(), "the mesh is empty");
    assert_says(MeshBaker::new(&corners, &[[0, 1, 3]]).unwrap_err(), "is 3, past the limit of 2");
    assert_says(MeshBaker::new(&[Vec3::NAN; 3], &[[0, 1, 2]]).unwrap_err(), "a mesh's vertex is NaN");
    assert_says(cube().distance_field(1e-4).unwrap_err(), "past the limit of 16777216");
    assert_says(cube().height_field(1e-12).unwrap_err(), "past the limit of 16777216");
    assert_says(cube().height_field(0.0).unwrap_err(), "the size of a cell is 0");
    assert_says(cube().shell(0.1, 0.1).unwrap_err(), "at least two cells");
}

/// The height at which a drop lands.
fn landing(field: &HeightField, at: Vec2) -> f32 {
    let birth = format!("point(({}, 90, {})), velocity((0, -100, 0))", at.x, at.y);
    let file = file("", &format!("birth: [{birth}], update: [advance, collide_world(fatal: true)]"));
    let mut effect =
        file.spawner().listen([EventKind::Collision], 1).world(&Solids::from_iter([field.clone()])).spawn().unwrap();
    effect.burst_each(Burst::new(1)).and(effect.step(0.99)).unwrap();
    effect.events::<Body>(0)[0].particle.get::<Pos>().y
}

#[test]
fn part_of_a_height_field_is_updated_and_the_rest_is_kept() {
    let slope = |at: Vec2| 0.25 * at.x + 0.125 * at.y;
    let near = |found: f32, expected: f32| assert!((found - expected).abs() < 2e-3, "{found} is not {expected}");
    let mut field = heights(|_| 0.0).at([0.0, 1.0, 0.0]).scaled([1.0, 2.0, 1.0]);
    field.update(Vec2::splat(-99.0)..Vec2::splat(99.0), slope).unwrap();
    // Outside, the edge goes on. The last centre is at 9.875.
    near(landing(&field, vec2(12.0, 2.0)), slope(vec2(9.875, 2.0)));

    let mut calls = 0;
    field.recenter([0.2, -0.2], |_| unreachable!("it has not moved by a cell")).unwrap();
    field.recenter([5.0, -0.3], |at| (slope(at), calls += 1).0).unwrap();
    assert_eq!(calls, 80 * 64 - 60 * 63);
    [vec2(12.0, 2.0), vec2(-3.0, -8.1), vec2(1.3, 0.7)].into_iter().for_each(|at| near(landing(&field, at), slope(at)));

    field.update(Vec2::ZERO..Vec2::ONE, |_| 7.0).unwrap();
    near(landing(&field, Vec2::splat(0.5)), 7.0);
    near(landing(&field, Vec2::splat(1.5)), slope(Vec2::splat(1.5)));

    let before = field.clone();
    assert_says(field.recenter([50.0, 0.0], |_| f32::NAN).unwrap_err(), "a value of a grid is NaN");
    assert_says(field.recenter([f32::NAN, 0.0], slope).unwrap_err(), "the centre of a height field");
    assert_eq!(field, before);
}

#[test]
fn a_field_gives_the_same_particles_alone_in_a_set_and_on_threads() {
    fn after<S: motes::affect::Solid>(solid: S, is_parallel: bool) -> Vec<Body> {
        let builder =
            System::<Body>::builder(20_000).seed(1).on_birth((Sphere::new(0.3).at(Vec3::Y), Radial::new(0.0..9.0)));
        let builder = builder.on_update((Gravity::EARTH, Advance, Collide::new(solid)));
        let mut system = if is_parallel { builder.parallel() } else { builder }.build().unwrap();
        system.burst(Burst::new(20_000)).unwrap();
        (0..15).for_each(|_| system.step(0.05).unwrap());
        system.iter().collect()
    }
    let (hills, rock) = (heights(|at| 0.3 * at.x.sin()), distances(|at| at.length() - 0.5));
    let expected = after((hills.clone(), rock.clone()), false);
    assert!(expected.iter().all(|body| body.get::<Pos>().y > -0.3));
    let set = Solids(vec![rock.into(), hills.into()]);
    assert!(after(set.clone(), false) == expected && after(set, true) == expected);
}
