//! The top level of the format: an effect and its systems.

use super::emitter::Emitter;
use super::material::{Material, Trail};
use super::parameter::Declaration;
use super::raw::{BirthPiece, UpdatePiece};
use crate::piece::{Argument, Data};
use crate::scaling::Scaling;

/// The latest version of the format.
pub const VERSION: u32 = 2;

/// A particle effect for motes. Times are in seconds and angles in degrees.
#[derive(Argument, Debug)]
#[allow(dead_code, reason = "some fields are only for people and editors")]
pub struct Effect {
    /// Where an editor finds the JSON Schema. It is ignored.
    #[param(name = "$schema")]
    pub schema: Option<String>,
    /// The version of the format.
    #[param(range(1, 2))]
    pub version: u32,
    /// A note for people.
    #[param(default)]
    pub description: String,
    /// The values that the game can set. A piece uses one with `param`.
    #[param(default, since = 2)]
    pub parameters: Vec<Declaration>,
    /// How long it has played already when it starts.
    #[param(non_negative, seconds, default, since = 2)]
    pub prewarm: f32,
    /// The name of the game's ray query, which `collide_rays` uses.
    #[param(since = 2, refers_to = RayQuery)]
    pub rays: Option<String>,
    /// How it sleeps and thins out, when the game gives it to a scaler.
    #[param(since = 2)]
    pub scaling: Option<Scaling>,
    /// The systems, in the order in which they are drawn.
    pub systems: Vec<System>,
}

/// Particles that behave and look alike.
#[derive(Argument, Debug)]
pub struct System {
    /// The name that sub-emitters and the game use. The default is its index in the list, from "0".
    pub name: Option<String>,
    /// A note for people.
    #[param(default)]
    pub description: String,
    /// The maximum number of living particles. A full system drops births.
    #[param(default = 1000u32)]
    pub capacity: u32,
    /// Simulates in steps of exactly this many seconds, at any frame rate.
    #[param(positive, seconds)]
    pub fixed_step: Option<f32>,
    /// Whether its forces, solids and trails move, turn and scale with the effect, together with its particles.
    #[param(default, since = 2)]
    pub own_space: bool,
    /// Where and when particles are born.
    #[param(default)]
    pub emitters: Vec<Emitter>,
    /// The pieces that set up a newborn. They run in order, in the emitter's space.
    #[param(default)]
    pub birth: Vec<BirthPiece>,
    /// What happens to each particle in each step, in order.
    #[param(default = Data::List(vec![Data::name("advance")]))]
    pub update: Vec<UpdatePiece>,
    /// Whether particles that die are born again while their emitter plays. No sub-emitter may feed the system.
    #[param(default)]
    pub rebirth: bool,
    /// Births that this system's particles cause in other systems.
    #[param(default)]
    pub sub_emitters: Vec<SubEmitter>,
    /// How the particles look.
    #[param(default)]
    pub material: Material,
    /// A band behind each particle.
    pub trail: Option<Trail>,
}

/// Spawns particles in another system at each event. The newborns start as copies of their parent, at age 0.
#[derive(Argument, Debug)]
pub struct SubEmitter {
    /// The kind of event.
    pub on: Event,
    /// The name of the system in which the particles are born.
    #[param(refers_to = System)]
    pub system: String,
    /// How many are born at each event.
    #[param(default = 1u32)]
    pub count: u32,
    /// The names of the parts that the newborns copy from their parent, or `lifetime`. The default is all of them.
    #[param(since = 2, refers_to = Part)]
    pub inherit: Option<Vec<String>>,
    /// The chance that an event has its births.
    #[param(fraction, default = 1.0, since = 2)]
    pub probability: f32,
    /// Whether the +y of the newborns is turned to the normal of the surface that their parent hit.
    #[param(default, since = 2)]
    pub aligned: bool,
}

#[derive(Argument, Clone, Copy, Debug)]
pub enum Event {
    /// A particle is born.
    Birth,
    /// A particle dies.
    Death,
    /// A particle hits a collider.
    Collision,
    /// An affector of the game raises the event with this number, from 0 to 15.
    #[param(since = 2)]
    User(#[param(range(0, 15), label = "the number of a user's event")] u32),
}
