//! An effect, checked and turned into pieces and emitters that only need to be cloned.

use super::layout::{PartList, parts, share_inherited};
use super::links::{Link, links, parents_first};
use super::list::each;
use super::piece::{Context, PieceSpec, check_over_ranges, parameters_in};
use crate::check;
use crate::effect::reload::GameRays;
use crate::emit::Emitter;
use crate::file::error::{FileError, Result, Within};
use crate::file::format::effect::{Effect, System};
use crate::file::format::material::Material;
use crate::file::limits::{CAPACITY, SYSTEMS};
use crate::file::parameter::Parameter;
use crate::file::registry::registry::{RayQuery, Registry};
use crate::file::run::policies::FilePolicies;
use crate::file::shape::whole::{Checked, is_encoded};
use crate::layout::column_map::ColumnMap;
use crate::piece::reading::NamedGrid;
use crate::piece::{Argument, Data, Policy, Reading};
use crate::scaling::Scaling;
use glam::Vec4;

pub struct EffectSpec {
    pub registry: Registry,
    pub description: String,
    pub parameters: Vec<Parameter>,
    pub parameter_names: Vec<String>,
    pub prewarm: f32,
    pub rays: Option<RayQuery>,
    pub scaling: Option<Scaling>,
    pub grids: Vec<NamedGrid>,
    pub names: Vec<String>,
    pub systems: Vec<SystemSpec>,
    pub links: Vec<Link>,
    /// The systems' indices, with each parent before its children.
    pub order: Vec<usize>,
}

pub struct SystemSpec {
    pub described: System,
    pub birth: Vec<PieceSpec>,
    pub update: Vec<PieceSpec>,
    pub emitters: Vec<Emitter>,
    pub parts: PartList,
}

impl EffectSpec {
    pub fn new(checked: &Checked, grids: Vec<NamedGrid>, registry: &Registry) -> Result<Self> {
        let Checked { for_reading: data, parameters, has_encoded_parameters, .. } = checked;
        let systems_data = data.argument("systems").items();
        SYSTEMS.check(systems_data.len()).within("systems")?;
        if systems_data.is_empty() {
            return Err(FileError::invalid("an effect needs at least one system").within("systems"));
        }
        let Effect { description, prewarm, rays, scaling, systems: described, .. } =
            Effect::read(data, &Reading::default());
        check::non_negative("the time to prewarm", prewarm).within("prewarm")?;
        scaling.iter().try_for_each(Scaling::validate).within("scaling")?;
        let rays = rays.map(|name| registry.find_rays(&name).cloned()).transpose().within("rays")?;

        let parameter_names = Vec::from_iter(parameters.iter().map(|parameter| parameter.name.clone()));
        let defaults = defaults(parameters);
        let reading = Reading { parameter_names: &parameter_names, parameter_values: &defaults, ..Reading::default() };
        let reading = Reading { grids: &grids, ..reading };
        let mut capacity = 0usize;
        let mut systems = each("systems", systems_data, |data| {
            let system = SystemSpec::new(
                data,
                Context { registry, parameters, reading, has_encoded_parameters: *has_encoded_parameters },
            )?;
            capacity = capacity.saturating_add(system.described.capacity as usize);
            CAPACITY.check(capacity).within("capacity")?;
            Ok(system)
        })?;

        let names = names(&described)?;
        let links = links(&described, &names, registry)?;
        let order = parents_first(&links, &names)?;
        if let Some(&Link { child, .. }) = links.iter().find(|link| described[link.child].rebirth) {
            let cause = "a sub-emitter feeds this system, and its newborns have no emitter to be born again at";
            return Err(FileError::invalid(cause).within(format_args!("systems[{child}].rebirth")));
        }
        let mut lists = Vec::from_iter(systems.iter().map(|system| system.parts.clone()));
        share_inherited(&mut lists, &links);
        for (index, (system, parts)) in systems.iter_mut().zip(lists).enumerate() {
            ColumnMap::of(&parts.0).within(format_args!("systems[{index}]"))?;
            system.parts = parts;
        }
        let (registry, parameters) = (registry.clone(), parameters.clone());
        Ok(Self {
            registry,
            description,
            parameters,
            parameter_names,
            prewarm,
            rays,
            scaling,
            grids,
            names,
            systems,
            links,
            order,
        })
    }

    /// The ray query that the file names.
    pub fn rays(&self) -> Option<GameRays<'_>> {
        Some(self.rays.as_deref()?)
    }

    pub fn defaults(&self) -> Vec<Vec4> {
        defaults(&self.parameters)
    }

    /// For each texture that is used, the path of its field and its name.
    pub fn textures_mut(&mut self) -> impl Iterator<Item = (String, &mut String)> {
        self.systems.iter_mut().enumerate().flat_map(|(index, SystemSpec { described: system, .. })| {
            let trail = system.trail.as_mut().map(|trail| ("trail.material", &mut trail.material));
            let materials = trail.into_iter().chain([("material", &mut system.material)]);
            materials.flat_map(move |(holder, material)| {
                material.textures_mut().map(move |(field, name)| (format!("systems[{index}].{holder}.{field}"), name))
            })
        })
    }

    /// For reading with these values of its parameters.
    pub fn reading<'a>(&'a self, values: &'a [Vec4]) -> Reading<'a> {
        Reading {
            parameter_names: &self.parameter_names,
            parameter_values: values,
            grids: &self.grids,
            ..Reading::default()
        }
    }

    /// One bit for each parameter that a piece or a throttle uses.
    pub fn used_parameters(&self) -> u64 {
        let pieces = self.systems.iter().flat_map(SystemSpec::pieces).map(|piece| piece.source.parameters);
        pieces.fold(self.throttle_parameters(), |a, b| a | b)
    }

    /// One bit for each parameter that a throttle uses.
    pub fn throttle_parameters(&self) -> u64 {
        let emitters = self.systems.iter().flat_map(|system| &system.described.emitters);
        let throttles = emitters.filter_map(|emitter| emitter.throttle.as_ref());
        throttles.fold(0, |bits, throttle| bits | parameters_in(&throttle.0, &self.parameter_names))
    }
}

impl SystemSpec {
    fn new(data: &Data, context: Context<'_>) -> Result<Self> {
        let in_colors_of = |material| Reading { is_encoded: is_encoded(material), ..context.reading };
        let context = Context { reading: in_colors_of(data.argument("material")), ..context };
        let mut system = System::read(data, &context.reading);
        system.fixed_step.map_or(Ok(()), |seconds| check::positive("the fixed step", seconds)).within("fixed_step")?;
        check_material(&system.material, context.registry).within("material")?;
        if let Some(trail) = &mut system.trail {
            let material = data.argument("trail").argument("material");
            trail.material = Material::read(material, &in_colors_of(material));
            check::positive("the trail's length in seconds", trail.seconds).within("trail.seconds")?;
            check_material(&trail.material, context.registry).within("trail.material")?;
        }
        let emitters = each("emitters", &system.emitters, |emitter| {
            emitter
                .throttle
                .as_ref()
                .map_or(Ok(()), |throttle| check_throttle(&throttle.0, context))
                .within("throttle")?;
            emitter.build()
        })?;
        let birth = each("birth", &system.birth, |piece| PieceSpec::new(&piece.0, Policy::Birth, context))?;
        let update = each("update", &system.update, |piece| PieceSpec::new(&piece.0, Policy::Update, context))?;
        if let Some(at) = update.iter().position(|piece| piece.entry.uses_world).filter(|_| system.own_space) {
            let cause = "the game's solids are in the world, so a system with an `own_space` cannot use them";
            return Err(FileError::invalid(cause).within(format_args!("update[{at}]")));
        }
        let parts = parts(&system, birth.iter().chain(&update), context.registry).within("material.shader")?;
        Ok(Self { described: system, birth, update, emitters, parts })
    }

    pub fn pieces(&self) -> impl Iterator<Item = &PieceSpec> {
        self.birth.iter().chain(&self.update)
    }

    /// The largest factor by which its materials multiply its particles' sizes.
    #[cfg(feature = "render")]
    pub fn magnification(&self) -> f32 {
        use crate::file::format::material::Form::{Line, Point};
        let System { material, trail, .. } = &self.described;
        let quads = (!matches!(material.form, Point | Line(_))).then_some(material);
        let materials = quads.into_iter().chain(trail.as_ref().map(|trail| &trail.material));
        materials.map(|material| material.size).fold(0.0, f32::max)
    }

    /// The policies, with every parameter at its default. `map` must have all of its parts.
    pub fn policies(&self, map: &'static ColumnMap) -> FilePolicies {
        let stages = |pieces: &[PieceSpec]| pieces.iter().map(|piece| piece.stage(map)).collect();
        let saves_velocity = self.update.iter().any(|piece| piece.entry.may_collide());
        FilePolicies::new(stages(&self.birth), stages(&self.update), self.described.rebirth, saves_velocity)
    }
}

fn defaults(parameters: &[Parameter]) -> Vec<Vec4> {
    parameters.iter().map(|parameter| parameter.default.to_floats()).collect()
}

fn check_throttle(data: &Data, context: Context<'_>) -> Result<()> {
    let used = parameters_in(data, context.reading.parameter_names);
    check_over_ranges(used, context, |values| Ok(check::non_negative("the throttle", f32::read(data, values))?))
}

fn check_material(material: &Material, registry: &Registry) -> Result<()> {
    material.check_numbers()?;
    material.shader.as_ref().map(|name| registry.find_shader(name)).transpose().within("shader")?;
    #[cfg(feature = "render")]
    if let crate::file::format::material::Form::Mesh(name) = &material.form {
        registry.find_model(name).within("form")?;
    }
    Ok(())
}

fn names(systems: &[System]) -> Result<Vec<String>> {
    let mut names = Vec::new();
    for (index, system) in systems.iter().enumerate() {
        let name = system.name.clone().unwrap_or_else(|| index.to_string());
        if names.contains(&name) {
            return Err(FileError::invalid(format!("two systems are called `{name}`"))
                .within(format_args!("systems[{index}].name")));
        }
        names.push(name);
    }
    Ok(names)
}
