//! Arguments from a fuzzer's bytes. They favour what breaks geometry: grids, near misses, zeros and extremes.

use crate::error::Result;
use crate::query::Cast;
use crate::shape::{Ray, RayRules};
use crate::{Collider, Shape, Skin};
use arbitrary::{Arbitrary, Unstructured};
use glam::{DVec3, Mat3, Mat4, Quat, Vec3};
use std::fmt::Debug;
use std::sync::LazyLock;

const MAGNITUDES: [f32; 12] = [0.0, 1e-45, 1e-38, 1e-20, 1e-9, 1e-6, 1e-3, 0.3, 1e3, 1e4, 1e5, 1e9];

pub struct Input<'a>(pub Unstructured<'a>);

impl<'a> Input<'a> {
    /// Returns the default value once the bytes have run out.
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

    pub fn matrix(&mut self) -> [f32; 16] {
        Mat4::from_mat3_translation(Mat3::from_cols(self.vector(), self.vector(), self.vector()), self.vector())
            .to_cols_array()
    }

    /// Some points are derived from earlier ones, so that they are duplicates, collinear or coplanar.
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

    pub fn surface(&mut self, most: usize) -> Result<Shape> {
        if self.below(4) == 0 {
            let [rows, columns] = [0; 2].map(|_| 2 + self.below(most.isqrt()));
            let heights: Vec<_> = (0..rows * columns).map(|_| self.number()).collect();
            let holes = self.one_in(2, |input| input.cells((rows - 1) * (columns - 1)));
            return Shape::heightfield_with_holes(
                &heights,
                holes.as_deref(),
                columns as u32,
                self.vector().abs().into(),
            );
        }
        let mut vertices = self.points(most);
        let count = 3 * self.below(most);
        let indices: Vec<_> = (0..count).map(|_| self.below(vertices.len()) as u32).collect();
        if count == 0 {
            vertices.truncate(vertices.len() / 3 * 3);
        }
        Shape::mesh_with_winding(&vertices, (count > 0).then_some(indices.as_chunks().0), self.any())
    }

    pub fn shape(&mut self) -> Result<Shape> {
        Ok(match self.below(22) {
            0 => Shape::sphere(self.number().abs()),
            1 | 2 => Shape::cuboid(self.vector().abs().into()),
            3 => Shape::aabb((-self.vector().abs()).into(), self.vector().abs().into()),
            4 => Shape::segment(self.vector().into(), self.vector().into()),
            5 => Shape::capsule(self.number().abs(), self.number().abs()),
            6 => Shape::cylinder(self.number().abs(), self.number().abs()),
            7 | 8 => Shape::convex(&self.points(12))?,
            9 => self.surface(8)?,
            10 => Shape::plane(self.vector().into(), self.number()),
            11 => Shape::half_space(self.vector().into(), self.number()),
            12 => Shape::cone(self.number().abs(), self.number().abs()),
            13 => Shape::ellipsoid(self.vector().abs().into()),
            14 => self.shape()?.rounded(self.number().abs())?,
            15 => {
                let counts = [0; 3].map(|_| 1 + self.below(3) as u32);
                let cell_size = self.one_in(2, Self::vector).unwrap_or(Vec3::ONE).abs();
                Shape::voxels(counts, &self.cells(counts.iter().product::<u32>() as usize), cell_size.into())?
            }
            16 => Shape::compound(&(0..=self.below(3)).map(|_| self.part()).collect::<Result<Vec<_>>>()?)?,
            17 => self.tetrahedron()?,
            18 => Shape::skin(Skin::new(&[0; 6].map(|_| self.vector().into())))?,
            19 => Shape::points(&self.points(12))?,
            20 => Shape::lines(&[0; 6].map(|_| self.vector().into()), None)?,
            _ => Shape::ray(self.vector().into(), self.vector().into()),
        })
    }

    pub fn cells(&mut self, count: usize) -> Vec<u8> {
        (0..count).map(|_| self.below(3) as u8 / 2).collect()
    }

    fn tetrahedron(&mut self) -> Result<Shape> {
        Shape::mesh(&[0; 4].map(|_| self.vector().into()), &[[0, 1, 2], [0, 3, 1], [1, 3, 2], [2, 3, 0]])
    }

    fn part(&mut self) -> Result<Collider> {
        let shape = match self.below(6) {
            0 => Shape::sphere(self.number().abs()),
            1 => Shape::cylinder(self.number().abs(), self.number().abs()),
            2 => Shape::convex(&self.points(6))?,
            3 => self.tetrahedron()?,
            _ => Shape::cuboid(self.vector().abs().into()),
        };
        Ok(self.place(Collider::new(shape)))
    }

    /// Sets one of a collider's fields, one time in `count`.
    pub fn sometimes<T>(
        &mut self,
        count: usize,
        collider: Collider,
        set: impl FnOnce(Collider, T) -> Collider,
        make: impl FnOnce(&mut Self) -> T,
    ) -> Collider {
        match self.one_in(count, make) {
            Some(value) => set(collider, value),
            None => collider,
        }
    }

    /// Gives a collider a position, and perhaps the rest of a transform and an offset.
    pub fn place(&mut self, collider: Collider) -> Collider {
        let (vector, rotation) = (|input: &mut Self| input.vector().into(), |input: &mut Self| input.rotation().into());
        let collider = collider.position(self.vector().into());
        let collider = self.sometimes(2, collider, Collider::rotation, rotation);
        let collider = self.sometimes(4, collider, Collider::scale, vector);
        let collider = self.sometimes(8, collider, Collider::matrix, Self::matrix);
        let collider = self.sometimes(8, collider, Collider::offset, vector);
        shown(self.sometimes(8, collider, Collider::offset_rotation, rotation))
    }

    pub fn collider(&mut self) -> Result<Collider> {
        let collider = self.shape().map(|shape| self.place(Collider::new(shape)))?;
        Ok(collider.solid(shown(self.one_in(2, |_| true))))
    }

    /// None if both the direction and the distance are zero.
    pub fn cast(&mut self) -> Result<Option<Cast<'static>>> {
        let max_distance = self.one_in(4, |input| f64::from(input.number()).abs().max(0.0)).unwrap_or(f64::INFINITY);
        let rules = RayRules { max_distance, hit_inside: self.any(), backfaces: self.any() };
        let ray = Ray::checked(self.query(), self.query(), max_distance)?;
        Ok(ray.map(|ray| Cast::new(ray, rules)))
    }
}

/// Prints a value if `FUZZ_SHOW` is set, so that a failing input can be turned into a test.
pub fn shown<T: Debug>(value: T) -> T {
    static IS_SHOWING: LazyLock<bool> = LazyLock::new(|| std::env::var_os("FUZZ_SHOW").is_some());
    if *IS_SHOWING {
        eprintln!("{value:?}");
    }
    value
}
