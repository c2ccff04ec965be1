//! The life cycle.

/// The stage that an emitter, a system or an effect has reached in its life cycle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum State {
    /// It has not been started.
    Idle,
    /// It is spawning particles, or waiting for its delay to end.
    Playing,
    /// Its time is stopped.
    Paused,
    /// It has stopped spawning, but some of its particles may still be alive.
    Draining,
    /// It has stopped spawning, and none of its particles is alive.
    Finished,
}
