//! Random full grids.

mod classic;
mod walk;

use super::place::Place;
use crate::{
    grid::{AnyGrid, Shape},
    random::Random,
};

#[inline]
pub(super) fn draw(shape: Shape, places: &[Place], random: &mut Random) -> AnyGrid {
    if shape == Shape::CLASSIC { classic::draw(random).into() } else { walk::draw(shape, places, random) }
}
