//! The outline and the handles of one piece. They follow from the kinds, units and usual names of its fields.

use crate::edit::format::Node;
use crate::edit::numbers::{Numbers, snapped};
use crate::edit::parameter::{Binding, Declared};
use motes::glam::{Quat, Vec3, vec3};
use motes::piece::{Data, Kind, Limit, Unit};
use std::f32::consts::TAU;

/// The fields and the pieces that hold a position in an emitter's space, which has no unit of its own.
const POINTS: [&str; 8] = ["center", "point", "position", "apex", "from", "to", "start", "end"];
/// A force or a velocity is drawn as long as this many seconds of it.
const ARROW_SECONDS: f32 = 0.25;
const RING_SEGMENTS: usize = 48;

/// The lines and the handles of one piece, solid or emitter.
pub struct Gizmo {
    pub lines: Vec<Vec<Vec3>>,
    pub handles: Vec<Handle>,
}

pub struct Handle {
    /// The field that it sets.
    pub path: String,
    pub at: Vec3,
    /// The line that it slides along. Without one it moves freely.
    pub axis: Option<Vec3>,
    pub role: Role,
    /// The field's value when the handle is at a point.
    pub value: Box<dyn Fn(Vec3) -> Data>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Point,
    /// Moves a point along x, y or z.
    Axis(usize),
    Tip,
    Length,
    /// One side of a box.
    Side(usize),
}

impl Gizmo {
    /// `reach` is the length of an arrow that has only a direction.
    pub fn new(fields: Vec<Node<'_>>, declared: &[Declared], reach: f32) -> Self {
        Builder { declared, reach, fields, gizmo: Self { lines: Vec::new(), handles: Vec::new() } }.build()
    }
}

struct Builder<'a> {
    declared: &'a [Declared],
    reach: f32,
    fields: Vec<Node<'a>>,
    gizmo: Gizmo,
}

impl<'a> Builder<'a> {
    fn build(mut self) -> Gizmo {
        let vectors = self.fields.iter().filter(|field| is_vector(field) && field.field.unit != Unit::Scale);
        let vectors = Vec::from_iter(vectors.filter_map(|field| Some((field.clone(), read(field, self.declared)?))));
        let points = Vec::from_iter(vectors.iter().filter(|(field, _)| is_point(field)).map(|&(_, point)| point));
        let origin = points.first().copied().unwrap_or_default();
        let direction = vectors.iter().find(|(field, _)| field.field.limit == Limit::Direction);
        let direction = direction.map(|(_, direction)| direction.normalize_or(Vec3::Y));
        for (field, vector) in &vectors {
            match field.field.limit {
                _ if is_point(field) => self.point(field, *vector),
                _ if field.field.name == "size" => self.cuboid(field, origin, *vector),
                Limit::Direction => self.arrow(field, origin, vector.normalize_or(Vec3::Y), self.reach),
                Limit::Any => self.arrow(field, origin, *vector, ARROW_SECONDS),
                _ => {}
            }
        }
        self.rounds(&points, direction);
        if let Some((direction, (_, angle))) = direction.zip(self.number("angle")) {
            let (sin, cos) = angle.to_radians().sin_cos();
            self.cone(origin, origin + direction * cos * self.reach, direction, sin * self.reach);
        }
        if let Some(normal) = direction.filter(|_| self.field("normal").is_some()) {
            self.ring(origin, normal, 2.0 * self.reach);
        }
        self.gizmo.lines.extend((points.len() > 1).then_some(points));
        self.gizmo
    }

    /// Balls, discs, cylinders, cones and capsules.
    fn rounds(&mut self, centers: &[Vec3], facing: Option<Vec3>) {
        let origin = centers.first().copied().unwrap_or_default();
        // The handle of the radius is away from that of the centre's x.
        let side = facing.map_or(Vec3::NEG_X, |facing| Vec3::NEG_X.reject_from(facing).normalize_or(Vec3::NEG_Y));
        let height = self.number("height").zip(facing);
        let is_cone = self.field("apex").is_some();
        let share = if is_cone { 1.0 } else { 0.5 };
        let top = origin + height.as_ref().map_or(Vec3::ZERO, |((_, height), facing)| facing * height * share);
        if let Some(((field, height), facing)) = &height {
            self.length(field, origin, *facing, *height, share);
        }
        for (name, sign) in [("radius", 1.0), ("inner_radius", -1.0)] {
            let Some((field, radius)) = self.number(name).filter(|_| !centers.is_empty()) else { continue };
            match facing {
                Some(facing) if is_cone => self.cone(origin, top, facing, radius),
                Some(facing) => [top, 2.0 * origin - top].into_iter().for_each(|end| self.ring(end, facing, radius)),
                None => {
                    centers.iter().for_each(|&it| Vec3::AXES.into_iter().for_each(|axis| self.ring(it, axis, radius)))
                }
            }
            if sign > 0.0 || radius > 0.0 {
                self.length(&field, top, side * sign, radius, 1.0);
            }
        }
    }

    fn point(&mut self, field: &Node<'_>, point: Vec3) {
        let snap = self.snap();
        for (index, axis) in Vec3::AXES.into_iter().enumerate() {
            let offset = axis * self.reach * 0.4;
            let moved =
                move |at: Vec3| Data::from(Vec3::select(axis.cmpgt(Vec3::ZERO), (at - offset).map(snap), point));
            self.handle(field, point + offset, Some(axis), Role::Axis(index), moved);
        }
        self.handle(field, point, None, Role::Point, move |at| at.map(snap).into());
    }

    /// Its tip is at `vector × scale`.
    fn arrow(&mut self, field: &Node<'_>, origin: Vec3, vector: Vec3, scale: f32) {
        let precision = self.reach / scale / 50.0;
        self.gizmo.lines.push(vec![origin, origin + vector * scale]);
        let value = move |at: Vec3| ((at - origin) / scale).map(|it| snapped(it, precision)).into();
        self.handle(field, origin + vector * scale, None, Role::Tip, value);
    }

    /// Its handle is at `length × share` along the axis.
    fn length(&mut self, field: &Node<'_>, origin: Vec3, axis: Vec3, length: f32, share: f32) {
        let snap = self.snap();
        let value = move |at: Vec3| snap((at - origin).dot(axis).max(0.0) / share).into();
        self.handle(field, origin + axis * length * share, Some(axis), Role::Length, value);
    }

    fn cuboid(&mut self, field: &Node<'_>, center: Vec3, size: Vec3) {
        let turn = rotation(self.field("rotation").and_then(|field| read(&field, self.declared)).unwrap_or_default());
        let corner = |bits: usize| {
            center + turn * (size * (vec3((bits & 1) as f32, (bits >> 1 & 1) as f32, (bits >> 2) as f32) - 0.5))
        };
        let snap = self.snap();
        for (index, own) in Vec3::AXES.into_iter().enumerate() {
            let edges = (0..8).filter(|bits| bits >> index & 1 == 0);
            self.gizmo.lines.extend(edges.map(|bits| vec![corner(bits), corner(bits | 1 << index)]));
            let axis = -(turn * own);
            let side = move |at: Vec3| Vec3::splat(snap(2.0 * (at - center).dot(axis).max(0.0)));
            let value = move |at| Vec3::select(own.cmpgt(Vec3::ZERO), side(at), size).into();
            self.handle(field, center + axis * size[index] / 2.0, Some(axis), Role::Side(index), value);
        }
    }

    fn cone(&mut self, apex: Vec3, base: Vec3, axis: Vec3, radius: f32) {
        self.ring(base, axis, radius);
        let (a, b) = axis.any_orthonormal_pair();
        self.gizmo.lines.extend([a, b].map(|side| vec![base - side * radius, apex, base + side * radius]));
    }

    fn ring(&mut self, center: Vec3, axis: Vec3, radius: f32) {
        let (a, b) = axis.any_orthonormal_pair();
        let angles = (0..=RING_SEGMENTS).map(|index| index as f32 * TAU / RING_SEGMENTS as f32);
        self.gizmo.lines.push(angles.map(|angle| center + (a * angle.cos() + b * angle.sin()) * radius).collect());
    }

    /// A value that has a named parameter in it gets none, because a drag would replace that.
    fn handle(
        &mut self,
        field: &Node<'_>,
        at: Vec3,
        axis: Option<Vec3>,
        role: Role,
        value: impl Fn(Vec3) -> Data + 'static,
    ) {
        if !Binding::is_in(field.data) {
            self.gizmo.handles.push(Handle { path: field.value_path.clone(), at, axis, role, value: Box::new(value) });
        }
    }

    fn snap(&self) -> impl Fn(f32) -> f32 + Copy + use<> {
        let precision = self.reach / 50.0;
        move |number| snapped(number, precision)
    }

    fn field(&self, name: &str) -> Option<Node<'a>> {
        self.fields.iter().find(|field| field.field.name == name).cloned()
    }

    fn number(&self, name: &str) -> Option<(Node<'a>, f32)> {
        let field = self.field(name).filter(|field| matches!(field.kind, Kind::Number))?;
        read(&field, self.declared).map(|floats| (field, floats.x))
    }
}

fn is_vector(field: &Node<'_>) -> bool {
    matches!(if let Kind::Spread(kind) = field.kind { kind } else { field.kind }, Kind::Vector)
}

pub(super) fn is_point(field: &Node<'_>) -> bool {
    let name = field.path.rsplit('.').next().unwrap_or_default();
    is_vector(field) && (matches!(field.field.unit, Unit::Position | Unit::Anchored) || POINTS.contains(&name))
}

/// A turn of a file: degrees about the fixed x, y and z in turn.
pub(super) fn rotation(degrees: Vec3) -> Quat {
    motes::rotation_from_angles(degrees.map(f32::to_radians))
}

/// A number is in x. A range has no one value.
pub(super) fn read(field: &Node<'_>, declared: &[Declared]) -> Option<Vec3> {
    let kind = if let Kind::Spread(kind) = field.kind { kind } else { field.kind };
    let numbers = Numbers { declared, kind, unit: field.field.unit, is_encoded: false };
    numbers.read(field.data).map(|floats| floats.truncate())
}
