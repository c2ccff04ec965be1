//! Turning what a device cannot do into errors.

use crate::Error;
use std::fmt::Display;
use std::pin::pin;
use std::task::{Context, Poll, Waker};
use wgpu::{Device, ErrorFilter};

pub(crate) fn failure(cause: impl Display) -> Error {
    Error::Device { message: cause.to_string() }
}

/// Runs `build` on something of the caller's, which is `name` in the error if wgpu refuses it.
pub(crate) fn offer<T>(device: &Device, name: &'static str, build: impl FnOnce() -> T) -> Result<T, Error> {
    match catch(device, build) {
        (built, None) => Ok(built),
        (_, Some(error @ wgpu::Error::OutOfMemory { .. })) => Err(failure(error)),
        (_, Some(error)) => Err(Error::Refused { name, message: error.to_string() }),
    }
}

/// Runs `work` of our own, which wgpu refuses only if the device has failed: on a lost one every new resource is
/// invalid.
pub(crate) fn guard<T>(device: &Device, work: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
    let (result, caught) = catch(device, work);
    result.and_then(|value| caught.map_or(Ok(value), |error| Err(failure(error))))
}

/// Also returns an error that would otherwise reach the host's callback, which by default panics.
///
/// Native wgpu answers at once. A browser's WebGPU answers later, and we may not wait for it.
fn catch<T>(device: &Device, work: impl FnOnce() -> T) -> (T, Option<wgpu::Error>) {
    // Separate variables, since a panic must drop the scopes in reverse.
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
