//! The expression of a path. Only a sine wave can be played.

use super::json::Json;
use crate::file::error::Result;
use crate::file::import::number;

/// The offset to the side is `amplitude × sin(frequency × distance)`.
#[derive(Clone, Copy)]
pub struct Wave {
    pub amplitude: f32,
    pub frequency: f32,
}

pub fn read(json: &Json<'_>) -> Result<Wave> {
    let text = json.text()?;
    let cause = || format!("the path {text:?} cannot be played; only a sine wave can, such as \"sin(x/10)*20\"");
    wave(&text.replace(char::is_whitespace, "")).ok_or_else(|| json.key().invalid(cause()))
}

/// Stands for `x` or for the sine. The spaces keep it from joining a number beside it.
const ONE: &str = " 1 ";

fn wave(text: &str) -> Option<Wave> {
    let (before, rest) = text.split_once("sin(")?;
    let (argument, after) = rest.split_once(')')?;
    let frequency = factor(&argument.replacen('x', ONE, 1)).filter(|&it| argument.contains('x') && it != 0.0)?;
    // A divisor is no factor of the whole.
    let is_divisor = before.ends_with('/') || argument.contains("/x");
    let amplitude = factor(&format!("{before}{ONE}{after}")).filter(|_| !is_divisor)?;
    Some(Wave { amplitude: amplitude * frequency.signum(), frequency: frequency.abs() })
}

/// The value of numbers with `*` and `/` between them.
fn factor(text: &str) -> Option<f32> {
    let quotient = |text: &str| {
        let mut numbers = text.split('/').map(|text| number::parse(text.trim()).ok());
        let first = numbers.next()??;
        numbers.try_fold(first, |quotient, divisor| Some(quotient / divisor?))
    };
    let (sign, text) = text.strip_prefix('-').map_or((1.0, text), |rest| (-1.0, rest));
    text.split('*').map(quotient).chain([Some(sign)]).product::<Option<f32>>().filter(|product| product.is_finite())
}
