//! Turns the policies of a system and a plan into the command for one step.

use super::policies::{StepOptions, Traceable, step_spec};
use super::store::Store;
use crate::Error;
use crate::emit::plan::Plan;
use crate::gpu::compute::heap::Block;
use crate::gpu::compute::transfer::Contents;
use crate::gpu::records::StepHeader;
use crate::gpu::trace::{Compiled, Programs, Sent, Tape};
use crate::sim::clock::Lag;
use crate::sim::policies::ErasedPolicies;
use crate::sim::pool::FrameInfo;
use std::sync::Arc;

pub(crate) struct TracedPolicies {
    policies: Box<dyn Traceable>,
    tape: Tape,
    programs: Programs,
    last: Option<LastTrace>,
    /// The large tables of the last trace, and their copy on the device.
    resident: Option<(Arc<Vec<u32>>, Arc<Block>)>,
}

struct LastTrace {
    compiled: Arc<Compiled>,
    /// The words of its tables, and where the paces are among them.
    table_words: usize,
    paces: u32,
    /// The tape can be used again while the policies are unchanged and this is.
    depends_on: Option<Dependencies>,
}

#[derive(Clone, Copy, PartialEq)]
struct Dependencies {
    seed: u32,
    lag: Lag,
    rest_of_frame: f32,
    listeners: usize,
    has_queue: bool,
}

/// What the device needs for one step.
pub(crate) struct TracedStep {
    pub sent: Sent,
    pub header: StepHeader,
    pub resident: Option<Arc<Block>>,
    /// The words of `resident`, if no earlier step has had it.
    pub new_words: usize,
    pub depth: Option<wgpu::BindGroup>,
}

impl TracedPolicies {
    pub fn new(policies: Box<dyn Traceable>) -> Self {
        Self { policies, tape: Tape::default(), programs: Programs::default(), last: None, resident: None }
    }

    pub fn policies(&self) -> &dyn Traceable {
        &*self.policies
    }

    /// The next step traces them again.
    pub fn policies_mut(&mut self) -> &mut dyn ErasedPolicies {
        self.tape.tables.invalidate();
        self.last.iter_mut().for_each(|last| last.depends_on = None);
        &mut *self.policies
    }

    /// The program of the last step, and its parameters.
    pub fn last(&self) -> (&Compiled, &[u32]) {
        (&self.last.as_ref().expect("a system is traced when it is built").compiled, &self.tape.parameters)
    }

    pub fn step(
        &mut self,
        store: &mut Store,
        plan: &Plan,
        frame: FrameInfo,
        has_queue: bool,
    ) -> Result<TracedStep, Error> {
        let has_tables = !(plan.pose_deltas.is_empty() && plan.paces.is_empty() && plan.rebirth_runs.is_empty());
        let Plan { seed, rest_of_frame, .. } = *plan;
        let listeners = store.shape.listeners.len();
        let dependencies = Dependencies { seed, lag: frame.lag, rest_of_frame, listeners, has_queue };
        let depends_on = Some(dependencies).filter(|_| !has_tables);
        let is_current = |last: &LastTrace| last.depends_on.is_some() && last.depends_on == depends_on;
        let depth = match &self.last {
            Some(last) if is_current(last) => {
                self.tape.tables.data.truncate(last.table_words);
                None
            }
            _ => self.trace(store, plan, frame, has_queue, depends_on)?,
        };
        let new_words = self.upload_resident(store)?;
        let resident = self.resident.as_ref().map(|(_, block)| block.clone());
        let last = self.last.as_ref().expect("it has just been traced");
        let header = StepHeader {
            dt: plan.dt,
            rest_of_frame: plan.rest_of_frame,
            first_id: plan.first_id,
            runs: self.tape.send(&plan.runs),
            run_count: plan.runs.len() as u32,
            bursts: plan.burst_births,
            templates: self.tape.send(&plan.templates),
            emitter_values: self.tape.send(&plan.emitter_values),
            paces: last.paces,
            pace_count: plan.paces.len() as u32,
            has_pose_deltas: u32::from(!plan.pose_deltas.is_empty() || !plan.paces.is_empty()),
            only_moves: plan.only_moves.into(),
            resident: resident.as_ref().map_or(0, |block| block.start()),
        };
        Ok(TracedStep { sent: Sent::new(last.compiled.clone(), &self.tape), header, resident, new_words, depth })
    }

    /// Returns the scene's depth, if the policies read it.
    fn trace(
        &mut self,
        store: &Store,
        plan: &Plan,
        frame: FrameInfo,
        has_queue: bool,
        depends_on: Option<Dependencies>,
    ) -> Result<Option<wgpu::BindGroup>, Error> {
        self.last.iter_mut().for_each(|last| last.depends_on = None);
        let (can_revive, listeners) = (self.policies.can_revive(), &store.shape.listeners);
        let options = StepOptions { can_revive, lag: frame.lag, listeners, has_queue };
        let paces = self.tape.record(store.layout, |lanes| self.policies.trace(lanes, plan, options));
        let depth = (!self.tape.scene_parameters.is_empty()).then(|| store.gpu.depth()).transpose()?;
        if let Some(depth) = &depth {
            self.tape.send_scene(depth.seen_from(frame.space));
        }
        let spec = step_spec(depth.as_ref().map(|depth| depth.is_multisampled()));
        let compiled = self.programs.get(&store.gpu, spec, store.layout, &mut self.tape)?;
        let depends_on = depends_on.filter(|_| compiled.is_steady && depth.is_none() && !can_revive);
        self.last = Some(LastTrace { compiled, table_words: self.tape.tables.data.len(), paces, depends_on });
        Ok(depth.map(|depth| depth.bind_group))
    }

    /// Gives the large tables a new block if they have changed, and returns its words. Earlier steps keep the old one.
    fn upload_resident(&mut self, store: &mut Store) -> Result<usize, Error> {
        let tables = &self.tape.tables.resident;
        self.resident.take_if(|(uploaded, _)| !Arc::ptr_eq(uploaded, tables));
        if tables.is_empty() || self.resident.is_some() {
            return Ok(0);
        }
        let block = store.gpu.shared().tables.allocate(store.gpu.device(), tables.len())?;
        store.transfers.push(&block, Contents::Upload(tables.clone()));
        self.resident = Some((tables.clone(), block));
        Ok(tables.len())
    }
}
