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
    #[allow(dead_code, reason = "only effect files use it")]
    pub fn trace_copies<P: Particle>(
        self,
        p: &mut Batch<P, Self>,
        copies: &[usize],
        position_of_owner: &[u32],
        trace: impl Fn(&mut Batch<P, Self>, usize),
    ) {
        let position = self.look_up_sent(position_of_owner)(p.get_or_default::<Owner>());
        let stride_index = self.tape.borrow().parameters.len();
        let shift = position * Uint(self, self.uint(0));
        self.tape.borrow_mut().parameter_shift = Some(shift.1);
        let lengths = || (self.tape.borrow().nodes.len(), self.tape.borrow().parameters.len());

        let (before, (first_node, first_parameter)) = (Batch { ..*p }, lengths());
        trace(p, copies[0]);
        let (end_node, end_parameter) = lengths();
        let stride = end_parameter - first_parameter;
        self.tape.borrow_mut().parameters[stride_index] = stride as u32;

        for &copy in &copies[1..] {
            let (_, start) = lengths();
            trace(&mut Batch { ..before }, copy);
            let is_alike = lengths() == (2 * end_node - first_node, start + stride);
            let tape = &mut *self.tape.borrow_mut();
            tape.nodes.truncate(end_node);
            if !is_alike {
                tape.parameters.truncate(start);
                tape.scene_parameters.retain(|&index| index < start);
                tape.parameters.extend_from_within(first_parameter..end_parameter);
            }
        }
        self.tape.borrow_mut().parameter_shift = None;
    }
}
