//! Reference shapes in float64. Each converts to a Sweepcast shape and, by independent code, to a parry shape.

use super::random::Random;
use crate::collide::Placed;
use crate::{Collider, Shape};
use Kind::*;
use glam::{DAffine3, DMat3, DMat4, DQuat, DVec3};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Sphere,
    Box,
    Aabb,
    Segment,
    Capsule,
    Cylinder,
    Hull,
    Mesh,
    Heightfield,
    Plane,
    HalfSpace,
    Ray,
}

// Each kind is in exactly one of these three lists.
pub const CONVEX: [Kind; 7] = [Sphere, Box, Aabb, Segment, Capsule, Cylinder, Hull];
pub const SURFACES: [Kind; 2] = [Mesh, Heightfield];
pub const UNBOUNDED: [Kind; 3] = [Plane, HalfSpace, Ray];

pub const BOUNDED: [Kind; CONVEX.len() + SURFACES.len()] = joined(&CONVEX, &SURFACES);
pub const KINDS: [Kind; BOUNDED.len() + UNBOUNDED.len()] = joined(&BOUNDED, &UNBOUNDED);

const fn joined<const N: usize>(first: &[Kind], second: &[Kind]) -> [Kind; N] {
    let mut all = [Sphere; N];
    let (start, end) = all.split_at_mut(first.len());
    start.copy_from_slice(first);
    end.copy_from_slice(second);
    all
}

#[derive(Clone, Debug)]
pub struct Exact {
    pub kind: Kind,
    /// A point of the shape, and a positive size or, for a line or plane, a direction.
    pub point: DVec3,
    pub vector: DVec3,
    /// The vertices of a hull, a mesh or a heightfield.
    pub vertices: Vec<DVec3>,
    pub position: DVec3,
    pub rotation: DQuat,
    pub scale: DVec3,
    /// Applied between the scale and the rotation. With it, the transform is given as a matrix.
    pub shear: Option<DMat3>,
    pub offset: DVec3,
    pub offset_rotation: DQuat,
}

impl Exact {
    pub fn new(kind: Kind, point: DVec3, vector: DVec3) -> Self {
        let (zero, none) = (DVec3::ZERO, DQuat::IDENTITY);
        Self {
            kind,
            point,
            vector,
            vertices: Vec::new(),
            position: zero,
            rotation: none,
            scale: DVec3::ONE,
            shear: None,
            offset: zero,
            offset_rotation: none,
        }
    }

    pub fn random(random: &mut Random, kind: Kind, size: f64, centre: DVec3) -> Self {
        let has_size = !matches!(kind, Kind::Segment | Kind::Plane | Kind::HalfSpace | Kind::Ray);
        let vector = if has_size { random.vector(0.2, 2.0) } else { random.direction() * 2.0 };
        let mut exact = Self::new(kind, random.vector(-0.5, 0.5) * size, vector * size);
        exact.vertices = match kind {
            // The largest hull has a BVH.
            Kind::Hull => (0..random.pick(&[4, 9, 9, 120])).map(|_| random.direction() * exact.vector).collect(),
            Kind::Mesh => (0..7).map(|_| random.vector(-1.0, 1.0) * exact.vector).collect(),
            Kind::Heightfield => {
                let samples = [-0.5, 0.5].into_iter().flat_map(|z| [-0.5, 0.0, 0.5].map(|x| (x, z)));
                samples.map(|(x, z)| DVec3::new(x, random.between(-0.5, 0.5), z) * exact.vector).collect()
            }
            Sphere | Box | Aabb | Segment | Capsule | Cylinder | Plane | HalfSpace | Ray => Vec::new(),
        };
        (exact.position, exact.rotation) = (centre + random.vector(-1.5, 1.5) * size, random.rotation());
        if random.chance(0.5) {
            let sizes =
                if random.chance(0.5) { random.vector(0.4, 2.0) } else { DVec3::splat(random.between(0.4, 2.0)) };
            exact.scale = sizes * random.vector(-0.4, 1.0).signum();
        }
        if random.chance(0.3) {
            (exact.offset, exact.offset_rotation) = (random.vector(-1.0, 1.0) * size, random.rotation());
        }
        if random.chance(0.25) {
            let slant = random.vector(-0.7, 0.7) * f64::from(u8::from(random.chance(0.6)));
            exact.shear =
                Some(DMat3::from_cols(DVec3::X, DVec3::new(slant.x, 1.0, 0.0), DVec3::new(slant.y, slant.z, 1.0)));
        }
        exact
    }

    pub fn collider(&self) -> Collider {
        let stored = |vector: DVec3| vector.as_vec3().to_array();
        let (point, vector, end) = (stored(self.point), stored(self.vector), stored(self.point + self.vector));
        let distance = self.point.dot(self.vector.normalize()) as f32;
        let vertices: Vec<_> = self.vertices.iter().map(|&vertex| stored(vertex)).collect();
        let shape = match self.kind {
            Kind::Sphere => Shape::sphere(vector[0]),
            Kind::Box => Shape::cuboid(vector),
            Kind::Aabb => Shape::aabb(point, end),
            Kind::Segment => Shape::segment(point, end),
            Kind::Plane => Shape::plane(vector, distance),
            Kind::HalfSpace => Shape::half_space(vector, distance),
            Kind::Capsule => Shape::capsule(vector[0] / 2.0, vector[1]),
            Kind::Cylinder => Shape::cylinder(vector[0] / 2.0, vector[1]),
            Kind::Ray => Shape::ray(point, vector),
            Kind::Hull => Shape::convex(&vertices).unwrap(),
            Kind::Mesh => Shape::mesh(&vertices, &self.triangles()).unwrap(),
            Kind::Heightfield => {
                let heights: Vec<_> = vertices.iter().map(|vertex| vertex[1] / 2.0).collect();
                Shape::heightfield(&heights, 3, [vector[0], 2.0, vector[2]]).unwrap()
            }
        };
        let collider = Collider::new(shape)
            .position(stored(self.position))
            .offset(stored(self.offset))
            .offset_rotation(self.offset_rotation.as_quat().into());
        match self.shear {
            Some(_) => collider.matrix(DMat4::from_mat3(self.linear()).as_mat4().to_cols_array()),
            None => collider.rotation(self.rotation.as_quat().into()).scale(stored(self.scale)),
        }
    }

    pub fn body(&self) -> Placed {
        self.collider().placed().unwrap()
    }

    pub fn moved(&self, by: DVec3) -> Self {
        Self { position: self.position + by, ..self.clone() }
    }

    /// The transform from local to world space, by the documented formula.
    pub fn to_world(&self) -> DAffine3 {
        let (outer, inner) = match self.kind {
            Kind::Aabb => (DMat3::from_diagonal(self.effective_scale()), DQuat::IDENTITY),
            Sphere | Box | Segment | Capsule | Cylinder | Hull | Mesh | Heightfield | Plane | HalfSpace | Ray => {
                (self.linear(), self.offset_rotation)
            }
        };
        DAffine3::from_mat3_translation(outer, self.position) * DAffine3::from_rotation_translation(inner, self.offset)
    }

    /// A point of a line or plane in the world, and its unit direction or normal.
    pub fn anchor_and_direction(&self) -> (DVec3, DVec3) {
        let to_world = self.to_world();
        let linear = if matches!(self.kind, Kind::Plane | Kind::HalfSpace) {
            to_world.matrix3.inverse().transpose()
        } else {
            to_world.matrix3
        };
        (to_world.transform_point3(self.point), (linear * self.vector).normalize())
    }

    /// The world-space corners of a bounded shape, and its radius. A cylinder's corners are the centres of its caps.
    pub fn corners(&self) -> (Vec<DVec3>, f64) {
        let fraction = |corner: u32| DVec3::from_array([1, 2, 4].map(|bit| f64::from(u8::from(corner & bit != 0))));
        let (corners, radius) = match self.kind {
            Kind::Sphere => (vec![DVec3::ZERO], self.vector.x * self.effective_scale().abs().max_element()),
            Kind::Box => ((0..8).map(|corner| (fraction(corner) - 0.5) * self.vector).collect(), 0.0),
            Kind::Aabb => ((0..8).map(|corner| self.point + fraction(corner) * self.vector).collect(), 0.0),
            Kind::Segment => (vec![self.point, self.point + self.vector], 0.0),
            // Long enough to pass whatever a test puts near it.
            Kind::Ray => (vec![self.point, self.point + self.vector * 300.0], 0.0),
            Kind::Capsule | Kind::Cylinder => {
                let scale = [DVec3::X, DVec3::Z].map(|axis| self.to_world().transform_vector3(axis).length());
                (
                    vec![DVec3::NEG_Y * self.vector / 2.0, DVec3::Y * self.vector / 2.0],
                    self.vector.x / 2.0 * scale[0].max(scale[1]),
                )
            }
            Kind::Hull | Kind::Mesh | Kind::Heightfield => (self.vertices.clone(), 0.0),
            Kind::Plane | Kind::HalfSpace => panic!("a plane has no corners"),
        };
        (corners.into_iter().map(|corner| self.to_world().transform_point3(corner)).collect(), radius)
    }

    /// The support point of a convex shape. For a plane, it is an arbitrary point on the plane.
    pub fn farthest(&self, direction: DVec3) -> DVec3 {
        if matches!(self.kind, Kind::Plane | Kind::HalfSpace) {
            return self.anchor_and_direction().0;
        }
        let (corners, radius) = self.corners();
        let outwards = match self.kind {
            Kind::Cylinder => {
                let axis = corners[1] - corners[0];
                axis.cross(direction.cross(axis)).normalize_or_zero()
            }
            Sphere | Box | Aabb | Segment | Capsule | Hull | Mesh | Heightfield | Plane | HalfSpace | Ray => {
                direction.normalize()
            }
        };
        corners.into_iter().max_by(|a, b| a.dot(direction).total_cmp(&b.dot(direction))).unwrap() + outwards * radius
    }

    pub fn is_surface(&self) -> bool {
        SURFACES.contains(&self.kind)
    }

    /// A mesh is a strip, and a heightfield has two rows of three.
    pub fn triangles(&self) -> Vec<[u32; 3]> {
        match self.kind {
            Kind::Heightfield => vec![[0, 3, 1], [3, 4, 1], [1, 4, 2], [4, 5, 2]],
            Sphere | Box | Aabb | Segment | Capsule | Cylinder | Hull | Mesh | Plane | HalfSpace | Ray => {
                (2..self.vertices.len() as u32).map(|last| [last - 2, last - 1, last]).collect()
            }
        }
    }

    fn linear(&self) -> DMat3 {
        DMat3::from_quat(self.rotation) * self.shear.unwrap_or(DMat3::IDENTITY) * DMat3::from_diagonal(self.scale)
    }

    fn effective_scale(&self) -> DVec3 {
        let DMat3 { x_axis, y_axis, z_axis } = self.linear();
        let of_matrix =
            DVec3::new(x_axis.length() * self.linear().determinant().signum(), y_axis.length(), z_axis.length());
        if self.shear.is_some() { of_matrix } else { self.scale }
    }
}

/// Whether Sweepcast finds that two shapes touch. It must say the same in either order.
#[track_caller]
pub fn touch(a: &Exact, b: &Exact) -> bool {
    let (a_body, b_body) = (a.body(), b.body());
    let verdict = crate::query::single::intersects(&a_body, &b_body);
    assert_eq!(verdict, crate::query::single::intersects(&b_body, &a_body), "the order matters: {a:?} {b:?}");
    verdict
}

/// A random size, a random position, and a margin that exceeds the tolerance at that size and position.
pub fn random_setting(random: &mut Random) -> (f64, DVec3, f64) {
    let size = random.pick(&[1e-3, 1.0, 1.0, 1e4]);
    let distance = random.pick(&[0.0, 0.0, 1000.0]) * size;
    (size, random.direction() * distance, 3e-5 * size + 2e-6 * distance)
}
