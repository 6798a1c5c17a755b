use super::ray_cull::RayCull;
use super::{Filter, Hit, Scope};
use crate::bvh::{BvhRay, STOP};
use crate::camera::Camera;
use crate::collide::{self, Body, Piece, PlacedRef, Point};
use crate::error::Result;
use crate::math::tolerance::{self, AABB_MARGIN};
use crate::memory;
use crate::proxy::{Class, Proxy};
use crate::shape::{Composite, Line, PartHit, PartId, PartRules, Ray, RayRules, Sides, SurfaceHit, WorldShape};
use crate::store::Id;
use glam::DVec3;

/// A ray, and the rules that say which of its hits count.
#[derive(Clone, Copy)]
pub struct Cast<'a> {
    pub ray: Ray,
    pub rules: RayRules,
    /// That of a pick, which sprites face.
    pub camera: Option<&'a Camera>,
    /// The ray goes on past a hit that this rejects. A filter's own callbacks come after it.
    pub accept: Option<&'a dyn Fn(&Hit) -> bool>,
    /// Whether any hit will do, rather than the first.
    pub is_any_hit: bool,
    pub skips_thin: bool,
}

/// Takes a hit, and returns the new cutoff of the search.
pub type Found<'a> = &'a mut dyn FnMut(&Hit) -> f64;

impl Scope<'_> {
    /// The nearest hit.
    #[inline(always)]
    pub fn raycast(&self, cast: &Cast) -> Hit {
        let mut nearest = Hit::MISS;
        self.traverse_ray(cast, &mut |hit| nearest.keep_nearer(hit));
        nearest
    }

    /// The nearest hit on a collider that is static or unbounded.
    pub fn raycast_at_fixed(&self, cast: &Cast) -> Hit {
        Self { filter: self.filter.without_dynamics(), ..*self }.raycast(cast)
    }

    /// Whether the ray hits anything.
    pub fn is_blocked(&self, cast: &Cast) -> bool {
        let mut is_blocked = false;
        self.traverse_ray(&Cast { is_any_hit: true, ..*cast }, &mut |_| {
            is_blocked = true;
            STOP
        });
        is_blocked
    }

    /// One hit for each collider, the nearest first.
    pub fn raycast_all(&self, cast: &Cast) -> Result<Vec<Hit>> {
        let (mut hits, mut outcome) = (Vec::new(), Ok(()));
        self.traverse_ray(cast, &mut |hit| {
            if outcome.is_ok() {
                outcome = memory::push(&mut hits, *hit, "results");
            }
            if outcome.is_ok() { f64::INFINITY } else { STOP }
        });
        hits.sort_unstable();
        outcome.map(|()| hits)
    }

    #[inline(always)]
    fn traverse_ray(&self, cast: &Cast, found: Found) {
        if self.filter.is_plain() {
            self.traverse_plain_ray(cast, found)
        } else {
            self.traverse_screened_ray(cast, found)
        }
    }

    /// It takes no notice of the filter's section planes and callbacks.
    pub(super) fn traverse_plain_ray(&self, cast: &Cast, found: Found) {
        let prepare = || {
            let cull = RayCull::new(&cast.ray);
            let bvh_ray = BvhRay::new(&Point::aabb_of(cast.ray.origin), cast.ray.direction.as_vec3a());
            (bvh_ray, move |proxy: &Proxy, cutoff| cull.misses(proxy, cutoff))
        };
        self.traverse_with(None, prepare, cast.rules.max_distance, |slot, cutoff| {
            let Some(sides) = self.filter.sides_of(self.store, slot) else { return cutoff };
            if cutoff == STOP || (cast.skips_thin && self.store.shape(slot).shape().is_thin()) {
                return cutoff;
            }
            cast.test(self.id(slot), &self.placed(slot), &sides, cutoff, found)
        });
    }
}

impl Cast<'_> {
    #[inline(always)]
    pub fn new(ray: Ray, rules: RayRules) -> Self {
        Self { ray, rules, camera: None, accept: None, is_any_hit: false, skips_thin: false }
    }

    /// None if both the direction and the distance are zero, so that nothing can be hit.
    #[inline(always)]
    pub fn checked(origin: DVec3, direction: DVec3, max_distance: f64, filter: &Filter) -> Result<Option<Self>> {
        let rules = filter.ray_rules(max_distance, true)?;
        Ok(Ray::checked(origin, direction, max_distance)?.map(|ray| Self::new(ray, rules)))
    }

    /// Calls `found` if the ray hits a collider, and returns the new cutoff. A hit beyond `cutoff` may be left out.
    #[inline(always)]
    pub fn test(&self, id: Id, collider: &PlacedRef, sides: &Sides, cutoff: f64, found: Found) -> f64 {
        match collider.with_composite(|composite| self.first_part(id, collider, &composite, sides, cutoff)) {
            Some(Some(PartHit { part, distance, point, normal })) => found(&Hit { id, distance, point, normal, part }),
            Some(None) => cutoff,
            None => self.test_whole(id, collider, cutoff, found),
        }
    }

    /// [`Self::test`] for a shape that has no parts.
    #[inline(never)]
    fn test_whole(&self, id: Id, collider: &PlacedRef, cutoff: f64, found: Found) -> f64 {
        let sprite = self.camera.and_then(|camera| camera.sprite_of(collider));
        let (is_sprite, tolerance) = (sprite.is_some(), collider.proxy.tolerance.as_dvec3());
        let shape = sprite.map_or_else(|| collider.shape(), WorldShape::Convex);
        let surface_hit = match &shape {
            WorldShape::Convex(square) if is_sprite => square.cast(&self.ray, tolerance).and_then(|hit| {
                Some(SurfaceHit { distance: tolerance::within_limit(hit.distance, self.rules.max_distance)?, ..hit })
            }),
            WorldShape::Convex(convex) => self.surface_hit(collider, || convex.cast(&self.ray, tolerance)),
            WorldShape::Unbounded(unbounded) => self.surface_hit(collider, || unbounded.cast(&self.ray, tolerance)),
            WorldShape::Composite(_) => unreachable!("`test` has dealt with composites"),
        };
        let Some(hit) = surface_hit.filter(|hit| hit.distance <= cutoff) else { return cutoff };
        let point = if let WorldShape::Convex(convex) = &shape {
            convex.point_of_hit(&self.ray, &hit, tolerance)
        } else {
            shape.closest_point(self.ray.at(hit.distance), false)
        };
        let hit = Hit { id, distance: hit.distance, normal: hit.normal, point, part: None };
        if self.accept.is_none_or(|accept| accept(&hit)) { found(&hit) } else { cutoff }
    }

    /// Applies the rules to a shape that has no parts. `from_outside` is called only if the ray starts outside it.
    #[inline(always)]
    fn surface_hit(
        &self,
        collider: &PlacedRef,
        from_outside: impl FnOnce() -> Option<SurfaceHit>,
    ) -> Option<SurfaceHit> {
        let is_in_aabb =
            |point: DVec3| collider.class == Class::Unbounded || collider.aabb.overlaps(&Point::aabb_of(point));
        let starts_inside = is_in_aabb(self.ray.origin) && collide::touch(collider, &Point::new(self.ray.origin).get());
        let SurfaceHit { mut distance, normal } = if starts_inside {
            self.rules.hit_inside.then_some(SurfaceHit { distance: 0.0, normal: -self.ray.direction })?
        } else {
            from_outside()?
        };
        // The rounding error along a huge shape may exceed the tolerance across it. The hit is kept inside the AABB,
        // because otherwise the result would depend on whether a BVH had culled the collider.
        if !is_in_aabb(self.ray.at(distance)) {
            distance = Line::along(&self.ray).clipped(collider.aabb, DVec3::ZERO)?.0.start.max(distance);
        }
        Some(SurfaceHit { distance: tolerance::within_limit(distance, self.rules.max_distance)?, normal })
    }

    #[inline(always)]
    fn first_part(
        &self,
        id: Id,
        collider: &PlacedRef,
        composite: &Composite,
        sides: &Sides,
        cutoff: f64,
    ) -> Option<PartHit> {
        let margin = (collider.proxy.tolerance * AABB_MARGIN + Point::aabb_of(self.ray.origin).size()).max_element();
        let accept = |&PartHit { part, distance, point, normal }: &PartHit| {
            self.accept.is_none_or(|accept| accept(&Hit { id, distance, point, normal, part }))
        };
        let parts = PartRules {
            margin,
            tolerance: collider.proxy.tolerance,
            starts_on: &|part| self.starts_on(collider, part),
            sides,
            is_surface_only: false,
            accept: self.accept.map(|_| &accept as _),
            is_any_hit: self.is_any_hit,
        };
        composite.cast(&self.ray, &self.rules, &parts, cutoff)
    }

    #[cold]
    fn starts_on(&self, collider: &PlacedRef, part: PartId) -> bool {
        let origin = Point::new(self.ray.origin).body();
        collider.aabb.overlaps(&origin.aabb)
            && matches!(collider.body(), Body::Composite(body)
            if collide::pieces_within(Piece::Convex(&body.part(part)), Piece::Convex(&origin), 0.0))
    }
}
