use super::triangle::is_nearer;
use super::{Crossing, Line, Ray};
use glam::DVec3;

/// The points centre + Σ tᵢ · armᵢ with each tᵢ in −1..1. The arms may be flat, parallel or zero.
#[derive(Clone, Debug)]
pub struct ShearedBox {
    pub centre: DVec3,
    pub arms: [DVec3; 3],
}

impl ShearedBox {
    pub fn support(&self, direction: DVec3) -> DVec3 {
        self.centre + self.arms.iter().map(|&arm| arm * arm.dot(direction).signum()).sum::<DVec3>()
    }

    pub fn closest_point(&self, point: DVec3, surface: bool) -> DVec3 {
        let local = point - self.centre;
        if !surface && self.slabs().iter().all(|&(normal, half)| normal.dot(local).abs() <= half) {
            return point;
        }
        let mut best = self.support(local) - self.centre;
        let mut consider = |candidate: DVec3| {
            if is_nearer(candidate, best, local) {
                best = candidate;
            }
        };
        for axis in 0..3 {
            let [a, b, c] = [self.arms[axis], self.arms[(axis + 1) % 3], self.arms[(axis + 2) % 3]];
            for middle in [b + c, b - c, c - b, -b - c] {
                consider(Line::segment(middle - a, middle + a).closest_point(local));
            }
            for middle in [a, -a] {
                if let Some(within) = project_on_face(b, c, local - middle) {
                    consider(middle + within);
                }
            }
        }
        self.centre + best
    }

    pub fn cast(&self, ray: &Ray) -> Option<Crossing> {
        ray.enter_slabs(self.centre, &self.slabs())
    }

    /// The three pairs of faces, then slabs that only bind when the box is flat, a segment or a point.
    fn slabs(&self) -> [(DVec3, f64); 9] {
        let [a, b, c] = self.arms;
        let faces = [b.cross(c), c.cross(a), a.cross(b)];
        let along = longest(self.arms).normalize_or(DVec3::X);
        let flat = longest(faces).reject_from_normalized(along).normalize_or(along.any_orthonormal_vector());
        let rims = [flat.cross(a), flat.cross(b), flat.cross(c)];
        [faces[0], faces[1], faces[2], flat, rims[0], rims[1], rims[2], flat.cross(along), along].map(|normal| {
            let normal = normal.normalize_or_zero();
            (normal, self.arms.iter().map(|arm| arm.dot(normal).abs()).sum())
        })
    }
}

fn longest(vectors: [DVec3; 3]) -> DVec3 {
    vectors[DVec3::from_array(vectors.map(DVec3::length_squared)).max_position()]
}

/// The foot of `point` on the parallelogram with the arms `u` and `v`, if it falls inside.
fn project_on_face(u: DVec3, v: DVec3, point: DVec3) -> Option<DVec3> {
    let normal = u.cross(v);
    let area = normal.length_squared();
    let (s, t) = (point.cross(v).dot(normal) / area, u.cross(point).dot(normal) / area);
    (s.abs() <= 1.0 && t.abs() <= 1.0).then(|| u * s + v * t)
}
