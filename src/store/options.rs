use crate::error::{Problem, Result, require};
use crate::shape::{BodyKind, StoredShape};

/// What a collider has besides its shape and its pose.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Options {
    pub layers: u32,
    pub mask: u32,
    pub owner: u32,
    pub is_static: bool,
    pub sensor: bool,
    pub enabled: bool,
    pub swept: bool,
    pub pick_only: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            layers: 1,
            mask: u32::MAX,
            owner: 0,
            is_static: false,
            sensor: false,
            enabled: true,
            swept: false,
            pick_only: false,
        }
    }
}

impl Options {
    pub fn check(&self, shape: &StoredShape) -> Result<()> {
        require(!self.swept || (!self.is_static && shape.kind() == BodyKind::Convex), Problem::NotSweepable, "swept")
    }

    /// Two colliders that have no filter always admit each other.
    pub fn has_filter(&self) -> bool {
        self.layers == 0 || self.mask != u32::MAX || self.owner != 0 || self.pick_only
    }

    /// Whether layers and owners let two colliders pair. It has no branches, because a step may ask it of every
    /// candidate.
    #[inline]
    pub fn admit(&self, other: &Self) -> bool {
        let layers_meet = (self.layers & other.mask != 0) & (other.layers & self.mask != 0);
        layers_meet & !(self.pick_only | other.pick_only) & ((self.owner == 0) | (self.owner != other.owner))
    }
}
