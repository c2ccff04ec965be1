//! Each policy as one SIMD job over a tile. This is where their types are erased.

use super::measure::Reach;
use super::tile::{Sweep, Tile};
use crate::affect::kernel::{Kernel, Runner};
use crate::emit::carry::{Carries, Carry};
use crate::emit::place::place;
use crate::emit::run::Run;
use crate::lanes::ops::WIDTH;
use crate::lanes::simd::{Isa, Job, Registers, Simd};
use crate::system::policies::{Age, Parameters, Policies, expire};
use crate::{Affector, Cpu, Particle, inline_lanes};

pub(crate) trait Chains<P>: Parameters {
    fn birth(&self, isa: Isa, job: Birth<'_, P>);
    fn update(&self, isa: Isa, job: Update<'_, P>);
    fn death(&self, isa: Isa, job: Death<'_, P>);
    fn copy(&self) -> Box<dyn Chains<P>>;
}

impl<P: Particle, B: Affector<P>, U: Affector<P>, D: Affector<P>> Chains<P> for Policies<P, Cpu, B, U, D> {
    fn birth(&self, isa: Isa, job: Birth<'_, P>) {
        isa.run(&self.birth, job);
    }

    fn update(&self, isa: Isa, job: Update<'_, P>) {
        isa.run(&self.update, job);
    }

    fn death(&self, isa: Isa, job: Death<'_, P>) {
        isa.run(&self.death, job);
    }

    fn copy(&self) -> Box<dyn Chains<P>> {
        Box::new(self.clone())
    }
}

#[inline_lanes]
impl<'a, P: Particle, S: Simd> Sweep<'a, P, S> {
    /// Restates `mourning` as a constant, so that loops over plain Rust need not test it.
    fn new(lanes: Registers<'a, S>, mut tile: Tile<'a, P>, mourning: bool) -> Self {
        tile.pass.mourning = mourning;
        Self(lanes, tile)
    }
}

pub(crate) struct Birth<'a, P> {
    pub(super) tile: Tile<'a, P>,
    /// The runs from that of the first row on.
    pub(super) runs: &'a [Run],
    /// The first row's place among the births of the step.
    pub(super) first: u32,
}

#[inline_lanes]
impl<P: Particle, A: Affector<P>> Job<A> for Birth<'_, P> {
    type Output = ();

    fn run<S: Simd>(self, lanes: Registers<'_, S>, policy: &A) {
        let mut sweep = Sweep::new(lanes, self.tile, false);
        let kernel = policy.feed((), &mut sweep);
        let mut runs = RunLanes { rest: self.runs, words: [[0; WIDTH]; Run::WORDS], uniform_until: 0 };
        sweep.each_batch(|batch, index| {
            let first = self.first + (index * WIDTH) as u32;
            kernel.run(batch);
            if first + WIDTH as u32 > runs.uniform_until {
                runs.stage(first);
            }
            place(batch, |word| lanes.load(runs.words[word]), lanes.counting_from(first));
        });
    }
}

/// The runs of one batch's particles, turned into lanes.
struct RunLanes<'a> {
    rest: &'a [Run],
    words: [[u32; WIDTH]; Run::WORDS],
    /// The end of the run that fills every lane, or 0 if the lanes differ.
    uniform_until: u32,
}

#[inline_lanes]
impl RunLanes<'_> {
    fn stage(&mut self, first: u32) {
        let run = self.find(first);
        let uniform = first + WIDTH as u32 <= run.end() || self.rest.len() == 1;
        self.uniform_until = if uniform { run.end() } else { 0 };
        for (lanes, &word) in self.words.iter_mut().zip(bytemuck::cast_ref::<_, [u32; Run::WORDS]>(&run)) {
            *lanes = [word; WIDTH];
        }
        for lane in (1..WIDTH).filter(|_| !uniform) {
            let run = self.find(first + lane as u32);
            for (lanes, &word) in self.words.iter_mut().zip(bytemuck::cast_ref::<_, [u32; Run::WORDS]>(&run)) {
                lanes[lane] = word;
            }
        }
    }

    /// The run of the birth at `index`, or the last for a garbage lane.
    fn find(&mut self, index: u32) -> Run {
        while self.rest.len() > 1 && self.rest[0].end() <= index {
            self.rest = &self.rest[1..];
        }
        self.rest[0]
    }
}

pub(crate) struct Update<'a, P> {
    pub(super) tile: Tile<'a, P>,
    pub(super) reach: &'a mut Reach,
}

#[inline_lanes]
impl<P: Particle, A: Affector<P>> Job<A> for Update<'_, P> {
    type Output = ();

    fn run<S: Simd>(self, lanes: Registers<'_, S>, policy: &A) {
        let mut sweep = Sweep::new(lanes, self.tile, false);
        let kernel = policy.feed(Age, &mut sweep);
        let mut reach = self.reach.load(lanes);
        sweep.each_batch(|batch, _| {
            kernel.run(batch);
            expire(batch);
            let garbage = !batch.dt().eq(batch.dt());
            reach.include(batch, batch.get_or_default::<crate::parts::Pos>(), batch.dying | garbage);
        });
        *self.reach = reach.store();
    }
}

pub(crate) struct Death<'a, P>(pub(super) Tile<'a, P>);

#[inline_lanes]
impl<P: Particle, A: Affector<P>> Job<A> for Death<'_, P> {
    type Output = ();

    fn run<S: Simd>(self, lanes: Registers<'_, S>, policy: &A) {
        let mut sweep = Sweep::new(lanes, self.0, true);
        let kernel = policy.feed((), &mut sweep);
        sweep.lanes(kernel);
    }
}

pub(super) struct Carrying<'a, P>(pub Tile<'a, P>);

#[inline_lanes]
impl<P: Particle> Job<&[Carry]> for Carrying<'_, P> {
    type Output = ();

    fn run<S: Simd>(self, lanes: Registers<'_, S>, carries: &&[Carry]) {
        Sweep::new(lanes, self.0, false).lanes(Carries(carries));
    }
}
