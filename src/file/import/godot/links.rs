//! Sub-emitters.

use super::emitter::Emitter;
use super::text::call;
use super::tree::{Node, Tree};
use crate::file::error::Result;
use crate::file::import::context::Context;
use crate::piece::Data;

/// A node's particles spawn in another node, which then has no births of its own.
pub struct Link {
    /// The path of that node.
    pub target: String,
    pub keeps_velocity: bool,
    /// The event and the number of births, unless it is an event that is not played.
    event: Option<(&'static str, u32)>,
}

impl Link {
    pub fn read(emitter: &Emitter, node: &Node, tree: &Tree, context: &mut Context<'_>) -> Result<Option<Self>> {
        let process = &emitter.process;
        process.skip("sub_emitter_");
        let Some((_, path)) = emitter.node.text("sub_emitter").and_then(call) else { return Ok(None) };
        let Some(target) = tree.find(&node.path, path).filter(|target| target.is_emitter() && target.path != node.path)
        else {
            context.warn(&emitter.node.key_of("sub_emitter"), "it leads to no other particle node, and is ignored");
            return Ok(None);
        };
        let event = match process.mode("sub_emitter_mode")? {
            0 => None,
            2 => Some(("death", process.number("sub_emitter_amount_at_end", 1.0)? as u32)),
            4 => Some(("birth", process.number("sub_emitter_amount_at_start", 1.0)? as u32)),
            _ => {
                let cause = "only births at the start or the end of a life are played, so the sub-emitter has none";
                context.warn(&process.key_of("sub_emitter_mode"), cause);
                None
            }
        };
        Ok(Some(Self {
            target: target.path.clone(),
            keeps_velocity: process.flag("sub_emitter_keep_velocity")?,
            event,
        }))
    }

    /// A system's `sub_emitters`, given the name of the target's system.
    pub fn field(&self, system: &str) -> Option<(&'static str, Data)> {
        let (event, count) = self.event?;
        let inherit = Data::List(Vec::from_iter(self.keeps_velocity.then(|| "velocity".into())));
        let link =
            [("on", Data::name(event)), ("system", system.into()), ("count", count.into()), ("inherit", inherit)];
        Some(("sub_emitters", Data::List(vec![Data::record(link)])))
    }
}
