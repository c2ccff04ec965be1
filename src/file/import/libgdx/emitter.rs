//! The settings of one emitter. Times are in milliseconds.

use super::scaled::Scaled;
use super::text::{EmitterText, Section, Values};
use crate::file::error::Result;
use crate::file::import::context::Context;
use crate::file::import::curve::Keys;
use crate::file::import::key::Key;
use crate::file::import::number::Uniform;
use crate::file::limits::CAPACITY;
use glam::Vec3;

#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    Point,
    Line,
    Square,
    Ellipse,
    /// The edge of an ellipse, between two angles.
    Arc(Uniform),
}

#[derive(Clone, Copy, PartialEq)]
pub enum SpriteMode {
    Single,
    Random,
    Animated,
}

pub struct Emitter<'a> {
    pub name: &'a str,
    pub delay: f32,
    pub duration: f32,
    pub duration_key: Key,
    pub min_count: u32,
    pub max_count: u32,
    pub emission: Scaled,
    pub life: Scaled,
    pub life_offset: Scaled,
    pub offset: [Uniform; 2],
    pub shape: Shape,
    pub spawn_size: [Scaled; 2],
    pub scale: [Scaled; 2],
    pub velocity: Scaled,
    pub angle: Scaled,
    pub rotation: Scaled,
    /// The velocities along x and y that libGDX calls wind and gravity.
    pub drift: [Scaled; 2],
    pub tint: Keys<Vec3>,
    pub opacity: Scaled,
    pub is_attached: bool,
    pub is_continuous: bool,
    pub is_aligned: bool,
    pub is_additive: bool,
    pub is_premultiplied: bool,
    pub sprite_mode: SpriteMode,
    pub images: Section<'a>,
}

struct Reader<'a, 'c, 'd>(EmitterText<'a>, &'c mut Context<'d>);

impl<'a> Reader<'a, '_, '_> {
    /// Older files have other titles for some sections.
    fn section(&mut self, titles: &[&str]) -> Result<Section<'a>> {
        let section = titles.iter().find_map(|title| self.0.sections.remove(*title));
        section.ok_or_else(|| self.0.key.syntax(format!("the section `- {} -` is missing", titles[0])))
    }

    fn values(&mut self, titles: &[&str]) -> Result<Values<'a>> {
        Values::new(self.section(titles)?, self.1)
    }

    fn scaled(&mut self, title: &str) -> Result<Scaled> {
        Scaled::read(&self.values(&[title])?)
    }

    fn optional(&mut self, title: &str) -> Result<Scaled> {
        if self.0.sections.contains_key(title) { self.scaled(title) } else { Ok(Scaled::inactive(self.0.key.clone())) }
    }

    /// The mean of a time that libGDX draws for each loop.
    fn time(&mut self, title: &str) -> Result<(f32, Key)> {
        let values = self.values(&[title])?;
        let range = if values.is_active()? { values.range("low")? } else { Uniform::ZERO };
        self.warn_if_drawn(&values.key, &[range]);
        Ok((range.mean().max(0.0), values.key))
    }

    fn warn_if_drawn(&mut self, key: &Key, ends: &[Uniform]) {
        if !ends.iter().all(|end| end.is_constant()) {
            self.1.warn(key, "libGDX draws this once in each loop; its mean is used");
        }
    }

    fn for_each_loop(&mut self, title: &str, is_used: bool) -> Result<Scaled> {
        let scaled = self.scaled(title)?;
        if is_used {
            self.warn_if_drawn(&scaled.key, &[scaled.low, scaled.high]);
        }
        Ok(scaled)
    }

    fn life(&mut self) -> Result<Scaled> {
        let values = self.values(&["Life"])?;
        let life = Scaled::read(&values)?;
        if !(values.flag("independent")? || life.low.is_constant() && life.high.is_constant()) {
            self.1.warn(&life.key, "libGDX draws one life for all the particles of a loop; here each draws its own");
        }
        Ok(life)
    }

    fn shape(&mut self) -> Result<Shape> {
        let values = self.values(&["Spawn Shape"])?;
        let shapes = [Shape::Point, Shape::Line, Shape::Square, Shape::Ellipse];
        let shape = shapes[values.choice("shape", &["point", "line", "square", "ellipse"])?];
        let (from, to) =
            [(0.0, 360.0), (-179.0, 0.0), (0.0, 179.0)][values.choice("side", &["both", "top", "bottom"])?];
        Ok(if shape == Shape::Ellipse && values.flag("edges")? { Shape::Arc(Uniform::new(from, to)) } else { shape })
    }

    fn tint(&mut self) -> Result<Keys<Vec3>> {
        let values = self.values(&["Tint"])?;
        let (colors, timeline) = (values.list("colors")?, values.list("timeline")?);
        let keys = Keys::new(timeline.iter().copied().zip(colors.chunks_exact(3).map(Vec3::from_slice)));
        let unequal = || values.key_of("colorsCount").invalid("it must be three times `timelineCount`, and above 0");
        keys.filter(|_| colors.len() >= 3 * timeline.len()).ok_or_else(unequal)
    }
}

impl<'a> Emitter<'a> {
    pub fn read(text: EmitterText<'a>, context: &mut Context<'_>) -> Result<Self> {
        let mut reader = Reader(text, context);
        let (delay, _) = reader.time("Delay")?;
        let (duration, duration_key) = reader.time("Duration")?;
        let count = reader.values(&["Count"])?;
        let max_count = count.number("max")? as u32;
        CAPACITY.check(max_count as usize).map_err(|error| count.key_of("max").locate(error))?;
        let shape = reader.shape()?;
        let has_size = shape != Shape::Point;
        let options = reader.values(&["Options"])?;
        let modes = [SpriteMode::Single, SpriteMode::Random, SpriteMode::Animated];
        let emitter = Self {
            name: reader.0.name,
            delay,
            duration,
            duration_key,
            min_count: (count.number("min")? as u32).min(max_count),
            max_count,
            emission: reader.for_each_loop("Emission", true)?,
            life: reader.life()?,
            life_offset: reader.optional("Life Offset")?,
            offset: [reader.optional("X Offset")?.low, reader.optional("Y Offset")?.low],
            shape,
            spawn_size: [
                reader.for_each_loop("Spawn Width", has_size)?,
                reader.for_each_loop("Spawn Height", has_size)?,
            ],
            scale: [Scaled::read(&reader.values(&["X Scale", "Scale"])?)?, reader.optional("Y Scale")?],
            velocity: reader.scaled("Velocity")?,
            angle: reader.scaled("Angle")?,
            rotation: reader.scaled("Rotation")?,
            drift: [reader.scaled("Wind")?, reader.scaled("Gravity")?],
            tint: reader.tint()?,
            opacity: Scaled { is_relative: false, ..reader.scaled("Transparency")? },
            is_attached: options.flag("attached")?,
            is_continuous: options.flag("continuous")?,
            is_aligned: options.flag("aligned")?,
            is_additive: options.flag("additive")?,
            is_premultiplied: options.flag("premultipliedAlpha")?,
            sprite_mode: modes[options.choice("spriteMode", &["single", "random", "animated"])?],
            images: reader.section(&["Image Paths", "Image Path"])?,
        };
        let Reader(rest, context) = reader;
        rest.sections
            .values()
            .for_each(|section| context.warn(&section.key, "this section is unknown, and is ignored"));
        if !(emitter.life_offset.low.is_zero() && emitter.life_offset.high.is_zero()) {
            context.warn(&emitter.life_offset.key, "newborns are not aged; their lives are shortened by this instead");
        }
        Ok(emitter)
    }

    /// How long a particle is seen, if it is born at this fraction of the loop.
    pub fn life_at(&self, progress: f32) -> Uniform {
        let offset = self.life_offset.at(progress).mean().max(0.0);
        self.life.at(progress).map(|life| (life - offset).max(0.0))
    }

    /// The width and the height of the shape, at this fraction of the loop.
    pub fn size_at(&self, progress: f32) -> [f32; 2] {
        self.spawn_size.each_ref().map(|side| if self.shape == Shape::Point { 0.0 } else { side.at(progress).mean() })
    }
}
