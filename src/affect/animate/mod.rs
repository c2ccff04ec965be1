//! Affectors that change how a particle looks during its life.

mod aim_at;
mod axis_along_velocity;
mod clamp_color;
pub(crate) mod curve;
mod ease_to_end;
mod fading;
mod flipbook;
mod follow_velocity;
mod from_start;
mod odometer;
mod over_life;
mod over_speed;
mod spinning;

pub use aim_at::AimAt;
pub use axis_along_velocity::AxisAlongVelocity;
pub use clamp_color::{ClampColor, ClampColorAndEnd};
pub use curve::Curve;
pub use ease_to_end::{EaseToEnd, ease_to_end};
pub use fading::Fading;
pub use flipbook::Flipbook;
pub use follow_velocity::FollowVelocity;
pub use from_start::{FadeOut, Grow, Settle, StartToEnd, fade_out, grow, settle, start_to_end};
pub use odometer::Odometer;
pub use over_life::{OverLife, ScaleOverLife, over_life, scale_over_life};
pub use over_speed::{OverSpeed, ScaleOverSpeed, over_speed, scale_over_speed};
pub use spinning::{Spinning, Tumbling};
