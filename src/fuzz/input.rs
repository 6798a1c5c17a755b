//! Arguments from a fuzzer's bytes. They favour what breaks geometry: grids, near misses, zeros and extremes.

use crate::collide::OwnedBody;
use crate::error::Result;
use crate::query::{Cast, Rules};
use crate::shape::{Geometry, Placed, Placement, Ray, Shape};
use arbitrary::{Arbitrary, Unstructured};
use glam::{DVec3, Mat3, Mat4, Quat, Vec3};
use std::fmt::Debug;
use std::sync::LazyLock;

const MAGNITUDES: [f32; 12] = [0.0, 1e-45, 1e-38, 1e-20, 1e-9, 1e-6, 1e-3, 0.3, 1e3, 1e4, 1e5, 1e9];

pub struct Input<'a>(pub Unstructured<'a>);

impl<'a> Input<'a> {
    /// Zero, once the bytes have run out.
    pub fn any<T: Arbitrary<'a> + Default>(&mut self) -> T {
        self.0.arbitrary().unwrap_or_default()
    }

    pub fn below(&mut self, count: usize) -> usize {
        usize::from(self.any::<u8>()) % count.max(1)
    }

    pub fn one_in<T>(&mut self, count: usize, make: impl FnOnce(&mut Self) -> T) -> Option<T> {
        (self.below(count) == count - 1).then(|| make(self))
    }

    pub fn number(&mut self) -> f32 {
        let whole = self.below(9) as f32 - 4.0;
        match self.any::<u8>() {
            0..128 => whole / 2.0,
            128..200 => f32::from(self.any::<i16>()) / 8192.0,
            200..225 => whole + f32::from(self.any::<i8>()) * f32::EPSILON,
            225..254 => MAGNITUDES[self.below(MAGNITUDES.len())].copysign(whole),
            _ => f32::from_bits(self.any()),
        }
    }

    pub fn vector(&mut self) -> Vec3 {
        Vec3::new(self.number(), self.number(), self.number())
    }

    /// A point or a direction of a query.
    pub fn query(&mut self) -> DVec3 {
        shown(self.vector().into())
    }

    pub fn rotation(&mut self) -> Quat {
        Quat::from_vec4(self.vector().extend(self.number()))
    }

    pub fn matrix(&mut self) -> Mat4 {
        Mat4::from_mat3_translation(Mat3::from_cols(self.vector(), self.vector(), self.vector()), self.vector())
    }

    /// Some are made from earlier ones, so that they repeat or lie in a line or a plane.
    pub fn points(&mut self, most: usize) -> Vec<[f32; 3]> {
        let mut points = vec![self.vector()];
        for _ in 0..self.below(most) {
            let derived = self.one_in(2, |input| {
                let [a, b] = [0; 2].map(|_| points[input.below(points.len())]);
                a.lerp(b, input.below(5) as f32 / 4.0)
            });
            points.push(derived.unwrap_or_else(|| self.vector()));
        }
        points.into_iter().map(Into::into).collect()
    }

    pub fn surface(&mut self, most: usize) -> Result<Geometry> {
        if self.below(4) == 0 {
            let [rows, columns] = [0; 2].map(|_| 2 + self.below(most.isqrt()));
            let heights: Vec<_> = (0..rows * columns).map(|_| self.number()).collect();
            return Geometry::heightfield(&heights, columns as u32, self.vector().abs());
        }
        let vertices = self.points(most);
        let count = 3 * self.below(most);
        let indices: Vec<_> = (0..count).map(|_| self.below(vertices.len()) as u32).collect();
        Geometry::mesh(&vertices, (count > 0).then_some(&indices), self.any())
    }

    pub fn shape(&mut self) -> Result<Shape> {
        Ok(match self.below(13) {
            0 => Shape::Sphere { radius: self.number().abs() },
            1 | 2 => Shape::Box { size: self.vector().abs() },
            3 => Shape::Aabb { min: -self.vector().abs(), max: self.vector().abs() },
            4 => Shape::Segment { start: self.vector(), end: self.vector() },
            5 => Shape::Capsule { radius: self.number().abs(), length: self.number().abs() },
            6 => Shape::Cylinder { radius: self.number().abs(), height: self.number().abs() },
            7 | 8 => Shape::Geometry(Geometry::hull(&self.points(12))?.into()),
            9 => Shape::Geometry(self.surface(8)?.into()),
            10 => Shape::Plane { normal: self.vector(), distance: self.number() },
            11 => Shape::HalfSpace { normal: self.vector(), distance: self.number() },
            _ => Shape::Ray { origin: self.vector(), direction: self.vector() },
        })
    }

    pub fn placement(&mut self, shape: Option<Shape>) -> Placement {
        shown(Placement {
            shape,
            position: Some(self.vector()),
            rotation: self.one_in(2, Self::rotation),
            scale: self.one_in(4, Self::vector),
            matrix: self.one_in(8, Self::matrix),
            offset: self.one_in(8, Self::vector),
            offset_rotation: self.one_in(8, Self::rotation),
        })
    }

    pub fn placed(&mut self) -> Result<Placement> {
        self.shape().map(|shape| self.placement(Some(shape)))
    }

    /// None for a ball at rest.
    pub fn cast(&mut self) -> Result<Option<Cast>> {
        let max_distance = self.one_in(4, |input| f64::from(input.number()).abs().max(0.0)).unwrap_or(f64::INFINITY);
        let rules = Rules { max_distance, hit_inside: self.any(), backfaces: self.any() };
        let ray = Ray::checked(self.query(), self.query(), max_distance)?;
        Ok(ray.map(|ray| Cast { ray, rules }))
    }
}

/// With `FUZZ_SHOW` set, it prints the arguments, so that a find can be written as a test.
pub fn shown<T: Debug>(value: T) -> T {
    static IS_SHOWING: LazyLock<bool> = LazyLock::new(|| std::env::var_os("FUZZ_SHOW").is_some());
    if *IS_SHOWING {
        eprintln!("{value:?}");
    }
    value
}

pub fn body_of(placement: &Placement) -> Result<OwnedBody> {
    Placed::new(&mut placement.clone()).map(OwnedBody::new)
}
