//! The cameras that draw particles.

use bevy::camera::visibility::RenderLayers;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use motes::render::View;

type IsDrawing = Or<(With<Camera2d>, With<Camera3d>)>;

#[derive(SystemParam)]
pub(crate) struct Cameras<'w, 's> {
    all: Query<'w, 's, (Entity, &'static Camera, &'static GlobalTransform, Option<&'static RenderLayers>), IsDrawing>,
}

impl Cameras<'_, '_> {
    pub fn contains(&self, camera: Entity) -> bool {
        self.all.contains(camera)
    }

    /// Those that are active and have pixels to draw.
    pub fn active(&self) -> impl Iterator<Item = (Entity, View, &RenderLayers)> {
        self.all.iter().filter_map(|(entity, camera, transform, layers)| {
            let size = camera.physical_viewport_size().filter(|size| camera.is_active && size.min_element() > 0)?;
            let view = View::new(transform.affine().inverse().into(), camera.clip_from_view(), size);
            Some((entity, view, layers.unwrap_or_default()))
        })
    }
}
