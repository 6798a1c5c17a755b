use glam::{DVec3, Vec3A, Vec3Swizzles};

/// An axis-aligned bounding box that includes its boundary. Its alignment keeps it within one cache line.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(align(32))]
pub struct Aabb {
    pub min: Vec3A,
    pub max: Vec3A,
}

impl Aabb {
    /// Overlaps nothing, and adds nothing to a union.
    pub const EMPTY: Self = Self { min: Vec3A::INFINITY, max: Vec3A::NEG_INFINITY };

    pub fn around(centre: Vec3A, extent: Vec3A) -> Self {
        Self { min: centre - extent, max: centre + extent }
    }

    /// The AABB of some points, grown by a margin.
    pub fn of_points(points: &[DVec3], margin: Vec3A) -> Self {
        let add = |all: Self, point: &DVec3| all.union(&Self::around(point.as_vec3a(), margin));
        points.iter().fold(Self::EMPTY, add)
    }

    pub fn grown(&self, margin: Vec3A) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    pub fn shifted(&self, shift: Vec3A) -> Self {
        Self { min: self.min + shift, max: self.max + shift }
    }

    /// The largest absolute coordinate in the box, on each axis.
    pub fn max_abs(&self) -> Vec3A {
        self.min.abs().max(self.max.abs())
    }

    pub fn centre(&self) -> Vec3A {
        (self.min + self.max) * 0.5
    }

    pub fn size(&self) -> Vec3A {
        (self.max - self.min).max(Vec3A::ZERO)
    }

    /// The sum of the three side lengths, which is a cheap upper bound on the diagonal.
    pub fn size_sum(&self) -> f64 {
        self.size().element_sum().into()
    }

    pub fn half_area(&self) -> f32 {
        let size = self.size();
        size.dot(size.yzx())
    }

    pub fn union(&self, other: &Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    pub fn intersection(&self, other: &Self) -> Self {
        Self { min: self.min.max(other.min), max: self.max.min(other.max) }
    }

    #[inline(always)]
    pub fn including(self, point: Vec3A) -> Self {
        self.union(&Self { min: point, max: point })
    }

    pub fn contains(&self, other: &Self) -> bool {
        (self.min.cmple(other.min) & other.max.cmple(self.max)).all()
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        (self.min.cmple(other.max) & other.min.cmple(self.max)).all()
    }
}
