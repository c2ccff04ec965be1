//! What can go wrong in building, stepping or drawing a system.

/// Why a call failed. A call that refuses a value changes nothing.
///
/// Your own [`Affector::check`](crate::Affector::check) can return any of the first four variants.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A number is NaN, infinite or out of range.
    #[error("{name} is {value}, but must be {expected}")]
    Invalid {
        /// What the number is for.
        name: &'static str,
        /// The number.
        value: f32,
        /// What would be accepted.
        expected: &'static str,
    },
    /// A range ends before it starts.
    #[error("the range of {name} is reversed: {start}..{end}")]
    ReversedRange {
        /// What the range is for.
        name: &'static str,
        /// Its start.
        start: f32,
        /// Its end.
        end: f32,
    },
    /// A mesh or a curve has nothing in it.
    #[error("{name} is empty")]
    Empty {
        /// What is empty.
        name: &'static str,
    },
    /// A count is above a documented limit.
    #[error("{name} is {value}, past the limit of {limit}")]
    TooLarge {
        /// What was counted.
        name: &'static str,
        /// The count.
        value: u64,
        /// The maximum that is accepted.
        limit: u64,
    },
    /// The length of a list does not match the size that was given with it.
    #[error("{name} is {value}, but must be {expected}")]
    #[non_exhaustive]
    WrongLength {
        /// What was counted.
        name: &'static str,
        /// The count.
        value: u64,
        /// The count that the size requires.
        expected: u64,
    },
    /// There is no room for a particle that was pushed.
    #[error("the system is full, with {capacity} particles")]
    #[non_exhaustive]
    Full {
        /// The system's capacity.
        capacity: usize,
    },
    /// Every play of an [`EffectPool`](crate::EffectPool) is in use.
    #[error("the pool is full, with {plays} plays")]
    #[non_exhaustive]
    PoolFull {
        /// How many plays the pool has.
        plays: usize,
    },
    /// The allocator refused the memory for a system, or for the particles that its events hold.
    #[error("there is no memory for {capacity} particles")]
    #[non_exhaustive]
    OutOfMemory {
        /// The requested capacity, or the limit of events.
        capacity: usize,
    },
    /// The work does not fit the graphics device, and cannot be split.
    #[error("{name} needs {needed}, but the device's `{limit}` is {allowed}")]
    #[non_exhaustive]
    DeviceLimit {
        /// What did not fit.
        name: &'static str,
        /// The field of `wgpu::Limits` that it exceeds.
        limit: &'static str,
        /// The value that would be enough.
        needed: u64,
        /// The device's value.
        allowed: u64,
    },
    /// A material, a snapshot or a pool needs something that this layout or back end does not have.
    #[error("{name} needs {needs}")]
    #[non_exhaustive]
    Unsupported {
        /// What was asked for.
        name: &'static str,
        /// What is missing.
        needs: &'static str,
    },
    /// wgpu refused a shader, texture or format that the caller supplied.
    #[error("wgpu refused {name}: {message}")]
    #[non_exhaustive]
    Refused {
        /// What was being built.
        name: &'static str,
        /// wgpu's explanation.
        message: String,
    },
    /// The machine has no usable graphics driver.
    #[error(
        "no graphics adapter was found: install your GPU's driver, or a software one \
         (on Debian or Ubuntu, `sudo apt install mesa-vulkan-drivers libvulkan1`)"
    )]
    NoAdapter,
    /// The graphics device could not be opened, ran out of memory or was lost.
    #[error("the graphics device failed: {message}")]
    #[non_exhaustive]
    Device {
        /// wgpu's explanation.
        message: String,
    },
    /// A call had to wait for a GPU system, but earlier steps of that system are in an encoder that the caller has not
    /// submitted.
    #[error("the encoder with this system's earlier steps has not been submitted")]
    Unsubmitted,
    /// A texture has the wrong size or kind for its use.
    #[error("{name} {message}")]
    #[non_exhaustive]
    WrongTexture {
        /// What the texture is used as.
        name: &'static str,
        /// What it is, and what it must be.
        message: String,
    },
    /// A picture could not be written to a file.
    #[error("cannot write {}: {message}", path.display())]
    #[non_exhaustive]
    Save {
        /// The file.
        path: std::path::PathBuf,
        /// What sort of failure it was.
        kind: std::io::ErrorKind,
        /// The operating system's explanation.
        message: String,
    },
    /// The file of a picture or a [`Grid`](crate::grid::Grid) is damaged, or is not in the expected format.
    #[error("cannot read {name}: {message}")]
    #[non_exhaustive]
    Malformed {
        /// What was being read.
        name: &'static str,
        /// What is wrong with it.
        message: String,
    },
    /// A link leads to a system that is not stepped after its parent.
    #[error("system {parent} cannot feed system {child}: add a parent to the effect before its child")]
    #[non_exhaustive]
    BackwardLink {
        /// The parent's index in the effect, from 0.
        parent: usize,
        /// The child's index.
        child: usize,
    },
    /// No policy of the system holds an affector of the requested type.
    #[error("this system has no `{name}` affector")]
    #[non_exhaustive]
    NoSuchAffector {
        /// The type's name.
        name: &'static str,
    },
}
