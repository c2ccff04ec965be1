//! A whole effect as Rust. It builds the same systems in the same order as spawning the file does.

use super::material::{Assets, material};
use super::names::{Identifiers, comment, pascal_case};
use super::scaling;
use super::system::{backend_bound, builder, emitter, part_type, particle, policies, uses_parameters};
use super::value::{ValueWriter, color, vector};
use crate::file::build::links::Link;
use crate::file::build::piece::{PieceSpec, parameters_in};
use crate::file::build::spec::EffectSpec;
use crate::file::format::material::Form;
use crate::file::limits::TRAILS;
use crate::file::parameter::ParameterValue;
use crate::piece::Kind;
use std::collections::BTreeMap;

/// The variables and functions that the code uses, which a system's name must not hide.
const RESERVED: [&str; 10] =
    ["effect", "keys", "device", "pose", "seed", "parameters", "world", "rays", "vec3", "vec4"];

/// `stem` names the effect, and `textures` has the name of the PNG beside the code for each texture.
pub fn write(spec: &EffectSpec, stem: &str, textures: &BTreeMap<String, String>) -> String {
    let mut variables = Identifiers::other_than(&RESERVED);
    let mut fields = Identifiers::other_than(&[]);
    let mut writer = Writer {
        spec,
        systems: spec.names.iter().map(|name| variables.make(name, "system")).collect(),
        parameters: spec.parameter_names.iter().map(|name| fields.make(name, "value")).collect(),
        variables,
        assets: Assets::default(),
        throttles: Vec::new(),
        arguments: vec![("pose".into(), "impl Into<Pose>"), ("seed".into(), "u64")],
        body: Vec::new(),
    };
    if !spec.parameters.is_empty() {
        writer.arguments.push(("parameters".into(), "Parameters"));
    }
    writer.load_assets(textures);
    spec.order.iter().for_each(|&index| writer.add_system(index));
    writer.add_materials_and_links();
    writer.finish(&(pascal_case(&Identifiers::other_than(&[]).make(stem, "compiled"))))
}

struct Writer<'a> {
    spec: &'a EffectSpec,
    /// The identifier of each system, and of each named parameter.
    systems: Vec<String>,
    parameters: Vec<String>,
    variables: Identifiers,
    assets: Assets,
    /// For each throttle that is a named parameter: its system, the variable of its emitter's id, and its value.
    throttles: Vec<(usize, String, String)>,
    /// The name and the type of each argument of `new`.
    arguments: Vec<(String, &'static str)>,
    /// The lines that build the effect.
    body: Vec<String>,
}

impl Writer<'_> {
    fn layout(&self, system: usize) -> String {
        pascal_case(&self.systems[system]) + "Particle"
    }

    fn has_world(&self) -> bool {
        self.spec.systems.iter().flat_map(|system| &system.update).any(|piece| piece.entry.uses_world)
    }

    fn values<R>(&mut self, write: impl FnOnce(&mut ValueWriter<'_>) -> R) -> R {
        let defaults = self.spec.defaults();
        let reading = self.spec.reading(&defaults);
        write(&mut ValueWriter { reading, parameters: &self.parameters, converts: true })
    }

    fn load_assets(&mut self, textures: &BTreeMap<String, String>) {
        for (name, file) in textures {
            let variable = self.variables.make("texture", "");
            self.body.push(format!("let {variable} = Texture::from_png(include_bytes!({file:?}))?;"));
            self.assets.textures.insert(name.clone(), variable);
        }
        for system in &self.spec.systems {
            let Form::Mesh(name) = &system.described.material.form else { continue };
            if !self.assets.models.contains_key(name) {
                let variable = self.variables.make(&format!("{name}_model"), "named");
                self.arguments.push((variable.clone(), "&Model"));
                self.assets.models.insert(name.clone(), variable);
            }
        }
        self.body.extend(["let mut effect = Effect::new();".into(), "effect.teleport(pose)?;".into()]);
    }

    fn add_system(&mut self, index: usize) {
        let system = &self.spec.systems[index];
        let name = self.systems[index].clone();
        let mutable = if system.emitters.is_empty() { "" } else { "mut " };
        self.body
            .extend([String::new(), format!("let {mutable}{name} = {};", builder(system, &self.layout(index), index))]);
        for described in &system.described.emitters {
            let local = if described.local { "local_" } else { "" };
            let added = format!("{name}.add_{local}emitter({})?;", emitter(described));
            let Some(throttle) = &described.throttle else {
                self.body.push(added);
                continue;
            };
            let id = self.variables.make(&format!("{name}_emitter"), "");
            let value = self.values(|writer| writer.value(&throttle.0, &Kind::Number));
            self.body
                .extend([format!("let {id} = {added}"), format!("{name}.emitter_mut({id}).set_throttle({value})?;")]);
            if parameters_in(&throttle.0, &self.spec.parameter_names) != 0 {
                self.throttles.push((index, id, value));
            }
        }
        self.body.push(format!("let {name} = effect.add({name});"));
    }

    fn add_materials_and_links(&mut self) {
        let spec = self.spec;
        self.body.push(String::new());
        for (system, name) in spec.systems.iter().map(|system| &system.described).zip(&self.systems) {
            let material = material(&system.material, &system.material.form, &self.assets, &spec.registry);
            self.body.push(format!("effect.add_material({name}, {material});"));
        }
        spec.links.iter().for_each(|link| self.add_link(link));
        self.body.extend(spec.scaling.map(|it| format!("effect.set_scaling({})?;", scaling::write(it))));
        let trails = || {
            spec.systems.iter().zip(&self.systems).filter_map(|(it, name)| Some((it.described.trail.as_ref()?, name)))
        };
        let limit = TRAILS / trails().count().max(1);
        for (trail, name) in trails() {
            let material = material(&trail.material, &Form::Billboard, &self.assets, &spec.registry);
            self.body.push(format!(
                "effect.add_trails({name}, Trails::new({:?}, {material}).limit({limit}));",
                trail.seconds
            ));
        }
        if spec.prewarm > 0.0 && self.has_world() {
            self.arguments.push(("world".into(), "&Solids"));
            self.body.push("effect.set_world(world)?;".into());
        }
        if spec.prewarm > 0.0 && spec.rays.is_some() {
            self.arguments.push(("rays".into(), "impl Fn(Vec3, Vec3) -> Option<Hit> + Sync"));
            self.body.push(format!("effect.prewarm_with_rays({:?}, rays)?;", spec.prewarm));
        } else if spec.prewarm > 0.0 {
            self.body.push(format!("effect.prewarm({:?})?;", spec.prewarm));
        }
    }

    fn add_link(&mut self, link: &Link) {
        let Link { parent, kind, child, count, ref inherited, probability, is_aligned } = *link;
        let mut options = String::new();
        if let Some(parts) = inherited {
            let present =
                parts.iter().filter(|part| self.spec.systems[child].parts.0.iter().any(|it| it.key == part.key));
            let with = String::from_iter(present.map(|part| format!(".with::<{}>()", part_type(part))));
            options += &format!(".inherit(motes::Inherit::NONE{with})");
        }
        options.extend((probability != 1.0).then(|| format!(".probability({probability:?})")));
        options.extend(is_aligned.then_some(".aligned()"));
        let (parent, child) = (&self.systems[parent], &self.systems[child]);
        self.body.push(match options.is_empty() {
            true => format!("effect.link({parent}, EventKind::{kind:?}, {child}, {count})?;"),
            false => format!(
                "effect.link_with({parent}, {child}, motes::Offspring::new(EventKind::{kind:?}, {count}){options})?;"
            ),
        });
    }

    fn parameters_struct(&self) -> String {
        let mut fields = String::new();
        let mut defaults = String::new();
        for (parameter, name) in self.spec.parameters.iter().zip(&self.parameters) {
            let (rust_type, default) = match parameter.default {
                ParameterValue::Number(number) => ("f32", format!("{number:?}")),
                ParameterValue::Vector(value) => ("Vec3", vector(value)),
                ParameterValue::Color(value) => ("Vec4", color(value)),
                ParameterValue::Flag(flag) => ("bool", flag.to_string()),
            };
            fields += &format!("{}    pub {name}: {rust_type},\n", comment(&parameter.description, "    "));
            defaults += &format!("            {name}: {default},\n");
        }
        format!(
            "#[derive(Clone, Copy, Debug, PartialEq)]\npub struct Parameters {{\n{fields}}}\n\n\
             #[allow(clippy::all)]\nimpl Default for Parameters {{\n    fn default() -> Self {{\n        Self {{\n\
             {defaults}        }}\n    }}\n}}\n\n"
        )
    }

    fn set_parameters(&self) -> Vec<String> {
        let mut lines = Vec::new();
        for (index, (system, name)) in self.spec.systems.iter().zip(&self.systems).enumerate() {
            let type_of = |piece: &PieceSpec| (piece.entry.description.rust.clone(), piece.entry.generics.clone());
            let are_alike = system.birth.iter().map(type_of).eq(system.update.iter().map(type_of));
            for (policy, _) in policies(system).filter(|(_, pieces)| uses_parameters(pieces)) {
                let tune = if are_alike && policy == "update" { "tune_nth(1, " } else { "tune(" };
                let value = format!("{}::{policy}::<On>(parameters)", self.layout(index));
                lines.push(format!("effect[self.{name}].{tune}|{policy}| *{policy} = {value})?;"));
            }
        }
        // The new policies have no solids.
        lines.extend(self.has_world().then(|| "effect.set_world(&effect.world().clone())?;".into()));
        for (system, id, value) in &self.throttles {
            lines
                .push(format!("effect[self.{}].emitter_mut(self.{id}).set_throttle({value})?;", self.systems[*system]));
        }
        lines.push("Ok(())".into());
        lines
    }

    fn backend_bound(&self) -> &'static str {
        backend_bound(self.spec.systems.iter().flat_map(|system| system.birth.iter().chain(&system.update)))
    }

    /// It is apart from the effect, so that a game can keep it when an engine has taken that.
    fn keys_struct(&self, name: &str) -> String {
        let keys = (0..self.systems.len())
            .map(|it| format!("    pub {}: SystemKey<{}, On>,\n", self.systems[it], self.layout(it)));
        let ids = self.throttles.iter().map(|(_, id, _)| format!("    {id}: EmitterId,\n"));
        let fields = String::from_iter(keys.chain(ids));
        let mut code =
            format!("#[allow(dead_code)]\n#[derive(Debug)]\npub struct {name}Keys<On = Cpu> {{\n{fields}}}\n\n");
        // A derive would ask the back end to be `Copy` too.
        code += &format!("impl<On> Copy for {name}Keys<On> {{}}\n\n");
        code += &format!(
            "impl<On> Clone for {name}Keys<On> {{\n    fn clone(&self) -> Self {{\n        *self\n    }}\n}}\n\n"
        );
        if !self.spec.parameters.is_empty() {
            let signature =
                "set_parameters(&self, effect: &mut Effect, parameters: Parameters) -> Result<(), motes::Error>";
            let header = format!("impl<On: {}> {name}Keys<On>", self.backend_bound());
            code += &(block(&header, &[function(signature, &self.set_parameters())]) + "\n");
        }
        code
    }

    fn effect_struct(&mut self, name: &str) -> String {
        let fields = Vec::from_iter(self.systems.iter().chain(self.throttles.iter().map(|(_, id, _)| id)).cloned());
        self.body.push(format!("Ok(Self {{ effect, keys: {name}Keys {{ {} }} }})", fields.join(", ")));
        let names = Vec::from_iter(self.arguments.iter().map(|(name, _)| name.as_str())).join(", ");
        let arguments = Vec::from_iter(self.arguments.iter().map(|(name, rust_type)| format!("{name}: {rust_type}")));
        let rest = format!("{}) -> Result<Self, motes::Error>", arguments.join(", "));

        let on_cpu = [
            format!("    pub const PREWARM: f32 = {:?};\n", self.spec.prewarm),
            function(&format!("new({rest}"), &[format!("Self::new_for(&(), {names})")]),
        ];
        let mut anywhere = vec![function(&format!("new_for(device: &On::Device, {rest}"), &self.body)];
        if !self.spec.parameters.is_empty() {
            let signature = "set_parameters(&mut self, parameters: Parameters) -> Result<(), motes::Error>";
            anywhere.push(function(signature, &["self.keys.set_parameters(&mut self.effect, parameters)".into()]));
        }
        let fields = format!("    pub effect: Effect,\n    pub keys: {name}Keys<On>,\n");
        [
            format!("#[allow(dead_code)]\n#[derive(Debug)]\npub struct {name}Effect<On = Cpu> {{\n{fields}}}\n"),
            block(&format!("impl {name}Effect"), &on_cpu),
            block(&format!("impl<On: {}> {name}Effect<On>", self.backend_bound()), &anywhere),
        ]
        .join("\n")
    }

    fn finish(mut self, name: &str) -> String {
        let spec = self.spec;
        let mut items = if spec.parameters.is_empty() { String::new() } else { self.parameters_struct() };
        for (index, system) in spec.systems.iter().enumerate() {
            let layout = self.layout(index);
            items += &self.values(|writer| particle(system, &layout, writer));
        }

        items += &self.keys_struct(name);
        items += &self.effect_struct(name);

        let header = "// Written by motes from an effect file.\n".to_owned() + &comment(&spec.description, "");
        format!("{header}\n#[allow(unused_imports)]\nuse motes::{{affect::*, parts::*, prelude::*}};\n\n{items}")
    }
}

fn block(header: &str, functions: &[String]) -> String {
    format!("#[allow(clippy::all, dead_code, unused_variables)]\n{header} {{\n{}}}\n", functions.join("\n"))
}

fn function(signature: &str, lines: &[String]) -> String {
    let indented = |line: &String| if line.is_empty() { "\n".into() } else { format!("        {line}\n") };
    format!("    pub fn {signature} {{\n{}    }}\n", String::from_iter(lines.iter().map(indented)))
}
