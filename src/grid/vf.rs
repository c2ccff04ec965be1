//! Volume files: `VF_F` or `VF_V`, three `u16` counts and then the floats, all little-endian.

use super::cells::to_floats;
use super::grid::{Grid, GridValue, check_float, check_length};
use crate::Error;

const HEADER_BYTES: usize = 10;

impl<T: GridValue> Grid<T> {
    /// Reads a `.vf` file of numbers or vectors, as Unity's Visual Effect Graph uses.
    ///
    /// The file has no box. The grid gets one around the origin, with cubic cells and a longest side of 1.
    /// Its axes and values are left as they are.
    ///
    /// # Errors
    /// If the file is damaged, too large or has the other type of value. Nothing is allocated for its cells then.
    pub fn from_vf(bytes: &[u8]) -> Result<Self, Error> {
        let malformed = |message: &str| Err(Error::Malformed { name: "a .vf file", message: message.into() });
        let header = match (bytes.first_chunk::<HEADER_BYTES>(), bytes.get(..4), T::COLUMNS) {
            (Some(header), Some(b"VF_F"), 1) | (Some(header), Some(b"VF_V"), 3) => header,
            (None, ..) => return malformed("it ends within its header"),
            (_, Some(b"VF_F"), _) => return malformed("it holds numbers, but vectors are needed"),
            (_, Some(b"VF_V"), _) => return malformed("it holds vectors, but numbers are needed"),
            (_, Some(b"VF2X"), _) => return malformed("it is in version 2; save it in version 1"),
            _ => return malformed("it does not start with `VF_F` or `VF_V`"),
        };
        let counts = [4, 6, 8].map(|at| u16::from_le_bytes([header[at], header[at + 1]]).into());
        let half_size = to_floats(counts) / to_floats(counts).max_element() * 0.5;
        let bounds = -half_size..half_size;
        let floats = Self::check_shape(counts, &bounds)? * T::COLUMNS;
        check_length("the number of bytes in a .vf file", bytes.len(), HEADER_BYTES + 4 * floats)?;

        let floats = bytes[HEADER_BYTES..].as_chunks().0.iter().map(|&float| f32::from_le_bytes(float));
        floats.clone().try_for_each(check_float)?;
        Ok(Self::from_checked(counts, bounds, floats.collect()))
    }
}
