//! Recording the trails of 30,000 particles, against the step that moves them.

use crate::fountain::{DT, WARM_UP_STEPS, fountain, spout};
use motes::prelude::*;
use std::time::Instant;

const LIVE: usize = 30_000;
const FRAMES: usize = 600;

/// Each frame needs both, so they take turns in every frame.
pub fn against_step(row: &str) {
    let mut system = fountain::<Parts![Pos, Vel, Life, Color8, Id], Color8, Cpu>(LIVE).build().unwrap();
    system.add_emitter(spout(LIVE)).unwrap();
    let mut trails = Trails::new(0.5, Material::additive());
    let (mut recording, mut stepping, mut particles) = (0.0, 0.0, 0);
    for frame in 0..WARM_UP_STEPS + FRAMES {
        let start = Instant::now();
        system.step(DT).unwrap();
        let stepped = Instant::now();
        trails.record(&system);
        if frame >= WARM_UP_STEPS {
            recording += stepped.elapsed().as_nanos() as f64;
            stepping += (stepped - start).as_nanos() as f64;
            particles += system.len();
        }
    }
    let [ours, theirs] = [recording, stepping].map(|nanoseconds| nanoseconds / particles as f64);
    println!("{row}: {ours:.2} ns against {theirs:.2} ns = {:.2} times the time", ours / theirs);
}
