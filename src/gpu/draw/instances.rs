//! The jobs that write the instances of one draw.

use super::recorder::{DrawRecorder, PACKING};
use super::sort::{SORTED, Sort};
use crate::Error;
use crate::gpu::compute::program::{READ, ShaderSpec, WRITE};
use crate::gpu::compute::recorder::Regions;
use crate::gpu::compute::{Binding, ChunkKind};
use crate::gpu::records::{ARGUMENT_WORDS, DrawHeader};
use crate::gpu::step::jobs::Jobs;
use crate::gpu::step::store::{Inputs, Store};
use crate::gpu::trace::{Compiled, Tape};
use crate::render::material::options::Tiling;
use crate::render::material::style::Style;

pub(super) const PACK: ShaderSpec = ShaderSpec {
    label: "motes pack",
    files: shaders!["lanes", "state_view", "page", "row", "draw", "order", "keys", "pack"],
    bindings: &[WRITE, READ, WRITE, WRITE],
    kernels: &["write_instances"],
    depth: None,
};

/// The entries and the instances share a binding. Each kernel uses only one of them.
pub(super) const SORTED_PACK: ShaderSpec =
    ShaderSpec { label: "motes sorted pack", kernels: &["sort_tiles", "write_keys", "write_instances"], ..PACK };

pub(super) const RIBBONS: ShaderSpec = ShaderSpec {
    label: "motes ribbons",
    files: shaders!["band", "ribbon"],
    bindings: &[WRITE, WRITE],
    kernels: &["join_ribbons", "write_tangents", "measure_bands"],
    depth: None,
};

/// One draw of a system, whose functions have been traced.
pub(super) struct Instances<'a> {
    pub index: usize,
    pub store: &'a Store,
    pub tape: &'a mut Tape,
    pub compiled: &'a Compiled,
    /// It has every field that does not depend on where the draw's memory is.
    pub header: DrawHeader,
    pub has_few_ties: bool,
    pub is_measured: bool,
}

impl DrawHeader {
    /// The fields that depend only on the style.
    pub(super) fn of(style: &Style) -> Self {
        Self {
            vertices: style.vertices(),
            stride: style.stride() as u32 / 4,
            max_segment_length: style.max_segment_length.min(f32::MAX),
            fits_length: (style.tiling() == Some(Tiling::FitLength)).into(),
            own_parts: 4 * style.own_part_attributes().start as u32,
            ..Self::default()
        }
    }
}

impl Instances<'_> {
    pub fn plan(self, recorder: &mut DrawRecorder) -> Result<(), Error> {
        let Self { index, store, tape, compiled, mut header, has_few_ties, is_measured } = self;
        let (device, is_ribbon) = (store.gpu.device(), header.is_ribbon != 0);
        let (max_len, stride) = (header.max_len as usize, header.stride as usize);
        // A point needs its neighbours, so a ribbon cannot be split.
        let (name, least) = if is_ribbon { ("the points of these ribbons", max_len) } else { ("an instance", 1) };
        device.check_words(name, ARGUMENT_WORDS as u64 + least as u64 * stride as u64)?;
        let per_call = (device.largest_words() - ARGUMENT_WORDS) / stride;
        // A band binds its second point too.
        let words = |first: usize| (per_call.min(max_len - first).max(1 + usize::from(is_ribbon))) * stride;
        let calls = Vec::from_iter((0..max_len).step_by(per_call).map(|first| recorder.add_call(index, words(first))));
        header.instances_per_call = per_call as u32;
        header.calls = tape.send(&Vec::from_iter(calls.iter().map(|&(_, start)| start as u32)));

        let recorder = &mut recorder.recorder;
        let inputs = Inputs { sent: tape.sent(), births: 0 };
        let ribbon_words = if is_ribbon { 3 * max_len } else { 0 };
        let room = device.largest_words().saturating_sub(store.upload_words::<DrawHeader>(inputs) + ribbon_words);
        let has_few_ties = has_few_ties && !is_ribbon;
        let sort =
            (header.key_count > 0).then(|| Sort::new(store, recorder, header, has_few_ties, room)).transpose()?;
        let scratch = ribbon_words + sort.as_ref().map_or(0, Sort::scratch_words);
        let place = store.send(recorder, SORTED, (inputs, Regions { scratch, ..Regions::default() }), |start| {
            let header = DrawHeader { ribbons: start.scratch as u32, ..header };
            sort.as_ref().map_or(header, |sort| sort.describe(header, (start.scratch + ribbon_words) as u32))
        })?;
        sort.map_or(Ok(()), |sort| sort.plan(store, recorder, place, &compiled.program))?;

        let mut jobs = Jobs { recorder, place, command: PACKING };
        for (call, &(chunk, _)) in (0..).zip(&calls) {
            for (index, page) in store.pages.iter().enumerate() {
                let (state, columns, [first, second]) = store.page_bindings(index);
                let bindings = &[state, columns, Binding::Chunk(ChunkKind::Instances, chunk)];
                jobs.add(
                    0,
                    (&compiled.program, "write_instances"),
                    bindings,
                    [first, second | call << 8],
                    page.groups(),
                );
            }
        }
        if is_ribbon {
            let (program, groups) = (&store.gpu.program(&RIBBONS, "")?, device.looping_groups(header.max_len, 2));
            let instances = &[Binding::Chunk(ChunkKind::Instances, calls[0].0)];
            jobs.add(1, (program, "join_ribbons"), instances, [0, 0], groups);
            jobs.add(2, (program, "write_tangents"), instances, [0, 0], groups);
            if is_measured {
                jobs.add(3, (program, "measure_bands"), instances, [0, 0], groups);
            }
        }
        Ok(())
    }
}
