//! Catching wgpu's errors and returning them as an `Error`.

use crate::Error;
use std::fmt::Display;
use std::pin::pin;
use std::task::{Context, Poll, Waker};
use wgpu::{Device, ErrorFilter};

pub(crate) fn device_error(cause: impl Display) -> Error {
    Error::Device { message: cause.to_string() }
}

/// Runs `build`, which uses an input from the host. If wgpu refuses that input, the error calls it `name`.
pub(crate) fn catch_invalid_input<T>(
    device: &Device,
    name: &'static str,
    build: impl FnOnce() -> T,
) -> Result<T, Error> {
    match catch(device, build) {
        (built, None) => Ok(built),
        (_, Some(error @ wgpu::Error::OutOfMemory { .. })) => Err(device_error(error)),
        (_, Some(error)) => Err(Error::Refused { name, message: error.to_string() }),
    }
}

/// Runs `work`, which uses only the library's own inputs.
///
/// wgpu refuses those only if the device has failed. On a lost device, every new resource is invalid.
pub(crate) fn catch_device_errors<T>(device: &Device, work: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
    let (result, caught) = catch(device, work);
    result.and_then(|value| caught.map_or(Ok(value), |error| Err(device_error(error))))
}

/// Runs `work`, and also returns any wgpu error that it caused.
/// That error would otherwise reach the host's callback, which panics by default.
///
/// Native wgpu reports errors immediately. A browser's WebGPU reports them later, and we must not wait for it.
fn catch<T>(device: &Device, work: impl FnOnce() -> T) -> (T, Option<wgpu::Error>) {
    // These are separate variables, because a panic must drop the scopes in reverse order.
    let validation = device.push_error_scope(ErrorFilter::Validation);
    let internal = device.push_error_scope(ErrorFilter::Internal);
    let memory = device.push_error_scope(ErrorFilter::OutOfMemory);
    let value = work();
    let errors = [memory, internal, validation].map(|scope| {
        match pin!(scope.pop()).poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(error) => error,
            Poll::Pending => None,
        }
    });
    (value, errors.into_iter().flatten().next())
}

/// Whether two handles name one device.
///
/// Native wgpu compares only their numbers, which each instance counts for itself. So this also makes an invalid call on
/// `a`, and sees whether that error gets past an inner scope on `b`.
#[cfg(feature = "gpu")]
pub(crate) fn is_same_device(a: &Device, b: &Device) -> bool {
    let no_usage =
        wgpu::BufferDescriptor { label: None, size: 4, usage: wgpu::BufferUsages::empty(), mapped_at_creation: false };
    a == b && catch(a, || catch(b, || a.create_buffer(&no_usage))).1.is_none()
}
