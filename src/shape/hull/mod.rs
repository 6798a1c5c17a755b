//! What a convex hull has besides its vertices and faces: a sphere inside it, and the means to find support points.

mod climb;
mod quickhull;

use super::Geometry;
use super::geometry::widened;
use crate::error::Result;
use crate::math::tolerance::{COORDINATE, MIN_TOLERANCE};
use crate::math::{Vec3x4, quads, radix, unit};
use crate::memory;
use climb::Graph;
use glam::{DVec3, Vec3A};
pub use quickhull::Faces;
use std::hint::select_unpredictable;
use std::sync::OnceLock;
use wide::{f32x4, u32x4};

/// Up to this many vertices, scanning them all is faster than climbing the edges. It is a power of two.
const MAX_SCANNED: usize = 32;

pub struct Hull {
    /// As the caller gave them, with the inner ones. Only the ends are kept of points that lie in a line.
    pub points: Vec<[f32; 3]>,
    /// The centroid of the surface, and the radius of the largest sphere round it that fits inside.
    pub centre: Vec3A,
    pub inner_radius: f32,
    /// The radius by which the shape is grown all round. Nothing else here includes it.
    pub rounding: f32,
    /// The vertices in fours, measured from the centre of their AABB. It is empty if they are too many to scan.
    fours: Vec<Vec3x4>,
    graph: Option<Graph>,
    /// Computed when the hull is first drawn.
    pub(super) edges: OnceLock<Vec<[DVec3; 2]>>,
}

impl Hull {
    /// The points to keep, and their hull. Collinear points give two vertices and no faces.
    pub(super) fn faces_of(points: &[[f32; 3]]) -> Result<(Vec<[f32; 3]>, Faces)> {
        Ok(match ends_if_collinear(points) {
            Some(ends) => (ends.to_vec(), Faces { vertices: ends.to_vec(), triangles: Vec::new(), is_flat: true }),
            None => (memory::collect(points.iter().copied(), "shape")?, quickhull::faces_of(points)?),
        })
    }

    /// `faces` is the hull as a mesh.
    pub(super) fn new(points: Vec<[f32; 3]>, faces: &Geometry, is_flat: bool) -> Result<Self> {
        let triangles = || (0..faces.triangles.len() as u32).map(|index| faces.corners(index));
        let (sum, area) = triangles().fold((DVec3::ZERO, 0.0), |(sum, total), [a, b, c]| {
            let area = (b - a).cross(c - a).length();
            (sum + (a + b + c) * area, total + 3.0 * area)
        });
        let centre = if area > 0.0 { (sum / area).as_vec3a() } else { faces.bounds.centre() };
        let depth = |[a, b, c]: [DVec3; 3]| Some(unit((b - a).cross(c - a))?.dot(a - centre.as_dvec3()) as f32);
        let inner_radius = if is_flat { 0.0 } else { triangles().filter_map(depth).fold(f32::MAX, f32::min).max(0.0) };

        let (mut fours, mut graph) = (Vec::new(), None);
        if faces.vertices.len() <= MAX_SCANNED {
            let middle = Vec3x4::splat(faces.bounds.centre());
            fours.extend(quads(&faces.vertices).map(|four| Vec3x4::gather(&four) - middle));
        } else {
            graph = Some(Graph::new(faces, is_flat)?);
        }
        Ok(Self { points, centre, inner_radius, rounding: 0.0, fours, graph, edges: OnceLock::new() })
    }

    pub(super) fn is_scanned(&self) -> bool {
        self.graph.is_none()
    }

    /// The vertex that lies farthest in a direction.
    #[inline]
    pub(super) fn support(&self, faces: &Geometry, direction: DVec3) -> DVec3 {
        if let Some(graph) = &self.graph {
            return widened(&faces.vertices[graph.support(faces, direction) as usize]);
        }
        let (mut farthest, mut most) = (&[0.0; 3], i64::MIN);
        for vertex in &faces.vertices {
            // Compared as integers, because V8 chooses between floats with a branch. Adding zero makes −0 tie with 0.
            let height = radix::double_to_integer(widened(vertex).dot(direction) + 0.0);
            (farthest, most) = select_unpredictable(height > most, (vertex, height), (farthest, most));
        }
        widened(farthest)
    }

    /// Like [`Self::support`], but measured from the centre of the AABB, and in float32. The vertex may fall short of
    /// the farthest by [`MAX_SCANNED`] times the rounding error.
    #[inline(always)]
    pub fn rough_support(&self, faces: &Geometry, direction: Vec3A) -> Vec3A {
        if self.fours.is_empty() {
            return self.rough_support_by_climbing(faces, direction);
        }
        // Each height carries its vertex's index in its lowest bits, so that one maximum finds both.
        let (direction, height_bits) = (Vec3x4::splat(direction), u32x4::splat(!(MAX_SCANNED as u32 - 1)));
        let (mut indices, mut most) = (u32x4::from_array([0, 1, 2, 3]), f32x4::splat(f32::NEG_INFINITY));
        for four in &self.fours {
            let heights: u32x4 = bytemuck::cast(four.dot(direction));
            most = most.fast_max(bytemuck::cast(heights & height_bits | indices));
            indices += u32x4::splat(4);
        }
        let index = glam::Vec4::from_array(most.to_array()).max_element().to_bits() as usize % MAX_SCANNED;
        let Vec3x4 { x, y, z } = &self.fours[index / 4];
        Vec3A::new(x.as_array()[index % 4], y.as_array()[index % 4], z.as_array()[index % 4])
    }

    #[inline(never)]
    fn rough_support_by_climbing(&self, faces: &Geometry, direction: Vec3A) -> Vec3A {
        self.support(faces, direction.as_dvec3()).as_vec3a() - faces.bounds.centre()
    }
}

/// The two ends of the points, if they are collinear. Such a hull becomes a segment, which rays hit within a tolerance.
fn ends_if_collinear(points: &[[f32; 3]]) -> Option<[[f32; 3]; 2]> {
    // Lengths are in units of that tolerance, which differs by axis, so that the segment still covers every point.
    let max_abs = points.iter().fold(Vec3A::ZERO, |max_abs, &point| max_abs.max(Vec3A::from(point).abs()));
    let unit = (max_abs * COORDINATE + MIN_TOLERANCE).as_dvec3();
    let between = |from: &[f32; 3], to: &[f32; 3]| (widened(to) - widened(from)) / unit;
    let farthest = |from: &[f32; 3], measure: &dyn Fn(DVec3) -> DVec3| {
        let lengths = points.iter().map(|point| (point, measure(between(from, point)).length()));
        lengths.fold((&points[0], -1.0), |best, next| if next.1 > best.1 { next } else { best })
    };
    // Two ends keep their order, so that a hull which is made again from its own points is the same.
    let start = if points.len() == 2 { &points[0] } else { farthest(&points[0], &|offset| offset).0 };
    let (end, length) = farthest(start, &|offset| offset);
    let along = between(start, end);
    (farthest(start, &|offset| offset.cross(along)).1 <= 0.9 * length).then_some([*start, *end])
}
