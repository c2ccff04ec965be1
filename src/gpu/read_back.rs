//! Copying the particles of a system to the CPU, without waiting for them.

use super::compute::record::size_in_words;
use super::compute::recorder::Recorder;
use super::records::State;
use super::step::store::Store;
use crate::device::errors::device_error;
use crate::device::lock::lock;
use crate::layout::Layout;
use crate::{Error, Particle};
use std::fmt;
use std::sync::{Arc, Mutex};

/// Particles that are on their way from the GPU. [`System::start_read_back`](crate::System::start_read_back) returns it.
#[must_use = "call `take` in later frames to get the particles"]
pub struct ReadBack<P: Particle> {
    layout: Layout<P>,
    /// `None` once the result has been taken.
    arrived: Option<Arc<Mutex<Arrived>>>,
}

#[derive(Default)]
struct Arrived {
    lens: Option<Vec<u32>>,
    /// The same number of words from each column of a page, one column after another.
    pages: Vec<Option<Vec<u32>>>,
}

/// The end that a system holds.
pub(crate) struct Request(Arc<Mutex<Arrived>>);

impl<P: Particle> ReadBack<P> {
    pub(super) fn new(layout: Layout<P>) -> (Self, Request) {
        let arrived = Arc::<Mutex<Arrived>>::default();
        (Self { layout, arrived: Some(arrived.clone()) }, Request(arrived))
    }

    /// The particles, in no particular order. It returns `None` until they have arrived, and again after that.
    ///
    /// They arrive when you poll the device or submit to it, after it has run the encoder with the request.
    ///
    /// # Errors
    /// [`Error::Device`] if they will never come, because the device was lost or the request was never submitted.
    pub fn take(&mut self) -> Option<Result<Vec<P>, Error>> {
        let shared = self.arrived.as_ref()?;
        let is_abandoned = Arc::strong_count(shared) == 1;
        let result = match lock(shared).particles(self.layout) {
            Some(particles) => Ok(particles),
            None if is_abandoned => Err(device_error("it never ran the request to read particles back")),
            None => return None,
        };
        self.arrived = None;
        Some(result)
    }
}

impl Arrived {
    fn particles<P: Particle>(&self, layout: Layout<P>) -> Option<Vec<P>> {
        let pages = self.pages.iter().map(Option::as_ref).collect::<Option<Vec<_>>>()?;
        let mut particles = Vec::new();
        for (words, &len) in pages.into_iter().zip(self.lens.as_ref()?) {
            let rows = words.len().checked_div(layout.columns()).unwrap_or(len as usize);
            particles.extend((0..rows.min(len as usize)).map(|row| layout.read(|column| words[column * rows + row])));
        }
        Some(particles)
    }
}

impl Request {
    /// The copies come after the whole pass, so call it after planning every step.
    pub(super) fn plan(&self, store: &Store, recorder: &mut Recorder) {
        lock(&self.0).pages = vec![None; store.pages.len()];
        let arrived = self.0.clone();
        let lens = vec![(store.state.clone(), size_in_words::<State>(), store.pages.len())];
        recorder.download(lens, move |words| lock(&arrived).lens = Some(words.to_vec()));
        for (index, page) in store.pages.iter().enumerate() {
            let arrived = self.0.clone();
            let column = |column| (page.columns.clone(), column * page.stride(), page.max_len as usize);
            let columns = (0..store.layout.table.columns()).map(column).collect();
            recorder.download(columns, move |words| lock(&arrived).pages[index] = Some(words.to_vec()));
        }
    }
}

impl<P: Particle> fmt::Debug for ReadBack<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ReadBack").field("is_taken", &self.arrived.is_none()).finish_non_exhaustive()
    }
}
