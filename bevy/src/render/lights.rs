//! Bevy's lights and fog, as the library takes them.

use bevy::camera::Exposure;
use bevy::camera::visibility::RenderLayers;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use motes::render::{self, Fog, Light};
use std::f32::consts::PI;

const LARGEST: f32 = 1e12;

type Placed<T> = (&'static T, &'static GlobalTransform, &'static InheritedVisibility, Option<&'static RenderLayers>);
type OfCamera = (Option<&'static Exposure>, Option<&'static AmbientLight>, Has<Camera3d>, &'static GlobalTransform);

#[derive(SystemParam)]
pub(super) struct Lights<'w, 's> {
    ambient: Option<Res<'w, GlobalAmbientLight>>,
    directional: Query<'w, 's, Placed<DirectionalLight>>,
    points: Query<'w, 's, Placed<PointLight>>,
    cameras: Query<'w, 's, OfCamera>,
    fogs: Query<'w, 's, &'static DistanceFog>,
}

impl Lights<'_, '_> {
    /// A white particle that faces a light is then as bright as a rough white mesh.
    ///
    /// It has the brightest directional light, and the point lights that are brightest at the camera.
    pub fn light(&self, camera: Entity, layers: &RenderLayers) -> Light {
        let Ok((exposure, own_ambient, is_3d, eye)) = self.cameras.get(camera) else { return Light::default() };
        if !is_3d && self.directional.is_empty() && self.points.is_empty() {
            return Light::default();
        }
        let exposure = exposure.copied().unwrap_or_default().exposure();
        let exposed = |color: Color, amount: f32| color.to_linear().to_vec3() * amount * exposure;
        let ambient = own_ambient.map(|own| exposed(own.color, own.brightness));
        let ambient = ambient.or(self.ambient.as_ref().map(|global| exposed(global.color, global.brightness)));

        let suns = seen_by(&self.directional, layers)
            .map(|(sun, place)| (*place.back(), exposed(sun.color, sun.illuminance / PI)));
        let (towards, color) = suns.max_by(|a, b| a.1.element_sum().total_cmp(&b.1.element_sum())).unwrap_or_default();
        let mut light = Light::new(towards, color, ambient.unwrap_or_default());

        let mut points = Vec::from_iter(seen_by(&self.points, layers).map(|(point, place)| {
            // Its intensity is in lumens, which spread over a whole sphere.
            let color = exposed(point.color, point.intensity / (4.0 * PI) / PI);
            let mut own = render::PointLight::new(place.translation(), color, in_range(point.range));
            own.radius = own.radius.max(in_range(point.radius));
            own
        }));
        points.retain(|point| {
            point.position.abs().cmplt(Vec3::splat(LARGEST)).all()
                && point.color.abs().cmplt(Vec3::splat(LARGEST)).all()
        });
        let at_eye =
            |it: &render::PointLight| it.color.element_sum() / (1.0 + it.position.distance_squared(eye.translation()));
        points.sort_by(|a, b| at_eye(b).total_cmp(&at_eye(a)));
        light.points.iter_mut().zip(points).for_each(|(slot, point)| *slot = point);
        light
    }

    pub fn fog(&self, camera: Entity) -> Option<Fog> {
        let fog = self.fogs.get(camera).ok()?;
        let color = fog.color.to_linear().to_vec4().map(in_range);
        Some(match fog.falloff {
            FogFalloff::Linear { start, end } => Fog::linear(color, in_range(start), in_range(end.max(start))),
            FogFalloff::Exponential { density } => Fog::exponential(color, in_range(density)),
            FogFalloff::ExponentialSquared { density } => Fog::exponential_squared(color, in_range(density.abs())),
            FogFalloff::Atmospheric { extinction, .. } => {
                Fog::exponential(color, in_range(extinction.element_sum() / 3.0))
            }
        })
    }
}

/// The library would refuse any other number, and with it all the particles of the camera.
fn in_range(number: f32) -> f32 {
    if number > 0.0 { number.min(LARGEST) } else { 0.0 }
}

fn seen_by<'a, T: Component>(
    lights: &'a Query<Placed<T>>,
    layers: &'a RenderLayers,
) -> impl Iterator<Item = (&'a T, &'a GlobalTransform)> {
    let seen = lights.iter().filter(|(_, _, visible, own)| visible.get() && own.unwrap_or_default().intersects(layers));
    seen.map(|(light, place, ..)| (light, place))
}
