//! An update that is limited by arithmetic: curl noise, two curves and a collider. Also the same maths in scalar glam.

use crate::fountain::DT;
use crate::race::race;
use crate::{LIVE, stepping};
use motes::Builder;
use motes::glam::{BVec3, UVec3};
use motes::prelude::*;
use std::hint::black_box;

#[derive(Particle, Clone, Copy)]
pub struct Smoke {
    pos: Pos,
    vel: Vel,
    life: Life,
    color: Color,
    size: Size,
}

const STRENGTH: f32 = 8.0;
const EDDY: f32 = 2.0;
const COLORS: [(f32, Vec4); 4] =
    [(0.0, Vec4::ONE), (0.2, vec4(1.0, 0.6, 0.1, 1.0)), (0.6, vec4(0.4, 0.1, 0.1, 0.6)), (1.0, Vec4::ZERO)];
const SIZES: [(f32, f32); 3] = [(0.0, 0.1), (0.3, 1.0), (1.0, 2.0)];

type Chain = (CurlNoise, Advance, Collide<Plane>, OverLife<Color>, OverLife<Size>);

pub fn builder(live: usize) -> Builder<Smoke, Cpu, (Sphere, Spray, Lifetime), Chain> {
    let (noise, ground) = (CurlNoise::new(STRENGTH, EDDY), Collide::new(Plane::new(-Vec3::Y * 4.0, Vec3::Y)));
    System::builder(live + live / 4)
        .seed(1)
        .on_birth((Sphere::new(3.0), Spray::new(-Vec3::Y, 2.0, 1.0..3.0), Lifetime::new(1.0..3.0)))
        .on_update((noise, Advance, ground, over_life(COLORS), over_life(SIZES)))
}

/// No one is born or dies on either side, so this times only the update, and our bounds.
pub fn against_scalar(row: &str) {
    let mut system = builder(LIVE).build().unwrap();
    system.burst(Burst::new(LIVE as u32)).unwrap();
    system.step(0.5).unwrap();
    let [ages, lifetimes] = system.column_mut::<Life>();
    ages.iter_mut().chain(lifetimes).for_each(|seconds| *seconds *= 1000.0);

    let mut scalar: Vec<_> = system.iter().collect();
    system.step(DT).unwrap();
    scalar.iter_mut().for_each(|smoke| step(smoke, DT));
    let alike = |(ours, theirs): &(Smoke, &Smoke)| {
        ours.vel.0.abs_diff_eq(theirs.vel.0, 1e-3) && ours.color.0.abs_diff_eq(theirs.color.0, 1e-4)
    };
    // The few that differ are resting on the ground, which the scalar collider does not look for.
    assert!(system.iter().zip(&scalar).filter(alike).count() > LIVE * 95 / 100, "the two sides do other maths");

    race(row, stepping(system), || {
        let dt = black_box(DT);
        scalar.iter_mut().for_each(|smoke| step(smoke, dt));
        black_box(&mut scalar).len()
    });
}

#[inline]
fn step(smoke: &mut Smoke, dt: f32) {
    let (Pos(pos), Vel(vel)) = (&mut smoke.pos, &mut smoke.vel);
    smoke.life.age += dt;
    *vel += curl(*pos / EDDY) * STRENGTH * dt;
    *pos += *vel * dt;
    if pos.y < -4.0 && vel.y < 0.0 {
        *pos -= *vel * ((pos.y + 4.0) / vel.y);
        vel.y *= -0.5;
    }
    let spent = smoke.life.fraction();
    smoke.color.0 = sample(&COLORS, spent, Vec4::lerp);
    smoke.size.0 = sample(&SIZES, spent, |a, b, t| a + (b - a) * t);
}

#[inline]
fn sample<V: Copy>(keys: &[(f32, V)], place: f32, lerp: impl Fn(V, V, f32) -> V) -> V {
    let index = keys[1..keys.len() - 1].iter().filter(|key| key.0 <= place).count();
    let ((from, a), (to, b)) = (keys[index], keys[index + 1]);
    lerp(a, b, (place - from) / (to - from))
}

#[inline]
fn hash(mut x: u32) -> u32 {
    x = (x ^ (x >> 16)).wrapping_mul(0x7feb_352d);
    x = (x ^ (x >> 15)).wrapping_mul(0x846c_a68b);
    x ^ (x >> 16)
}

#[inline]
fn curl(place: Vec3) -> Vec3 {
    let skewed = place + place.element_sum() / 3.0;
    let (cell, within) = (skewed.floor(), skewed - skewed.floor());
    let (xy, yz, xz) = (within.x >= within.y, within.y >= within.z, within.x >= within.z);
    let corners = [
        BVec3::FALSE,
        BVec3::new(xy & xz, !xy & yz, !(xz | yz)),
        BVec3::new(xy | xz, !xy | yz, !(xz & yz)),
        BVec3::TRUE,
    ];
    let ring = |corner: BVec3| {
        let lattice = cell.as_ivec3().as_uvec3().wrapping_add(corner.into());
        let [x, y, z] = lattice.wrapping_mul(UVec3::new(0x9e37_79b1, 0x85eb_ca77, 0xc2b2_ae3d)).into();
        let bits = hash(hash(hash(0x9e37_79b9)).wrapping_add(x).wrapping_add(y).wrapping_add(z));
        let axis = UVec3::new(bits, bits << 10, bits << 20).as_ivec3().as_vec3();
        let offset = within - Vec3::from(corner);
        let offset = offset - offset.element_sum() * (1.0 / 6.0);
        let nearness = (0.5 - offset.length_squared()).max(0.0);
        (axis * (nearness * 1.25 - 0.5) + offset * offset.dot(axis)) * (nearness * nearness * nearness)
    };
    corners.into_iter().map(ring).sum::<Vec3>() * (202.0 / 2f32.powi(31))
}
