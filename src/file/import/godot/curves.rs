//! Godot's `Curve` and `Gradient`.

use super::project::Project;
use super::properties::Properties;
use crate::file::error::Result;
use crate::file::import::curve::Keys;
use crate::file::import::key::Key;
use crate::file::limits::SETTINGS;
use glam::Vec4;

#[derive(Clone, Copy)]
struct Point {
    value: f32,
    left_slope: f32,
    right_slope: f32,
}

#[derive(Clone)]
pub struct Curve {
    pub key: Key,
    points: Keys<Point>,
}

impl Curve {
    /// A `Curve`, or the one in a `CurveTexture`.
    pub fn read(resource: Properties, project: &mut Project<'_, '_>) -> Result<Option<Self>> {
        let Some(curve) = unwrap(resource, "Curve", "curve", project)? else { return Ok(None) };
        curve.skip("_limits point_count min_value max_value bake_resolution");
        let numbers = curve.numbers("_data")?.unwrap_or_default();
        SETTINGS.check(numbers.len() / 6).map_err(|error| curve.key_of("_data").locate(error))?;
        let (points, []) = numbers.as_chunks() else {
            return Err(curve.key_of("_data").syntax("each point must have a Vector2 and four numbers"));
        };
        let point = |&[place, value, left_slope, right_slope, _, _]: &[f32; 6]| {
            (place, Point { value, left_slope, right_slope })
        };
        Ok(Keys::new(points.iter().map(point)).map(|points| Self { key: curve.key, points }))
    }

    pub fn of(owner: &Properties, name: &str, project: &mut Project<'_, '_>) -> Result<Option<Self>> {
        project.resource(owner, name)?.map_or(Ok(None), |resource| Self::read(resource, project))
    }

    /// The three curves of a `CurveXYZTexture`, or one curve three times.
    pub fn axes(resource: Properties, project: &mut Project<'_, '_>) -> Result<[Option<Self>; 3]> {
        if resource.class() != "CurveXYZTexture" {
            return Self::read(resource, project).map(|curve| [curve.clone(), curve.clone(), curve]);
        }
        resource.skip("width");
        Self::three(&resource, "curve", project)
    }

    /// The curves whose keys are `prefix` and the name of an axis.
    pub fn three(owner: &Properties, prefix: &str, project: &mut Project<'_, '_>) -> Result<[Option<Self>; 3]> {
        let mut axis = |name| Self::of(owner, &format!("{prefix}_{name}"), project);
        Ok([axis("x")?, axis("y")?, axis("z")?])
    }

    pub fn places(&self) -> impl Iterator<Item = f32> {
        self.points.places()
    }

    /// The cubic that has each point's value and slope.
    pub fn at(&self, place: f32) -> f32 {
        let (from, to, t) = self.points.around(place);
        let ((start, from), (end, to)) = (self.points.all()[from], self.points.all()[to]);
        let eased = t * t * (3.0 - 2.0 * t);
        let bend = (end - start) * t * (1.0 - t) * ((1.0 - t) * from.right_slope - t * to.left_slope);
        from.value + (to.value - from.value) * eased + bend
    }
}

/// The value of a curve that may be missing.
pub fn factor(curve: &Option<Curve>, place: f32) -> f32 {
    curve.as_ref().map_or(1.0, |curve| curve.at(place))
}

pub struct Gradient {
    pub key: Key,
    pub colors: Keys<Vec4>,
    interpolation: u32,
}

impl Gradient {
    /// A `Gradient`, or the one in a gradient texture.
    pub fn of(owner: &Properties, name: &str, project: &mut Project<'_, '_>) -> Result<Option<Self>> {
        let Some(resource) = project.resource(owner, name)? else { return Ok(None) };
        let Some(gradient) = unwrap(resource, "Gradient", "gradient", project)? else { return Ok(None) };
        let offsets = gradient.numbers("offsets")?.unwrap_or(vec![0.0, 1.0]);
        let channels = gradient.numbers("colors")?.unwrap_or(vec![0.0, 0.0, 0.0, 1.0, 1.0, 1.0, 1.0, 1.0]);
        SETTINGS.check(offsets.len()).map_err(|error| gradient.key_of("offsets").locate(error))?;
        if channels.len() != 4 * offsets.len() {
            return Err(gradient
                .key_of("colors")
                .invalid(format!("it must have a colour for each of {} offsets", offsets.len())));
        }
        let colors = Keys::new(offsets.into_iter().zip(channels.chunks(4).map(Vec4::from_slice)));
        let colors = colors.unwrap_or(Keys::constant(Vec4::W));
        Ok(Some(Self { colors, interpolation: gradient.mode("interpolation_mode")?, key: gradient.key }))
    }

    pub fn at(&self, place: f32) -> Vec4 {
        let color = match self.interpolation {
            1 => self.colors.stepped(place),
            2 => self.catmull_rom(place),
            _ => self.colors.linear(place),
        };
        color.max(Vec4::ZERO)
    }

    fn catmull_rom(&self, place: f32) -> Vec4 {
        let (keys, (from, to, t)) = (self.colors.all(), self.colors.around(place));
        let [before, from, to, after] =
            [from.saturating_sub(1), from, to, (to + 1).min(keys.len() - 1)].map(|at| keys[at].1);
        let cubic = 3.0 * (from - to) + after - before;
        let square = 2.0 * before - 5.0 * from + 4.0 * to - after;
        from + 0.5 * t * (to - before + t * (square + t * cubic))
    }
}

/// The resource if it is of this class, or else the one that a texture of it holds in the key `name`.
fn unwrap(resource: Properties, class: &str, name: &str, project: &mut Project<'_, '_>) -> Result<Option<Properties>> {
    let mut inner = Some(resource.clone());
    if resource.class().strip_prefix(class).is_some_and(|rest| rest.starts_with("Texture")) {
        resource.skip("width use_hdr texture_mode");
        inner = project.resource(&resource, name)?;
    }
    if let Some(other) = inner.take_if(|inner| inner.class() != class) {
        project.pass_over(&other, "it is ignored");
    }
    Ok(inner)
}
