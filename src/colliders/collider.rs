//! A collider as the caller describes it.

use crate::error::{Problem, Result, require};
use crate::shape::{Placed, Placement, Shape};
use std::rc::Rc;

pub struct Collider {
    pub placed: Rc<Placed>,
    pub options: Options,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Options {
    pub layers: u32,
    pub mask: u32,
    pub owner: u32,
    pub is_static: bool,
    pub sensor: bool,
    pub enabled: bool,
    pub swept: bool,
}

/// Changes to a collider, not yet checked. What is left out is kept.
#[derive(Clone, Default)]
pub struct Descriptor {
    pub placement: Placement,
    pub layers: Option<u32>,
    pub mask: Option<u32>,
    pub owner: Option<u32>,
    pub is_static: Option<bool>,
    pub sensor: Option<bool>,
    pub enabled: Option<bool>,
    pub swept: Option<bool>,
}

impl Options {
    pub const DEFAULT: Self =
        Self { layers: 1, mask: u32::MAX, owner: 0, is_static: false, sensor: false, enabled: true, swept: false };

    pub fn with(self, changes: &Descriptor) -> Self {
        Self {
            layers: changes.layers.unwrap_or(self.layers),
            mask: changes.mask.unwrap_or(self.mask),
            owner: changes.owner.unwrap_or(self.owner),
            is_static: changes.is_static.unwrap_or(self.is_static),
            sensor: changes.sensor.unwrap_or(self.sensor),
            enabled: changes.enabled.unwrap_or(self.enabled),
            swept: changes.swept.unwrap_or(self.swept),
        }
    }

    /// None stands for a plain sphere or box.
    pub fn check(&self, shape: Option<&Shape>) -> Result<()> {
        let can_be_swept = !self.is_static && shape.is_none_or(Shape::is_bounded_convex);
        require(!self.swept || can_be_swept, Problem::NotSweepable, "swept")
    }

    /// Two colliders that are not choosy always admit each other.
    pub(super) fn is_choosy(&self) -> bool {
        self.layers == 0 || self.mask != u32::MAX || self.owner != 0
    }

    /// It has no branches, because a step may ask it of every candidate.
    #[inline]
    pub fn admit(&self, other: &Self) -> bool {
        let layers_meet = (self.layers & other.mask != 0) & (other.layers & self.mask != 0);
        layers_meet & ((self.owner == 0) | (self.owner != other.owner))
    }
}
