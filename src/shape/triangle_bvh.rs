//! The BVH over a geometry's triangles, and the searches that need no more than the geometry's own space.

use super::geometry::{copy, widened};
use super::{Geometry, MAX_PARTS, Source, Tree, Triangle};
use crate::bvh::{Aabb4, Bvh, BvhQuery, Distance, DistanceMetric, Item, Metric, OrientedBvh, Placement, STOP, Visit};
use crate::error::{Result, require_consistent};
use crate::math::tolerance::{MIN_TOLERANCE, TRANSFORM_ERROR};
use crate::math::{Aabb, Vec3x4, unit};
use crate::memory;
use glam::{DVec3, Vec3A};

/// Fewer thin triangles than this cannot slow a query much.
const FEW_THIN: usize = 16;
/// Marks a leaf that also holds the next triangle. Most meshes are made of quads, and this halves their BVH.
const PAIR: u32 = MAX_PARTS;
const CROWD: u32 = 2 * PAIR;
/// A refitted tree is built again once it is this many times as loose as it was.
const MAX_LOOSENING: f32 = 2.5;

#[derive(Default)]
pub struct TriangleBvh {
    /// A leaf is the index of a triangle, with or without [`PAIR`], or of one of the `crowds`, with [`CROWD`].
    pub(super) main: Bvh,
    /// Each holds long thin triangles that lie close together, at an angle to the axes.
    pub(super) crowds: Vec<OrientedBvh>,
    /// The triangles that have no area, and so no leaf.
    left_out: Vec<u32>,
    /// The [`Bvh::looseness`] that the tree was built with. None until it is first refitted.
    built_looseness: Option<f32>,
}

impl TriangleBvh {
    /// Leaves out the triangles that have no area.
    pub fn new(vertices: &[[f32; 3]], triangles: &[[u32; 3]]) -> Result<Self> {
        let corners = |index: u32| corners_of(vertices, triangles[index as usize]);
        let (mut items, mut thin): (Vec<Item>, _) = (memory::with_capacity(triangles.len(), "shape")?, Vec::new());
        let mut left_out = Vec::new();
        for index in 0..triangles.len() as u32 {
            let [a, b, c] = corners(index);
            let aabb = Aabb { min: a.min(b).min(c), max: a.max(b).max(c) };
            if !Triangle::has_area_at([a, b, c]) {
                memory::push(&mut left_out, index, "shape")?;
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
        Ok(Self { main, crowds, left_out, built_looseness: None })
    }

    /// The layout of the main tree, and then the triangles of each crowd.
    pub fn lists(&self) -> Result<Vec<Vec<u32>>> {
        std::iter::once(self.main.layout()).chain(self.crowds.iter().map(OrientedBvh::triangles)).collect()
    }

    /// The inverse of [`Self::lists`]. Each triangle that has an area must be in the tree once, and no other may be.
    pub fn from_lists(vertices: &[[f32; 3]], triangles: &[[u32; 3]], tree: Tree) -> Result<Self> {
        let Some((layout, crowd_lists)) = tree.split_first() else { return Self::new(vertices, triangles) };
        let corners = |index: u32| corners_of(vertices, triangles[index as usize]);
        let mut is_used = memory::collect(std::iter::repeat_n(false, triangles.len() + crowd_lists.len()), "shape")?;
        let (is_used, is_crowd_used) = is_used.split_at_mut(triangles.len());
        let take = |used: &mut [bool], index: u32| {
            used.get_mut(index as usize).is_some_and(|used| !std::mem::replace(used, true))
        };
        let mut crowds = memory::with_capacity(crowd_lists.len(), "shape")?;
        for list in crowd_lists {
            let are_new = list.iter().all(|&index| take(is_used, index) && Triangle::has_area_at(corners(index)));
            require_consistent(are_new && !list.is_empty(), "a tree")?;
            let item = |&index: &u32| Item::new(&corners(index).into_iter().fold(Aabb::EMPTY, Aabb::including), index);
            crowds.push(OrientedBvh::build(memory::collect(list.iter().map(item), "shape")?, &corners)?);
        }
        let main = Bvh::from_layout(layout, |leaf| match leaf {
            ..PAIR => take(is_used, leaf),
            PAIR..CROWD => take(is_used, leaf - PAIR) && take(is_used, leaf - PAIR + 1),
            CROWD.. => take(is_crowd_used, leaf - CROWD),
        })?;
        let mut bounder = Bounder::new(vertices, triangles)?;
        let main = main.rebounded(|leaves| {
            // Any triangle that has an area can stand in for a crowd.
            let crowd_of = |leaf: u32| leaf.checked_sub(CROWD).map(|crowd| crowd as usize);
            let mut boxes =
                bounder.bound(leaves.map(|leaf| crowd_of(leaf).map_or(leaf, |crowd| crowd_lists[crowd][0])));
            for (lane, leaf) in leaves.into_iter().enumerate() {
                crowd_of(leaf).inspect(|&crowd| boxes.set(lane, &crowds[crowd].bounds));
            }
            boxes
        });
        require_consistent(bounder.all_have_area && !is_crowd_used.contains(&false), "a tree")?;
        let mut left_out = Vec::new();
        for index in (0..triangles.len() as u32).filter(|&index| !is_used[index as usize]) {
            require_consistent(!Triangle::has_area_at(corners(index)), "a tree")?;
            memory::push(&mut left_out, index, "shape")?;
        }
        Ok(Self { main, crowds, left_out, built_looseness: None })
    }

    /// The same tree over moved vertices. None if it must be built again: a triangle has gained or lost its area, the tree
    /// has grown too loose, or it has crowds, whose axes suit only the old vertices.
    pub fn refitted(&self, vertices: &[[f32; 3]], triangles: &[[u32; 3]]) -> Result<Option<Self>> {
        let corners = |index: u32| corners_of(vertices, triangles[index as usize]);
        if !self.crowds.is_empty() || self.left_out.iter().any(|&index| Triangle::has_area_at(corners(index))) {
            return Ok(None);
        }
        let mut bounder = Bounder::new(vertices, triangles)?;
        let main = self.main.refitted(|leaves| bounder.bound(leaves))?;
        let built = self.built_looseness.unwrap_or_else(|| self.main.looseness());
        if !bounder.all_have_area || main.looseness() > MAX_LOOSENING * built {
            return Ok(None);
        }
        Ok(Some(Self { main, crowds: Vec::new(), left_out: copy(&self.left_out)?, built_looseness: Some(built) }))
    }

    fn search(
        &self,
        (query, placement): (&BvhQuery, &Placement),
        metric: &dyn DistanceMetric,
        mut cutoff: f64,
        visit: Visit,
    ) {
        self.main.traverse(&metric, None, cutoff, &mut |leaf, distance| {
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

/// Bounds four leaves at a time, none of which is a crowd.
struct Bounder<'a> {
    /// With padding, a vertex is one load.
    vertices: Vec<Vec3A>,
    triangles: &'a [[u32; 3]],
    /// Of the triangles so far.
    all_have_area: bool,
}

impl<'a> Bounder<'a> {
    fn new(vertices: &[[f32; 3]], triangles: &'a [[u32; 3]]) -> Result<Self> {
        let vertices = memory::collect(vertices.iter().map(|&vertex| vertex.into()), "shape")?;
        Ok(Self { vertices, triangles, all_have_area: true })
    }

    fn bound(&mut self, leaves: [u32; 4]) -> Aabb4 {
        let has_area =
            |&index: &u32| Triangle::has_area_at(self.triangles[index as usize].map(|at| self.vertices[at as usize]));
        let (mut min, mut max) = (Vec3x4::splat(Vec3A::INFINITY), Vec3x4::splat(Vec3A::NEG_INFINITY));
        for half in 0..2 {
            let indices = leaves.map(|leaf| leaf % PAIR + half * (leaf / PAIR));
            let [a, b, c] = corners_of_four(&self.vertices, self.triangles, indices);
            self.all_have_area &= Triangle::all_clearly_have_area([a, b, c]) || indices.iter().all(has_area);
            (min, max) = (min.min(a).min(b.min(c)), max.max(a).max(b.max(c)));
        }
        Aabb4::between(min, max)
    }
}

#[inline(always)]
fn corners_of(vertices: &[[f32; 3]], [a, b, c]: [u32; 3]) -> [Vec3A; 3] {
    [vertices[a as usize].into(), vertices[b as usize].into(), vertices[c as usize].into()]
}

#[inline(always)]
fn corners_of_four(vertices: &[Vec3A], triangles: &[[u32; 3]], indices: [u32; 4]) -> [Vec3x4; 3] {
    let [a, b, c, d] = indices.map(|index| &triangles[index as usize]);
    let vertex = |index: u32| vertices[index as usize];
    let mut corners = [Vec3x4::splat(Vec3A::ZERO); 3];
    for (at, corner) in corners.iter_mut().enumerate() {
        *corner = Vec3x4::from_rows([vertex(a[at]), vertex(b[at]), vertex(c[at]), vertex(d[at])]);
    }
    corners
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
    /// Visits the triangles, or the members of a compound, that are within `cutoff` of a query.
    pub(super) fn search(&self, query: &BvhQuery, placement: &Placement, is_solid: bool, cutoff: f64, visit: Visit) {
        let metric = Metric::new(query, placement);
        let metric = metric.as_dyn();
        match &self.source {
            Source::Hull(_) | Source::Mesh { .. } => self.bvh.search((query, placement), metric, cutoff, visit),
            Source::Skin(skin) => skin.traverse(metric, cutoff, visit),
            Source::Heightfield(field) => field.traverse(&metric, is_solid, cutoff, visit),
            Source::Voxels(voxels) => voxels.traverse(&metric, cutoff, visit),
            Source::Thin(thin) => thin.traverse(metric, cutoff, visit),
            Source::Compound(members) => _ = members.bvh.traverse(&metric, None, cutoff, visit),
        }
    }

    /// The corner of a triangle that lies farthest in a direction.
    pub(super) fn support(&self, direction: DVec3) -> DVec3 {
        if !self.indices().is_empty() {
            return self.support_by_bvh(direction, None).map_or(DVec3::ZERO, |at| widened(&self.vertex(at)));
        }
        let direction = unit(direction).unwrap_or(DVec3::X);
        let slack = f64::from(f32::EPSILON * direction.as_vec3a().abs().dot(self.bounds.max_abs()) + MIN_TOLERANCE);
        let (mut farthest, mut most) = (DVec3::ZERO, f64::NEG_INFINITY);
        let query = BvhQuery::new(Distance::MinDot(Vec3A::ZERO - direction.as_vec3a()));
        self.search(&query, &Placement::IDENTITY, false, f64::INFINITY, &mut |triangle, _| {
            for corner in self.corners(triangle) {
                if corner.dot(direction) > most {
                    (farthest, most) = (corner, corner.dot(direction));
                }
            }
            // Whole faces of a grid tie, and would all be searched if what only rounding could put farther were not left out.
            -most - slack - 4.0 * f64::from(f32::EPSILON) * (-most).max(0.0)
        });
        farthest
    }

    /// The index of the vertex that lies farthest in a direction, found through the BVH. `known` is any vertex, and
    /// the farther out it lies, the less must be searched.
    pub(super) fn support_by_bvh(&self, direction: DVec3, known: Option<u32>) -> Option<u32> {
        let direction = unit(direction).unwrap_or(DVec3::X);
        let height = |vertex: u32| widened(&self.vertex(vertex)).dot(direction);
        let slack = f64::from(TRANSFORM_ERROR * direction.as_vec3a().abs().dot(self.bounds.max_abs()));
        let (mut farthest, mut most) = (known, known.map_or(f64::NEG_INFINITY, height));
        let query = BvhQuery::new(Distance::MinDot(Vec3A::ZERO - direction.as_vec3a()));
        self.search(&query, &Placement::IDENTITY, false, 2.0 * slack - most, &mut |triangle, _| {
            for corner in self.indices()[triangle as usize] {
                // A tie goes to the lower index, so that the result does not depend on the tree.
                let height = height(corner);
                if height > most || (height == most && Some(corner) < farthest) {
                    (farthest, most) = (Some(corner), height);
                }
            }
            2.0 * slack - most
        });
        farthest
    }
}
