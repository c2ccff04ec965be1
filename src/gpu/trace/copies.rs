//! One affector whose parameters differ between the owners of the particles.

use super::tracer::Tracer;
use crate::lanes::Uint;
use crate::lanes::ops::Ops;
use crate::parts::Owner;
use crate::{Batch, Particle};

impl<'t> Tracer<'t> {
    /// Records the operations of `trace` once, and its parameters for each of `copies`.
    ///
    /// A particle reads those at the position in `copies` that `position_of_owner` has for it. A copy whose operations
    /// differ from those of the first gets the parameters of the first.
    pub fn trace_copies<P: Particle>(
        self,
        p: &mut Batch<P, Self>,
        copies: &[usize],
        position_of_owner: &[u32],
        trace: impl Fn(&mut Batch<P, Self>, usize),
    ) {
        let position = self.look_up_sent(position_of_owner)(p.get_or_default::<Owner>());
        // These two parameters are set when the copies have been traced.
        let unset = self.tape.borrow().parameters.len();
        let [stride, offset] = [0, 0].map(|word| Uint(self, self.uint(word)));
        let shift = position * stride + offset + self.read("pool.tables - pool.parameters", 0);
        self.tape.borrow_mut().parameter_shift = Some(shift.1);
        let lengths = || (self.tape.borrow().nodes.len(), self.tape.borrow().parameters.len());

        let (before, (first_node, first)) = (Batch { ..*p }, lengths());
        trace(p, copies[0]);
        let (end_node, end) = lengths();
        // They go among the tables, so that the indices of later parameters do not depend on the number of copies.
        let mut words = self.tape.borrow().parameters[first..].to_vec();
        for &copy in &copies[1..] {
            trace(&mut Batch { ..before }, copy);
            let is_alike = lengths() == (2 * end_node - first_node, 2 * end - first);
            let tape = &mut *self.tape.borrow_mut();
            words.extend(&tape.parameters[if is_alike { end } else { first }..][..end - first]);
            tape.nodes.truncate(end_node);
            tape.parameters.truncate(end);
        }
        let tape = &mut *self.tape.borrow_mut();
        let offset = tape.send(&words).wrapping_sub(first as u32);
        tape.parameters[unset..][..2].copy_from_slice(&[(end - first) as u32, offset]);
        tape.parameter_shift = None;
    }
}
