//! Numbers, vectors, text and lists as arguments.

use super::argument::Argument;
use super::data::Data;
use super::description::Kind;
use super::limit::Limit;
use super::reading::Reading;
use crate::{Error, check};
use glam::{Quat, Vec2, Vec3, Vec4};

macro_rules! plain {
    ($($ty:ty: $kind:ident, $read:expr, $check:expr;)*) => {$(
        impl Argument for $ty {
            fn kind() -> Kind {
                Kind::$kind
            }

            fn read(data: &Data, reading: &Reading<'_>) -> Self {
                let read: fn(&Reading<'_>, &Data) -> Self = $read;
                read(reading, data)
            }

            fn check(&self, label: &'static str, limit: Limit) -> Result<(), Error> {
                let check: fn(Limit, &'static str, Self) -> Result<(), Error> = $check;
                check(limit, label, *self)
            }
        }
    )*};
}

plain! {
    bool: Flag, |reading, data| *data == Data::Flag(true) || reading.plain_number(data) != 0.0, |_, _, _| Ok(());
    u32: Count, |_, data| data.as_number().unwrap_or(0.0) as u32, |limit, label, count| limit.check(label, count as f32);
    f32: Number, |reading, data| reading.number(data), Limit::check;
    Vec2: FlatVector, |reading, data| reading.vector(data).truncate(), check_flat;
    Vec3: Vector, |reading, data| reading.vector(data), Limit::check_vector;
    Vec4: Color, |reading, data| reading.color(data), check_color;
    Quat: Rotation, |reading, data| reading.turn(data), |_, label, turn| check::rotation(label, turn);
}

fn check_flat(limit: Limit, label: &'static str, vector: Vec2) -> Result<(), Error> {
    limit.check_vector(label, vector.extend(vector.y))
}

fn check_color(limit: Limit, label: &'static str, color: Vec4) -> Result<(), Error> {
    color.to_array().into_iter().try_for_each(|channel| limit.check(label, channel))
}

impl Argument for String {
    fn kind() -> Kind {
        Kind::Text
    }

    fn read(data: &Data, _: &Reading<'_>) -> Self {
        data.as_text().unwrap_or_default().into()
    }

    /// Text never depends on a named parameter.
    fn assign(&mut self, _: &Data, _: &Reading<'_>) {}
}

impl<T: Argument> Argument for Option<T> {
    const IS_OPTIONAL: bool = true;

    fn kind() -> Kind {
        T::kind()
    }

    fn read(data: &Data, reading: &Reading<'_>) -> Self {
        (*data != Data::Null).then(|| T::read(data, reading))
    }

    fn assign(&mut self, data: &Data, reading: &Reading<'_>) {
        self.iter_mut().for_each(|value| value.assign(data, reading));
    }

    fn check(&self, label: &'static str, limit: Limit) -> Result<(), Error> {
        self.iter().try_for_each(|value| value.check(label, limit))
    }
}

impl<T: Argument> Argument for Vec<T> {
    fn kind() -> Kind {
        Kind::List(Box::new(T::kind()))
    }

    fn read(data: &Data, reading: &Reading<'_>) -> Self {
        data.items().iter().map(|item| T::read(item, reading)).collect()
    }

    fn assign(&mut self, data: &Data, reading: &Reading<'_>) {
        self.iter_mut().zip(data.items()).for_each(|(value, item)| value.assign(item, reading));
    }

    fn check(&self, label: &'static str, limit: Limit) -> Result<(), Error> {
        self.iter().try_for_each(|value| value.check(label, limit))
    }
}

impl<T: Argument, const N: usize> Argument for [T; N] {
    fn kind() -> Kind {
        Kind::Tuple(vec![T::kind(); N])
    }

    fn read(data: &Data, reading: &Reading<'_>) -> Self {
        std::array::from_fn(|index| T::read(data.items().get(index).unwrap_or(&Data::Null), reading))
    }

    fn check(&self, label: &'static str, limit: Limit) -> Result<(), Error> {
        self.iter().try_for_each(|value| value.check(label, limit))
    }
}

impl<T: Argument> Argument for Box<T> {
    fn kind() -> Kind {
        T::kind()
    }

    fn read(data: &Data, reading: &Reading<'_>) -> Self {
        Self::new(T::read(data, reading))
    }

    fn check(&self, label: &'static str, limit: Limit) -> Result<(), Error> {
        T::check(self, label, limit)
    }
}
