//! Random expressions over the lane operations, on both back ends.

use crate::rig::{ROOMY, both, twins};
use motes::prelude::*;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

const OPERATIONS: u8 = 39;
const REGISTERS: usize = 4;

#[derive(Part, Debug)]
struct Floats(Vec4);

#[derive(Part, Debug)]
struct Bits(u32);

/// An operation, its operands' registers and a parameter.
type Instruction = (u8, [usize; 3], f32);

/// Runs instructions over four floats, an integer and a mask. Its shader follows the program.
#[derive(Clone, Debug)]
struct Machine(Vec<Instruction>);

impl<P: Has<Floats> + Has<Bits>, On> Affector<P, On> for Machine {
    fn apply<L: Lanes<On = On>>(&self, p: &mut Batch<P, L>) {
        let (Float4 { x, y, z, w }, mut bits) = (p.get::<Floats>(), p.get::<Bits>());
        let (mut floats, mut mask) = ([x, y, z, w], x.lt(y));
        for &(operation, [to, a, b], number) in &self.0 {
            let (a, b, word) = (floats[a], floats[b], number.to_bits());
            match operation {
                0 => floats[to] = a + b,
                1 => floats[to] = a - number,
                2 => floats[to] = a * b,
                3 => floats[to] = a / (b.abs() + 1.0),
                4 => floats[to] = -a,
                5 => floats[to] = a.abs().sqrt(),
                6 => floats[to] = (a * number).floor(),
                7 => floats[to] = a.min(b),
                8 => floats[to] = a.max(number),
                9 => floats[to] = mask.select(a, b),
                10 => floats[to] = a.sin() + b.cos(),
                11 => floats[to] = (a * 0.1).exp(),
                12 => floats[to] = (a.abs() + 0.1).ln(),
                13 => floats[to] = a.atan2(b),
                14 => floats[to] = a.smoothstep(-9.0, number),
                15 => floats[to] = (bits.to_float() * 1e-9).lerp(a, 0.5),
                16 => floats[to] = (bits & 7).lookup(&[number, 1.0, 2.0, -3.0, 4.0]),
                17 => floats[to] = Curve::from([number, 1.0, -2.0]).sample(a),
                18 => floats[to] = p.random(),
                19 => floats[to] = Float::from_bits(a.to_bits() ^ (bits << 31)),
                20 => bits += word,
                21 => bits = word - bits,
                22 => bits *= word | 1,
                23 => bits ^= bits >> (word % 31 + 1),
                24 => bits ^= bits << (word % 31 + 1),
                25 => bits = bits & word | bits.hash() >> 4,
                26 => bits += (a * 2.0).to_uint(),
                27 => bits = mask.select(bits, word),
                28 => mask = a.lt(b),
                29 => mask = a.floor().le(b.floor()),
                30 => mask = a.floor().eq(b.floor()),
                31 => mask = bits.lt(word),
                32 => mask = (bits & 3).eq(word & 3),
                33 => mask &= a.gt(number),
                34 => mask |= a.ge(number),
                35 => mask = !mask,
                36 => mask |= (number > 4.0) & a.ne(b),
                37 => floats[to] = a.recip_or_zero().signum() * b.fract_gl(),
                _ => floats[to] = (a.abs() + 0.5).powf(number * 0.2),
            }
            // Drivers may assume that floats stay finite.
            floats[to] = floats[to].clamp(-50.0, 50.0);
        }
        p.set::<Floats>(Float4::new(floats[0], floats[1], floats[2], floats[3]));
        p.set::<Bits>(mask.select(bits, bits ^ 1));
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn random_expressions_agree() {
    let twins = twins!(ROOMY, Parts![Floats, Bits, Id], 64,
        .on_birth((set::<Floats>(Vec4::splat(-8.0)..Vec4::splat(8.0)), set::<Bits>(0..u32::MAX)))
        .on_update(Machine(Vec::new())));
    let twins = std::cell::RefCell::new(twins);
    let instruction = (0..OPERATIONS, [0..REGISTERS, 0..REGISTERS, 0..REGISTERS], -8f32..8.0);
    let config = Config { cases: 40, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Config::default() };
    let agree = |program: Vec<Instruction>| {
        let twins = &mut *twins.borrow_mut();
        both!(twins, |system| {
            system.tune(|machine: &mut Machine| machine.0.clone_from(&program)).unwrap();
            system.restart();
            system.burst(Burst::new(64)).unwrap();
        });
        twins.run(2);
        prop_assert_eq!(twins.agree("an expression").len(), 64);
        Ok(())
    };
    TestRunner::new(config).run(&prop::collection::vec(instruction, 4..24), agree).unwrap();
}
