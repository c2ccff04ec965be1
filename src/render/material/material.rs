//! How the particles of one layout look.

use super::options::Options;
use super::part_columns::PartColumns;
use super::style::{Form, Style};
use crate::layout::particle::column_of;
use crate::layout::{Layout, Value};
use crate::parts::{Frame, Id, Orientation, Owner, Pos, Vel};
use crate::render::{Blend, Model, Order, Texture};
use crate::{Has, Part};
use glam::{UVec2, Vec2, Vec3, Vec4};
use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;

/// How the particles of layout `P` look: their form, blend mode, texture and order.
///
/// A new material draws a soft white dot that faces the camera. It uses `Color` or `Color8`, `Size`, `Scale`,
/// `Rotation`, `Orientation` and `Frame` if the layout has them. A material is plain data that belongs to no device.
/// Its numbers are checked when it is drawn. Changing them does not build any GPU resource.
///
/// ```
/// use motes::prelude::*;
///
/// let sparks = Material::<Parts![Pos, Vel]>::additive().stretched(0.05).size(0.02).tint([4.0, 2.0, 0.5, 1.0]);
/// ```
///
/// If a form needs a part, it does not compile for a layout without that part:
///
/// ```compile_fail,E0277
/// use motes::prelude::*;
///
/// let sparks = Material::<Parts![Pos]>::additive().stretched(0.05).size(0.02).tint([4.0, 2.0, 0.5, 1.0]);
/// ```
#[must_use]
pub struct Material<P> {
    /// Clones share it, so a renderer can tell that they are the same.
    pub(crate) style: Arc<Style>,
    layout: PhantomData<fn(P)>,
}

impl<P> Material<P> {
    /// A material with this blend mode, drawn in the mode's default order.
    pub fn new(blend: Blend) -> Self
    where
        P: Has<Pos>,
    {
        Self::for_layout(Layout::of_type(), blend)
    }

    pub(crate) fn for_layout(layout: Layout<P>, blend: Blend) -> Self
    where
        P: Has<Pos>,
    {
        Self { style: Style::new(PartColumns::of(layout), blend).into(), layout: PhantomData }
    }

    /// [`Blend::Alpha`], sorted by depth.
    pub fn alpha() -> Self
    where
        P: Has<Pos>,
    {
        Self::new(Blend::Alpha)
    }

    /// [`Blend::Additive`], unsorted.
    pub fn additive() -> Self
    where
        P: Has<Pos>,
    {
        Self::new(Blend::Additive)
    }

    /// [`Blend::Opaque`], unsorted.
    pub fn opaque() -> Self
    where
        P: Has<Pos>,
    {
        Self::new(Blend::Opaque)
    }
}

impl<P: Has<Pos>> Material<P> {
    /// Draws each particle as one pixel.
    pub fn points(self) -> Self {
        self.with(|style| style.form = Form::Point)
    }

    /// Draws a line one pixel wide behind each particle. Its length is the distance travelled in `seconds` at the
    /// current velocity.
    pub fn lines(self, seconds: f32) -> Self
    where
        P: Has<Vel>,
    {
        self.with(|style| style.form = Form::Line(seconds))
    }

    /// Points each quad's right edge along its velocity, and moves its left edge back by the distance travelled in
    /// `seconds`.
    pub fn stretched(self, seconds: f32) -> Self
    where
        P: Has<Vel>,
    {
        self.with(|style| style.form = Form::Stretched(seconds))
    }

    /// Keeps each quad's top towards `axis`, and turns it around that axis to face the camera.
    pub fn axial(self, axis: impl Into<Vec3>) -> Self {
        self.with(|style| style.form = Form::Axial(axis.into()))
    }

    /// Lays each quad in the plane with this normal, with its top towards +y. In a horizontal plane, its top is
    /// towards -z, or towards +z in a left-handed world.
    pub fn planar(self, normal: impl Into<Vec3>) -> Self {
        self.with(|style| style.form = Form::Planar(normal.into()))
    }

    /// Like [`planar`](Self::planar), and each quad is then turned by its `Orientation`, as a mesh is.
    ///
    /// It does not use `Rotation`. With a normal of +y, the children of an [aligned](crate::Offspring::aligned) link lie
    /// on the surface that their parent hit.
    pub fn oriented(self, normal: impl Into<Vec3>) -> Self
    where
        P: Has<Orientation>,
    {
        self.with(|style| style.form = Form::Oriented(normal.into()))
    }

    /// Draws each particle as `model`, turned by its `Orientation`.
    /// It is lit by the view's [`Light`](crate::render::Light).
    pub fn mesh(self, model: &Model) -> Self {
        self.with(|style| style.form = Form::Mesh(model.clone()))
    }

    /// Joins each emitter's particles into a band as wide as their size. A texture's left edge is at the newest
    /// particle.
    ///
    /// Particles from bursts and `push` have no emitter. Together they form one more band.
    pub fn ribbon(self) -> Self
    where
        P: Has<Id> + Has<Owner>,
    {
        self.with(|style| style.form = Form::Ribbon)
    }

    /// Breaks a ribbon or a trail wherever two points are further apart than `length`.
    ///
    /// That hides the jumps that your own affectors make. A teleport breaks a band without this.
    pub fn break_at(self, length: f32) -> Self {
        self.with(|style| style.max_segment_length = length)
    }

    /// Multiplies every particle's size.
    pub fn size(self, size: f32) -> Self {
        self.with(|style| style.size = size)
    }

    /// Multiplies every particle's linear colour and alpha. Colours above 1 stay bright in an HDR target.
    pub fn tint(self, tint: impl Into<Vec4>) -> Self {
        self.with(|style| style.tint = tint.into())
    }

    /// Replaces the soft dot with a texture.
    pub fn texture(self, texture: &Texture) -> Self {
        self.with(|style| style.texture = Some(texture.clone()))
    }

    /// Uses one picture of an atlas. `from` and `to` are the texture coordinates of its top left and bottom right
    /// corners.
    pub fn region(self, from: impl Into<Vec2>, to: impl Into<Vec2>) -> Self {
        self.with(|style| style.region = (from.into(), to.into()))
    }

    /// Cuts the texture, or its region, into cells. `Frame` selects a cell. It counts row by row from 0, and wraps
    /// around at the end.
    pub fn flipbook(self, columns: u32, rows: u32) -> Self
    where
        P: Has<Frame>,
    {
        self.with(|style| style.grid = UVec2::new(columns, rows))
    }

    /// Uses only the first `count` cells of a flipbook, so that `Frame` wraps around before the empty ones.
    pub fn frames(self, count: u32) -> Self
    where
        P: Has<Frame>,
    {
        self.with(|style| style.frames = Some(count))
    }

    /// Fades each cell of a flipbook into the next, using the fractional part of `Frame`.
    pub fn blend_frames(self) -> Self
    where
        P: Has<Frame>,
    {
        self.with(|style| style.blend_frames = true)
    }

    /// Fades particles out when they are less than `distance` in front of the scene, so that they show no hard edge
    /// where they meet it.
    ///
    /// It works only if the view has a [`scene_depth`](crate::render::View::scene_depth). Opaque and cutout materials
    /// ignore it.
    pub fn soft(self, distance: f32) -> Self {
        self.with(|style| style.softness = distance)
    }

    /// Shows a mesh or a [lit](Self::lighting) material in its own colour, without lighting.
    pub fn unlit(self) -> Self {
        self.with(|style| style.lit = false)
    }

    /// Replaces the order that the blend mode chose. Ribbons and trails keep their own order.
    pub fn order(self, order: Order) -> Self {
        self.with(|style| style.order = order)
    }

    /// Sorts its particles by depth together with those of every draw that has the same `group`, so that they interleave.
    ///
    /// The group is drawn in the place of its first visible draw. That takes a draw call at each change of system.
    /// `docs/drawing.md` says how exact it is. Bands, solid materials and those that distort ignore it.
    pub fn sort_group(self, group: u32) -> Self {
        self.order(Order::Depth).with_options(|options| options.sort_group = Some(group))
    }

    /// Skips each particle that is outside the view. A system that is completely outside is skipped even without this.
    ///
    /// It does nothing for a system on the GPU, which is only culled as a whole.
    pub fn cull_each(self) -> Self {
        self.with(|style| style.cull_each = true)
    }

    /// Colours each fragment with your own WGSL, which declares `fn shade(f: Fragment) -> vec4f`.
    ///
    /// It returns colour in the form that the [`Blend`] takes, which for most is linear with straight alpha.
    /// `docs/drawing.md` lists the fields of `Fragment`. Names that start with `motes_` are reserved.
    pub fn shader(self, wgsl: &str) -> Self {
        self.with(|style| style.shader = Some(wgsl.into()))
    }

    /// Gives the shader your own bind group, as `@group(2)`.
    ///
    /// `group` must have been made with `layout`. wgpu finds a mismatch only in your pass, and by default panics.
    pub fn bind_group(self, layout: &wgpu::BindGroupLayout, group: &wgpu::BindGroup) -> Self {
        self.with(|style| style.bindings = Some((layout.clone(), group.clone())))
    }

    /// Passes a part to the shader. Each call adds the next entry of `f.parts`, or of `f.integer_parts` for a `u32`.
    /// A shader can read up to four parts. Along a ribbon or a trail, `f.parts` blend from point to point.
    pub fn reads<T: Part>(self) -> Self
    where
        P: Has<T>,
    {
        self.with(|style| style.read_parts.extend(column_of::<P, T>().map(|first| first..first + T::Value::COLUMNS)))
    }

    pub(crate) fn with(mut self, change: impl FnOnce(&mut Style)) -> Self {
        let style = Arc::make_mut(&mut self.style);
        change(style);
        style.list_shader_parts();
        self
    }

    pub(crate) fn with_options(self, change: impl FnOnce(&mut Options)) -> Self {
        self.with(|style| change(Arc::make_mut(style.options.get_or_insert_with(|| Arc::new(Options::NONE)))))
    }
}

impl<P> Clone for Material<P> {
    fn clone(&self) -> Self {
        Self { style: self.style.clone(), layout: PhantomData }
    }
}

impl<P> fmt::Debug for Material<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Material").field(&self.style).finish()
    }
}
