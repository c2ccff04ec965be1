//! Checking sizes against the device's limits.

use crate::Error;
use wgpu::Device;

/// A field of [`wgpu::Limits`], and its value.
pub(crate) type Limit = (&'static str, u64);

pub(crate) fn fit(name: &'static str, (limit, allowed): Limit, needed: u64) -> Result<(), Error> {
    if needed <= allowed { Ok(()) } else { Err(Error::DeviceLimit { name, limit, needed, allowed }) }
}

pub(crate) fn fit_buffer(name: &'static str, device: &Device, bytes: u64) -> Result<(), Error> {
    fit(name, ("max_buffer_size", device.limits().max_buffer_size), bytes)
}

pub(crate) fn fit_texture(name: &'static str, device: &Device, size: glam::UVec2) -> Result<(), Error> {
    fit(name, ("max_texture_dimension_2d", device.limits().max_texture_dimension_2d.into()), size.max_element().into())
}
