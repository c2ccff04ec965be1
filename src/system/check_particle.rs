//! Checking the values that the game gives to particles.

use crate::layout::Layout;
use crate::parts::Life;
use crate::{Error, Particle, check};

pub(super) fn check_particle<P: Particle>(particle: &P) -> Result<(), Error> {
    let mut checked = Ok(());
    let layout = Layout::<P>::of_type();
    layout.write(particle, |column, word| {
        let part = layout.table().part_of(column);
        if part.floats && checked.is_ok() {
            checked = check::finite(part.name, f32::from_bits(word));
        }
    });
    checked.and(particle.try_get::<Life>().map_or(Ok(()), |life| check::non_negative("the lifetime", life.lifetime)))
}
