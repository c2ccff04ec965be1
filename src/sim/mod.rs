//! The rules of a simulation, which are the same on both back ends.
//!
//! A [`Simulation`](simulation::Simulation) turns the time of a frame into steps. For each step its emitters make a
//! plan, and its [`Pool`](pool::Pool) carries that plan out. The `cpu` and `gpu` layers each implement `Pool`.

mod adopt;
pub(crate) mod birth;
pub(crate) mod bounds;
pub(crate) mod clock;
pub(crate) mod event;
pub(crate) mod events;
pub(crate) mod life;
pub(crate) mod offspring;
pub(crate) mod policies;
pub(crate) mod pool;
pub(crate) mod simulation;
pub(crate) mod space;
pub(crate) mod waypoints;
