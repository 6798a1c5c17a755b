//! A collider, or one triangle of it, as the general tests see it.

use super::Point;
use crate::math::Bounds;
use crate::math::tolerance::BOUNDS_MARGIN;
use crate::shape::{Form, Instance, Sphere};
use crate::tree::{DONE, Probe};
use glam::{DVec3, Vec3A};

pub struct Part<'a> {
    pub form: Form<'a>,
    /// Grown by the tolerance. Meaningless for an unbounded form.
    pub bounds: Bounds,
    pub tolerance: DVec3,
    pub triangle: i32,
}

/// The number that stands for a shape with no triangles.
pub const NO_TRIANGLE: i32 = -1;

/// Is given a part that is no mesh, and returns how far the search must still reach.
pub type VisitPart<'a> = &'a mut dyn FnMut(&Part) -> f64;

impl Part<'_> {
    /// One that was never rounded, and so needs no tolerance.
    pub fn ball(centre: DVec3, radius: f64) -> Self {
        let bounds = Point::bounds_of(centre).grown(Vec3A::splat(radius as f32));
        Self { form: Form::Sphere(Sphere { centre, radius }), bounds, tolerance: DVec3::ZERO, triangle: NO_TRIANGLE }
    }

    /// How much wider than the exact shape its bounds are.
    pub fn margin(&self) -> Vec3A {
        self.tolerance.as_vec3a() * BOUNDS_MARGIN
    }

    #[inline(never)]
    pub fn triangle_of(&self, mesh: &Instance, index: u32) -> Part<'static> {
        let (triangle, enough) = mesh.triangle(index);
        let bounds = Bounds::of_points(&triangle.0, self.margin());
        Part { form: Form::Triangle(triangle), bounds, tolerance: self.tolerance.min(enough), triangle: index as i32 }
    }

    /// Visits a mesh's triangles within `reach` of a probe, and any other form whole.
    #[inline(never)]
    pub fn search(&self, probe: &Probe, reach: f64, visit: VisitPart) {
        match &self.form {
            Form::Mesh(mesh) => {
                mesh.search(probe, self.margin(), reach, &mut |index, _| visit(&self.triangle_of(mesh, index)))
            }
            _ => _ = visit(self),
        }
    }

    /// Visits what may come within `margin` of another part, until `visit` returns true. Returns whether it did.
    #[inline(never)]
    pub fn any_near(&self, other: &Part, margin: f64, visit: &mut dyn FnMut(&Part) -> bool) -> bool {
        let test = |bounds: &Bounds| other.may_touch(bounds, margin);
        let fills_its_bounds = !matches!(other.form, Form::Plane(_) | Form::Line(_) | Form::Mesh(_));
        self.any(&if fills_its_bounds { Probe::Near(&other.bounds) } else { Probe::Test(&test) }, margin, visit)
    }

    /// Visits what is within `reach` of a probe, until `visit` returns true. Returns whether it did.
    #[inline(never)]
    pub fn any(&self, probe: &Probe, reach: f64, visit: &mut dyn FnMut(&Part) -> bool) -> bool {
        let mut found = false;
        self.search(probe, reach, &mut |part| {
            found = visit(part);
            if found { DONE } else { reach }
        });
        found
    }

    /// False only if it comes within `margin` of no collider whose bounds lie within `bounds`.
    #[inline(never)]
    pub fn may_touch(&self, bounds: &Bounds, margin: f64) -> bool {
        let grown = bounds.grown(Vec3A::splat(margin as f32));
        match &self.form {
            Form::Plane(plane) => {
                let (min, max) = (grown.min.as_dvec3(), grown.max.as_dvec3());
                let (centre, extent) = (min.midpoint(max), (max - min) / 2.0);
                let doubt = plane.height_tolerance(centre, self.tolerance) + plane.tilt.dot(extent);
                plane.clearance(centre) <= plane.normal.abs().dot(extent) + f64::from(BOUNDS_MARGIN) * doubt
            }
            Form::Line(line) => line.clipped(&grown, self.tolerance).is_some(),
            _ => self.bounds.overlaps(&grown) && self.any(&Probe::Near(bounds), margin, &mut |_| true),
        }
    }
}
