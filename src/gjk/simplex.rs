use glam::DVec3;

/// The corner, edge or face of a simplex that lies nearest to the origin.
#[derive(Clone, Copy)]
pub struct Simplex {
    corners: [DVec3; 3],
    count: usize,
    /// Zero once the simplex encloses the origin. It is built from cross products rather than by weighting the
    /// corners, so that its direction stays true when they are a million times farther away than it is.
    pub nearest: DVec3,
}

impl Simplex {
    pub fn point(a: DVec3) -> Self {
        Self { corners: [a; 3], count: 1, nearest: a }
    }

    /// Adds a corner that lies beyond the simplex, so that the nearest part has that corner in it.
    pub fn with(&self, new: DVec3) -> Self {
        let [a, b, c] = self.corners;
        match self.count {
            1 => Self::segment(new, a),
            2 => Self::triangle(new, a, b),
            _ => Self::tetrahedron(new, a, b, c),
        }
    }

    fn segment(a: DVec3, b: DVec3) -> Self {
        let edge = b - a;
        if a.dot(edge) >= 0.0 {
            Self::point(a)
        } else if b.dot(edge) <= 0.0 {
            Self::point(b)
        } else {
            Self { corners: [a, b, b], count: 2, nearest: edge.cross(a.cross(edge)) / edge.length_squared() }
        }
    }

    fn triangle(a: DVec3, b: DVec3, c: DVec3) -> Self {
        let normal = (b - a).cross(c - a);
        let inside_edge = |from: DVec3, to: DVec3| from.cross(to - from).dot(normal) > 0.0;
        if inside_edge(a, b) && inside_edge(b, c) && inside_edge(c, a) {
            Self { corners: [a, b, c], count: 3, nearest: normal * (normal.dot(a) / normal.length_squared()) }
        } else {
            Self::segment(a, b).or_nearer(Self::segment(a, c))
        }
    }

    fn tetrahedron(a: DVec3, b: DVec3, c: DVec3, d: DVec3) -> Self {
        // The origin lies on a's side of the old face, so it is inside if it lies behind the three new ones.
        let volume = (b - a).cross(c - a).dot(d - a);
        let behind = |p: DVec3, q: DVec3| (p - a).cross(q - a).dot(a) * volume < 0.0;
        if behind(b, c) && behind(c, d) && behind(d, b) {
            return Self::point(DVec3::ZERO);
        }
        Self::triangle(a, b, c).or_nearer(Self::triangle(a, c, d)).or_nearer(Self::triangle(a, d, b))
    }

    fn or_nearer(self, other: Self) -> Self {
        if other.nearest.length_squared() < self.nearest.length_squared() { other } else { self }
    }
}
