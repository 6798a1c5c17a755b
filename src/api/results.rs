use super::{ColliderId, Feature, Filter};
use crate::collide::Placed;
use crate::error::Result;
use crate::gjk::Separation;
use crate::math::Pose;
use crate::shape::{LocalShape, PartId};
use crate::store::{Store, Surface};
use crate::{memory, query};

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
    /// For a mesh, a heightfield or a skin, and for a mesh in a compound. None inside a solid one.
    pub triangle: Option<u32>,
    /// The index of a compound's part, a voxel's cell, a point or a segment.
    pub part: Option<u32>,
    /// On a skin that has joints, the bone with the most weight at the point.
    pub bone: Option<u32>,
    /// The weights of the triangle's three corners, if the filter [asked for them](crate::Filter::barycentric).
    pub barycentric: Option<[f64; 3]>,
    /// What the hit of a pick has [snapped](crate::Aim::snap) to.
    pub snapped: Option<Feature>,
}

impl Hit {
    pub(crate) fn add_barycentric(&mut self, shape: &LocalShape, pose: &Pose) {
        let weights = self.triangle.and_then(|index| shape.barycentric(pose, (self.part, index), self.point.into()));
        self.barycentric = weights.map(Into::into);
    }

    /// [`Self::as_filter_asks`], for a collider that is in no store.
    pub(crate) fn on_placed(hit: query::Hit, placed: &Placed, filter: &Filter) -> Self {
        let (shape, pose) = (&placed.local, &placed.pose());
        let mut hit = if shape.has_named_parts() { Self::on_shape(hit, shape, pose) } else { Self::on_plain_mesh(hit) };
        if filter.wants_barycentric() {
            hit.add_barycentric(shape, pose);
        }
        hit
    }

    /// With its `barycentric`, if the filter asks for that.
    pub(crate) fn as_filter_asks(hit: query::Hit, store: &Store, filter: &Filter) -> Self {
        let mut hit = Self::in_world(hit, store);
        if let Some(slot) = filter.wants_barycentric().then(|| store.ids().slot(hit.id)).flatten() {
            hit.add_barycentric(store.shape(slot), &store.pose(slot));
        }
        hit
    }

    #[inline]
    pub(crate) fn unless_missed(hit: query::Hit, store: &Store) -> Option<Self> {
        hit.found().map(|hit| Self::in_world(hit, store))
    }

    pub(crate) fn on_surface(&Surface { id, part, point, normal, .. }: &Surface, distance: f64, store: &Store) -> Self {
        Self::in_world(query::Hit { id, distance, point, normal, part }, store)
    }

    pub(crate) fn list(hits: Vec<query::Hit>, store: &Store) -> Result<Vec<Self>> {
        memory::collect(hits.into_iter().map(|hit| Self::in_world(hit, store)), "results")
    }

    #[inline]
    fn in_world(hit: query::Hit, store: &Store) -> Self {
        match hit.part.and_then(|_| store.slot_with_named_parts(hit.id)) {
            Some(slot) => Self::on_shape(hit, store.shape(slot), &store.pose(slot)),
            None => Self::on_plain_mesh(hit),
        }
    }

    #[inline(never)]
    pub(crate) fn on_shape(hit: query::Hit, shape: &LocalShape, pose: &Pose) -> Self {
        let (part, triangle) = hit.part.map_or((None, None), |part| shape.name_of(part));
        let bone = hit.part.and_then(|part| shape.bone_at(pose, part, hit.point));
        Self { part, triangle, bone, ..Self::on_plain_mesh(hit) }
    }

    #[inline]
    fn on_plain_mesh(query::Hit { id, distance, point, normal, part }: query::Hit) -> Self {
        Self {
            id,
            distance,
            point: point.into(),
            normal: normal.into(),
            triangle: part.map(PartId::index),
            part: None,
            bone: None,
            barycentric: None,
            snapped: None,
        }
    }
}

/// An axis-aligned bounding box.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    /// The least coordinates.
    pub min: [f64; 3],
    /// The greatest coordinates.
    pub max: [f64; 3],
}

/// Figures from a step, for display.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// The axis of the broad phase's sweep: 0 for x, 1 for y and 2 for z.
    pub axis: usize,
    /// How many pairs the broad phase passed on to an exact test.
    pub candidates: u64,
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

impl Contact {
    pub(crate) fn new(separation: Separation) -> Self {
        let (point_a, point_b) = (separation.on_a().into(), separation.on_b.into());
        Self { normal: separation.normal.into(), depth: separation.depth(), point_a, point_b }
    }
}

/// The shortest way from one collider to another.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Gap {
    /// It is 0 if they touch, and both points are then one that they share.
    pub distance: f64,
    /// The point of the first that is nearest to the second.
    pub point_a: [f64; 3],
    /// The point of the second that is nearest to the first.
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
