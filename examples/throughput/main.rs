//! Prints what a step of the fountain costs, in nanoseconds of wall time for each live particle.
//!
//! Births, gravity, motion, colour over life, deaths and bounds are all inside the timed step.
//! `benches/peers/compare` races it against hand-written AVX2, Boost.MPL and Irrlicht.

mod fountain;
#[cfg(feature = "gpu")]
mod gpu;
#[cfg(feature = "gpu")]
mod timer;

use fountain::{DT, Drop, Paint, WARM_UP_STEPS, fountain, spout};
use motes::prelude::*;
use std::error::Error;
use std::hint::black_box;
use std::process::ExitCode;
use std::time::Instant;

const USAGE: &str = "usage: throughput [--float] [--threads T | --gpu] N
  N            about how many particles are alive
  --float      colour in four floats, not four bytes
  --threads T  step on T threads (needs `--features rayon`)
  --gpu        report the times on the GPU: a step, packing, sorting and many systems (needs `--features gpu`)";

type Failure = Box<dyn Error + Send + Sync>;
type Outcome = Result<(), Failure>;

fn main() -> ExitCode {
    run().map_or_else(
        |error| {
            eprintln!("{error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn run() -> Outcome {
    let (mut live, mut float, mut threads, mut gpu) = (None, false, 1, false);
    let mut arguments = std::env::args().skip(1);
    let count = |text: Option<String>| text.and_then(|text| text.parse().ok()).filter(|&count| count > 0).ok_or(USAGE);
    while let Some(argument) = arguments.next() {
        match argument.as_str() {
            "--float" => float = true,
            "--gpu" => gpu = true,
            "--threads" => threads = count(arguments.next())?,
            _ => live = Some(count(Some(argument))?.min(u32::MAX as usize)),
        }
    }
    let live = live.ok_or(USAGE)?;
    match (gpu, float) {
        (false, false) => on_cpu::<Color8>(live, threads),
        (false, true) => on_cpu::<Color>(live, threads),
        _ if threads > 1 => Err(USAGE.into()),
        #[cfg(feature = "gpu")]
        (true, false) => gpu::run::<Color8>(live),
        #[cfg(feature = "gpu")]
        (true, true) => gpu::run::<Color>(live),
        #[cfg(not(feature = "gpu"))]
        _ => Err("--gpu needs `--features gpu`".into()),
    }
}

fn on_cpu<C: Paint>(live: usize, threads: usize) -> Outcome
where
    Drop<C>: Has<Pos> + Has<Vel> + Has<Life> + Has<C>,
{
    let builder = fountain::<Drop<C>, C, Cpu>(live);
    match threads {
        1 => measure(builder.build()?, live),
        #[cfg(feature = "rayon")]
        _ => {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build()?;
            pool.install(|| measure(builder.parallel().build()?, live))
        }
        #[cfg(not(feature = "rayon"))]
        _ => Err("--threads needs `--features rayon`".into()),
    }
}

/// The median of 21 batches of at least two million particle-steps, as the peers take it.
fn measure<P: Particle>(mut system: System<P>, live: usize) -> Outcome {
    system.add_emitter(spout(live))?;
    (0..WARM_UP_STEPS).try_for_each(|_| system.step(DT))?;
    let mut batches = [0.0; 21];
    for batch in &mut batches {
        let (start, mut work) = (Instant::now(), 0);
        for _ in 0..(2_000_000 / live).max(1) {
            system.step(DT)?;
            black_box(system.bounds());
            work += system.len();
        }
        *batch = start.elapsed().as_nanos() as f64 / work as f64;
    }
    batches.sort_by(f64::total_cmp);
    println!("bytes_per_particle={} best_batch={:.4}", P::BYTES, batches[0]);
    println!("live={} ns_per_particle={:.4}", system.len(), batches[batches.len() / 2]);
    Ok(())
}
