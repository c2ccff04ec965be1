//! Building the systems of one copy of an effect.

use super::keys::Keys;
use crate::affect::{EventKind, Solid, Solids};
use crate::emit::{EmitterId, Pose};
use crate::file::error::{Result, Within};
use crate::file::load::effect_file::Loaded;
use crate::file::run::policies::FilePolicies;
use crate::lanes::isa::Isa;
use crate::layout::column_map::ColumnMap;
use crate::layout::table::Entry;
use crate::layout::{Dynamic, Layout};
use crate::system::builder::Options;
use crate::{Backend, Effect, System, SystemKey};
use glam::Vec3;
use std::sync::atomic::{AtomicU64, Ordering};

/// The choices of a [`Spawner`](crate::file::Spawner).
#[derive(Clone, Debug, Default)]
pub(super) struct Choices {
    pub pose: Pose,
    pub seed: Option<u64>,
    pub events: Vec<EventKind>,
    pub event_limit: usize,
    pub is_parallel: bool,
    pub isa: Option<Isa>,
    /// The game's solids, as they are before any shift of the origin.
    pub world: Solids,
    #[cfg(feature = "gpu")]
    pub gpu: Option<crate::Gpu>,
}

impl Choices {
    /// Keeps `solids` for a reload. They are in a world whose origin has been shifted to `origin`.
    pub fn set_world(&mut self, solids: &Solids, origin: Vec3) {
        self.world.0.clone_from(&solids.0);
        self.world.translate(origin);
    }

    /// The same choices, with a new seed if they have none. A reload then uses that seed too.
    pub fn seeded(&self) -> Self {
        // It starts far from the small numbers that games give.
        static NEXT: AtomicU64 = AtomicU64::new(1 << 63);
        Self { seed: self.seed.or_else(|| Some(NEXT.fetch_add(1, Ordering::Relaxed))), ..self.clone() }
    }
}

/// An effect, with the keys of its systems and the ids of their emitters in the file's order.
pub(super) struct Assembled {
    pub effect: Effect,
    pub keys: Keys,
    pub emitters: Vec<Vec<EmitterId>>,
}

impl Loaded {
    /// Each system also gets the `extra` parts.
    pub(super) fn assemble(&self, choices: &Choices, extra: &[Entry]) -> Result<Assembled> {
        #[cfg(feature = "gpu")]
        if let Some(gpu) = &choices.gpu {
            self.check_runs_on_gpu()?;
            let build = |options: Options, layout, policies| Ok(options.build_on(gpu, layout, Box::new(policies))?);
            return self.assemble_on(choices, extra, build, Keys::Gpu);
        }
        self.assemble_on(
            choices,
            extra,
            |options, layout, policies| Ok(options.build(layout, Box::new(policies))?),
            Keys::Cpu,
        )
    }

    #[cfg(feature = "gpu")]
    fn check_runs_on_gpu(&self) -> Result<()> {
        for (index, system) in self.spec.systems.iter().enumerate() {
            for (list, pieces) in [("birth", &system.birth), ("update", &system.update)] {
                if let Some(at) = pieces.iter().position(|piece| !piece.entry.runs_on_gpu) {
                    let error = crate::file::error::FileError::not_on_gpu(&pieces[at].entry.description.name);
                    return Err(error.within(format_args!("systems[{index}].{list}[{at}]")));
                }
            }
        }
        Ok(())
    }

    /// Adds parents to the effect before their children.
    fn assemble_on<On: Backend>(
        &self,
        choices: &Choices,
        extra: &[Entry],
        build: impl Fn(Options, Layout<Dynamic>, FilePolicies) -> Result<System<Dynamic, On>>,
        erase: fn(Vec<SystemKey<Dynamic, On>>) -> Keys,
    ) -> Result<Assembled> {
        let mut effect = Effect::new();
        let mut systems = Vec::new();
        effect.teleport(choices.pose)?;
        for &index in &self.spec.order {
            let spec = &self.spec.systems[index];
            let mut parts = spec.parts.clone();
            extra.iter().for_each(|&part| parts.insert(part));
            let map = ColumnMap::of(&parts.0).within(format_args!("systems[{index}]"))?;
            let system = build(self.options(index, choices), Layout(map), spec.policies(map));
            let mut system = system.within(format_args!("systems[{index}]"))?;
            let emitters = spec.emitters.iter().zip(&spec.described.emitters);
            let ids = emitters.map(|(emitter, it)| system.erased_mut().add_emitter(emitter.clone(), it.local));
            let ids = ids.collect::<Result<Vec<_>, _>>()?;
            systems.push((index, (effect.add(system), ids)));
        }
        systems.sort_by_key(|&(index, _)| index);
        let (keys, emitters): (Vec<_>, _) = systems.into_iter().map(|(_, system)| system).unzip();
        // Materials are added in the file's order, which is the order of drawing.
        #[cfg(feature = "render")]
        for (&key, system) in keys.iter().zip(&self.spec.systems) {
            let material = self.material(&system.described.material, effect[key].layout)?;
            effect.add_material(key, material);
        }
        for link in &self.spec.links {
            effect.link_with(keys[link.parent], keys[link.child], link.offspring())?;
        }
        #[cfg(feature = "render")]
        self.add_trails(&mut effect, &keys)?;
        effect.set_scaling(self.spec.scaling)?;
        effect.set_world(&choices.world)?;
        Ok(Assembled { effect, keys: erase(keys), emitters })
    }

    #[cfg(feature = "render")]
    fn add_trails<On: Backend>(&self, effect: &mut Effect, keys: &[SystemKey<Dynamic, On>]) -> Result<()> {
        let systems = self.spec.systems.iter().zip(keys);
        let trails = systems.filter_map(|(system, &key)| Some((system.described.trail.as_ref()?, key)));
        let limit = crate::file::limits::TRAILS / trails.clone().count().max(1);
        for (trail, key) in trails {
            let material = self.material(&trail.material, effect[key].layout)?;
            effect.add_trails(key, crate::render::Trails::new(trail.seconds, material).limit(limit));
        }
        Ok(())
    }

    fn options(&self, index: usize, choices: &Choices) -> Options {
        let system = &self.spec.systems[index].described;
        let mut builder = System::<Dynamic>::builder(system.capacity as usize);
        builder = builder.listen(choices.events.iter().copied(), choices.event_limit);
        if let Some(seed) = choices.seed {
            builder = builder.seed(seed.wrapping_add((index as u64) << 32));
        }
        if let Some(seconds) = system.fixed_step {
            builder = builder.fixed_step(seconds);
        }
        if system.own_space {
            builder = builder.own_space();
        }
        if let Some(isa) = choices.isa {
            builder = builder.isa(isa);
        }
        builder.options.parallel = choices.is_parallel;
        builder.options
    }

    #[cfg(feature = "render")]
    fn material(
        &self,
        described: &crate::file::format::material::Material,
        layout: Layout<Dynamic>,
    ) -> Result<crate::render::Material<Dynamic>> {
        crate::file::build::material::material(described, layout, &self.textures, &self.spec.registry)
    }
}
