//! The ways in which bands reach the device. Each must give the same picture.

use crate::rig::*;
use motes::prelude::*;
use motes::render::Draw;
use motes::wgpu::Limits;

type Comet = Parts![Pos, Vel, Color, Life, Id, Owner];

/// So thin that few bands share a pixel, and a wrong one shows.
const THIN: f32 = 0.004;

/// Forty jets of comets that bounce and die, so that their trails have every kind of point.
fn shower(rate: f32, blend: Blend) -> (System<Comet>, Trails<Comet>) {
    let birth = (Spray::new(Vec3::Y, 1.0, 1.0..4.0), Lifetime::new(0.5..1.5));
    let ground = Collide::new(Plane::new(Vec3::Y * -3.0, Vec3::Y)).bounce(0.7);
    let update = (Gravity::EARTH, Advance, ground, over_life::<Color>([(0.0, RED), (1.0, BLUE)]));
    let builder = System::<Comet>::builder(9000).seed(1).on_birth(birth).on_update(update);
    #[cfg(feature = "rayon")]
    let builder = builder.parallel();
    let mut comets = builder.build().unwrap();
    for jet in 0..40 {
        comets.add_emitter(Emitter::new(Rate(rate)).at(vec3(jet as f32 / 5.0 - 4.0, -1.0, 0.0))).unwrap();
    }
    let mut trails = Trails::new(0.5, square(blend).size(THIN));
    for _ in 0..90 {
        comets.step(1.0 / 60.0).unwrap();
        trails.record(&comets);
    }
    (comets, trails)
}

/// The picture, and the number of segments in it.
fn render(rig: &mut Rig, draw: Draw<'_>) -> (Picture, usize) {
    (rig.render([draw]), rig.renderer.stats().instances)
}

#[test]
#[ignore = "needs a graphics adapter"]
fn bands_that_are_cut_between_buffers_look_the_same() {
    let (mut large, mut small) =
        (Rig::new(), Rig::with_limits(Limits { max_buffer_size: 36_000, ..Limits::default() }));
    for blend in [Blend::Alpha, Blend::Additive] {
        let ((comets, trails), ribbons) = (shower(100.0, blend), square(blend).size(THIN).ribbon());
        for [whole, cut] in [[trails.draw(), trails.draw()], [comets.draw(&ribbons), comets.draw(&ribbons)]] {
            let whole = render(&mut large, whole);
            assert!(render(&mut small, cut) == whole, "{blend:?}");
            assert!(whole.0.lit().len() > 1000 && small.renderer.stats().draw_calls > 4);
        }
    }
}

#[test]
#[cfg(feature = "rayon")]
#[ignore = "needs a graphics adapter"]
fn threads_build_the_same_trails() {
    let (mut rig, (_, trails)) = (Rig::new(), shower(150.0, Blend::Alpha));
    let [one, three] = [1, 3].map(|count| {
        let threads = rayon::ThreadPoolBuilder::new().num_threads(count).build().unwrap();
        threads.install(|| render(&mut rig, trails.draw()))
    });
    assert!(one == three && one.1 > 50_000, "{} and {} segments", one.1, three.1);
}

#[test]
#[cfg(feature = "rayon")]
#[ignore = "needs a graphics adapter"]
fn a_ribbon_that_several_threads_write_is_counted_once() {
    const POINTS: usize = 40_000;
    let mut points = System::<Mote>::builder(POINTS).parallel().build().unwrap();
    for index in 0..POINTS {
        points.push(mote([index as f32 / POINTS as f32 * 6.0 - 3.0, 0.0, 0.0], 2.0, RED)).unwrap();
    }
    let (mut rig, material) = (Rig::new(), square(Blend::Additive).ribbon());
    let threads = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    let (picture, segments) = threads.install(|| render(&mut rig, points.draw(&material)));
    assert_eq!((picture.extent(), picture.lit().len(), segments), ([-3.0, -1.0, 3.0, 1.0], 48 * 16, POINTS - 1));
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_ribbon_that_is_all_gaps_takes_no_draw_call() {
    let mut rig = Rig::new();
    let points = [-2.0, 0.0, 2.0].map(|x| mote([x, 0.0, 0.0], 1.0, RED));
    for (longest, draw_calls) in [(3.0, 1), (1.0, 0)] {
        rig.draw(points, &square(Blend::Additive).ribbon().break_at(longest));
        assert_eq!(rig.renderer.stats().draw_calls, draw_calls);
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_newer_trail_covers_an_older_one_in_any_row() {
    let mut comets = System::<Comet>::builder(3).on_update(Advance).build().unwrap();
    // When the first dies, the last takes its row.
    for (y, lifetime, color) in [(3.0, 0.1, BLUE), (0.0, 9.0, RED), (0.0, 9.0, GREEN)] {
        let (pos, vel) = (Pos(vec3(-3.0, y, 0.0)), Vel(Vec3::X * 3.25));
        comets.push(parts![pos, vel, Color(color), Life::new(lifetime), Id(0), Owner(0)]).unwrap();
    }
    let mut trails = Trails::new(0.5, square(Blend::Alpha).size(2.0));
    for _ in 0..64 {
        comets.step(1.0 / 64.0).unwrap();
        trails.record(&comets);
    }
    assert_eq!(comets.get(0).unwrap().get::<Color>(), GREEN);
    let near_head = Rig::new().render([trails.draw()]).at(0.0, 0.0);
    assert!(near_head.y > 0.7 && near_head.x < 0.3, "{near_head}");
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_trail_looks_the_same_whatever_its_samples_hold() {
    fn trace<P>(rig: &mut Rig, material: Material<P>, particle: impl Fn(Pos, Vel, Life) -> P) -> Picture
    where
        P: Has<Pos> + Has<Vel> + Has<Life> + Has<Id>,
    {
        let ground = Collide::new(Plane::new(Vec3::Y * -2.0, Vec3::Y)).bounce(0.9);
        let mut comets = System::<P>::builder(2).on_update((Gravity::EARTH, Advance, ground)).build().unwrap();
        // The first dies and gives its row to the second, which then bounces.
        for (x, lifetime) in [(1.0, 0.4), (-3.0, 9.0)] {
            comets.push(particle(Pos(vec3(x, 0.0, 0.0)), Vel(Vec3::X * 3.0), Life::new(lifetime))).unwrap();
        }
        let mut trails = Trails::new(1.0, material.size(0.5));
        for _ in 0..56 {
            comets.step(1.0 / 64.0).unwrap();
            trails.record(&comets);
        }
        rig.render([trails.draw()])
    }
    let (rig, yellow) = (&mut Rig::new(), Color(RED.max(GREEN)));
    let expected = trace(rig, square(Blend::Additive), |pos, vel, life| parts![pos, vel, life, Id(0), yellow]);
    assert!(expected.lit().len() > 60 && expected.0.iter().all(|pixel| pixel.x == pixel.y && pixel.z == 0.0));

    let packed = Color8([255, 255, 0, 255]);
    let picture = trace(rig, square(Blend::Additive), |pos, vel, life| parts![pos, vel, life, Id(0), packed]);
    assert_eq!(picture.difference(&expected), 0);

    let turned = |pos, vel, life| parts![pos, vel, life, Id(0), yellow, Rotation(1.0)];
    assert_eq!(trace(rig, square(Blend::Additive), turned).difference(&expected), 0);

    let wgsl = "fn shade(f: Fragment) -> vec4f { return f.color * vec4f(f.parts[0].xy, 0.0, 1.0); }";
    let shaded = square(Blend::Additive).shader(wgsl).reads::<Heat>();
    let picture = trace(rig, shaded, |pos, vel, life| parts![pos, vel, life, Id(0), Heat(Vec2::ONE)]);
    assert_eq!(picture.difference(&expected), 0);
}
