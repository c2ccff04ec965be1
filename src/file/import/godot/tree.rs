//! The nodes of a scene, and what they inherit from their parents.

use super::properties::{File, Properties};
use crate::file::error::Result;
use crate::file::import::key::Key;
use crate::file::limits::TREE_DEPTH;
use glam::{Affine3A, Mat3, Vec3, Vec4};
use std::collections::BTreeMap;
use std::rc::Rc;

pub struct Node {
    /// From the root, whose own path is empty.
    pub path: String,
    pub properties: Properties,
}

impl Node {
    pub fn is_emitter(&self) -> bool {
        matches!(self.properties.class(), "CPUParticles2D" | "GPUParticles2D" | "CPUParticles3D" | "GPUParticles3D")
    }
}

pub struct Tree {
    /// In the order of the file.
    pub nodes: Vec<Node>,
    by_path: BTreeMap<String, usize>,
}

/// Where a node is in the scene, in Godot's own axes, and how it is drawn.
pub struct Placement {
    pub transform: Affine3A,
    pub tint: Vec4,
    pub layer: f32,
}

impl Tree {
    pub fn new(file: &Rc<File>) -> Self {
        let sections = file.sections.iter().enumerate().filter(|(_, section)| section.kind == "node");
        let nodes = Vec::from_iter(sections.map(|(index, section)| {
            let name = section.attribute("name");
            let path = match section.attribute("parent") {
                "" => String::new(),
                "." => name.into(),
                parent => format!("{parent}/{name}"),
            };
            let key = Key::default().join(name, Some(section.line));
            Node { path, properties: Properties { file: file.clone(), index, key } }
        }));
        let by_path = nodes.iter().enumerate().map(|(index, node)| (node.path.clone(), index)).collect();
        Self { nodes, by_path }
    }

    /// The node that a `NodePath` leads to from the node at `from`.
    pub fn find(&self, from: &str, path: &str) -> Option<&Node> {
        let mut names = Vec::new();
        for name in from.split('/').chain(path.split('/')) {
            match name {
                "" | "." => {}
                ".." => drop(names.pop()?),
                _ => names.push(name),
            }
        }
        self.by_path.get(&names.join("/")).map(|&index| &self.nodes[index])
    }

    pub fn placement(&self, node: &Node, is_flat: bool) -> Result<Placement> {
        TREE_DEPTH.check(node.path.matches('/').count()).map_err(|error| node.properties.key.locate(error))?;
        let ends = node.path.rmatch_indices('/').map(|(at, _)| at).chain((!node.path.is_empty()).then_some(0));
        let parents = ends.filter_map(|end| self.find("", &node.path[..end]));
        let mut placement = Placement { transform: Affine3A::IDENTITY, tint: Vec4::ONE, layer: 0.0 };
        for Node { properties, .. } in [node].into_iter().chain(parents) {
            // These pass nothing on.
            if matches!(properties.class(), "Node" | "CanvasLayer" | "SubViewport") {
                break;
            }
            let own = if is_flat { flat_transform(properties)? } else { spatial_transform(properties)? };
            placement.transform = own * placement.transform;
            if is_flat {
                placement.tint *= properties.color("modulate")?;
                placement.layer += properties.number("z_index", 0.0)?;
            }
            if properties.flag("top_level")? {
                break;
            }
        }
        Ok(placement)
    }
}

fn flat_transform(node: &Properties) -> Result<Affine3A> {
    // A `Control` has offsets for its position.
    let corner = Vec3::new(node.number("offset_left", 0.0)?, node.number("offset_top", 0.0)?, 0.0);
    let (sin, cos) = libm::sincosf(node.number("rotation", 0.0)?);
    let rotation = Mat3::from_cols(Vec3::new(cos, sin, 0.0), Vec3::new(-sin, cos, 0.0), Vec3::Z);
    let basis = rotation * Mat3::from_diagonal(node.vector("scale", Vec3::ONE)?);
    Ok(Affine3A::from_mat3_translation(basis, node.vector("position", corner)?.with_z(0.0)))
}

fn spatial_transform(node: &Properties) -> Result<Affine3A> {
    // The basis is written row by row, and the origin comes last.
    let from_numbers = |numbers: [f32; 12]| {
        Affine3A::from_mat3_translation(Mat3::from_cols_slice(&numbers).transpose(), Vec3::from_slice(&numbers[9..]))
    };
    Ok(node.array("transform")?.map_or(Affine3A::IDENTITY, from_numbers))
}
