use super::ColliderId;
use crate::query;

/// Each pair has its lower id first, and each list ascends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step<'a> {
    /// All that touch now.
    pub pairs: &'a [[ColliderId; 2]],
    /// Those that did not in the step before.
    pub began: &'a [[ColliderId; 2]],
    /// Those that did then, and do not now. Either collider may have been removed.
    pub ended: &'a [[ColliderId; 2]],
}

/// Where a query met a collider.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// The collider that was hit.
    pub id: ColliderId,
    /// In the world's units, whatever the length of the direction.
    pub distance: f64,
    /// In the world.
    pub point: [f64; 3],
    /// Of length 1, away from the collider.
    pub normal: [f64; 3],
    /// For a mesh or a heightfield.
    pub triangle: Option<u32>,
}

impl Hit {
    pub(super) fn unless_missed(hit: query::Hit) -> Option<Self> {
        let query::Hit { id, distance, point, normal, triangle } = hit.found()?;
        Some(Self { id, distance, point: point.into(), normal: normal.into(), triangle: triangle.try_into().ok() })
    }

    pub(super) fn list(hits: Vec<query::Hit>) -> Vec<Self> {
        hits.into_iter().filter_map(Self::unless_missed).collect()
    }
}

/// How two colliders overlap.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// Of length 1, from the first to the second.
    pub normal: [f64; 3],
    /// How far the second must move along the normal to come clear.
    pub depth: f64,
    /// The deepest point of the first.
    pub point_a: [f64; 3],
    /// The deepest point of the second.
    pub point_b: [f64; 3],
}

/// Where a pair with a swept collider first touched.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Impact {
    /// From 0, at the step before, to 1.
    pub time: f64,
    /// In the world.
    pub point: [f64; 3],
    /// Of length 1, from the first to the second.
    pub normal: [f64; 3],
}

/// How a character's move ended.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Move {
    /// Where the collider now is.
    pub position: [f32; 3],
    /// What it stands on, or None in the air.
    pub ground: Option<Hit>,
    /// The surfaces that stopped or turned it, in order.
    pub hits: Vec<Hit>,
}
