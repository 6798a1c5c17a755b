//! Float32 bounds on the pieces near a character, which tell four at a time whether a sweep can meet them.
//!
//! Everything here is in a frame that has the character's axes and is centred on it. The numbers are therefore small, and
//! precise enough to pass over a floor that lies one skin below the character.

use super::envelope::Envelope;
use crate::collide::{CompositeBody, Piece};
use crate::math::tolerance::TRANSFORM_ERROR;
use crate::math::{Row, Vec3x4, clamp_lanes, unit, write_lane};
use crate::shape::{Convex, Mesh, PartId, Unbounded};
use glam::{DMat3, DVec3, Mat3A, Vec3A};
use wide::f32x4;

/// For each of four pieces, an AABB and two planes that have the piece behind them. All are grown by its tolerance.
#[derive(Default)]
pub struct Bounds4 {
    min: [Row; 3],
    max: [Row; 3],
    /// The three rows of each normal, and then its offset. A normal of zero culls nothing.
    planes: [[Row; 4]; 2],
}

/// The frame that the bounds are in.
pub struct Frame {
    origin: DVec3,
    to_local: Mat3A,
    /// Half the length of the character's core, along y.
    spine: f32,
    /// That of the character.
    tolerance: DVec3,
}

impl Frame {
    pub fn new(origin: DVec3, axes: &DMat3, envelope: &Envelope, tolerance: DVec3) -> Self {
        Self { origin, to_local: narrowed(axes).transpose(), spine: envelope.half.y, tolerance }
    }

    pub fn move_to(&mut self, origin: DVec3) {
        self.origin = origin;
    }

    fn vector(&self, world: DVec3) -> Vec3A {
        self.to_local * world.as_vec3a()
    }

    /// Bounds a whole collider, or a part of a compound, in one lane.
    pub fn bound_whole(&self, piece: Piece, bounds: &mut Bounds4, lane: usize) {
        let tolerance = self.tolerance + piece.tolerance();
        let (normal, rise, min, max);
        match piece {
            Piece::Convex(body) => {
                // A hull's closest point needs GJK.
                let is_hull = matches!(body.shape, Convex::Hull(_) | Convex::ShearedBox(_) | Convex::Stretched(_));
                let nearest = if is_hull { body.shape.centre() } else { piece.closest_point(self.origin) };
                normal = unit(self.origin - nearest).unwrap_or_default();
                rise = piece.rise_over(self.origin, normal);
                let centre = self.vector(body.aabb.centre().as_dvec3() - self.origin);
                let half = body.aabb.size() / 2.0 + body.aabb.max_abs() * f32::EPSILON + tolerance.as_vec3a();
                let half = self.to_local.abs() * half + (half + centre.abs()).element_sum() * TRANSFORM_ERROR;
                (min, max) = (centre - half, centre + half);
            }
            Piece::Unbounded(body) => {
                (normal, rise) = match &body.shape {
                    Unbounded::Plane(plane) => {
                        let height = plane.height(self.origin);
                        let side = if plane.is_solid { 1.0 } else { height.signum() };
                        (plane.normal * side, 2.0 * plane.height_tolerance(self.origin, DVec3::ZERO) - height * side)
                    }
                    Unbounded::Line(_) => (DVec3::ZERO, 0.0),
                };
                (min, max) = (Vec3A::MIN, Vec3A::MAX);
            }
        }
        let offset = rise + normal.abs().dot(tolerance) + rise.abs() * f64::from(TRANSFORM_ERROR);
        write_lane(&mut bounds.min, lane, min.to_array());
        write_lane(&mut bounds.max, lane, max.to_array());
        write_lane(&mut bounds.planes[0], lane, self.vector(normal).extend(offset as f32).to_array());
    }

    /// Returns a function that bounds four triangles of a surface, whose shape is `mesh`.
    pub fn triangle_bounder<'a>(
        &self,
        surface: &CompositeBody,
        mesh: &'a Mesh,
    ) -> impl Fn([PartId; 4]) -> Bounds4 + 'a {
        // The corners are measured from a point nearby, which keeps float32 precise in a large mesh.
        let (to_world, anchor) = (surface.shape.to_world(), mesh.own_point_near(self.origin));
        let to_local = self.to_local * narrowed(&to_world.matrix3);
        let start = self.vector(to_world.transform_point3(anchor.as_dvec3()) - self.origin);
        let padding = self.to_local.abs() * (self.tolerance + surface.tolerance).as_vec3a();
        let (stretch, spine) = ((to_local.abs() * Vec3A::ONE).max_element(), self.spine);
        move |[a, b, c, d]| {
            let corners = |part| mesh.own_corners(part);
            let (a, b, c, d) = (corners(a), corners(b), corners(c), corners(d));
            let from_anchor = |at: usize| Vec3x4::gather(&[a[at], b[at], c[at], d[at]]) - Vec3x4::splat(anchor);
            let arms = [from_anchor(0), from_anchor(1), from_anchor(2)];
            let local = |arm: Vec3x4| {
                let column = |axis: Vec3A| Vec3x4::splat(axis);
                column(to_local.x_axis) * arm.x
                    + column(to_local.y_axis) * arm.y
                    + column(to_local.z_axis) * arm.z
                    + column(start)
            };
            let size = arms[0].abs().max(arms[1].abs()).max(arms[2].abs()).sum() * stretch + start.abs().element_sum();
            let padding = Vec3x4::splat(padding) + size * (TRANSFORM_ERROR / 2.0);
            bound_triangles([local(arms[0]), local(arms[1]), local(arms[2])], padding, spine)
        }
    }

    /// A sweep of an envelope that lies along the frame's axes. `margin` is the distance that counts as a hit.
    #[inline]
    pub fn cull(&self, envelope: Envelope, (start, direction, length): (DVec3, DVec3, f64), margin: f64) -> Cull {
        let (start, direction, length) = (self.vector(start - self.origin), self.vector(direction), length as f32);
        let error = ((start.abs() + envelope.extents()).element_sum() + length) * TRANSFORM_ERROR;
        let envelope = Envelope { radius: envelope.radius + margin as f32 + error, ..envelope };
        Cull { envelope, start, direction, length }
    }
}

fn narrowed(matrix: &DMat3) -> Mat3A {
    Mat3A::from_cols(matrix.x_axis.as_vec3a(), matrix.y_axis.as_vec3a(), matrix.z_axis.as_vec3a())
}

/// One plane is the triangle's own, and the other faces the character from the nearest edge. Their normals need not be
/// accurate, because each offset is measured along the normal as it is.
#[inline(always)]
fn bound_triangles([a, b, c]: [Vec3x4; 3], padding: Vec3x4, spine: f32) -> Bounds4 {
    let plane = |towards: Vec3x4| {
        let squared = towards.dot(towards);
        let is_usable = squared.simd_gt(f32x4::splat(1e-30)) & squared.simd_lt(f32x4::splat(f32::MAX));
        let scale = f32x4::ONE / squared.sqrt();
        let normal = Vec3x4::new(
            is_usable & (towards.x * scale),
            is_usable & (towards.y * scale),
            is_usable & (towards.z * scale),
        );
        let offset = normal.dot(a).fast_max(normal.dot(b)).fast_max(normal.dot(c)) + normal.abs().dot(padding);
        [normal.x.to_array(), normal.y.to_array(), normal.z.to_array(), offset.to_array()]
    };
    let front = (b - a).cross(c - a);
    let own = Vec3x4::select(front.dot(a).simd_gt(f32x4::ZERO), -front, front);
    let nearer = |one: Vec3x4, other: Vec3x4| Vec3x4::select(one.dot(one).simd_lt(other.dot(other)), one, other);
    let from_edge = nearer(nearer(edge_to_spine(a, b, spine), edge_to_spine(b, c, spine)), edge_to_spine(c, a, spine));
    let rows = |vector: Vec3x4| [vector.x.to_array(), vector.y.to_array(), vector.z.to_array()];
    Bounds4 {
        min: rows(a.min(b).min(c) - padding),
        max: rows(a.max(b).max(c) + padding),
        planes: [plane(own), plane(from_edge)],
    }
}

/// The shortest vector from an edge to the segment of the y axis that is within `spine` of the origin.
#[inline(always)]
fn edge_to_spine(from: Vec3x4, to: Vec3x4, spine: f32) -> Vec3x4 {
    let (edge, spine) = (to - from, f32x4::splat(spine));
    let (flat, lean) = (edge.x * edge.x + edge.z * edge.z, -(from.x * edge.x + from.z * edge.z));
    let height_at = |fraction: f32x4| clamp_lanes(from.y + edge.y * fraction, -spine, spine);
    let height = height_at(clamp_lanes(lean / flat, f32x4::ZERO, f32x4::ONE));
    let fraction = (lean + (height - from.y) * edge.y) / (flat + edge.y * edge.y);
    let fraction = clamp_lanes(fraction, f32x4::ZERO, f32x4::ONE);
    Vec3x4::new(f32x4::ZERO, height_at(fraction), f32x4::ZERO) - (from + edge * fraction)
}

pub struct Cull {
    envelope: Envelope,
    start: Vec3A,
    direction: Vec3A,
    length: f32,
}

impl Cull {
    /// A bit for each piece that the sweep may meet, and how far it goes at least before it does.
    #[inline(always)]
    pub fn test(&self, bounds: &Bounds4) -> (u32, [f32; 4]) {
        let (start, direction) = (Vec3x4::splat(self.start), Vec3x4::splat(self.direction));
        // A gap that the sweep does not close gives an entry that is beyond any length.
        let entry_by = |gap: f32x4, rate: f32x4| gap / rate.fast_max(f32x4::splat(1e-20));
        let past_plane = |rows: &[Row; 4]| {
            let normal = Vec3x4::load(rows);
            entry_by(
                normal.dot(start) - self.envelope.reach_along(normal) - f32x4::from(rows[3]),
                -normal.dot(direction),
            )
        };
        let extents = Vec3x4::splat(self.envelope.extents());
        let (ahead, behind) =
            (Vec3x4::load(&bounds.min) - start - extents, start - extents - Vec3x4::load(&bounds.max));
        let past_slab = |ahead: f32x4, behind: f32x4, rate: f32x4| {
            entry_by(ahead.fast_max(behind), ahead.simd_gt(behind).select(rate, -rate))
        };
        let entry = f32x4::ZERO
            .fast_max(past_plane(&bounds.planes[0]).fast_max(past_plane(&bounds.planes[1])))
            .fast_max(past_slab(ahead.x, behind.x, direction.x).fast_max(past_slab(ahead.y, behind.y, direction.y)))
            .fast_max(past_slab(ahead.z, behind.z, direction.z));
        (entry.simd_le(f32x4::splat(self.length)).to_bitmask(), entry.to_array())
    }
}
