//! Selection by a polygon of the screen.
//!
//! A convex piece that no side of the polygon crosses is wholly inside it or wholly outside, and any one point tells which.

use super::cut::Cut;
use super::gap::PIXEL_TIE;
use super::{Screen, slabs_of};
use crate::bvh::{Bvh, BvhQuery, Distance, Item, Metric, Placement, STOP};
use crate::camera::Camera;
use crate::collide::{Body, ConvexBody, Piece};
use crate::error::{Problem, Result, require};
use crate::math::Aabb;
use crate::proxy::Class;
use crate::query::Scope;
use crate::query::rectangle::faces;
use crate::store::{Id, Slot};
use crate::{check, memory};
use glam::{DVec2, DVec3, Vec3A};

const MAX_CORNERS: usize = 1 << 20;

/// A polygon, with a BVH over its sides. Where it crosses itself, the even-odd rule holds.
pub struct Lasso {
    /// Measured from the centre of their bounds.
    corners: Vec<DVec2>,
    centre: DVec2,
    half: DVec2,
    sides: Bvh,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    Outside,
    /// For a box, it may be either of the others too.
    Across,
    Inside,
}

impl Lasso {
    /// None if there are no corners.
    pub fn new(points: &[[f64; 2]]) -> Result<Option<Self>> {
        require(points.len() <= MAX_CORNERS, Problem::TooLong(MAX_CORNERS), "points")?;
        let (mut low, mut high) = (DVec2::INFINITY, DVec2::NEG_INFINITY);
        for (at, point) in points.iter().map(|&point| DVec2::from(point)).enumerate() {
            check::point(point.extend(0.0), "a corner of points").map_err(|error| error.in_row(at))?;
            (low, high) = (low.min(point), high.max(point));
        }
        let (centre, half) = (low.midpoint(high), (high - low) / 2.0);
        let corners = memory::collect(points.iter().map(|&point| DVec2::from(point) - centre), "results")?;
        let mut lasso = Self { corners, centre, half, sides: Bvh::default() };
        let item = |at: u32| Item::new(&flat_aabb(lasso.side(at)), at);
        lasso.sides = Bvh::build(memory::collect((0..points.len() as u32).map(item), "results")?, &mut |_, _| ())?;
        Ok((!points.is_empty()).then_some(lasso))
    }

    fn side(&self, at: u32) -> [DVec2; 2] {
        [self.corners[at as usize], self.corners[(at as usize + 1) % self.corners.len()]]
    }

    /// Whether any side that may meet the rectangle between two corners passes a test.
    fn any_side(&self, corners: [DVec2; 2], test: &mut dyn FnMut([DVec2; 2]) -> bool) -> bool {
        let (within, mut is_found) = (flat_aabb(corners), false);
        let query = BvhQuery { within: Some(&within), ..BvhQuery::new(Distance::Zero) };
        self.sides.traverse(&Metric::new(&query, &Placement::IDENTITY).as_dyn(), None, 0.0, &mut |at, _| {
            is_found = test(self.side(at));
            if is_found { STOP } else { 0.0 }
        });
        is_found
    }

    fn place_of_point(&self, point: DVec2) -> Place {
        let mut is_inside = false;
        self.any_side([point, point.with_x(self.half.x.copysign(point.x))], &mut |[from, to]| {
            let crossing = || from.x + (to.x - from.x) * (point.y - from.y) / (to.y - from.y);
            is_inside ^= (from.y > point.y) != (to.y > point.y) && (crossing() - point.x) * point.x.signum() > 0.0;
            false
        });
        if is_inside { Place::Inside } else { Place::Outside }
    }
}

fn flat_aabb(corners: [DVec2; 2]) -> Aabb {
    let aabb = Aabb::of_points(&corners.map(|corner| corner.extend(0.0)), Vec3A::splat(PIXEL_TIE as f32));
    aabb.grown(aabb.max_abs() * f32::EPSILON)
}

impl Scope<'_> {
    /// The colliders whose pictures touch a polygon or, if `wholly`, that lie within it and within the view.
    pub fn in_lasso(self, camera: &Camera, lasso: &Lasso, wholly: bool) -> Result<Vec<Id>> {
        let Some(screen) = Screen::new(camera, lasso.centre, lasso.half, &self.filter)? else { return Ok(Vec::new()) };
        let slabs = slabs_of(screen.frustum.sides.iter().chain(&screen.planes[screen.first_section..]));
        let selection = Selection { scope: self, screen, lasso, wholly };
        self.gather(&BvhQuery { slabs: &slabs, ..BvhQuery::new(Distance::Zero) }, &|slot| selection.has(slot))
    }
}

struct Selection<'a> {
    scope: Scope<'a>,
    screen: Screen<'a>,
    lasso: &'a Lasso,
    wholly: bool,
}

impl Selection<'_> {
    fn has(&self, slot: Slot) -> bool {
        let (scope, collider) = (&self.scope, self.scope.placed(slot));
        let Some(sides) = scope.filter.sides_of(scope.store, slot) else { return false };
        let is_bounded = collider.class != Class::Unbounded;
        match is_bounded.then(|| self.place_of_box(collider.aabb)) {
            Some(Place::Outside) => return false,
            Some(Place::Inside) if sides.are_all_both() => return true,
            None | Some(Place::Inside | Place::Across) => {}
        }
        let body = self.screen.body_of(&collider);
        if let Body::Convex(piece) = &body {
            return self
                .place_of(piece)
                .is_some_and(|place| place == Place::Inside || (place == Place::Across && !self.wholly));
        }
        // It skips the boxes that are wholly in one place.
        let any_piece = |skipped: Place, test: &dyn Fn(&ConvexBody, Place) -> bool| {
            let enters = |aabb: &Aabb| !self.is_cut_away(aabb) && self.place_of_box(aabb) != skipped;
            body.any_piece(&BvhQuery::new(Distance::Predicate(&enters)), 0.0, &mut |piece| {
                matches!(piece, Piece::Convex(part) if self.place_of(part).is_some_and(|place| test(part, place)))
            })
        };
        let is_shown = |part: &ConvexBody, place| {
            place != Place::Outside && faces(&self.screen.frustum, Piece::Convex(part), &sides)
        };
        any_piece(Place::Outside, &is_shown)
            && !(self.wholly && any_piece(Place::Inside, &|_, place| place != Place::Inside))
    }

    /// None if the section planes leave nothing of it.
    fn place_of(&self, piece: &ConvexBody) -> Option<Place> {
        let (view, sections) = self.screen.planes.split_at(self.screen.first_section);
        let is_in_view =
            |cut: &Cut| view.iter().all(|side| side.depth(cut.support(-side.inwards), piece.tolerance) >= 0.0);
        if self.wholly && !Cut::of_body(piece, sections, is_in_view)? {
            // It is not contained, and whether it touches does not matter.
            return Some(Place::Across);
        }
        let bounds = self.bounds_of(&piece.aabb).unwrap_or([-self.lasso.half, self.lasso.half]);
        Cut::of_body(piece, &self.screen.planes, |cut| {
            if self.lasso.any_side(bounds, &mut |side| self.screen.crosses(cut, side)) {
                return Place::Across;
            }
            self.lasso.place_of_point(self.screen.project(cut.support(DVec3::X)).0)
        })
    }

    fn place_of_box(&self, aabb: &Aabb) -> Place {
        let (centre, half) = centre_and_half(aabb);
        if self.screen.frustum.sides.iter().any(|side| side.depth(centre, half) < 0.0) {
            return Place::Outside;
        }
        let Some(bounds @ [low, high]) = self.bounds_of(aabb) else { return Place::Across };
        let (middle, extent) = (low.midpoint(high), (high - low) / 2.0 + PIXEL_TIE);
        let passes_through = &mut |[from, to]: [DVec2; 2]| {
            (to - from).perp_dot(middle - from).abs() <= (to - from).perp().abs().dot(extent)
        };
        if self.lasso.any_side(bounds, passes_through) {
            return Place::Across;
        }
        match self.lasso.place_of_point(middle) {
            Place::Inside if self.screen.planes.iter().any(|side| side.depth(centre, -half) < 0.0) => Place::Across,
            place @ (Place::Outside | Place::Across | Place::Inside) => place,
        }
    }

    fn is_cut_away(&self, aabb: &Aabb) -> bool {
        let (centre, half) = centre_and_half(aabb);
        self.screen.planes[self.screen.first_section..].iter().any(|side| side.depth(centre, half) < 0.0)
    }

    /// Two corners of a rectangle that holds a box's picture. None if the box reaches the plane of the eye.
    fn bounds_of(&self, aabb: &Aabb) -> Option<[DVec2; 2]> {
        let (centre, half) = centre_and_half(aabb);
        let (middle, w) = self.screen.project(centre);
        let least_w = w - self.screen.rows[2].truncate().abs().dot(half);
        let reach = |axis: DVec2| self.screen.gradient(axis, axis.dot(middle)).abs().dot(half) / least_w;
        let extent = DVec2::new(reach(DVec2::X), reach(DVec2::Y));
        (least_w > 0.0).then(|| [middle - extent, middle + extent])
    }
}

fn centre_and_half(aabb: &Aabb) -> (DVec3, DVec3) {
    let (min, max) = (aabb.min.as_dvec3(), aabb.max.as_dvec3());
    (min.midpoint(max), (max - min) / 2.0)
}
