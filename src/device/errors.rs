//! Catching wgpu's errors and returning them as an `Error`.
//!
//! Native wgpu reports errors at once. A browser's WebGPU reports them later, and we must not wait for that.

use crate::Error;
use std::cell::RefCell;
use std::fmt::Display;
use std::pin::{Pin, pin};
use std::sync::{Arc, OnceLock};
use std::task::{Context, Poll, Waker};
use wgpu::{Device, ErrorFilter};

/// A browser answers only between frames. A host that runs many frames in one task cannot make the list longer than this.
const MAX_UNANSWERED: usize = 1024;

thread_local! {
    /// A browser's answers belong to its thread, so they are kept here and not in a renderer.
    static UNANSWERED: RefCell<Vec<PendingScopes>> = const { RefCell::new(Vec::new()) };
}

/// The error scopes of some work, which have not been answered yet.
type Scopes = Pin<Box<dyn Future<Output = Option<wgpu::Error>>>>;

struct PendingScopes {
    scopes: Scopes,
    /// What the host's input is called, if the work used one.
    input: Option<&'static str>,
    recipient: Recipient,
}

enum Recipient {
    /// The next call on this device returns the error.
    NextCall(Device),
    Validation(Validation),
}

/// Whether wgpu has accepted a resource.
#[derive(Clone, Debug, Default)]
pub(crate) struct Validation(Arc<OnceLock<Option<Error>>>);

impl Validation {
    /// Returns `false` while the answer has not come. A resource that is refused must never reach the host's pass,
    /// because that would make the host's whole encoder invalid.
    pub fn is_accepted(&self) -> Result<bool, Error> {
        self.0.get().map_or(Ok(false), |error| error.clone().map_or(Ok(true), Err))
    }
}

pub(crate) fn device_error(cause: impl Display) -> Error {
    Error::Device { message: cause.to_string() }
}

/// Refuses what would block in a browser, where that panics.
pub(crate) fn check_can_block(name: &'static str) -> Result<(), Error> {
    match cfg!(target_arch = "wasm32") {
        true => Err(Error::Unsupported { name, needs: "a platform that can block" }),
        false => Ok(()),
    }
}

/// Runs `build`, which uses an input from the host. If wgpu refuses that input, the validation's error calls it `name`.
pub(crate) fn validate_input<T>(device: &Device, name: &'static str, build: impl FnOnce() -> T) -> (T, Validation) {
    let validation = Validation::default();
    let (built, answer) = catch(device, build);
    match answer {
        Ok(error) => _ = validation.0.set(error.map(|error| convert(error, Some(name)))),
        Err(scopes) => {
            queue(PendingScopes { scopes, input: Some(name), recipient: Recipient::Validation(validation.clone()) })
        }
    }
    (built, validation)
}

/// Like [`validate_input`], for a shader that has the user's code.
pub(crate) fn validate_shader(
    device: &Device,
    name: &'static str,
    descriptor: wgpu::ShaderModuleDescriptor<'_>,
) -> (wgpu::ShaderModule, Validation) {
    let (module, validation) = validate_input(device, name, || device.create_shader_module(descriptor));
    // Native wgpu 31 leaves the compiler's messages, which have the line, out of its error.
    if cfg!(wgpu31)
        && let Err(Error::Refused { .. }) = validation.is_accepted()
        && let Some(info) = answer_of(pin!(module.get_compilation_info())).filter(|info| !info.messages.is_empty())
    {
        let message = info.messages.into_iter().map(|it| it.message).collect();
        return (module, Validation(Arc::new(Some(Error::Refused { name, message }).into())));
    }
    (module, validation)
}

/// Like [`validate_input`], for what is used at once. In a browser a later call returns the error.
pub(crate) fn catch_invalid_input<T>(
    device: &Device,
    name: &'static str,
    build: impl FnOnce() -> T,
) -> Result<T, Error> {
    let (built, error) = catch_or_queue(device, Some(name), build);
    error.map_or(Ok(built), Err)
}

/// Runs `work`, which uses only the library's own inputs. It also returns an earlier call's error that has come late.
///
/// wgpu refuses those inputs only if the device has failed. On a lost device, every new resource is invalid.
pub(crate) fn catch_device_errors<T>(device: &Device, work: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
    collect_answers(device)?;
    let (result, error) = catch_or_queue(device, None, work);
    result.and_then(|value| error.map_or(Ok(value), Err))
}

fn catch_or_queue<T>(device: &Device, input: Option<&'static str>, work: impl FnOnce() -> T) -> (T, Option<Error>) {
    let (value, answer) = catch(device, work);
    let error = answer.unwrap_or_else(|scopes| {
        if UNANSWERED.with_borrow(Vec::len) < MAX_UNANSWERED {
            queue(PendingScopes { scopes, input, recipient: Recipient::NextCall(device.clone()) });
        }
        None
    });
    (value, error.map(|error| convert(error, input)))
}

/// Runs `work`, and also returns any wgpu error that it caused, or else the scopes that will say so.
/// That error would otherwise reach the host's callback, which panics by default.
fn catch<T>(device: &Device, work: impl FnOnce() -> T) -> (T, Result<Option<wgpu::Error>, Scopes>) {
    // These are separate variables, because a panic must drop the scopes in reverse order.
    let validation = device.push_error_scope(ErrorFilter::Validation);
    let internal = device.push_error_scope(ErrorFilter::Internal);
    let memory = device.push_error_scope(ErrorFilter::OutOfMemory);
    let value = work();
    let [memory, internal, validation] = [memory, internal, validation].map(wgpu::ErrorScopeGuard::pop);
    let first_error = async { memory.await.or(internal.await).or(validation.await) };
    // Only a browser needs the future to outlive this call, which takes an allocation.
    if cfg!(target_arch = "wasm32") {
        let mut scopes: Scopes = Box::pin(first_error);
        (value, answer_of(scopes.as_mut()).ok_or(scopes))
    } else {
        (value, Ok(answer_of(pin!(first_error)).flatten()))
    }
}

fn answer_of<T>(future: Pin<&mut (impl Future<Output = T> + ?Sized)>) -> Option<T> {
    match future.poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(answer) => Some(answer),
        Poll::Pending => None,
    }
}

fn queue(pending: PendingScopes) {
    UNANSWERED.with_borrow_mut(|list| list.push(pending));
}

/// Gives out the validations that have come, and returns the first late error of `device`.
fn collect_answers(device: &Device) -> Result<(), Error> {
    let mut first = None;
    let is_unanswered = |PendingScopes { scopes, input, recipient }: &mut PendingScopes| {
        let Some(error) = answer_of(scopes.as_mut()) else { return true };
        if error.is_some() && matches!(recipient, Recipient::NextCall(other) if other != device) {
            *scopes = Box::pin(std::future::ready(error));
            return true;
        }
        let error = error.map(|error| convert(error, *input));
        match recipient {
            Recipient::Validation(validation) => _ = validation.0.set(error),
            Recipient::NextCall(_) => first = first.take().or(error),
        }
        false
    };
    if cfg!(target_arch = "wasm32") {
        UNANSWERED.with_borrow_mut(|list| list.retain_mut(is_unanswered));
    }
    first.map_or(Ok(()), Err)
}

fn convert(error: wgpu::Error, input: Option<&'static str>) -> Error {
    match (error, input) {
        (error @ wgpu::Error::OutOfMemory { .. }, _) | (error, None) => device_error(error),
        (error, Some(name)) => Error::Refused { name, message: error.to_string() },
    }
}

/// Whether two handles name one device.
///
/// Native wgpu compares only their numbers, which each instance counts for itself. So this also makes an invalid call on
/// `a`, and sees whether that error gets past an inner scope on `b`.
#[cfg(feature = "gpu")]
pub(crate) fn is_same_device(a: &Device, b: &Device) -> bool {
    let no_usage =
        wgpu::BufferDescriptor { label: None, size: 4, usage: wgpu::BufferUsages::empty(), mapped_at_creation: false };
    a == b && !matches!(catch(a, || catch(b, || a.create_buffer(&no_usage))).1, Ok(Some(_)))
}
