//! Ground, rocks and trees to set the effects among. They are mesh particles that never move.

use std::f32::consts::TAU;

use motes::prelude::*;
use motes::render::{Draw, Light, Stage, Vertex};

use super::{Result, noise};

#[derive(Part)]
struct LampPlace(Vec3);

#[derive(Part)]
struct LampColor(Vec3);

type Prop = Parts![Pos, Scale, Orientation, Color, LampPlace, LampColor];

#[derive(Default)]
pub struct Scenery {
    pub stage: Stage,
    shader: String,
    frost: f32,
    kinds: Vec<(System<Prop>, Material<Prop>)>,
}

impl Scenery {
    /// A sky that runs from `top` to `bottom`, and swallows whatever is much further off than `visibility`.
    pub fn new(top: [f32; 3], bottom: [f32; 3], visibility: f32, roughness: f32) -> Self {
        let stage = Stage::default().background(top, bottom);
        let vector = |[r, g, b]: [f32; 3]| format!("vec3f({r:?}, {g:?}, {b:?})");
        let constants = [
            ("SKY_TOP", vector(top)),
            ("SKY_BOTTOM", vector(bottom)),
            ("VISIBILITY", format!("{visibility:?}")),
            ("ROUGHNESS", format!("{roughness:?}")),
        ];
        let shader =
            constants.map(|(name, value)| format!("const {name} = {value};\n")).concat() + include_str!("scenery.wgsl");
        Self { stage, shader, frost: 0.0, kinds: Vec::new() }
    }

    /// Sets the light of the sun or moon, and of the sky.
    pub fn light(mut self, color: [f32; 3], ambient: [f32; 3]) -> Self {
        self.stage.light = Light::new([-0.6, 0.7, 0.4], color, ambient);
        self
    }

    /// Lays snow on this share of the upward faces of what is added later.
    pub fn frost(self, share: f32) -> Self {
        Self { frost: share, ..self }
    }

    /// Level ground at y = 0.
    pub fn ground(self, color: [f32; 3]) -> Result<Self> {
        let disc = lathe(24, &[(0.0, 0.0), (1.0, 0.0)], |at| at)?;
        self.props(&disc, color, [(Vec3::ZERO, Vec3::splat(500.0), Quat::IDENTITY)])
    }

    /// Firs of about this height, scattered between two distances from the origin on the far side.
    pub fn firs(self, count: u32, distance: std::ops::Range<f32>, height: f32, color: [f32; 3]) -> Result<Self> {
        let tiers = (0..7).flat_map(|tier| {
            let (y, radius) = (1.0 - 0.125 * tier as f32, 0.03 * tier as f32);
            [(0.55 * radius, y), (radius + 0.045, y - 0.15)]
        });
        let outline: Vec<_> = tiers.chain([(0.02, 0.13), (0.025, 0.0)]).collect();
        let ragged = |at: Vec3| {
            at * (0.6 + 0.8 * noise(40.0 * Vec2::new(at.x + at.y, at.z))) * Vec3::new(1.0, 0.0, 1.0) + Vec3::Y * at.y
        };
        let places = (0..count).map(|index| {
            let [turn, away, tall] =
                [0.618_034, 0.414_214, 0.302_776].map(|step: f32| ((index + 1) as f32 * step).fract());
            let place = Quat::from_rotation_y(TAU * 0.6 * (turn - 0.5))
                * Vec3::NEG_Z
                * (distance.start + away * (distance.end - distance.start));
            (place, Vec3::splat(height * (0.6 + 0.7 * tall)), Quat::from_rotation_y(index as f32))
        });
        self.props(&lathe(13, &outline, ragged)?, color, places)
    }

    /// Copies of a model, each with its place, scale and orientation.
    pub fn props(
        mut self,
        model: &Model,
        color: [f32; 3],
        copies: impl IntoIterator<Item = (Vec3, Vec3, Quat)>,
    ) -> Result<Self> {
        let copies: Vec<_> = copies.into_iter().collect();
        let mut system = System::<Prop>::builder(copies.len()).build()?;
        for (place, scale, turn) in copies {
            let color = Color(Vec3::from(color).extend(self.frost));
            system.push(parts![
                Pos(place),
                Scale(scale),
                Orientation(turn),
                color,
                LampPlace(Vec3::Y),
                LampColor(Vec3::ZERO)
            ])?;
        }
        self.kinds.push((
            system,
            Material::opaque().mesh(model).shader(&self.shader).reads::<LampPlace>().reads::<LampColor>(),
        ));
        Ok(self)
    }

    /// Lights everything added so far from one point, such as a fire.
    pub fn lamp(&mut self, place: Vec3, color: Vec3) {
        for (system, _) in &mut self.kinds {
            system
                .column_mut::<LampPlace>()
                .into_iter()
                .zip(place.to_array())
                .for_each(|(column, value)| column.fill(value));
            system
                .column_mut::<LampColor>()
                .into_iter()
                .zip(color.to_array())
                .for_each(|(column, value)| column.fill(value));
        }
    }

    pub(super) fn draws(&self) -> impl Iterator<Item = Draw<'_>> {
        self.kinds.iter().map(|(system, material)| system.draw(material))
    }
}

/// A faceted lump about one unit across.
pub fn rock() -> Result<Model> {
    let outline = [(0.0, 0.45), (0.3, 0.38), (0.5, 0.1), (0.47, -0.2), (0.25, -0.42), (0.0, -0.45)];
    lathe(7, &outline, |at| at * (0.45 + 1.1 * noise(5.0 * Vec2::new(at.x + at.y, at.z - at.y))))
}

/// Spins an outline of (radius, height) points, given from the top down, about y, and moves each corner by `bend`.
pub fn lathe(sides: u32, outline: &[(f32, f32)], bend: impl Fn(Vec3) -> Vec3) -> Result<Model> {
    let corner = |side: u32, (radius, y)| {
        bend(Quat::from_rotation_y(TAU * (side % sides) as f32 / sides as f32) * Vec3::new(radius, y, 0.0))
    };
    let mut vertices = Vec::new();
    for (ring, side) in outline.windows(2).flat_map(|ring| (0..sides).map(move |side| (ring, side))) {
        let [a, b, c, d] =
            [corner(side, ring[0]), corner(side, ring[1]), corner(side + 1, ring[0]), corner(side + 1, ring[1])];
        for [a, b, c] in [[a, b, d], [a, d, c]] {
            let normal = (b - a).cross(c - a).normalize_or_zero();
            vertices.extend([a, b, c].map(|position| Vertex::new(position, normal, Vec2::ZERO)));
        }
    }
    let indices = (0..vertices.len() as u32).collect();
    Ok(Model::new(vertices, indices)?)
}
