//! Building a particle from its parts, and taking it apart again.
#![allow(missing_docs)]

use crate::Part;

pub trait Reader {
    fn read<T: Part>(&self) -> T;
}

pub trait Writer {
    fn write<T: Part>(&mut self, part: &T);
}
