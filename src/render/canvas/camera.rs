//! A simple camera, for programs that have none of their own.

use crate::render::View;
use glam::camera::rh::{proj::directx, view::look_at_mat4};
use glam::{UVec2, Vec2, Vec3};

/// A right-handed camera with y up. It adapts to the aspect ratio of the picture.
///
/// A game with its own camera gives its matrices to [`View::new`] instead.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Camera {
    /// Where the camera is.
    pub eye: Vec3,
    /// The point at the centre of the picture.
    pub target: Vec3,
    /// How the scene is projected.
    pub lens: Lens,
}

/// The projection of a [`Camera`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Lens {
    /// Perspective, with this vertical field of view in radians.
    Perspective(f32),
    /// Orthographic, with this height in world units. A negative height makes y point down.
    Orthographic(f32),
}

impl Camera {
    /// A perspective camera at `eye` that looks at `target`, with a field of view of 45°.
    pub fn look_at(eye: impl Into<Vec3>, target: impl Into<Vec3>) -> Self {
        Self { eye: eye.into(), target: target.into(), lens: Lens::Perspective(std::f32::consts::FRAC_PI_4) }
    }

    /// A 2D camera that shows `height` units of the xy plane around `center`. A negative height makes y point down.
    pub fn flat(center: impl Into<Vec2>, height: f32) -> Self {
        let center = center.into();
        Self { eye: center.extend(height.abs()), target: center.extend(0.0), lens: Lens::Orthographic(height) }
    }

    /// The world point that is seen at `pixel`, at the same depth as the target.
    ///
    /// `pixel` is counted from the top left of a picture of `size` pixels.
    pub fn point_at(&self, pixel: impl Into<Vec2>, size: impl Into<UVec2>) -> Vec3 {
        let View { view, projection, size, .. } = self.view(size);
        let screen = (pixel.into() / size.as_vec2() - 0.5) * Vec2::new(2.0, -2.0);
        let depth = (projection * view * self.target.extend(1.0)).w;
        let offset = screen * depth / Vec2::new(projection.x_axis.x, projection.y_axis.y);
        self.target + view.inverse().transform_vector3(offset.extend(0.0))
    }

    /// The matrices for a picture of `size` pixels, with the usual depth test (less is nearer).
    pub fn view(&self, size: impl Into<UVec2>) -> View {
        let size: UVec2 = size.into();
        let aspect = size.x as f32 / size.y as f32;
        let forward = self.target - self.eye;
        let distance = forward.length();
        let up = if forward.x == 0.0 && forward.z == 0.0 { Vec3::NEG_Z } else { Vec3::Y };
        let projection = match self.lens {
            Lens::Perspective(fov) => directx::perspective_infinite(fov, aspect, distance * 0.02),
            Lens::Orthographic(height) => {
                let (right, top) = (height.abs() * aspect / 2.0, height / 2.0);
                directx::orthographic(-right, right, -top, top, -15.0 * distance, 17.0 * distance)
            }
        };
        View::new(look_at_mat4(self.eye, self.target, up), projection, size)
    }
}
