//! Curves, fading, turning and flipbooks.

use crate::common::*;
use motes::prelude::*;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use std::f32::consts::{FRAC_PI_2, TAU};

/// The curve's value at `place`, found through the speed of a particle.
fn sampled(curve: impl Into<Curve<Vec3>>, place: f32) -> Vec3 {
    after(over_speed::<Pos>(curve), body(Vec3::ZERO, Vec3::X * place), 0.1, 10.0).pos.0
}

fn key() -> impl Strategy<Value = (f32, Vec3)> {
    (0.0f32..10.0, prop::array::uniform3(-1.0f32..1.0).prop_map(Vec3::from))
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_curve_joins_its_keys_by_lines(
        mut keys in prop::collection::vec(key(), 1..=16),
        place in 0.0f32..10.0,
    ) {
        keys.sort_by(|a, b| a.0.total_cmp(&b.0));
        let expected = match keys.partition_point(|key| key.0 <= place) {
            0 => keys[0].1,
            next if next == keys.len() => keys[next - 1].1,
            next => keys[next - 1].1.lerp(keys[next].1, (place - keys[next - 1].0) / (keys[next].0 - keys[next - 1].0)),
        };
        assert_near(sampled(Curve::new(keys), place), expected, 1e-4);
    }
}

#[test]
fn two_keys_at_one_place_make_a_step() {
    let step = [(0.0, Vec3::X), (2.0, Vec3::X), (2.0, Vec3::Y), (4.0, Vec3::Y)];
    assert_eq!([1.99, 2.0, 9.0].map(|place| sampled(step, place)), [Vec3::X, Vec3::Y, Vec3::Y]);
    assert_eq!([1.99, 2.01].map(|place| sampled([step[1], step[2]], place)), [Vec3::X, Vec3::Y]);
}

#[test]
fn the_short_cut_for_one_line_gives_the_same_bits() {
    let (a, b) = (vec3(0.1, -0.7, 3.3), vec3(0.9, 0.3, 0.0));
    for place in [0.0, 0.123, 0.77, 1.0, 5.0] {
        assert_eq!(sampled([a, b], place), sampled([(-1.0, a), (0.0, a), (1.0, b)], place));
    }
}

type Sprite = Parts![Life, Size, Color, Color8, Fade];

fn sprite() -> Sprite {
    parts![Life::new(4.0), Size(9.0), Color(Vec4::ONE), Color8::WHITE, Fade(0.5)]
}

fn looks() -> impl Affector<Sprite> {
    let bytes = [Color8([0, 200, 40, 255]), Color8([200, 0, 40, 0])];
    (over_life::<Size>([0.0, 1.0]), over_life::<Color>([Vec4::ZERO, Vec4::X, Vec4::ONE]), over_life::<Color8>(bytes))
}

#[test]
fn curves_over_life_set_floats_and_colours() {
    let old = after(looks(), sprite(), 3.0, 4.0);
    assert_eq!(old.get::<Size>(), 0.75);
    assert_eq!(old.get::<Color>(), vec4(1.0, 0.5, 0.5, 0.5));
    assert_eq!(old.get::<Color8>(), Color8([150, 50, 40, 64]));
}

#[test]
fn newborns_are_on_their_curves_from_the_first_frame() {
    let mut system = holding(looks(), []);
    system.burst(Burst::new(1)).unwrap();
    system.step(0.01).unwrap();
    assert!(system.column::<Size>()[0] <= 0.01 && system.column::<Color>()[3][0] <= 0.01);
}

#[test]
fn each_particle_scales_or_leaves_its_own_birth_value() {
    type Own = Parts![Life, Vel, Size, Start<Size>, Mass, Start<Mass>, Spin, Start<Spin>, End<Spin>];
    let birth = (set::<Vel>(Vec3::X * 5.0), set::<Size>(1.0..2.0), set::<Mass>(1.0..2.0), set::<Spin>(1.0..2.0));
    let update = (
        scale_over_life::<Size>([1.0, 5.0]),
        scale_over_speed::<Mass>([(0.0, 0.0), (10.0, 6.0)]),
        start_to_end::<Spin>(),
    );
    let mut system =
        System::<Own>::builder(20).on_birth((birth, set::<End<Spin>>(5.0..9.0))).on_update(update).build().unwrap();
    system.burst(Burst::new(20)).unwrap();
    run(&mut system, 0.5, 20.0);
    assert_eq!(system.len(), 20);
    for p in system.iter() {
        let (spent, from, to) = (p.get::<Life>().fraction(), p.get::<Start<Spin>>(), p.get::<End<Spin>>());
        assert!(spent > 0.4 && from > 1.0 && to > 5.0);
        assert!(close(p.get::<Size>(), p.get::<Start<Size>>() * (1.0 + 4.0 * spent)));
        assert!(close(p.get::<Mass>(), p.get::<Start<Mass>>() * 3.0));
        assert!(close(p.get::<Spin>(), from + (to - from) * spent));
    }
}

#[test]
fn fading_takes_alpha_down_to_zero() {
    let faded = |seconds| after(Fading, sprite(), seconds, 8.0).get::<Color>();
    assert_eq!([faded(1.0), faded(3.0)], [Vec3::ONE.extend(0.5), Vec3::ONE.extend(0.0)]);
}

#[test]
fn spinning_turns_quads_and_drops_whole_turns() {
    let turned = |from| {
        after(Spinning, Laden { rotation: Rotation(from), spin: Spin(-8.0), ..laden() }, 1.0, 8.0).get::<Rotation>()
    };
    assert_eq!(turned(1.0), -7.0);
    assert!(close(turned(-100.0), -108.0 + 32.0 * TAU));
}

#[test]
fn tumbling_turns_meshes_about_a_world_axis() {
    let start = Quat::from_rotation_x(1.0);
    for speed in [0.0, FRAC_PI_2] {
        let turned = after(
            Tumbling,
            Laden { orientation: Orientation(start), angular_vel: AngularVel(Vec3::Y * speed), ..laden() },
            1.0,
            60.0,
        );
        assert!(turned.get::<Orientation>().abs_diff_eq(Quat::from_rotation_y(speed) * start, 1e-5));
    }
}

#[test]
fn a_flipbook_loops_or_stops() {
    let frame = |book| after(book, Laden { frame: Frame(1.0), ..laden() }, 1.0, 8.0).get::<Frame>();
    assert_eq!([10.0, -10.0].map(|rate| frame(Flipbook::new(4, rate))), [3.0, 3.0]);
    assert_eq!([1.5, 10.0, -10.0].map(|rate| frame(Flipbook::new(4, rate).once())), [2.5, 3.0, 0.0]);
    assert!(after(Flipbook::new(4, -1e-9), laden(), 0.1, 10.0).get::<Frame>() < 4.0);
}

#[test]
fn a_smooth_curve_eases_and_a_stepped_one_holds() {
    let curve = Curve::new([(0.0, Vec3::ZERO), (1.0, Vec3::X), (3.0, Vec3::X * 5.0)]);
    let at = |curve: Curve<Vec3>| [0.25, 1.0, 1.5, 2.99, 3.0].map(|place| sampled(curve, place).x);
    // The smoothstep of a quarter is 5/32.
    assert!(at(curve.smooth()).into_iter().zip([0.15625, 1.0, 1.625, 4.9997, 5.0]).all(|(a, b)| close(a, b)));
    assert_eq!(at(curve.stepped()), [0.0, 1.0, 1.0, 1.0, 5.0]);
    assert_eq!(sampled(Curve::even(&[Vec3::ZERO, Vec3::X]).smooth(), 0.25).x, 0.15625);
}
