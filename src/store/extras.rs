use crate::shape::{PickRange, PickSide, Sides};
use glam::Vec3;
use std::sync::Arc;

/// The options that no step reads. They are stored apart from [`Options`](super::Options), and only where some collider
/// of a chunk has one that is not the default.
#[derive(Clone, Debug, PartialEq)]
pub struct Extras {
    /// As the caller gave it. The collider's shape has what it comes to.
    pub solid: Option<bool>,
    /// The side from which a collider stops characters.
    pub one_way: Option<Vec3>,
    pub pick_layers: u32,
    pub pick_side: PickSide,
    pub pick_ranges: Option<Arc<Vec<PickRange>>>,
}

pub static NO_EXTRAS: Extras =
    Extras { solid: None, one_way: None, pick_layers: u32::MAX, pick_side: PickSide::Both, pick_ranges: None };

impl Default for Extras {
    fn default() -> Self {
        NO_EXTRAS.clone()
    }
}

impl Extras {
    pub fn sides(&self) -> Sides<'_> {
        Sides { usual: self.pick_side, ranges: self.pick_ranges.as_deref().map_or(&[], Vec::as_slice) }
    }
}
