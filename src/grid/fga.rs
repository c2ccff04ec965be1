//! Fluid grid ASCII: three counts, the lowest and the highest corner, and then a vector for each cell.

use super::cells::cell_of;
use super::grid::{Grid, check_length};
use crate::{Error, check};
use glam::{Vec3, Vec3Swizzles};

const HEADER_NUMBERS: usize = 9;
const CENTIMETRES_PER_METRE: f32 = 100.0;

/// How much of a word an error quotes.
const QUOTED_CHARS: usize = 24;

impl Grid<Vec3> {
    /// Reads the text of a `.fga` file, as Unreal Engine uses.
    ///
    /// The file has z up, a left-handed world and centimetres. So y and z are exchanged, and the box and the vectors
    /// are divided by 100.
    ///
    /// # Errors
    /// If the file is damaged or too large. Nothing is allocated for its cells then.
    pub fn from_fga(text: &str) -> Result<Self, Error> {
        let mut rest = numbers(text);
        let mut header = [0.0; HEADER_NUMBERS];
        for number in &mut header {
            *number = rest.next().unwrap_or_else(|| Err(malformed("it ends within its header".into())))?;
        }
        let [across, up, deep] = [count(header[0])?, count(header[1])?, count(header[2])?];
        let counts = [across, deep, up];
        let convert = |floats: [f32; 3]| Vec3::from(floats).xzy() / CENTIMETRES_PER_METRE;
        let corners = header.as_chunks().0;
        let bounds = convert(corners[1])..convert(corners[2]);
        let cells = Self::check_shape(counts, &bounds)?;
        let found = rest.try_fold(0, |found, number| number.map(|_| found + 1))?;
        check_length("the count of numbers after a .fga file's header", found, 3 * cells)?;

        let mut values = vec![Vec3::ZERO; cells];
        let mut floats = numbers(text).skip(HEADER_NUMBERS).flatten();
        for index in 0..cells as u32 {
            let [x, z, y] = cell_of([across, up, deep], index);
            values[(x + across * (y + deep * z)) as usize] = convert([(); 3].map(|()| floats.next().unwrap_or(0.0)));
        }
        Self::new(counts, bounds, &values)
    }
}

/// Commas, white space or both come between them.
fn numbers(text: &str) -> impl Iterator<Item = Result<f32, Error>> {
    let words = text.trim_start_matches('\u{feff}').split(|letter: char| letter == ',' || letter.is_whitespace());
    words.filter(|word| !word.is_empty()).map(move |word| {
        word.parse().ok().filter(|number: &f32| number.abs() <= check::LARGEST).ok_or_else(|| {
            let line = 1 + text[..word.as_ptr().addr() - text.as_ptr().addr()].matches('\n').count();
            let word = String::from_iter(word.chars().take(QUOTED_CHARS));
            malformed(format!("{word:?} on line {line} is not a number within ±1e12"))
        })
    })
}

fn count(number: f32) -> Result<u32, Error> {
    check::that(number >= 0.0 && number.fract() == 0.0, "a count of a .fga file's cells", number, "a whole number")?;
    Ok(number as u32)
}

fn malformed(message: String) -> Error {
    Error::Malformed { name: "a .fga file", message }
}
