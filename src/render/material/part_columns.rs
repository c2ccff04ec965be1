//! Where a layout keeps the parts that drawing uses.

use super::order::Order;
use crate::Particle;
use crate::layout::Layout;
use crate::parts::{Axis, Color, Color8, Frame, Id, Life, Owner, Rotation, Scale, Strip, Travel, Vel};

/// Whether it has each optional part, or the index of that part's first column.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PartColumns {
    pub color8: bool,
    pub scale: bool,
    pub rotation_or_frame: bool,
    pub vel: Option<usize>,
    pub age: Option<usize>,
    pub id: Option<usize>,
    pub owner: Option<usize>,
    pub strip: Option<usize>,
    pub axis: Option<usize>,
    pub travel: Option<usize>,
}

impl PartColumns {
    pub fn of<P: Particle>(layout: Layout<P>) -> Self {
        Self {
            color8: layout.has::<Color8>() && !layout.has::<Color>(),
            scale: layout.has::<Scale>(),
            rotation_or_frame: layout.has::<Rotation>() || layout.has::<Frame>(),
            vel: layout.column_of::<Vel>(),
            age: layout.column_of::<Life>(),
            id: layout.column_of::<Id>(),
            owner: layout.column_of::<Owner>(),
            strip: layout.column_of::<Strip>(),
            axis: layout.column_of::<Axis>(),
            travel: layout.column_of::<Travel>(),
        }
    }

    pub(super) fn allows(&self, order: Order) -> bool {
        !matches!(order, Order::OldestFirst | Order::NewestFirst) || self.age.or(self.id).is_some()
    }
}
