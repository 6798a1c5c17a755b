//! The three kinds of body that the general tests work on: a shape in the world, with its AABB and its tolerance.

use super::{Point, Region};
use crate::bvh::{BvhQuery, Distance, STOP};
use crate::error::Result;
use crate::math::Aabb;
use crate::math::tolerance::AABB_MARGIN;
use crate::memory;
use crate::shape::{Composite, Convex, PartId, Sphere, Swept, Triangle, Unbounded};
use glam::{DVec3, Vec3A};

pub enum Body<'a> {
    Convex(ConvexBody<'a>),
    Composite(CompositeBody<'a>),
    Unbounded(UnboundedBody),
}

#[derive(Clone)]
pub struct ConvexBody<'a> {
    pub shape: Convex<'a>,
    /// Contains the shape and a margin for its tolerance.
    pub aabb: Aabb,
    pub tolerance: DVec3,
    /// Which part of a composite this is, if it is one.
    pub part: Option<PartId>,
}

pub struct CompositeBody<'a> {
    pub shape: Composite<'a>,
    pub aabb: Aabb,
    pub tolerance: DVec3,
}

pub struct UnboundedBody {
    pub shape: Unbounded,
    /// The tolerance near the shape's origin. The shape's normal or direction tolerance adds to it with distance.
    pub tolerance: DVec3,
}

/// The operand of an exact test: one part of a composite body, or the whole of any other body.
#[derive(Clone, Copy)]
pub enum Piece<'a> {
    Convex(&'a ConvexBody<'a>),
    Unbounded(&'a UnboundedBody),
}

impl Body<'_> {
    pub fn tolerance(&self) -> DVec3 {
        match self {
            Self::Convex(body) => body.tolerance,
            Self::Composite(body) => body.tolerance,
            Self::Unbounded(body) => body.tolerance,
        }
    }

    /// See [`Composite::encloses`]. It is false for any other body, whose inside the tests of its one piece cover.
    #[inline]
    pub fn encloses(&self, point: DVec3) -> bool {
        matches!(self, Self::Composite(body) if body.shape.encloses(point))
    }

    /// Calls `use_it` with one part of a composite, or with the whole of any other body.
    #[inline]
    pub fn with_piece<T>(&self, part: Option<PartId>, use_it: impl FnOnce(Piece) -> T) -> T {
        let built;
        use_it(match self {
            Self::Convex(body) => Piece::Convex(body),
            Self::Composite(body) => {
                built = body.part(part.expect("a piece of a composite has a part"));
                Piece::Convex(&built)
            }
            Self::Unbounded(body) => Piece::Unbounded(body),
        })
    }

    /// Visits the parts of a composite that are within `cutoff` of a query, or the whole of any other body. Each visit
    /// returns the new cutoff.
    pub fn search(&self, query: &BvhQuery, cutoff: f64, visit: &mut dyn FnMut(Piece) -> f64) {
        match self {
            Self::Convex(body) => _ = visit(Piece::Convex(body)),
            Self::Composite(body) => body.search(query, cutoff, &mut |part| visit(Piece::Convex(part))),
            Self::Unbounded(body) => _ = visit(Piece::Unbounded(body)),
        }
    }

    /// Whether any of the pieces that [`Self::search`] visits passes a test.
    pub fn any_piece(&self, query: &BvhQuery, cutoff: f64, test: &mut dyn FnMut(Piece) -> bool) -> bool {
        match self {
            Self::Convex(body) => test(Piece::Convex(body)),
            Self::Composite(body) => body.any_part(query, cutoff, &mut |part| test(Piece::Convex(part))),
            Self::Unbounded(body) => test(Piece::Unbounded(body)),
        }
    }

    /// Runs a search with a query for all that may come within `margin` of the body.
    pub fn with_query<T>(&self, margin: f64, search: impl FnOnce(&BvhQuery) -> T) -> T {
        match self {
            Self::Convex(body) => Piece::Convex(body).with_query(margin, search),
            Self::Composite(body) => Piece::Convex(&body.bounding_body()).with_query(margin, search),
            Self::Unbounded(body) => Piece::Unbounded(body).with_query(margin, search),
        }
    }
}

impl ConvexBody<'_> {
    /// A sphere that was never rounded to float32, and so needs no tolerance.
    pub fn ball(centre: DVec3, radius: f64) -> Self {
        let aabb = Point::aabb_of(centre).grown(Vec3A::splat(radius as f32));
        Self { shape: Convex::Sphere(Sphere { centre, radius }), aabb, tolerance: DVec3::ZERO, part: None }
    }

    /// The same body, moved by a vector.
    pub fn pushed(&self, push: DVec3) -> ConvexBody<'_> {
        let shape = Convex::Swept(Swept { shape: &self.shape, from: push, path: DVec3::ZERO });
        ConvexBody { shape, aabb: self.aabb.shifted(push.as_vec3a()), ..*self }
    }

    /// Moves the body. Unlike [`Self::pushed`], it keeps its kind of shape, and with that its closed forms.
    pub fn translate(&mut self, shift: DVec3) {
        self.shape.translate(shift);
        self.aabb = self.aabb.shifted(shift.as_vec3a());
    }

    /// How much wider than the shape its AABB must be.
    pub fn margin(&self) -> Vec3A {
        self.tolerance.as_vec3a() * AABB_MARGIN
    }

    /// A rotated proxy's AABB fits a hull or a cylinder badly, so a tighter one is worth computing before a BVH query.
    pub fn tight_aabb(&self) -> Aabb {
        self.shape.tight_aabb(self.margin()).map_or(self.aabb, |tight| tight.intersection(&self.aabb))
    }
}

impl CompositeBody<'_> {
    pub fn part(&self, id: PartId) -> ConvexBody<'_> {
        let (shape, aabb, enough) = self.shape.part(id);
        ConvexBody { shape, aabb: aabb.grown(self.margin()), tolerance: self.tolerance.min(enough), part: Some(id) }
    }

    pub fn nearest_part(&self, point: DVec3, cutoff: f64) -> Option<ConvexBody<'_>> {
        self.shape.nearest_part(point, self.margin(), cutoff).map(|id| self.part(id))
    }

    /// Whether any part that may come within `margin` of a piece passes a test.
    pub fn any_part_near(&self, other: Piece, margin: f64, test: &mut dyn FnMut(&ConvexBody) -> bool) -> bool {
        other.with_query(margin, |query| self.any_part(query, 0.0, test))
    }

    /// Replaces a list with the parts that are within `cutoff` of a query.
    pub fn list_parts(&self, query: &BvhQuery, cutoff: f64, parts: &mut Vec<PartId>) -> Result<()> {
        let mut outcome = Ok(());
        parts.clear();
        self.shape.search(query, self.margin(), cutoff, |part| {
            outcome = memory::push(parts, part, "results");
            if outcome.is_ok() { cutoff } else { STOP }
        });
        outcome
    }

    /// A box round all the parts.
    pub fn bounding_body(&self) -> ConvexBody<'static> {
        let shape = self.shape.bounding_shape();
        ConvexBody { shape, aabb: self.aabb, tolerance: self.tolerance, part: None }
    }

    pub fn any_part(&self, query: &BvhQuery, cutoff: f64, test: &mut dyn FnMut(&ConvexBody) -> bool) -> bool {
        let mut is_found = false;
        self.search(query, cutoff, &mut |part| {
            is_found = test(part);
            if is_found { STOP } else { cutoff }
        });
        is_found
    }

    /// A conservative test of whether any part comes within `margin` of an AABB.
    pub fn may_touch(&self, aabb: &Aabb, margin: f64) -> bool {
        let grown = aabb.grown(Vec3A::splat(margin as f32));
        let query = BvhQuery { within: Some(&grown), ..BvhQuery::new(Distance::Zero) };
        self.aabb.overlaps(&grown) && self.any_part(&query, 0.0, &mut |_| true)
    }

    pub(super) fn search(&self, query: &BvhQuery, cutoff: f64, visit: &mut dyn FnMut(&ConvexBody) -> f64) {
        self.shape.search(query, self.margin(), cutoff, |id| visit(&self.part(id)));
    }

    pub(super) fn margin(&self) -> Vec3A {
        self.tolerance.as_vec3a() * AABB_MARGIN
    }
}

impl<'a> Piece<'a> {
    pub fn tolerance(self) -> DVec3 {
        match self {
            Self::Convex(body) => body.tolerance,
            Self::Unbounded(body) => body.tolerance,
        }
    }

    pub fn part(self) -> Option<PartId> {
        match self {
            Self::Convex(body) => body.part,
            Self::Unbounded(_) => None,
        }
    }

    pub fn as_triangle(self) -> Option<&'a Triangle> {
        if let Self::Convex(ConvexBody { shape: Convex::Triangle(triangle), .. }) = self {
            Some(triangle)
        } else {
            None
        }
    }

    /// How far the piece reaches in front of a plane. It is infinite for an unbounded piece.
    pub fn rise_over(self, anchor: DVec3, normal: DVec3) -> f64 {
        match self {
            Self::Convex(body) => -body.shape.height_over(anchor, -normal),
            Self::Unbounded(_) => f64::INFINITY,
        }
    }

    pub fn closest_point(self, point: DVec3) -> DVec3 {
        match self {
            Self::Convex(body) => body.shape.closest_point(point, false),
            Self::Unbounded(body) => body.shape.closest_point(point, false),
        }
    }

    pub fn with_query<T>(self, margin: f64, search: impl FnOnce(&BvhQuery) -> T) -> T {
        let (region, predicate);
        search(&match self {
            Self::Convex(body) => {
                region = Region::around(body, margin);
                region.query()
            }
            Self::Unbounded(body) => {
                predicate = move |aabb: &Aabb| body.may_touch(&aabb.grown(Vec3A::splat(margin as f32)));
                BvhQuery::new(Distance::Predicate(&predicate))
            }
        })
    }
}

impl UnboundedBody {
    /// A conservative test.
    pub fn may_touch(&self, aabb: &Aabb) -> bool {
        match &self.shape {
            Unbounded::Line(line) => line.clipped(aabb, self.tolerance).is_some(),
            Unbounded::Plane(plane) => {
                let (min, max) = (aabb.min.as_dvec3(), aabb.max.as_dvec3());
                let (centre, extent) = (min.midpoint(max), (max - min) / 2.0);
                let error = plane.height_tolerance(centre, self.tolerance) + plane.normal_tolerance.dot(extent);
                plane.clearance(centre) <= plane.normal.abs().dot(extent) + f64::from(AABB_MARGIN) * error
            }
        }
    }
}
