//! The life cycle.

/// Where an emitter, a system or an effect stands in its life cycle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum State {
    /// It has not been started.
    Idle,
    /// It is giving birth, or waiting to.
    Playing,
    /// Its time stands still.
    Paused,
    /// Its births are over, and some of its particles may be alive.
    Draining,
    /// Its births are over, and none of its particles is alive.
    Finished,
}
