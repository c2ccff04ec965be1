//! What one camera sees, and the geometry derived from its matrices.

use super::frustum::Frustum;
use super::material::style::Style;
use super::target::is_reverse_z;
use crate::scaling::Viewpoint;
use crate::scaling::viewpoint::frustum_planes;
use crate::{Error, check};
use glam::{Mat4, UVec2, Vec3, Vec4};
use wgpu::CompareFunction;

/// A camera's matrices, the scene's light and the scene's depth.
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
    /// The light on meshes.
    pub light: Light,
    /// The depth of the scene, for [soft](super::Material::soft) particles: a depth-only or `R32Float` view with the
    /// target's size and any sample count. A pass that draws soft particles cannot also write it.
    pub scene_depth: Option<wgpu::TextureView>,
}

/// One directional light and an ambient light, in linear colour.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Light {
    /// The direction from the scene towards the light, of any length.
    pub towards: Vec3,
    /// The colour that the directional light adds to a white surface that faces it.
    pub color: Vec3,
    /// The colour that the ambient light adds to every white surface.
    pub ambient: Vec3,
}

impl Light {
    /// A directional light with this `color`, and an `ambient` light. `towards` points from the scene to the light.
    pub fn new(towards: impl Into<Vec3>, color: impl Into<Vec3>, ambient: impl Into<Vec3>) -> Self {
        Self { towards: towards.into(), color: color.into(), ambient: ambient.into() }
    }
}

impl Default for Light {
    fn default() -> Self {
        Self::new([0.4, 0.8, 0.5], [0.8; 3], [0.2; 3])
    }
}

impl View {
    /// A view with the default light and no scene depth.
    pub fn new(view: Mat4, projection: Mat4, size: impl Into<UVec2>) -> Self {
        Self { view, projection, size: size.into(), light: Light::default(), scene_depth: None }
    }

    /// Whether `style` reads the scene's depth.
    pub(crate) fn uses_scene_depth(&self, style: &Style) -> bool {
        style.is_soft() && self.scene_depth.is_some()
    }

    pub(crate) fn multisampled_depth(&self, style: &Style) -> bool {
        style.is_soft() && self.scene_depth.as_ref().is_some_and(|depth| depth.texture().sample_count() > 1)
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
        Ok(Frustum {
            planes: frustum_planes(self.projection * self.view),
            depth: self.view.row(2) * self.forward_sign(depth_compare),
        })
    }

    pub(crate) fn uniform(&self, depth_compare: CompareFunction) -> ViewUniform {
        let camera = self.view.inverse();
        let unproject = self.projection.inverse();
        let forward_sign = self.forward_sign(depth_compare);
        let zoom = camera.y_axis.length() / self.projection.y_axis.y.abs();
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
            padding: [0.0; 2],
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
    padding: [f32; 2],
}
