//! From the text of a scene or of a process material to an effect.

use super::emitter::{Emitter, Pose};
use super::links::Link;
use super::project::{Project, Resource, why_unread};
use super::properties::{File, Properties};
use super::tree::{Node, Placement, Tree};
use super::{canvas_look, motion, schedule, shape, spatial_look, unplayed};
use crate::file::error::{FileError, Result};
use crate::file::import::context::Context;
use crate::file::import::key::Key;
use crate::file::import::number::number;
use crate::file::import::system::{System, effect, unique_name};
use crate::file::limits::SYSTEMS;
use crate::piece::Data;
use std::rc::Rc;

const PROCESS_MATERIAL: &str = "ParticleProcessMaterial";

/// A particle node that can be played.
struct Played<'a> {
    node: &'a Node,
    name: String,
    emitter: Emitter,
    placement: Placement,
    link: Option<Link>,
    /// The seconds that it has played when the scene starts.
    prewarm: f32,
}

pub fn translate(text: &str, context: &mut Context<'_>) -> Result<Data> {
    let file = File::read("", text)?;
    let material = file.find("resource", "", Key::default());
    let tree = Tree::new(&material.as_ref().map_or(Ok(file.clone()), |material| default_scene(material, context))?);
    let nodes = Vec::from_iter(tree.nodes.iter().filter(|node| node.is_emitter()));
    SYSTEMS.check(nodes.len())?;
    let mut project = Project::new(context);
    project.opened.extend(material.clone());

    let mut played: Vec<Played<'_>> = Vec::new();
    for node in nodes {
        let name = node.properties.section().attribute("name");
        let name = unique_name(name, played.iter().map(|earlier| earlier.name.as_str()));
        played.extend(read(node, name, material.clone(), &tree, &mut project)?);
    }
    if played.is_empty() {
        let cause = "this scene has no CPUParticles node, and no GPUParticles node with a `process_material`";
        return Err(FileError::invalid(cause));
    }
    played.sort_by(|a, b| a.placement.layer.total_cmp(&b.placement.layer));
    let prewarm = played.iter().map(|it| it.prewarm).fold(0.0, f32::max);
    let systems = played.iter().map(|it| system(it, &played, prewarm, &mut project)).collect::<Result<Vec<_>>>()?;

    for properties in played.iter().map(|it| &it.emitter.node).chain(&project.opened) {
        unplayed::warn_of_keys(properties, project.context);
    }
    unplayed::warn_of_nodes(&tree, project.context);
    Ok(effect(systems, Vec::from_iter((prewarm > 0.0).then(|| ("prewarm", number(prewarm))))))
}

/// A new node, for a process material that comes without one.
fn default_scene(material: &Properties, context: &mut Context<'_>) -> Result<Rc<File>> {
    check_class(material)?;
    context.warn(
        &Key::default(),
        "a process material has no amount, lifetime or texture, so those of a new node are used",
    );
    let class = if material.flag("particle_flag_disable_z")? { "GPUParticles2D" } else { "GPUParticles3D" };
    File::read("", &format!("[gd_scene format=3] [node name=\"Particles\" type=\"{class}\"]"))
}

fn check_class(material: &Properties) -> Result<()> {
    match material.class() {
        PROCESS_MATERIAL => Ok(()),
        "ShaderMaterial" => Err(material.key.invalid("a custom process shader (ShaderMaterial) cannot be played")),
        other => Err(material.key.invalid(format!("this {other:?} is not an effect; expected a {PROCESS_MATERIAL}"))),
    }
}

/// `material` stands in for the node's process material.
fn read<'a>(
    node: &'a Node,
    name: String,
    material: Option<Properties>,
    tree: &Tree,
    project: &mut Project<'_, '_>,
) -> Result<Option<Played<'a>>> {
    let own = &node.properties;
    let (is_gpu, is_flat) = (own.class().starts_with("GPU"), own.class().ends_with("2D"));
    let process = match (material, project.follow(own, "process_material")?) {
        _ if !is_gpu => own.clone(),
        (Some(material), _) | (_, Some(Resource::Text(material))) => check_class(&material).map(|()| material)?,
        (_, Some(Resource::File { path, key })) => return Err(key.invalid(why_unread(&path))),
        (None, None) => {
            project.context.warn(&own.key_of("process_material"), "it is missing, so this node is left out");
            return Ok(None);
        }
    };
    let lifetime = own.number("lifetime", 1.0)?;
    if lifetime <= 0.0 {
        return Err(own.key_of("lifetime").invalid(format!("it is {lifetime}, but must be above zero")));
    }
    let mut pace = own.number("speed_scale", 1.0)?;
    if pace <= 0.0 {
        project.context.warn(&own.key_of("speed_scale"), "it would stop the particles, so 1 is used");
        pace = 1.0;
    }
    let y = if is_flat { project.context.y_sign(true) } else { 1.0 };
    let placement = tree.placement(node, is_flat)?;
    let (is_local, pose) = (own.flag("local_coords")?, Pose::new(&placement, y));
    let emitter = Emitter { node: own.clone(), process, is_gpu, is_flat, is_local, pace, lifetime, y, pose };
    let link = Link::read(&emitter, node, tree, project.context)?;
    let prewarm = own.number("preprocess", 0.0)?.max(0.0) / pace;
    Ok(Some(Played { node, name, emitter, placement, link, prewarm }))
}

/// The whole effect is prewarmed for `prewarm` seconds, so a node that wants less waits for the rest.
fn system(played: &Played<'_>, all: &[Played<'_>], prewarm: f32, project: &mut Project<'_, '_>) -> Result<System> {
    let emitter = &played.emitter;
    let feeder = all.iter().filter_map(|other| other.link.as_ref()).find(|link| link.target == played.node.path);
    let mut system = System { name: Some(played.name.clone()), ..System::default() };
    schedule::translate(emitter, feeder.is_none(), &mut system, project.context)?;
    if played.prewarm < prewarm {
        system.set_on_emitters("delay", number(prewarm - played.prewarm));
    }
    emitter.pose.set_on_emitters(&mut system);
    if emitter.is_local {
        system.set_on_emitters("local", true.into());
    }

    // What a parent gives a newborn replaces the node's own settings.
    match feeder {
        Some(link) if link.keeps_velocity => {
            emitter.process.skip("emission_ direction spread flatness initial_velocity")
        }
        Some(_) => emitter.process.skip("emission_"),
        None => {}
    }
    let has_normal = feeder.is_none() && shape::translate(emitter, &mut system, project)?;
    if !feeder.is_some_and(|link| link.keeps_velocity) {
        motion::launch(emitter, has_normal, &mut system, project)?;
    }
    motion::forces(emitter, &mut system, project)?;
    if emitter.is_flat {
        canvas_look::translate(emitter, played.placement.tint, &mut system, project)?;
    } else {
        spatial_look::translate(emitter, &mut system, project)?;
    }
    let field = |link: &Link| link.field(&all.iter().find(|other| other.node.path == link.target)?.name);
    system.options.extend(played.link.as_ref().and_then(field));
    Ok(system)
}
