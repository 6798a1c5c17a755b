use super::{ColliderId, Hit};
use crate::error::Result;
use crate::memory;
use glam::Vec3;

/// How a character's move ended.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Move {
    /// Where the collider now is.
    pub position: [f32; 3],
    /// What it stands on, or None in the air.
    pub ground: Option<Hit>,
    /// The surfaces that stopped, turned or pushed it, and those that it pushed, in order.
    pub hits: Vec<Hit>,
    /// How far its ground carried it in this move. A game adds this, as a velocity, to a jump.
    pub carried: [f64; 3],
    /// Whether it is left overlapping something because there is no room to get out.
    pub crushed: bool,
}

/// The results of [`World::move_many`](crate::World::move_many), with a row for each id. A skipped row is all zeros.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Moves {
    /// Where each character now is.
    pub positions: Vec<[f32; 3]>,
    /// How far its ground carried it.
    pub carried: Vec<[f32; 3]>,
    /// What it stands on, or 0 in the air.
    pub grounds: Vec<ColliderId>,
    /// The bits [`Self::WALL`], [`Self::CEILING`] and [`Self::CRUSHED`].
    pub flags: Vec<u8>,
}

impl Moves {
    /// A wall stopped or turned the character.
    pub const WALL: u8 = 1;
    /// A ceiling did: a surface that is no steeper than `max_slope`, and faces down.
    pub const CEILING: u8 = 2;
    /// See [`Move::crushed`].
    pub const CRUSHED: u8 = 4;

    /// Empties the lists, and makes room for this many rows.
    pub(crate) fn clear_for(&mut self, count: usize) -> Result<()> {
        fn clear<T>(list: &mut Vec<T>, count: usize) -> Result<()> {
            list.clear();
            memory::reserve(list, count, "results")
        }
        clear(&mut self.positions, count)?;
        clear(&mut self.carried, count)?;
        clear(&mut self.grounds, count)?;
        clear(&mut self.flags, count)
    }

    pub(crate) fn push(&mut self, (position, carried, ground, flags): (Vec3, Vec3, ColliderId, u8)) {
        self.positions.push(position.into());
        self.carried.push(carried.into());
        self.grounds.push(ground);
        self.flags.push(flags);
    }
}
