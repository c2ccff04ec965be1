//! What can go wrong while drawing.

use std::pin::pin;
use std::task::{Context, Poll, Waker};

/// Why something could not be drawn.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RenderError {
    /// A setting is outside its valid range.
    #[error("{what} must be {expected}, but is {value}")]
    Invalid {
        /// The setting.
        what: &'static str,
        /// What it may be.
        expected: &'static str,
        /// What it was.
        value: String,
    },
    /// The work does not fit the device and cannot be split.
    #[error("{what} needs {needed}, but the device's `{limit}` is {allowed}")]
    Limit {
        /// What did not fit.
        what: &'static str,
        /// The field of [`wgpu::Limits`] that it exceeds.
        limit: &'static str,
        /// The value that would be enough.
        needed: u64,
        /// The device's value.
        allowed: u64,
    },
    /// wgpu refused a shader, texture, bind group or target format that the caller supplied.
    #[error("wgpu refused {what}: {message}")]
    Refused {
        /// What was being built.
        what: &'static str,
        /// wgpu's explanation.
        message: String,
    },
    /// The machine has no usable graphics driver.
    #[error(
        "no graphics adapter was found: install your GPU's driver, or a software one \
         (on Debian or Ubuntu, `sudo apt install mesa-vulkan-drivers libvulkan1`)"
    )]
    NoAdapter,
    /// The device could not be opened, or has been lost.
    #[error("the graphics device failed: {0}")]
    Device(String),
}

impl RenderError {
    pub(crate) fn require(
        valid: bool,
        what: &'static str,
        expected: &'static str,
        value: impl std::fmt::Debug,
    ) -> Result<(), Self> {
        if valid { Ok(()) } else { Err(Self::Invalid { what, expected, value: format!("{value:?}") }) }
    }

    pub(crate) fn fit(what: &'static str, limit: &'static str, needed: u64, allowed: u64) -> Result<(), Self> {
        if needed <= allowed { Ok(()) } else { Err(Self::Limit { what, limit, needed, allowed }) }
    }

    pub(crate) fn fit_texture(what: &'static str, size: glam::UVec2, device: &wgpu::Device) -> Result<(), Self> {
        let allowed = device.limits().max_texture_dimension_2d;
        Self::fit(what, "max_texture_dimension_2d", size.max_element().into(), allowed.into())
    }

    pub(crate) fn device(cause: impl std::fmt::Display) -> Self {
        Self::Device(cause.to_string())
    }

    /// Runs `build`, and returns a validation error that would otherwise reach the host's callback.
    ///
    /// Native wgpu answers at once. A browser's WebGPU answers later, and we may not wait for it.
    pub(crate) fn catch<T>(device: &wgpu::Device, what: &'static str, build: impl FnOnce() -> T) -> Result<T, Self> {
        let scope = device.push_error_scope(wgpu::ErrorFilter::Validation);
        let built = build();
        match pin!(scope.pop()).poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(Some(error)) => Err(Self::Refused { what, message: error.to_string() }),
            _ => Ok(built),
        }
    }
}
