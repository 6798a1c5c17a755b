//! Float32 bounds on the pieces near a character, which tell four at a time whether a sweep can meet them.
//!
//! Everything here is in a frame that has the character's axes and is centred on it. The numbers are therefore small,
//! and precise enough to pass over a floor that lies one skin below the character.

use crate::collide::Piece;
use crate::math::tolerance::CULL_ERROR;
use crate::math::{Row, Vec3x4, unit, write_lane};
use crate::proxy::Proxy;
use crate::shape::{CapsuleOrCylinder, Convex, Cuboid, Sphere, Triangle, Unbounded};
use glam::{DMat3, DVec3, Mat3A, Vec3A};
use wide::f32x4;

/// The sum of a box, a disc across the y axis, and a ball. It is exactly a box, a cylinder, a capsule or a sphere.
#[derive(Clone, Copy)]
pub struct Envelope {
    half: Vec3A,
    disc: f32,
    radius: f32,
}

impl Envelope {
    /// An envelope that contains a shape, with its centre and its axes.
    pub fn of(shape: &Convex, proxy: &Proxy) -> (DVec3, DMat3, Self) {
        if let Convex::Sphere(Sphere { centre, radius }) = *shape {
            (centre, DMat3::IDENTITY, Self::ball(radius))
        } else if let Convex::Cuboid(Cuboid { centre, half, axes }) = *shape {
            (centre, axes, Self { half: half.as_vec3a(), disc: 0.0, radius: 0.0 })
        } else if let Convex::CapsuleOrCylinder(CapsuleOrCylinder { centre, axis, half, radius, is_capsule }) = *shape {
            let ((x, z), radius) = (axis.any_orthonormal_pair(), radius as f32);
            let (disc, radius) = if is_capsule { (0.0, radius) } else { (radius, 0.0) };
            (centre, DMat3::from_cols(x, axis, z), Self { half: Vec3A::Y * half as f32, disc, radius })
        } else {
            let envelope = Self { half: proxy.half, disc: 0.0, radius: proxy.centre_and_radius.w };
            (proxy.centre().into(), crate::math::axes_of(proxy.rotation.as_dquat()), envelope)
        }
    }

    pub fn ball(radius: f64) -> Self {
        Self { half: Vec3A::ZERO, disc: 0.0, radius: radius as f32 }
    }

    pub fn least_width(&self) -> f64 {
        (2.0 * self.extents().min_element()).into()
    }

    fn extents(&self) -> Vec3A {
        self.half + Vec3A::new(self.disc, 0.0, self.disc) + self.radius
    }

    #[inline(always)]
    fn reach_along(&self, normal: Vec3x4) -> f32x4 {
        let across = (normal.x * normal.x + normal.z * normal.z).sqrt();
        normal.abs().dot(Vec3x4::splat(self.half)) + across * self.disc + self.radius
    }
}

/// The frame that the bounds are in.
pub struct Frame {
    origin: DVec3,
    to_local: Mat3A,
    /// The half extents of the box inside the character's envelope.
    core: Vec3A,
}

/// An AABB, and two planes that have the piece behind them. All are grown by the piece's tolerance.
pub struct Bounds {
    min: Vec3A,
    max: Vec3A,
    planes: [(Vec3A, f32); 2],
}

const NO_PLANE: (Vec3A, f32) = (Vec3A::ZERO, f32::MAX);

impl Frame {
    pub fn new(origin: DVec3, axes: &DMat3, envelope: &Envelope) -> Self {
        let narrowed = Mat3A::from_cols(axes.x_axis.as_vec3a(), axes.y_axis.as_vec3a(), axes.z_axis.as_vec3a());
        Self { origin, to_local: narrowed.transpose(), core: envelope.half }
    }

    fn vector(&self, world: DVec3) -> Vec3A {
        self.to_local * world.as_vec3a()
    }

    /// `tolerance` is that of the character.
    #[inline]
    pub fn bounds_of(&self, piece: Piece, tolerance: DVec3) -> Bounds {
        let tolerance = tolerance + piece.tolerance();
        let plane = |normal: DVec3, rise: f64| {
            let offset = rise + normal.abs().dot(tolerance);
            (self.vector(normal), (offset + offset.abs() * f64::from(CULL_ERROR)) as f32)
        };
        let padding = self.to_local.abs() * tolerance.as_vec3a();
        match piece {
            Piece::Convex(body) => {
                if let Convex::Triangle(triangle) = &body.shape {
                    return self.bounds_of_triangle(triangle, padding, plane);
                }
                // A hull's closest point needs GJK.
                let is_hull = matches!(body.shape, Convex::Hull(_) | Convex::ShearedBox(_));
                let nearest = if is_hull { body.shape.centre() } else { piece.closest_point(self.origin) };
                let facing =
                    unit(self.origin - nearest).map(|normal| plane(normal, piece.rise_over(self.origin, normal)));
                let (centre, half) = (self.vector(body.aabb.centre().as_dvec3() - self.origin), body.aabb.size() / 2.0);
                let half = self.to_local.abs() * (half + body.aabb.max_abs() * f32::EPSILON);
                let half = half + padding + (half + centre.abs()).element_sum() * CULL_ERROR;
                Bounds { min: centre - half, max: centre + half, planes: [facing.unwrap_or(NO_PLANE), NO_PLANE] }
            }
            Piece::Unbounded(body) => {
                let facing = match &body.shape {
                    Unbounded::Plane(surface) => {
                        let height = surface.height(self.origin);
                        let side = if surface.is_solid { 1.0 } else { height.signum() };
                        let error = 2.0 * surface.height_tolerance(self.origin, DVec3::ZERO);
                        plane(surface.normal * side, error - height * side)
                    }
                    Unbounded::Line(_) => NO_PLANE,
                };
                Bounds { min: Vec3A::MIN, max: Vec3A::MAX, planes: [facing, NO_PLANE] }
            }
        }
    }

    /// The planes are the triangle's own, and one that faces the character, which suits a small triangle.
    #[inline(always)]
    fn bounds_of_triangle(
        &self,
        triangle: &Triangle,
        padding: Vec3A,
        plane: impl Fn(DVec3, f64) -> (Vec3A, f32),
    ) -> Bounds {
        let from_origin = |corner: usize| triangle.0[corner] - self.origin;
        let (a, b, c) = (self.vector(from_origin(0)), self.vector(from_origin(1)), self.vector(from_origin(2)));
        let (min, max) = (a.min(b).min(c), a.max(b).max(c));
        let padding = padding + min.abs().max(max.abs()).element_sum() * (CULL_ERROR / 4.0);
        let own = triangle.normal().map_or(NO_PLANE, |front| {
            let normal = front * -front.dot(from_origin(0)).signum();
            // Rounding may tilt the normal of a sliver, so every corner counts.
            let rise = DVec3::new(normal.dot(from_origin(0)), normal.dot(from_origin(1)), normal.dot(from_origin(2)));
            plane(normal, rise.max_element())
        });
        let middle = (a + b + c) / 3.0;
        let towards = middle.clamp(-self.core, self.core) - middle;
        let normal = towards / (towards.length() + f32::MIN_POSITIVE);
        let rise = Vec3A::new(normal.dot(a), normal.dot(b), normal.dot(c)).max_element();
        Bounds { min: min - padding, max: max + padding, planes: [own, (normal, rise + normal.abs().dot(padding))] }
    }

    /// A sweep of an envelope that lies along the frame's axes. `margin` is the distance that counts as a hit.
    #[inline]
    pub fn cull(&self, envelope: Envelope, (start, direction, length): (DVec3, DVec3, f64), margin: f64) -> Cull {
        let (start, direction, length) = (self.vector(start - self.origin), self.vector(direction), length as f32);
        let error = ((start.abs() + envelope.extents()).element_sum() + length) * (CULL_ERROR / 4.0);
        let envelope = Envelope { radius: envelope.radius + margin as f32 + error, ..envelope };
        Cull { envelope, start, direction, length }
    }
}

/// Four [`Bounds`]. An unused lane is infinitely far from any sweep.
#[derive(Clone)]
pub struct Bounds4 {
    min: [Row; 3],
    max: [Row; 3],
    /// The three rows of each normal, and then its offset.
    planes: [[Row; 4]; 2],
}

impl Bounds4 {
    pub const EMPTY: Self = Self { min: [[f32::MAX; 4]; 3], max: [[f32::MIN; 4]; 3], planes: [[[0.0; 4]; 4]; 2] };

    #[inline]
    pub fn set(&mut self, lane: usize, Bounds { min, max, planes }: &Bounds) {
        write_lane(&mut self.min, lane, min.to_array());
        write_lane(&mut self.max, lane, max.to_array());
        for (rows, (normal, offset)) in self.planes.iter_mut().zip(planes) {
            write_lane(rows, lane, normal.extend(*offset).to_array());
        }
    }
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
        let mut entry = f32x4::ZERO;
        // A gap that the sweep does not close gives an entry that is beyond any length.
        let mut close = |gap: f32x4, rate: f32x4| entry = entry.fast_max(gap / rate.fast_max(f32x4::splat(1e-30)));
        for rows in &bounds.planes {
            let normal = Vec3x4::load(rows);
            close(normal.dot(start) - self.envelope.reach_along(normal) - f32x4::from(rows[3]), -normal.dot(direction));
        }
        let extents = Vec3x4::splat(self.envelope.extents());
        let (ahead, behind) =
            (Vec3x4::load(&bounds.min) - start - extents, start - extents - Vec3x4::load(&bounds.max));
        for ((ahead, behind), rate) in ahead.to_array().into_iter().zip(behind.to_array()).zip(direction.to_array()) {
            close(ahead.fast_max(behind), ahead.simd_gt(behind).select(rate, -rate));
        }
        (entry.simd_le(f32x4::splat(self.length)).to_bitmask(), entry.to_array())
    }
}
