use super::hit::{Shortlist, limited};
use super::sieve::Sieve;
use super::{Hit, Scope};
use crate::collide::{self, Body, Class, NO_TRIANGLE, Point, Proxy};
use crate::colliders::Id;
use crate::math::tolerance::BOUNDS_MARGIN;
use crate::math::{Bounds, lesser};
use crate::shape::{Crossing, Instance, Line, Ray};
use crate::tree::RayLanes;
use glam::DVec3;

#[derive(Clone, Copy)]
pub struct Rules {
    pub max_distance: f64,
    /// Whether a solid or a triangle that the ray starts in is hit at 0, or ignored.
    pub hit_inside: bool,
    /// Whether a triangle is hit from behind too.
    pub backfaces: bool,
}

impl Rules {
    pub const DEFAULT: Self = Self { max_distance: f64::INFINITY, hit_inside: true, backfaces: true };
}

/// A ray and the rules that it hits by.
pub struct Cast {
    pub ray: Ray,
    pub rules: Rules,
}

/// Is given a hit, and returns how far the search must still reach.
type Found<'a> = &'a mut dyn FnMut(&Hit) -> f64;

impl Scope<'_> {
    /// The nearest hit.
    #[inline(always)]
    pub fn raycast(&mut self, cast: &Cast) -> Hit {
        let mut nearest = Hit::MISS;
        self.follow(cast, &mut |hit| nearest.keep_nearer(hit));
        nearest
    }

    /// One hit for each collider, the nearest first.
    pub fn raycast_all(&mut self, cast: &Cast) -> Vec<Hit> {
        let mut all = Shortlist::new(usize::MAX);
        self.follow(cast, &mut |hit| all.offer(*hit));
        all.into_hits()
    }

    #[inline(never)]
    fn follow(&mut self, cast: &Cast, found: Found) {
        let aim = || {
            let sieve = Sieve::new(&cast.ray);
            let lanes = RayLanes::new(&Point::bounds_of(cast.ray.origin), cast.ray.direction);
            (lanes, move |proxy: &Proxy, reach| sieve.stops(proxy, reach))
        };
        self.walk_with(aim, cast.rules.max_distance, |id, body, reach| cast.meet(id, body, reach, found));
    }
}

impl Cast {
    /// Tells `found` if the ray hits a body, and returns the reach that is left. A hit well beyond it may be left out.
    #[inline(always)]
    pub(super) fn meet(&self, id: Id, body: &Body, reach: f64, found: Found) -> f64 {
        match body.mesh() {
            Some(mesh) => self.meet_mesh(id, body, mesh, reach, found),
            None => self.meet_whole(id, body, reach, found),
        }
    }

    #[inline(never)]
    fn meet_whole(&self, id: Id, body: &Body, reach: f64, found: Found) -> f64 {
        let form = body.form();
        let is_in_bounds = |point| body.class == Class::Unbounded || body.bounds.overlaps(&Point::bounds_of(point));
        let crossing = if is_in_bounds(self.ray.origin) && collide::touch(body, &Point::new(self.ray.origin).body()) {
            self.rules.hit_inside.then_some(Crossing { distance: 0.0, normal: -self.ray.direction })
        } else {
            form.cast(&self.ray, body.proxy.tolerance.as_dvec3())
        };
        let Some(Crossing { distance, normal }) = crossing else { return reach };
        let held =
            if is_in_bounds(self.ray.at(distance)) { Some(distance) } else { self.held_to(body.bounds, distance) };
        let within_limit = held.and_then(|distance| limited(distance, self.rules.max_distance));
        let Some(distance) = within_limit.filter(|&distance| distance <= reach) else { return reach };
        let point = form.closest_point(self.ray.at(distance), false);
        found(&Hit { id, distance, normal, point, triangle: NO_TRIANGLE })
    }

    /// Rounding along a huge shape may exceed the tolerance across it. A hit must still lie within the bounds that a
    /// tree goes by, or it would depend on the tree. None if the ray misses them.
    #[cold]
    fn held_to(&self, bounds: &Bounds, distance: f64) -> Option<f64> {
        Line::along(&self.ray).clipped(bounds, DVec3::ZERO).map(|(inside, _)| inside.start.max(distance))
    }

    #[inline(never)]
    fn meet_mesh(&self, id: Id, body: &Body, mesh: &Instance, reach: f64, found: Found) -> f64 {
        let Some((distance, index, starts_on_it)) = self.first_triangle(body, mesh, reach) else { return reach };
        let ((corner, normal), against) = (mesh.plane_of(index), -self.ray.direction);
        let (point, facing) = (self.ray.at(distance), normal.dot(against));
        // One that a zero scale has left without area has no plane.
        let (point, normal) = if starts_on_it || facing == 0.0 {
            (mesh.triangle(index).0.closest_point(point), against)
        } else {
            (point - normal * normal.dot(point - corner), normal * 1_f64.copysign(facing))
        };
        found(&Hit { id, distance, point, normal, triangle: index as i32 })
    }

    /// Its distance, its number, and whether the ray starts on it.
    fn first_triangle(&self, body: &Body, mesh: &Instance, reach: f64) -> Option<(f64, u32, bool)> {
        let (mut sight, mut first) = (None, (f64::INFINITY, 0, false));
        let margin = (body.proxy.tolerance * BOUNDS_MARGIN + Point::bounds_of(self.ray.origin).size()).max_element();
        mesh.search_along(&self.ray, margin, reach, &mut |index, box_distance| {
            let seen = sight.get_or_insert_with(|| mesh.sighted(&self.ray)).see(index);
            if !self.rules.backfaces && seen.is_back() {
                return lesser(first.0, reach);
            }
            let starts_on_it = box_distance == 0.0 && seen.may_hold_origin(margin) && self.starts_on(body, mesh, index);
            let distance = if starts_on_it { self.rules.hit_inside.then_some(0.0) } else { seen.distance() };
            if let Some(distance) = distance.and_then(|distance| limited(distance, self.rules.max_distance))
                && (distance, index) < (first.0, first.1)
            {
                first = (distance, index, starts_on_it);
            }
            lesser(first.0, reach)
        });
        first.0.is_finite().then_some(first)
    }

    #[cold]
    fn starts_on(&self, body: &Body, mesh: &Instance, triangle: u32) -> bool {
        collide::within(&body.part().triangle_of(mesh, triangle), &Point::new(self.ray.origin).body().part(), 0.0)
    }
}
