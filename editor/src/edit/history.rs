//! Undo and redo.

/// The states before and after the present one.
pub struct History<T> {
    past: Vec<T>,
    future: Vec<T>,
    /// The future from before the open step, which comes back if that step changes nothing.
    open_step: Option<Vec<T>>,
}

impl<T: PartialEq> History<T> {
    pub fn new() -> Self {
        Self { past: Vec::new(), future: Vec::new(), open_step: None }
    }

    /// Notes the state before a change. All changes until [`end_step`](Self::end_step) are undone together.
    pub fn record(&mut self, before: T) {
        if self.open_step.is_none() {
            self.past.push(before);
            self.open_step = Some(std::mem::take(&mut self.future));
        }
    }

    pub fn end_step(&mut self, present: &T) {
        if let Some(future) = self.open_step.take()
            && self.past.pop_if(|before| before == present).is_some()
        {
            self.future = future;
        }
    }

    pub fn states_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.past.iter_mut().chain(&mut self.future).chain(self.open_step.iter_mut().flatten())
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    pub fn undo(&mut self, present: &mut T) {
        self.end_step(present);
        self.future.extend(self.past.pop().map(|before| std::mem::replace(present, before)));
    }

    pub fn redo(&mut self, present: &mut T) {
        self.end_step(present);
        self.past.extend(self.future.pop().map(|after| std::mem::replace(present, after)));
    }
}
