//! Shared geometry as it stands in the world.

use super::geometry::{Source, widened};
use super::{Form, Geometry, Line};
use crate::math::tolerance::{CARRIED, FLATTEST, LEAST, LEVER};
use crate::math::{Bounds, column_lengths, radix, unit};
use crate::tree::Probe;
use glam::{DAffine3, DMat3, DVec3, Mat3A, Vec3A};
use std::hint::select_unpredictable;
use std::rc::Rc;

pub struct Instance {
    pub geometry: Rc<Geometry>,
    pub frame: DAffine3,
    /// Of the frame's matrix, and the most that it stretches a margin. Only a ray's search of the tree uses it.
    pub(super) inverse: Option<(DMat3, f32)>,
    /// Whether the fronts of its triangles are clockwise in the world.
    pub(super) is_clockwise: bool,
    /// The tolerance at its origin, and the most that each unit of a vertex's coordinates adds to that.
    pub(super) tolerance: (DVec3, f64),
    /// The farthest that it can reach from its origin, on each axis of the world.
    pub(super) reach: Vec3A,
}

impl Instance {
    pub fn new(geometry: Rc<Geometry>, frame: DAffine3, is_mirrored: bool, tolerance: DVec3) -> Self {
        let matrix = &frame.matrix3;
        let lengths = column_lengths(matrix);
        let is_sound =
            matrix.determinant().abs() > FLATTEST * lengths.element_product() && lengths.min_element() > LEAST.into();
        let inverse = (is_sound && !geometry.is_hull()).then(|| matrix.inverse());
        let inverse = inverse.map(|inverse| (inverse, (inverse.abs() * DVec3::ONE).max_element() as f32));
        let reach = (matrix.abs() * geometry.bounds.reach().as_dvec3()).as_vec3a();
        let is_clockwise = is_mirrored != matches!(geometry.source, Source::Mesh { clockwise: true, .. });
        let tolerance = (tolerance + f64::from(LEAST), 2.0 * f64::from(LEVER) * lengths.element_sum());
        Self { geometry, frame, inverse, is_clockwise, tolerance, reach }
    }

    pub fn form(&self) -> Form<'_> {
        match &self.geometry.vertices[..] {
            _ if !self.geometry.is_hull() => Form::Mesh(self),
            [start, end] => Form::Line(Line::segment(self.to_world(widened(start)), self.to_world(widened(end)))),
            _ => Form::Hull(self),
        }
    }

    /// The centre and half size of a box that holds it. The box is tight if the vertices are few.
    pub fn enclosure(&self) -> (DVec3, DVec3) {
        if self.geometry.is_scanned() {
            let matrix = Mat3A::from(self.frame.matrix3.as_mat3());
            let turned = self.geometry.vertices.iter().map(|&vertex| matrix * Vec3A::from(vertex));
            let bounds = turned.fold(Bounds::EMPTY, Bounds::including);
            let half = bounds.size() / 2.0 + self.reach * CARRIED;
            return (self.frame.translation + bounds.centre().as_dvec3(), half.as_dvec3());
        }
        let (min, max) = (self.geometry.bounds.min.as_dvec3(), self.geometry.bounds.max.as_dvec3());
        (self.to_world(min.midpoint(max)), self.frame.matrix3.abs() * ((max - min) / 2.0))
    }

    /// For a mesh, the support point of its hull.
    pub fn support(&self, direction: DVec3) -> DVec3 {
        let local = self.frame.matrix3.transpose_mul_vec3(direction);
        if !self.geometry.is_scanned() {
            return self.to_world(self.searched_support(unit(local).unwrap_or(DVec3::X)));
        }
        let (mut farthest, mut most) = (&[0.0; 3], i64::MIN);
        for vertex in &self.geometry.vertices {
            // As integers, because V8 chooses between floats with a branch. Adding zero makes −0 tie with 0.
            let height = radix::double_to_integer(widened(vertex).dot(local) + 0.0);
            (farthest, most) = select_unpredictable(height > most, (vertex, height), (farthest, most));
        }
        self.to_world(widened(farthest))
    }

    #[inline(never)]
    pub(super) fn to_world(&self, local: DVec3) -> DVec3 {
        self.frame.transform_point3(local)
    }

    fn searched_support(&self, direction: DVec3) -> DVec3 {
        let slack = f64::from(CARRIED * direction.as_vec3a().abs().dot(self.geometry.bounds.reach()));
        let (mut farthest, mut most) = (DVec3::ZERO, f64::NEG_INFINITY);
        let probe = Probe::Lowest(Vec3A::ZERO - direction.as_vec3a());
        self.geometry.tree.descend(&(&probe, None), f64::INFINITY, &mut |triangle, _| {
            for corner in self.geometry.corners(triangle) {
                if corner.dot(direction) > most {
                    (farthest, most) = (corner, corner.dot(direction));
                }
            }
            2.0 * slack - most
        });
        farthest
    }
}
