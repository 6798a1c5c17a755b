//! What can be seen within a radius of a screen point, and what is hidden there.

use super::covers::Covers;
use super::cut::Cut;
use super::gap::{PIXEL_TIE, Spot};
use super::{Screen, slabs_of};
use crate::bvh::{BvhQuery, Distance, Slab};
use crate::camera::Side;
use crate::collide::{Body, ConvexBody, Piece};
use crate::query::{Cast, Hit, Scope};
use crate::shape::{Convex, Line, Ray, RayRules};
use crate::store::Id;
use glam::{DVec2, DVec3, Vec4};

/// A point is hidden only by a surface that it is more than this many tolerances behind.
const DEPTH_SLACK: f64 = 4.0;
/// A line that is hidden at its nearest point is tried at up to this many places on each side of that.
const LINE_SAMPLES: f64 = 12.0;
/// How often the gap between a hidden place and a visible one is halved.
pub const BISECTIONS: usize = 10;

/// A visible point of a collider, and how far it is from the screen point.
#[derive(Clone, Copy)]
pub struct Sighting {
    pub gap: f64,
    pub hit: Hit,
}

impl Sighting {
    /// A tie on the screen goes to the one that is nearer to the camera.
    pub fn is_before(&self, other: &Self) -> bool {
        if (self.gap - other.gap).abs() > PIXEL_TIE { self.gap < other.gap } else { self.hit < other.hit }
    }
}

/// The nearest sighting so far.
pub struct Nearest {
    pub best: Option<Sighting>,
    pub limit: f64,
}

impl Nearest {
    pub fn cutoff(&self) -> f64 {
        self.best.map_or(self.limit, |best| best.gap) + PIXEL_TIE
    }

    pub fn would_take(&self, sighting: &Sighting) -> bool {
        sighting.gap <= self.cutoff() && self.best.is_none_or(|best| sighting.is_before(&best))
    }

    pub fn offer(&mut self, sighting: Option<Sighting>) {
        self.best = sighting.filter(|sighting| self.would_take(sighting)).or(self.best);
    }
}

pub struct Sight<'a> {
    pub scope: Scope<'a>,
    pub(super) screen: Screen<'a>,
    pub radius: f64,
    pub rules: RayRules,
    /// The surface that is under the screen point.
    pub under: Option<Hit>,
    rows: [Vec4; 3],
    slabs: Vec<Slab>,
    /// If one face or convex shape fills the whole radius, all that is behind this plane is hidden by it.
    backdrop: Option<Side>,
    covers: Covers,
}

impl<'a> Sight<'a> {
    pub(super) fn new(scope: Scope<'a>, screen: Screen<'a>, radius: f64, rules: RayRules) -> Self {
        let rows = screen.rows.map(|row| row.as_vec4());
        let mut sight = Self {
            scope,
            screen,
            radius,
            rules,
            under: None,
            rows,
            slabs: Vec::new(),
            backdrop: None,
            covers: Covers::default(),
        };
        sight.under = sight.surface_at(DVec2::ZERO);
        sight.backdrop = sight.under.and_then(|under| sight.backdrop_of(&under));
        sight.slabs = slabs_of(sight.screen.planes.iter().chain(&sight.backdrop));
        sight
    }

    /// A box's distance is that of its picture from the screen point.
    pub fn query(&self) -> BvhQuery<'_> {
        BvhQuery { slabs: &self.slabs, ..BvhQuery::new(Distance::OnScreen(&self.rows)) }
    }

    pub fn nothing_yet(&self) -> Nearest {
        Nearest { best: None, limit: self.radius }
    }

    /// The first surface behind a point of the screen.
    pub fn surface_at(&self, offset: DVec2) -> Option<Hit> {
        let (ray, length) = self.screen.camera.pick_ray(self.screen.centre + offset).ok()??;
        self.scope.raycast(&self.cast(ray, length)).found()
    }

    /// A spot of a piece as a hit, whether or not it is hidden. None if it is beyond the greatest distance.
    pub fn sighting(&self, id: Id, piece: &ConvexBody, spot: &Spot) -> Option<Sighting> {
        let (Ray { direction, .. }, distance) = self.screen.sight_to(spot.point);
        let face = Piece::Convex(piece).as_triangle().and_then(|triangle| triangle.normal());
        let normal = face.map_or(-direction, |face| face * -face.dot(direction).signum());
        let hit = Hit { id, distance, point: spot.point, normal, part: piece.part };
        (distance <= self.rules.max_distance).then_some(Sighting { gap: spot.offset.length(), hit })
    }

    /// The first surface in front of a point that has this tolerance.
    pub fn occluder_of(&self, point: DVec3, tolerance: DVec3) -> Option<Hit> {
        let (ray, length) = self.screen.sight_to(point);
        let hides = |hit: &Hit| {
            let own = self
                .scope
                .store
                .ids()
                .slot(hit.id)
                .map_or(DVec3::ZERO, |slot| self.scope.placed(slot).proxy.tolerance.as_dvec3());
            (hit.point - point).dot(hit.normal) > DEPTH_SLACK * (tolerance + own).element_sum()
        };
        self.scope.raycast(&Cast { accept: Some(&hides), ..self.cast(ray, length) }).found()
    }

    /// Offers a spot, if it would be the nearest and can be seen. Returns false if it would be the nearest and cannot.
    pub fn offer_spot(&self, id: Id, piece: &ConvexBody, spot: &Spot, nearest: &mut Nearest) -> bool {
        let Some(sighting) = self.sighting(id, piece, spot).filter(|sighting| nearest.would_take(sighting)) else {
            return true;
        };
        let is_visible = self.is_visible(&sighting.hit, piece.tolerance);
        nearest.offer(is_visible.then_some(sighting));
        is_visible
    }

    /// Offers the nearest point of a piece's edge that can be seen. `onto` takes a point of the segment to the edge, and is None
    /// where there is no edge.
    pub fn offer_segment(
        &self,
        id: Id,
        piece: &ConvexBody,
        [from, to]: [DVec3; 2],
        onto: &dyn Fn(DVec3) -> Option<DVec3>,
        nearest: &mut Nearest,
    ) {
        let (line, along) = (Line::segment(from, to), to - from);
        let support = |way| line.support(way);
        let Some(cut) = Cut::new(&support, &piece.aabb, piece.tolerance, &self.screen.planes) else { return };
        let [from, to] = [-along, along].map(|way| self.screen.spot(cut.support(way)));
        let (start, length) = (from.nearest_fraction(&to), from.offset.distance(to.offset));
        let least_gap = from.towards(&to, start).offset.length();
        let sighting_at = |fraction: f64, nearest: &Nearest| {
            let spot = from.towards(&to, fraction);
            let point = (spot.offset.length() <= nearest.cutoff()).then(|| onto(spot.point))??;
            self.sighting(id, piece, &self.screen.spot(point)).filter(|sighting| nearest.would_take(sighting))
        };
        let is_covered = |fractions: [f64; 2]| {
            let spots = fractions.map(|fraction| from.towards(&to, fraction)).map(|spot| (spot.offset, spot.point));
            self.covers.hide(&spots, DEPTH_SLACK * piece.tolerance.element_sum())
        };
        let visible_at = |fraction, nearest: &Nearest| {
            let sighting = (!is_covered([fraction; 2])).then(|| sighting_at(fraction, nearest))?;
            sighting.filter(|sighting| self.is_visible(&sighting.hit, piece.tolerance))
        };
        if least_gap > nearest.cutoff() {
            return;
        }
        if !is_covered([start; 2]) {
            let Some(first) = sighting_at(start, nearest) else { return };
            if self.is_visible(&first.hit, piece.tolerance) {
                return nearest.offer(Some(first));
            }
        }
        // It is hidden at its nearest point, and may come out from behind something.
        for end in [0.0, 1.0] {
            let span =
                ((nearest.cutoff().powi(2) - least_gap.powi(2)).max(0.0).sqrt() / length).min((end - start).abs());
            let count = (2.0 * span * length).ceil().min(LINE_SAMPLES);
            let step = span.copysign(end - start) / count;
            if span == 0.0 || is_covered([start, start + step * count]) {
                continue;
            }
            let seen = (1..=count as u32)
                .map(|at| start + step * f64::from(at))
                .find_map(|at| Some((at, visible_at(at, nearest)?)));
            let Some((mut shown, mut sighting)) = seen else { continue };
            let mut hidden = shown - step;
            for _ in 0..BISECTIONS {
                let middle = shown.midpoint(hidden);
                match visible_at(middle, nearest) {
                    Some(nearer) => (shown, sighting) = (middle, nearer),
                    None => hidden = middle,
                }
            }
            nearest.offer(Some(sighting));
        }
    }

    fn is_visible(&self, hit: &Hit, tolerance: DVec3) -> bool {
        self.backdrop.is_none_or(|backdrop| backdrop.depth(hit.point, tolerance * DEPTH_SLACK) >= 0.0)
            && !self
                .covers
                .hide(&[(self.screen.project(hit.point).0, hit.point)], DEPTH_SLACK * tolerance.element_sum())
            && self.occluder_of(hit.point, tolerance).inspect(|front| self.remember(front)).is_none()
            && self.scope.approves(hit)
    }

    /// A callback or a section plane may let a pick through any part of a triangle.
    fn remember(&self, front: &Hit) {
        if let Some(slot) = self.scope.store.ids().slot(front.id).filter(|_| self.scope.filter.is_plain())
            && let (Body::Composite(surface), Some(part)) = (self.scope.placed(slot).body(), front.part)
            && let Convex::Triangle(triangle) = surface.part(part).shape
            && front.distance > 0.0
        {
            self.covers.add(&self.screen, &triangle, front, DEPTH_SLACK * surface.tolerance.element_sum());
        }
    }

    fn cast(&self, ray: Ray, length: f64) -> Cast<'a> {
        let rules = RayRules { max_distance: self.rules.max_distance.min(length), ..self.rules };
        Cast { camera: Some(self.screen.camera), skips_thin: true, ..Cast::new(ray, rules) }
    }

    /// A callback or a section plane may let a pick through anywhere, so with those there is none.
    fn backdrop_of(&self, under: &Hit) -> Option<Side> {
        let slot =
            self.scope.store.ids().slot(under.id).filter(|_| self.scope.filter.is_plain() && under.distance > 0.0)?;
        let (body, near) = (self.screen.body_of(&self.scope.placed(slot)), self.screen.near_plane());
        let part = if let Body::Composite(_) = body { Some(under.part?) } else { None };
        let depth = body.with_piece(part, |piece| {
            let Piece::Convex(piece) = piece else { return None };
            let depth_along = |(ray, _): &(Ray, f64)| Some(near.height(ray.at(entry_of(&piece.shape, ray)?)));
            self.screen.frustum.edges.iter().try_fold(0.0, |deepest: f64, edge| Some(deepest.max(depth_along(edge)?)))
        })?;
        let slack = DEPTH_SLACK * body.tolerance().element_sum();
        Some(Side::new(-near.inwards, depth + slack - near.height(DVec3::ZERO)))
    }
}

fn entry_of(shape: &Convex, ray: &Ray) -> Option<f64> {
    let Convex::Triangle(triangle) = shape else {
        return shape.cast(ray, DVec3::ZERO).map(|hit| hit.distance).filter(|&distance| distance > 0.0);
    };
    let normal = triangle.normal()?;
    let distance = normal.dot(triangle.0[0] - ray.origin) / normal.dot(ray.direction);
    (distance > 0.0 && triangle.barycentric(ray.at(distance)).min_element() >= 0.0).then_some(distance)
}
