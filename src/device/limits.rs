//! Checking sizes against the device's limits.

use crate::Error;
use wgpu::Device;

/// The name of a field of [`wgpu::Limits`], and its value.
pub(crate) type Limit = (&'static str, u64);

pub(crate) fn check_limit(name: &'static str, (limit, allowed): Limit, needed: u64) -> Result<(), Error> {
    if needed <= allowed { Ok(()) } else { Err(Error::DeviceLimit { name, limit, needed, allowed }) }
}

pub(crate) fn check_buffer_size(name: &'static str, device: &Device, bytes: u64) -> Result<(), Error> {
    check_limit(name, ("max_buffer_size", device.limits().max_buffer_size), bytes)
}

pub(crate) fn check_texture_size(name: &'static str, device: &Device, size: glam::UVec2) -> Result<(), Error> {
    check_limit(
        name,
        ("max_texture_dimension_2d", device.limits().max_texture_dimension_2d.into()),
        size.max_element().into(),
    )
}
