//! The convex hull of a set of points, by Quickhull (Barber, Dobkin and Huhdanpaa, 1996).
//!
//! The points are snapped to a grid that is far finer than their tolerance, on which the side of a plane can be decided
//! exactly. So repeated, collinear and coplanar points are no special case, and the result is exactly convex.

use crate::error::Result;
use crate::math::tolerance::F64_ROUNDING;
use crate::memory;
use glam::{DVec3, Vec3, Vec3A};

/// The grid has this many steps from the origin to the largest coordinate. A determinant then fits in an `i128`.
const STEPS: f64 = (1_u64 << 40) as f64;
const NONE: u32 = u32::MAX;

pub struct Faces {
    pub vertices: Vec<[f32; 3]>,
    /// Anticlockwise, seen from outside. A flat hull has them on one side only.
    pub triangles: Vec<[u32; 3]>,
    pub is_flat: bool,
}

/// The points must not be collinear.
pub fn faces_of(points: &[[f32; 3]]) -> Result<Faces> {
    let max_abs = points.iter().fold(Vec3A::splat(f32::MIN_POSITIVE), |max, &point| max.max(Vec3A::from(point).abs()));
    // A step is a power of two, so snapping only clears low bits, and a snapped point is still a float32.
    let step = max_abs.as_dvec3().map(|max| 2.0 * f64::from_bits(max.to_bits() >> 52 << 52) / STEPS);
    let mut grid = memory::with_capacity(points.len() + 1, "shape")?;
    grid.extend(points.iter().map(|&point| (Vec3::from(point).as_dvec3() / step).trunc()));
    let builder = Builder::new(grid)?.completed()?;

    let mut numbers = memory::collect(std::iter::repeat_n(NONE, points.len()), "shape")?;
    let (mut vertices, mut triangles) = (Vec::new(), memory::with_capacity(builder.faces.len(), "shape")?);
    let is_real = |face: &&Face| face.corners.iter().all(|&corner| (corner as usize) < points.len());
    for face in builder.faces.iter().filter(is_real) {
        for corner in face.corners.map(|corner| corner as usize) {
            if numbers[corner] == NONE {
                numbers[corner] = vertices.len() as u32;
                memory::push(&mut vertices, (builder.points[corner] * step).as_vec3().to_array(), "shape")?;
            }
        }
        triangles.push(face.corners.map(|corner| numbers[corner as usize]));
    }
    Ok(Faces { vertices, triangles, is_flat: builder.points.len() > points.len() })
}

#[derive(Clone, Copy)]
struct Face {
    /// All are `NONE` in a face that has been removed.
    corners: [u32; 3],
    /// The face across the edge that starts at each corner.
    neighbours: [u32; 3],
    /// The first of the points that lie above this face, and that no other face has claimed.
    outside: u32,
}

impl Face {
    const REMOVED: Self = Self { corners: [NONE; 3], neighbours: [NONE; 3], outside: NONE };
}

struct Builder {
    points: Vec<DVec3>,
    faces: Vec<Face>,
    free_faces: Vec<u32>,
    /// For a point outside the hull, the next in its list. For a vertex on the horizon, the new face that starts there.
    links: Vec<u32>,
    /// The faces that have points outside them.
    pending: Vec<u32>,
}

impl Builder {
    /// Starts from a tetrahedron. Coplanar points get an extra one, which makes their hull a pyramid.
    fn new(mut points: Vec<DVec3>) -> Result<Self> {
        let count = points.len() as u32;
        let a = farthest(&points, &|point| (point - points[0]).length_squared());
        let b = farthest(&points, &|point| (point - points[a]).length_squared());
        let c = farthest(&points, &|point| (point - points[a]).cross(points[b] - points[a]).length_squared());
        let base = Plane::through([points[a], points[b], points[c]]);
        let mut d = farthest(&points, &|point| base.height(point).abs());
        if base.height(points[d]) == 0.0 {
            d = points.len();
            points.push(points[a] + DVec3::AXES[base.normal.abs().max_position()] * STEPS);
        }
        let [a, b, c, d] = if base.height(points[d]) < 0.0 { [a, b, c, d] } else { [a, c, b, d] }.map(|at| at as u32);
        let faces = [([a, b, c], [1, 2, 3]), ([b, a, d], [0, 3, 2]), ([c, b, d], [0, 1, 3]), ([a, c, d], [0, 2, 1])];
        let faces = faces.map(|(corners, neighbours)| Face { corners, neighbours, outside: NONE }).to_vec();
        let links = memory::collect(std::iter::repeat_n(NONE, points.len()), "shape")?;
        let mut builder = Self { points, faces, free_faces: Vec::new(), links, pending: Vec::new() };
        builder.share_out(&mut memory::collect(0..count, "shape")?, &[0, 1, 2, 3])?;
        Ok(builder)
    }

    /// Adds points in rounds. Finishing one region first would make fans of long faces, which later points all see.
    fn completed(mut self) -> Result<Self> {
        let (mut horizon, mut orphans) = (Vec::new(), Vec::new());
        while !self.pending.is_empty() {
            for face in std::mem::take(&mut self.pending) {
                let plane = self.plane(face);
                let height = |point: &u32| plane.height(self.points[*point as usize]);
                if let Some(apex) =
                    outside(&self.faces[face as usize], &self.links).max_by(|a, b| height(a).total_cmp(&height(b)))
                {
                    self.remove_visible(face, apex, &mut horizon, &mut orphans)?;
                    self.join(apex, &mut horizon)?;
                    self.share_out(&mut orphans, &horizon)?;
                }
            }
        }
        Ok(self)
    }

    /// Removes the faces that a point lies above, and lists the points that were outside them. Each edge of the hole is
    /// listed as three times the face that remains, plus the corner of that face at which the edge starts.
    fn remove_visible(&mut self, first: u32, apex: u32, horizon: &mut Vec<u32>, orphans: &mut Vec<u32>) -> Result<()> {
        horizon.clear();
        orphans.clear();
        let mut next = self.free_faces.len();
        memory::push(&mut self.free_faces, first, "shape")?;
        self.faces[first as usize].corners = [NONE; 3];
        while let Some(&removed) = self.free_faces.get(next) {
            let face = std::mem::replace(&mut self.faces[removed as usize], Face::REMOVED);
            outside(&face, &self.links).try_for_each(|point| memory::push(orphans, point, "shape"))?;
            for neighbour in face.neighbours {
                let Face { corners, neighbours, .. } = self.faces[neighbour as usize];
                if corners[0] == NONE {
                    continue;
                }
                if self.plane(neighbour).height(self.points[apex as usize]) > 0.0 {
                    self.faces[neighbour as usize].corners = [NONE; 3];
                    memory::push(&mut self.free_faces, neighbour, "shape")?;
                } else if let Some(edge) = neighbours.iter().position(|&other| other == removed) {
                    memory::push(horizon, 3 * neighbour + edge as u32, "shape")?;
                }
            }
            next += 1;
        }
        Ok(())
    }

    /// Closes the hole with a face from each edge of the horizon to the apex. Each edge is replaced by its new face.
    fn join(&mut self, apex: u32, horizon: &mut [u32]) -> Result<()> {
        for item in horizon.iter_mut() {
            let (kept, edge) = (*item / 3, *item as usize % 3);
            let new = self.free_faces.pop().unwrap_or(self.faces.len() as u32);
            if new as usize == self.faces.len() {
                memory::push(&mut self.faces, Face::REMOVED, "shape")?;
            }
            let Face { corners, neighbours, .. } = &mut self.faces[kept as usize];
            let corners = [corners[(edge + 1) % 3], corners[edge], apex];
            (neighbours[edge], self.links[corners[0] as usize], *item) = (new, new, new);
            self.faces[new as usize] = Face { corners, neighbours: [kept, NONE, NONE], outside: NONE };
        }
        for &new in horizon.iter() {
            let following = self.links[self.faces[new as usize].corners[1] as usize];
            self.faces[new as usize].neighbours[1] = following;
            self.faces[following as usize].neighbours[2] = new;
        }
        Ok(())
    }

    /// Gives each point to the first of the faces that it lies above. The other points are inside the hull.
    fn share_out(&mut self, points: &mut Vec<u32>, faces: &[u32]) -> Result<()> {
        for &face in faces {
            let (plane, first) = (self.plane(face), &mut self.faces[face as usize].outside);
            points.retain(|&point| {
                let is_above = plane.height(self.points[point as usize]) > 0.0;
                if is_above {
                    self.links[point as usize] = std::mem::replace(first, point);
                }
                !is_above
            });
            if *first != NONE {
                memory::push(&mut self.pending, face, "shape")?;
            }
        }
        Ok(())
    }

    fn plane(&self, face: u32) -> Plane {
        let corner =
            |at: usize| self.points.get(self.faces[face as usize].corners[at] as usize).copied().unwrap_or_default();
        Plane::through([corner(0), corner(1), corner(2)])
    }
}

fn outside<'a>(face: &Face, links: &'a [u32]) -> impl Iterator<Item = u32> + use<'a> {
    let listed = |point: u32| (point != NONE).then_some(point);
    std::iter::successors(listed(face.outside), move |&point| listed(links[point as usize]))
}

fn farthest(points: &[DVec3], measure: &dyn Fn(DVec3) -> f64) -> usize {
    let measured = points.iter().map(|&point| measure(point)).enumerate();
    measured.fold((0, -1.0), |best, next| if next.1 > best.1 { next } else { best }).0
}

/// A plane through three points of the grid.
struct Plane {
    corner: DVec3,
    edges: [DVec3; 2],
    normal: DVec3,
    /// A height of less than this may have the wrong sign in float64.
    error: f64,
}

impl Plane {
    fn through([a, b, c]: [DVec3; 3]) -> Self {
        let (u, v) = (b - a, c - a);
        let error = F64_ROUNDING * STEPS * u.abs().element_sum() * v.abs().element_sum();
        Self { corner: a, edges: [u, v], normal: u.cross(v), error }
    }

    /// In proportion to the height of a point above the plane. Its sign is exact.
    #[inline]
    fn height(&self, point: DVec3) -> f64 {
        let height = self.normal.dot(point - self.corner);
        if height.abs() > self.error {
            height
        } else {
            determinant([self.edges[0], self.edges[1], point - self.corner])
        }
    }
}

#[inline(never)]
fn determinant(rows: [DVec3; 3]) -> f64 {
    let [u, v, w] = rows.map(|row| row.to_array().map(|number| i128::from(number as i64)));
    (0..3).map(|at| w[at] * (u[(at + 1) % 3] * v[(at + 2) % 3] - u[(at + 2) % 3] * v[(at + 1) % 3])).sum::<i128>()
        as f64
}
