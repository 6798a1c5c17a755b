//! A flat face of a piece. Most contacts are inside a face, where its plane decides them and GJK is not needed.

use super::Piece;
use crate::shape::{Convex, Cuboid, Triangle};
use glam::DVec3;

/// The whole piece lies on or behind the face's plane.
pub struct Face<'a> {
    pub normal: DVec3,
    anchor: DVec3,
    outline: Outline<'a>,
}

enum Outline<'a> {
    /// With the normal of its front.
    Triangle(&'a Triangle, DVec3),
    /// With the index of the axis that the face is across.
    Rectangle(&'a Cuboid, usize),
}

impl<'a> Face<'a> {
    /// The face that a point is farthest in front of. None unless the piece is a triangle or a box.
    #[inline]
    pub fn towards(piece: Piece<'a>, point: DVec3) -> Option<Self> {
        if let Some(triangle) = piece.as_triangle() {
            let (front, anchor) = (triangle.normal()?, triangle.0[0]);
            let normal = front * 1_f64.copysign(front.dot(point - anchor));
            return Some(Self { normal, anchor, outline: Outline::Triangle(triangle, front) });
        }
        let Piece::Convex(body) = piece else { return None };
        let Convex::Cuboid(cuboid) = &body.shape else { return None };
        let local = cuboid.axes.transpose_mul_vec3(point - cuboid.centre);
        let axis = (local.abs() - cuboid.half).max_position();
        let normal = cuboid.axes.col(axis) * 1_f64.copysign(local[axis]);
        Some(Self {
            normal,
            anchor: cuboid.centre + normal * cuboid.half[axis],
            outline: Outline::Rectangle(cuboid, axis),
        })
    }

    pub fn height_of(&self, point: DVec3) -> f64 {
        self.normal.dot(point - self.anchor)
    }

    /// Whether a point projects into the face.
    pub fn is_over(&self, point: DVec3) -> bool {
        match self.outline {
            Outline::Triangle(&Triangle([a, b, c]), front) => {
                let is_inside = |from: DVec3, to: DVec3| (to - from).cross(point - from).dot(front) >= 0.0;
                is_inside(a, b) & is_inside(b, c) & is_inside(c, a)
            }
            Outline::Rectangle(cuboid, axis) => {
                let local = cuboid.axes.transpose_mul_vec3(point - cuboid.centre);
                local.abs().cmple(cuboid.half).bitmask() | 1 << axis == 0b111
            }
        }
    }
}
