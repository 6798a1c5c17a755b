//! The input and the output of [`World::raycast_many`](crate::World::raycast_many).

use super::ColliderId;
use crate::error::Result;
use crate::{memory, query};

/// A batch of rays. Its optional lists have an item for each ray, and apply as well as the query's own limit and
/// filter.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Rays<'a> {
    /// Each is an origin and then a direction.
    pub rays: &'a [[f64; 6]],
    /// How far each ray reaches.
    pub max_distances: Option<&'a [f64]>,
    /// An owner whose colliders each ray ignores, or 0 for none.
    pub exclude_owners: Option<&'a [u32]>,
}

impl<'a> Rays<'a> {
    /// Rays that have no limits or owners of their own.
    pub fn new(rays: &'a [[f64; 6]]) -> Self {
        Self { rays, max_distances: None, exclude_owners: None }
    }
}

/// An item of each list for each ray. A miss has the id 0 and an infinite distance.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct RayHits {
    /// The collider that each ray hit.
    pub ids: Vec<ColliderId>,
    /// In the world's units.
    pub distances: Vec<f64>,
    /// Of length 1, facing the ray.
    pub normals: Vec<[f64; 3]>,
}

impl RayHits {
    /// Empties the lists, and makes room for this many hits. If it fails, the lists hold what they did.
    pub(crate) fn clear_for(&mut self, count: usize) -> Result<()> {
        memory::reserve(&mut self.ids, count, "results")?;
        memory::reserve(&mut self.distances, count, "results")?;
        memory::reserve(&mut self.normals, count, "results")?;
        self.ids.clear();
        self.distances.clear();
        self.normals.clear();
        Ok(())
    }

    #[inline]
    pub(crate) fn push(&mut self, hit: &query::Hit) {
        self.ids.push(hit.id);
        self.distances.push(hit.distance);
        // Adding zero turns each −0 into 0.
        self.normals.push((hit.normal + 0.0).into());
    }
}
