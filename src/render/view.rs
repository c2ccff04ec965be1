//! What one camera sees, and the geometry derived from its matrices.

use super::frustum::Frustum;
use super::material::style::Style;
use super::target::is_reverse_z;
use super::{Fog, Light};
use crate::scaling::Viewpoint;
use crate::scaling::viewpoint::frustum_planes;
use crate::{Error, check};
use glam::{Mat4, UVec2, Vec2, Vec3, Vec4};
use wgpu::CompareFunction;

/// A camera's matrices, and what particles need to know of the scene: its light, fog, depth and colour.
///
/// Either handedness works, with a perspective or an orthographic projection onto wgpu's depth range of 0 to 1.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct View {
    /// Transforms world space to the camera's space.
    pub view: Mat4,
    /// Transforms the camera's space to clip space.
    pub projection: Mat4,
    /// The viewport's size in pixels.
    pub size: UVec2,
    /// The light on meshes and on [lit](super::Material::lighting) materials.
    pub light: Light,
    /// The fog on [fogged](super::Material::fogged) materials.
    pub fog: Option<Fog>,
    /// The depth of the scene, for [soft](super::Material::soft) particles: a depth-only or `R32Float` view with the
    /// target's size and any sample count. A pass that draws soft particles cannot also write it.
    pub scene_depth: Option<wgpu::TextureView>,
    /// A copy of the target, for materials that [distort](super::Material::distortion): a filterable view with the target's
    /// size and encoding, and one sample. It must not be an attachment of the pass that draws them.
    pub scene_color: Option<wgpu::TextureView>,
}

impl View {
    /// A view with the default light, and nothing else of the scene.
    pub fn new(view: Mat4, projection: Mat4, size: impl Into<UVec2>) -> Self {
        Self {
            view,
            projection,
            size: size.into(),
            light: Light::default(),
            fog: None,
            scene_depth: None,
            scene_color: None,
        }
    }

    /// Whether `style` reads the scene's depth.
    pub(crate) fn uses_scene_depth(&self, style: &Style) -> bool {
        (style.is_soft() || style.distorts()) && self.scene_depth.is_some()
    }

    pub(crate) fn multisampled_depth(&self, style: &Style) -> bool {
        self.uses_scene_depth(style)
            && self.scene_depth.as_ref().is_some_and(|depth| depth.texture().sample_count() > 1)
    }

    /// Refuses a scene colour that cannot be a copy of the target.
    pub(crate) fn check_scene_color(&self) -> Result<(), Error> {
        let Some(texture) = self.scene_color.as_ref().map(wgpu::TextureView::texture) else { return Ok(()) };
        let (width, height, UVec2 { x, y }) = (texture.width(), texture.height(), self.size);
        let message = if width < x || height < y {
            format!("is {width} × {height}, but must cover the view's {x} × {y}")
        } else if texture.sample_count() > 1 {
            format!("has {} samples, but must have 1", texture.sample_count())
        } else {
            return Ok(());
        };
        Err(Error::WrongTexture { name: "the scene's colour", message })
    }

    /// The direction that the camera looks along its own z axis: 1 or -1.
    fn forward_sign(&self, depth_compare: CompareFunction) -> f32 {
        let z = self.projection.z_axis;
        let depth_grows = if is_reverse_z(depth_compare) { -z.z } else { z.z };
        if self.is_perspective() { z.w.signum() } else { depth_grows.signum() }
    }

    fn is_perspective(&self) -> bool {
        self.projection.z_axis.w != 0.0
    }

    pub(crate) fn frustum(&self, depth_compare: CompareFunction) -> Result<Frustum, Error> {
        for (name, matrix) in
            [("the view matrix's determinant", self.view), ("the projection's determinant", self.projection)]
        {
            let determinant = matrix.determinant();
            check::that(matrix.is_finite() && determinant != 0.0, name, determinant, "finite and not zero")?;
        }
        check::positive("the view's shorter side", self.size.min_element() as f32)?;
        self.light.points.iter().try_for_each(|light| light.check())?;
        self.fog.iter().try_for_each(Fog::check)?;
        Ok(Frustum { planes: frustum_planes(self.projection * self.view), depth: self.depth_plane(depth_compare) })
    }

    fn depth_plane(&self, depth_compare: CompareFunction) -> Vec4 {
        self.view.row(2) * self.forward_sign(depth_compare)
    }

    pub(crate) fn uniform(&self, depth_compare: CompareFunction) -> ViewUniform {
        let camera = self.view.inverse();
        let unproject = self.projection.inverse();
        let forward_sign = self.forward_sign(depth_compare);
        let zoom = camera.y_axis.length() / self.projection.y_axis.y.abs();
        let mut point_lights = [[Vec4::ZERO; 2]; Light::MAX_POINTS];
        let lights_on = || self.light.points.iter().filter(|light| light.is_on());
        point_lights.iter_mut().zip(lights_on()).for_each(|(uniform, light)| *uniform = light.uniform());
        ViewUniform {
            clip_from_world: self.projection * self.view,
            right: camera.x_axis.normalize(),
            up: camera.y_axis.normalize(),
            eye: if self.is_perspective() { camera.w_axis } else { camera.z_axis.normalize() * -forward_sign },
            distance: unproject.row(2) * forward_sign,
            distance_divisor: unproject.row(3),
            towards_light: self.light.towards.normalize_or_zero().extend(0.0),
            light: self.light.color.extend(0.0),
            ambient: self.light.ambient,
            pixel: 2.0 * zoom / self.size.y as f32,
            upright: self.projection.y_axis.y.signum(),
            handedness: camera.determinant().signum() * -forward_sign,
            size: self.size.as_vec2(),
            depth_plane: self.depth_plane(depth_compare),
            fog: self.fog.as_ref().map(Fog::uniform).unwrap_or_default(),
            point_lights,
            point_count: [lights_on().count() as u32; 4],
        }
    }
}

impl From<&View> for Viewpoint {
    fn from(view: &View) -> Self {
        Self::new(view.view, view.projection)
    }
}

/// `motes_View` in common.wgsl.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct ViewUniform {
    clip_from_world: Mat4,
    pub right: Vec4,
    pub up: Vec4,
    pub eye: Vec4,
    distance: Vec4,
    distance_divisor: Vec4,
    towards_light: Vec4,
    light: Vec4,
    ambient: Vec3,
    pub pixel: f32,
    upright: f32,
    pub handedness: f32,
    size: Vec2,
    depth_plane: Vec4,
    fog: [Vec4; 2],
    point_lights: [[Vec4; 2]; Light::MAX_POINTS],
    point_count: [u32; 4],
}
