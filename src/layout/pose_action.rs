//! How a part changes when its particle is moved, turned, scaled or mirrored.

use super::Value;

/// The choices of `#[part(pose = ..)]`. The docs of `Part` explain them, and `emit/transform.rs` carries them out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum PoseAction {
    None,
    Point,
    Vector,
    Direction,
    Normal,
    Axis,
    Orientation,
    Angle,
    Spin,
    Size,
    Scale,
}

impl PoseAction {
    /// Whether it can act on a part that holds a `V`.
    pub const fn accepts<V: Value>(self) -> bool {
        let columns = match self {
            Self::None => return true,
            Self::Angle | Self::Spin | Self::Size => 1,
            Self::Point | Self::Vector | Self::Direction | Self::Normal | Self::Axis | Self::Scale => 3,
            Self::Orientation => 4,
        };
        V::FLOATS && V::COLUMNS == columns
    }

    /// `==`, for use in constants.
    pub(crate) const fn is(self, other: Self) -> bool {
        self as u8 == other as u8
    }
}
