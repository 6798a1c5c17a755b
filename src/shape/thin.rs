//! Points and lines: many things with no thickness, in one shape.
//!
//! They are sorted along a Morton curve and cut into clusters, and the BVH has a leaf for each cluster. That builds several
//! times as fast as a leaf for each would, in a fraction of the memory.

use super::geometry::copy;
use super::{Line, MAX_PARTS, Mesh, PartHit, PartId, PartRules, Ray, RayRules, SurfaceHit, Tree};
use crate::bvh::{Aabb4, Bvh, BvhQuery, Descent, Distance, DistanceMetric, Item, Visit};
use crate::error::{Problem, Result, require, require_consistent};
use crate::math::tolerance::{TRANSFORM_ERROR, within_limit};
use crate::math::{Aabb, fast_min, morton, quads};
use crate::{check, memory};
use glam::{DVec3, Vec3A};
use std::ops::Range;

/// The most points in a cluster. Lines are larger and overlap more, so fewer share one.
const MAX_POINTS: usize = 32;
const MAX_LINES: usize = 8;

pub struct Thin {
    pub vertices: Vec<[f32; 3]>,
    pub kind: ThinKind,
    /// The points or the segments, cluster by cluster.
    order: Vec<u32>,
    /// Where each cluster starts in `order`, and then where the last one ends.
    starts: Vec<u32>,
    bvh: Bvh,
}

pub enum ThinKind {
    Points,
    /// Every two vertices are a segment.
    Lines,
    IndexedLines(Vec<[u32; 2]>),
}

impl Thin {
    pub fn points(vertices: &[[f32; 3]], tree: Tree) -> Result<Self> {
        check_count(vertices.len(), "vertices")?;
        Self::new(vertices, ThinKind::Points, tree)
    }

    pub fn lines(vertices: &[[f32; 3]], segments: Option<&[[u32; 2]]>, tree: Tree) -> Result<Self> {
        check_count(vertices.len() / 2, "vertices")?;
        let Some(segments) = segments else {
            require(vertices.len().is_multiple_of(2), Problem::NotWholeSegments, "vertices")?;
            return Self::new(vertices, ThinKind::Lines, tree);
        };
        check_count(segments.len(), "indices")?;
        if let Some(at) = segments.as_flattened().iter().position(|&vertex| vertex as usize >= vertices.len()) {
            return Err(Problem::NoSuchVertex(vertices.len() as u32).of("a segment's indices").in_row(at));
        }
        Self::new(vertices, ThinKind::IndexedLines(copy(segments)?), tree)
    }

    fn new(vertices: &[[f32; 3]], kind: ThinKind, tree: Tree) -> Result<Self> {
        check::each_coordinate(vertices.as_flattened(), "vertices")?;
        let mut thin =
            Self { vertices: copy(vertices)?, kind, order: Vec::new(), starts: Vec::new(), bvh: Bvh::default() };
        if let [_, order, starts] = tree {
            thin.check_clusters(order, starts)?;
            (thin.order, thin.starts) = (copy(order)?, copy(starts)?);
        } else {
            require_consistent(tree.is_empty(), "a tree")?;
            let mut order = memory::collect(0..thin.count(), "shape")?;
            thin.starts = thin.clusters(&mut order)?;
            thin.order = order;
        }
        let bounds =
            |cluster| thin.members(cluster).iter().fold(Aabb::EMPTY, |all, &index| all.union(&thin.aabb(index)));
        let items = (0..thin.starts.len() as u32 - 1).map(|cluster| Item::new(&bounds(cluster), cluster));
        thin.bvh = Bvh::over(memory::collect(items, "shape")?, tree.first())?;
        Ok(thin)
    }

    /// Its [`Tree`].
    pub(super) fn lists(&self) -> Result<Vec<Vec<u32>>> {
        Ok(vec![self.bvh.layout()?, copy(&self.order)?, copy(&self.starts)?])
    }

    fn check_clusters(&self, order: &[u32], starts: &[u32]) -> Result<()> {
        let mut is_used = memory::collect(std::iter::repeat_n(false, self.count() as usize), "shape")?;
        let is_new = |&index: &u32| is_used.get_mut(index as usize).is_some_and(|used| !std::mem::replace(used, true));
        let has_each_once = order.len() == self.count() as usize && order.iter().all(is_new);
        let spans_all = starts.first() == Some(&0) && starts.last() == Some(&self.count());
        require_consistent(has_each_once && spans_all && starts.is_sorted_by(|a, b| a < b), "a tree")
    }

    pub fn count(&self) -> u32 {
        (match &self.kind {
            ThinKind::Points => self.vertices.len(),
            ThinKind::Lines => self.vertices.len() / 2,
            ThinKind::IndexedLines(segments) => segments.len(),
        }) as u32
    }

    pub fn bounds(&self) -> Aabb {
        self.bvh.bounds()
    }

    /// The two ends of a segment. Those of a point are the same.
    #[inline]
    pub fn ends(&self, index: u32) -> [[f32; 3]; 2] {
        let [from, to] = match &self.kind {
            ThinKind::Points => [index; 2],
            ThinKind::Lines => [2 * index, 2 * index + 1],
            ThinKind::IndexedLines(segments) => segments[index as usize],
        };
        [self.vertices[from as usize], self.vertices[to as usize]]
    }

    /// Visits the points or the segments that are within `cutoff`.
    pub fn traverse(&self, metric: &dyn DistanceMetric, mut cutoff: f64, visit: Visit) {
        self.bvh.traverse(&metric, None, cutoff, &mut |cluster, _| {
            let (members, before) = (self.members(cluster), cutoff);
            let visit = &mut |index, distance| {
                cutoff = visit(index, distance);
                cutoff
            };
            let mut descent = Descent::new(&metric, before, visit);
            for (four, real) in quads(members).zip(members.chunks(4)) {
                descent.each(&Aabb4::of(four.map(|index| self.aabb(index)).each_ref()), |descent, lane, distance| {
                    real.get(lane).inspect(|&&index| descent.visit(index, distance));
                });
            }
            cutoff
        });
    }

    fn members(&self, cluster: u32) -> &[u32] {
        &self.order[self.starts[cluster as usize] as usize..self.starts[cluster as usize + 1] as usize]
    }

    #[inline]
    fn aabb(&self, index: u32) -> Aabb {
        let [from, to] = self.ends(index).map(Vec3A::from);
        Aabb { min: from.min(to), max: from.max(to) }
    }

    /// Sorts `order`, and returns the starts of its clusters.
    fn clusters(&self, order: &mut [u32]) -> Result<Vec<u32>> {
        let most = if matches!(self.kind, ThinKind::Points) { MAX_POINTS } else { MAX_LINES };
        let mut codes = memory::collect(std::iter::repeat_n(0, order.len()), "shape")?;
        let (mut starts, mut pending) =
            (Vec::new(), Vec::from_iter(Some(0..order.len()).filter(|all| !all.is_empty())));
        while let Some(range @ Range { start, end }) = pending.pop() {
            if range.len() <= most {
                memory::push(&mut starts, start as u32, "shape")?;
                continue;
            }
            // Where the codes are too coarse, as they are everywhere at first or beside a far outlier, finer ones are made.
            if codes[start] == codes[end - 1] {
                self.sort_by_codes(&mut order[range.clone()], &mut codes[range.clone()])?;
            }
            let middle = match (codes[start] ^ codes[end - 1]).checked_ilog2() {
                Some(bit) => start + codes[range].partition_point(|code| code >> bit & 1 == 0),
                None => start.midpoint(end),
            };
            pending.extend([middle..end, start..middle]);
        }
        memory::push(&mut starts, order.len() as u32, "shape")?;
        Ok(starts)
    }

    fn sort_by_codes(&self, order: &mut [u32], codes: &mut [u32]) -> Result<()> {
        let pairs = morton::sorted(order, |index| self.aabb(index).centre())?;
        for ((code, index), pair) in codes.iter_mut().zip(order).zip(pairs) {
            [*code, *index] = pair;
        }
        Ok(())
    }
}

fn check_count(count: usize, field: &'static str) -> Result<()> {
    require(count <= MAX_PARTS as usize, Problem::TooManyParts(MAX_PARTS), field)
}

impl Mesh<'_> {
    /// A point or a line has no thickness, so it is hit within its tolerance, as a `segment` is.
    #[inline(never)]
    pub(super) fn cast_at_thin(
        &self,
        ray: &Ray,
        rules: &RayRules,
        parts: &PartRules,
        mut cutoff: f64,
    ) -> Option<PartHit> {
        let start = Aabb::of_points(&[ray.origin], ray.origin.as_vec3a().abs() * TRANSFORM_ERROR + parts.margin);
        let mut first = None::<PartHit>;
        self.search(
            &BvhQuery::new(Distance::Cast(&start, ray.direction.as_vec3a())),
            Vec3A::ZERO,
            cutoff,
            &mut |index, entry| {
                let (part, (line, tolerance)) = (PartId::new(index), self.segment(index));
                let hit = if entry == 0.0 && (parts.starts_on)(part) {
                    rules.hit_inside.then_some(SurfaceHit { distance: 0.0, normal: -ray.direction })
                } else {
                    line.cast(ray, tolerance.min(parts.tolerance.as_dvec3()))
                };
                let hit = hit.and_then(|SurfaceHit { distance, normal }| {
                    let point = line.closest_point(ray.at(distance));
                    Some(PartHit {
                        part: Some(part),
                        distance: within_limit(distance, rules.max_distance)?,
                        point,
                        normal,
                    })
                });
                if let Some(hit) = hit.filter(|hit| hit.is_before(&first) && parts.accepts(hit)) {
                    (cutoff, first) = (fast_min(hit.distance, cutoff), Some(hit));
                }
                cutoff
            },
        );
        first
    }

    /// A segment or a point in world space, and its tolerance.
    pub(super) fn segment(&self, index: u32) -> (Line, DVec3) {
        let (triangle, tolerance) = self.triangle(index);
        (Line::segment(triangle.0[0], triangle.0[1]), tolerance)
    }
}
