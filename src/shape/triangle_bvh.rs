//! The BVH over a geometry's triangles, and the searches that need no more than the geometry's own space.

use super::geometry::widened;
use super::{Geometry, MAX_PARTS, Triangle};
use crate::bvh::{Bvh, BvhQuery, Distance, Item, Metric, OrientedBvh, Placement, STOP, Visit};
use crate::error::Result;
use crate::math::tolerance::TRANSFORM_ERROR;
use crate::math::{Aabb, unit};
use crate::memory;
use glam::{DVec3, Vec3A};

/// Fewer thin triangles than this cannot slow a query much.
const FEW_THIN: usize = 16;
/// Marks a leaf that also holds the next triangle. Most meshes are made of quads, and this halves their BVH.
const PAIR: u32 = MAX_PARTS;
const CROWD: u32 = 2 * PAIR;

#[derive(Default)]
pub struct TriangleBvh {
    /// A leaf is the index of a triangle, with or without [`PAIR`], or of one of the `crowds`, with [`CROWD`].
    pub(super) main: Bvh,
    /// Each holds long thin triangles that lie close together, at an angle to the axes.
    pub(super) crowds: Vec<OrientedBvh>,
}

impl TriangleBvh {
    /// Leaves out the triangles that have no area.
    pub fn new(vertices: &[[f32; 3]], triangles: &[[u32; 3]]) -> Result<Self> {
        let corners = |index: u32| {
            let [a, b, c] = triangles[index as usize];
            [Vec3A::from(vertices[a as usize]), vertices[b as usize].into(), vertices[c as usize].into()]
        };
        let (mut items, mut thin): (Vec<Item>, _) = (memory::with_capacity(triangles.len(), "shape")?, Vec::new());
        for index in 0..triangles.len() as u32 {
            let [a, b, c] = corners(index);
            let aabb = Aabb { min: a.min(b).min(c), max: a.max(b).max(c) };
            if !Triangle([a.as_dvec3(), b.as_dvec3(), c.as_dvec3()]).has_area() {
                continue;
            }
            if OrientedBvh::fits_badly(&aabb, [a, b, c]) {
                memory::push(&mut thin, Item::new(&aabb, index), "shape")?;
            } else if let Some(last) =
                items.last_mut().filter(|last| last.index() + 1 == index && are_alike(&last.aabb(), &aabb))
            {
                *last = Item::new(&last.aabb().union(&aabb), last.index() | PAIR);
            } else {
                items.push(Item::new(&aabb, index));
            }
        }
        let mut crowds = Vec::new();
        if thin.len() < FEW_THIN {
            items.extend(thin);
        } else {
            crowds = OrientedBvh::of_crowds(thin, &corners, &mut |item| items.push(item))?;
            items.extend((CROWD..).zip(&crowds).map(|(index, crowd)| Item::new(&crowd.bounds, index)));
        }
        let mut main = Bvh::build(items, &mut |_, _| ())?;
        main.shrink_to_fit();
        Ok(Self { main, crowds })
    }

    /// Visits the triangles that are within `cutoff` of a query.
    pub fn search(&self, query: &BvhQuery, placement: &Placement, mut cutoff: f64, visit: Visit) {
        self.main.traverse(&Metric::new(query, placement).as_dyn(), None, cutoff, &mut |leaf, distance| {
            cutoff = match self.crowd(leaf) {
                Some(crowd) => crowd.traverse(query, placement, cutoff, visit),
                None => visit_leaf(leaf, |index| visit(index, distance)),
            };
            cutoff
        });
    }

    #[inline(always)]
    pub(super) fn crowd(&self, leaf: u32) -> Option<&OrientedBvh> {
        (leaf >= CROWD).then(|| &self.crowds[(leaf - CROWD) as usize])
    }
}

/// Visits the one or two triangles of a leaf that is not a crowd, and returns the last cutoff.
#[inline(always)]
pub(super) fn visit_leaf(leaf: u32, mut visit: impl FnMut(u32) -> f64) -> f64 {
    let (mut index, last) = (leaf % PAIR, leaf % PAIR + leaf / PAIR);
    loop {
        let cutoff = visit(index);
        if index == last || cutoff == STOP {
            return cutoff;
        }
        index += 1;
    }
}

/// Whether a query that meets one of two AABBs nearly always meets the other, as with the two halves of a quad.
fn are_alike(a: &Aabb, b: &Aabb) -> bool {
    a.union(b).half_area() <= 0.7 * (a.half_area() + b.half_area())
}

impl Geometry {
    /// The index of the vertex that lies farthest in a direction, found through the BVH. `known` is any vertex, and
    /// the farther out it lies, the less must be searched.
    pub(super) fn support_by_bvh(&self, direction: DVec3, known: Option<u32>) -> Option<u32> {
        let direction = unit(direction).unwrap_or(DVec3::X);
        let height = |vertex: u32| widened(&self.vertices[vertex as usize]).dot(direction);
        let slack = f64::from(TRANSFORM_ERROR * direction.as_vec3a().abs().dot(self.bounds.max_abs()));
        let (mut farthest, mut most) = (known, known.map_or(f64::NEG_INFINITY, height));
        let query = BvhQuery::new(Distance::MinDot(Vec3A::ZERO - direction.as_vec3a()));
        self.bvh.search(&query, &Placement::IDENTITY, 2.0 * slack - most, &mut |triangle, _| {
            for corner in self.triangles[triangle as usize] {
                if height(corner) > most {
                    (farthest, most) = (Some(corner), height(corner));
                }
            }
            2.0 * slack - most
        });
        farthest
    }
}
