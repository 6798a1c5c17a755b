//! Which sides of a collider's triangles a pick sees.

use super::PartId;

/// The side of a triangle that a pick sees.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PickSide {
    /// The front and the back.
    #[default]
    Both,
    /// As a material that culls back faces draws it.
    Front,
    /// As a material that culls front faces draws it.
    Back,
}

/// Consecutive triangles that have a [`PickSide`] of their own, such as those of one material.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PickRange {
    /// The index of the first triangle.
    pub start: u32,
    /// The number of triangles.
    pub count: u32,
    /// The side of them that a pick sees.
    pub side: PickSide,
}

pub struct Sides<'a> {
    /// The side of the triangles that are in no range.
    pub usual: PickSide,
    /// They ascend, and do not overlap.
    pub ranges: &'a [PickRange],
}

impl Sides<'_> {
    pub const BOTH: Self = Self { usual: PickSide::Both, ranges: &[] };
    pub const FRONT: Self = Self { usual: PickSide::Front, ranges: &[] };

    pub fn are_all_both(&self) -> bool {
        self.usual == PickSide::Both && self.ranges.is_empty()
    }

    #[inline]
    pub fn sees(&self, part: PartId, is_from_behind: bool) -> bool {
        let before = &self.ranges[..self.ranges.partition_point(|range| range.start <= part.index())];
        let range = before.last().filter(|range| part.index() - range.start < range.count);
        match range.map_or(self.usual, |range| range.side) {
            PickSide::Both => true,
            PickSide::Front => !is_from_behind,
            PickSide::Back => is_from_behind,
        }
    }
}
