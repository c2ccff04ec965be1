//! The events of all the systems of an effect, in one type.

use crate::affect::EventKind;
use crate::sim::events::Limits;
use crate::{Effect, Error, EventSummary};

impl Effect {
    /// Makes the systems that it has now report these kinds of event too. See [`listen`](crate::Builder::listen).
    ///
    /// # Errors
    /// If the limit is too large for the memory or the device.
    pub fn listen(&mut self, kinds: impl IntoIterator<Item = EventKind>, limit: usize) -> Result<(), Error> {
        let limits = Limits::new(kinds, limit)?;
        self.systems.iter_mut().try_for_each(|system| system.listen(limits))
    }

    /// The [events](crate::System::events) of the last step, system by system.
    ///
    /// ```
    /// use motes::prelude::*;
    ///
    /// let mut puff = Effect::new();
    /// puff.add(System::<Parts![Pos, Life]>::builder(10).build()?);
    /// puff.listen([EventKind::Death], 10)?;
    /// puff.burst_each(Burst::new(3).at(Vec3::X))?;
    /// puff.step(1.5)?;
    /// assert_eq!(puff.event_summaries().map(|event| event.position).collect::<Vec<_>>(), [Vec3::X; 3]);
    /// # Ok::<(), motes::Error>(())
    /// ```
    pub fn event_summaries(&self) -> impl Iterator<Item = EventSummary> {
        let systems = self.systems.iter().enumerate();
        systems.flat_map(|(index, system)| (0..).map_while(move |nth| system.event_summary(index, nth)))
    }
}
