use crate::math::clamped_ratio;
use glam::{DVec3, DVec4};

/// A point of the Minkowski difference, and the support point of shape `b` that produced it.
#[derive(Clone, Copy)]
pub struct Vertex {
    pub point: DVec3,
    pub on_b: DVec3,
}

/// A GJK simplex, reduced to its vertex, edge or face that is closest to the origin.
#[derive(Clone, Copy)]
pub struct Simplex {
    /// The newest is first.
    vertices: [Vertex; 4],
    count: usize,
    /// The point closest to the origin, or zero if the simplex encloses it. It is computed with cross products, because
    /// barycentric weights lose its direction when the vertices are a million times farther from the origin.
    pub nearest: DVec3,
}

/// A vertex, edge or face of a simplex: a mask of its vertices, and its point closest to the origin.
#[derive(Clone, Copy)]
struct Feature(u32, DVec3);

impl Simplex {
    pub fn new(vertex: Vertex) -> Self {
        Self { vertices: [vertex; 4], count: 1, nearest: vertex.point }
    }

    /// Adds a vertex and reduces the simplex. The vertex must lie beyond the simplex, so the closest
    /// feature includes it.
    pub fn add(&mut self, new: Vertex) {
        self.vertices.copy_within(0..3, 1);
        self.vertices[0] = new;
        let Feature(kept, nearest) = match self.count {
            1 => self.segment(1),
            2 => self.triangle(1, 2),
            _ => self.tetrahedron(),
        };
        (self.count, self.nearest) = (0, nearest);
        for at in (0..4).filter(|at| kept >> at & 1 == 1) {
            self.vertices[self.count % 4] = self.vertices[at];
            self.count += 1;
        }
    }

    /// The witness point on shape `b` that corresponds to `nearest`.
    ///
    /// It interpolates from the first vertex towards a point on the opposite edge, which is stable for
    /// sliver triangles.
    pub fn on_b(&self) -> DVec3 {
        let [a, mut towards, c, _] = self.vertices;
        if self.count == 3 {
            let (edge, side) = (towards.point - a.point, c.point - a.point);
            let across = edge.cross(side).cross(a.point);
            towards = towards.towards(&c, clamped_ratio(edge.dot(across), (edge - side).dot(across)));
        }
        let edge = towards.point - a.point;
        if self.count == 1 {
            a.on_b
        } else {
            a.towards(&towards, clamped_ratio(-a.point.dot(edge), edge.length_squared())).on_b
        }
    }

    /// If the simplex has enclosed the origin, the point of `b` that corresponds to the origin.
    pub fn inside_b(&self) -> Option<DVec3> {
        // The reduction has kept only the first vertex, but has not overwritten the others.
        let has_enclosed = self.count == 1 && self.nearest != self.point(0);
        let volume_opposite = |at: usize| self.point(at + 1).cross(self.point(at + 2)).dot(self.point(at + 3)).abs();
        let weighted = (0..4).map(|at| self.vertices[at].on_b.extend(1.0) * volume_opposite(at)).sum::<DVec4>();
        (has_enclosed && weighted.w > 0.0).then(|| weighted.truncate() / weighted.w)
    }

    fn point(&self, at: usize) -> DVec3 {
        self.vertices[at % 4].point
    }

    fn segment(&self, other: usize) -> Feature {
        let (a, b) = (self.point(0), self.point(other));
        let edge = b - a;
        if a.dot(edge) >= 0.0 {
            Feature(1, a)
        } else if b.dot(edge) <= 0.0 {
            Feature(1 << other, b)
        } else {
            Feature(1 | 1 << other, edge.cross(a.cross(edge)) / edge.length_squared())
        }
    }

    fn triangle(&self, second: usize, third: usize) -> Feature {
        let (a, b, c) = (self.point(0), self.point(second), self.point(third));
        let normal = (b - a).cross(c - a);
        let inside_edge = |from: DVec3, to: DVec3| from.cross(to - from).dot(normal) > 0.0;
        if inside_edge(a, b) && inside_edge(b, c) && inside_edge(c, a) {
            Feature(1 | 1 << second | 1 << third, normal * (normal.dot(a) / normal.length_squared()))
        } else {
            self.segment(second).or_nearer(self.segment(third))
        }
    }

    fn tetrahedron(&self) -> Feature {
        let [a, b, c, d] = [self.point(0), self.point(1), self.point(2), self.point(3)];
        // The origin is on the same side of the old face as `a`, so it is inside if it is behind the three new faces.
        let volume = (b - a).cross(c - a).dot(d - a);
        let behind = |p: DVec3, q: DVec3| (p - a).cross(q - a).dot(a) * volume < 0.0;
        if behind(b, c) && behind(c, d) && behind(d, b) {
            return Feature(1, DVec3::ZERO);
        }
        self.triangle(1, 2).or_nearer(self.triangle(2, 3)).or_nearer(self.triangle(3, 1))
    }
}

impl Vertex {
    fn towards(&self, other: &Self, fraction: f64) -> Self {
        Self {
            point: self.point + (other.point - self.point) * fraction,
            on_b: self.on_b + (other.on_b - self.on_b) * fraction,
        }
    }
}

impl Feature {
    fn or_nearer(self, other: Self) -> Self {
        if other.1.length_squared() < self.1.length_squared() { other } else { self }
    }
}
