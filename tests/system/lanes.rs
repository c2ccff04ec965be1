//! Lane maths against the standard library and glam.

use crate::seeded;
use motes::__private::Isa;
use motes::prelude::*;
use proptest::prelude::*;

macro_rules! vec4_parts {
    ($($name:ident)*) => {$(#[derive(Part, Clone, Copy, Debug)] struct $name(Vec4);)*};
}
vec4_parts!(Input Angles Powers Order Turned);

type Sums = Parts![Input, Angles, Powers, Order, Turned];

#[affector]
fn compute<L: Lanes>(p: &mut Batch<Sums, L>) {
    let Float4 { x, y, z, w } = p.get::<Input>();
    let (sin, cos) = x.sin_cos();
    p.set::<Angles>(Float4::new(sin, cos, y.atan2(z), x.floor()));
    p.set::<Powers>(Float4::new(y.exp(), z.abs().ln(), z.abs().powf(w), z.abs().sqrt()));
    p.set::<Order>(Float4::new(x.min(y), x.max(y), x.saturate(), x.to_uint().to_float()));
    let turn = FloatQuat::from_scaled_axis(Float3::new(y, z, w));
    p.set::<Turned>((turn * turn * p.splat(vec3(1.0, 2.0, 3.0))).extend(0.0));
}

fn results(isa: Isa, input: Vec4) -> Sums {
    // Fewer particles would not fill the widest batch, and would run on a narrower one.
    let mut system = System::<Sums>::builder(16).isa(isa).on_update(compute()).build().unwrap();
    (0..16).for_each(|_| system.push(Sums::from_defaults()).unwrap());
    system.column_mut::<Input>().into_iter().zip(input.to_array()).for_each(|(column, value)| column[15] = value);
    system.step(1.0).unwrap();
    system.get(15).unwrap()
}

fn assert_same_bits(isas: [Isa; 2], input: Vec4) {
    let [older, newer] = isas.map(|isa| format!("{:?}", results(isa, input)));
    assert_eq!(older, newer);
}

/// Every pair of unusual floats.
fn odd_pairs() -> impl Iterator<Item = (f32, f32)> {
    const ODD: [f32; 8] = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, 0.0, -0.0, 1e-42, -3e9, f32::MAX];
    ODD.into_iter().flat_map(|a| ODD.map(|b| (a, b)))
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn functions_keep_their_stated_accuracy(x in -1e4f32..1e4, y in -20f32..20.0, z in -20f32..20.0, w in -2f32..2.0) {
        let sums = results(Isa::best(), vec4(x, y, z, w));
        prop_assert!(sums.get::<Angles>().abs_diff_eq(vec4(x.sin(), x.cos(), y.atan2(z), x.floor()), 1e-6));
        let powers = vec4(y.exp(), z.abs().ln(), z.abs().powf(w), z.abs().sqrt());
        let error = (sums.get::<Powers>() - powers).abs() / powers.abs().with_y(powers.y.abs().max(1.0));
        prop_assert!(error.cmple(vec4(1e-6, 1e-6, 3e-6, 0.0)).all(), "{error}");
        prop_assert_eq!(sums.get::<Order>(), vec4(x.min(y), x.max(y), x.clamp(0.0, 1.0), x.max(0.0).floor()));
        let turned = Quat::from_scaled_axis(vec3(y, z, w) * 2.0) * vec3(1.0, 2.0, 3.0);
        prop_assert!(sums.get::<Turned>().truncate().abs_diff_eq(turned, 1e-4));
    }

    #[test]
    #[ignore = "needs a processor with AVX2"]
    fn instruction_sets_agree_on_functions(x in -1e4f32..1e4, y in -20f32..20.0, z in -20f32..20.0, w in -2f32..2.0) {
        assert_same_bits(Isa::all(), vec4(x, y, z, w));
    }

    #[test]
    #[cfg(feature = "avx512")]
    #[ignore = "needs a processor with AVX-512"]
    fn widths_agree_on_functions(x in -1e4f32..1e4, y in -20f32..20.0, z in -20f32..20.0, w in -2f32..2.0) {
        assert_same_bits(Isa::both_widths(), vec4(x, y, z, w));
    }
}

#[test]
#[ignore = "needs a processor with AVX2"]
fn instruction_sets_agree_on_nan_infinity_and_signed_zero() {
    odd_pairs().for_each(|(a, b)| assert_same_bits(Isa::all(), vec4(a, b, a, b)));
}

#[test]
#[cfg(feature = "avx512")]
#[ignore = "needs a processor with AVX-512"]
fn widths_agree_on_nan_infinity_and_signed_zero() {
    odd_pairs().for_each(|(a, b)| assert_same_bits(Isa::both_widths(), vec4(a, b, a, b)));
}

#[test]
fn min_and_saturate_handle_nan_infinity_and_signed_zero() {
    for (a, b) in odd_pairs() {
        let order = results(Isa::best(), vec4(a, b, a, b)).get::<Order>();
        assert_eq!(order.x.to_bits(), if a < b { a } else { b }.to_bits());
        assert!((0.0..=1.0).contains(&order.z));
    }
}

#[test]
fn packed_colours_survive_the_trip_through_linear() {
    for byte in 0..=255 {
        assert_eq!(Color8::from_linear(Color8([byte; 4]).to_linear()), Color8([byte; 4]));
    }
    assert!((Color8([128; 4]).to_linear().x - 0.215_86).abs() < 1e-5);
}

#[affector]
fn paint<L: Lanes>(p: &mut Batch<Parts![Size, Color8], L>, gradient: Curve<Color8>) {
    p.set::<Color8>(gradient.sample(p.get::<Size>()));
}

#[test]
fn packed_colours_blend_byte_by_byte() {
    let (from, to) = ([0, 255, 1, 200], [255, 0, 254, 199]);
    let odd = [f32::NAN, -f32::NAN, f32::INFINITY, f32::NEG_INFINITY, -1e6, 1e6, 257.0, -0.0];
    let places = Vec::from_iter((-10..1010).map(|step| step as f32 / 1000.0).chain(odd));
    for isa in Isa::available() {
        let gradient = paint([Color8(from), Color8(to)].into());
        let mut system = System::builder(places.len()).isa(isa).on_update(gradient).build().unwrap();
        places.iter().for_each(|_| system.push(Particle::from_defaults()).unwrap());
        system.column_mut::<Size>().copy_from_slice(&places);
        system.step(1.0).unwrap();
        for (place, color) in places.iter().zip(system.column::<Color8>()) {
            let weight = if place.is_nan() { 0.0 } else { (place.clamp(0.0, 1.0) * 256.0).round() / 256.0 };
            let blend = |byte: usize| (f32::from(from[byte]) * (1.0 - weight) + f32::from(to[byte]) * weight).round();
            assert_eq!(color.0.map(f32::from), [0, 1, 2, 3].map(blend), "at {place}");
        }
    }
}
