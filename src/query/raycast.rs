use super::hit::{Shortlist, limited};
use super::{Hit, Scope};
use crate::collide::{self, Body, Class, Point};
use crate::colliders::Id;
use crate::math::Bounds;
use crate::math::tolerance::BOUNDS_MARGIN;
use crate::shape::{Crossing, Instance, Ray};
use crate::tree::{Probe, RayLanes};

#[derive(Clone, Copy)]
pub struct Rules {
    pub max_distance: f64,
    /// Whether a solid or a triangle that the ray starts in is hit at 0, or ignored.
    pub hit_inside: bool,
    /// Whether a triangle is hit from behind too.
    pub backfaces: bool,
}

/// A ray and the rules that it hits by.
pub struct Cast {
    ray: Ray,
    rules: Rules,
    /// Those of its origin.
    start: Bounds,
}

impl Scope<'_> {
    /// The nearest hit.
    #[inline(never)]
    pub fn raycast(&mut self, cast: &Cast) -> Option<Hit> {
        let mut nearest = None;
        self.follow(cast, &mut |hit| hit.offer(&mut nearest));
        nearest
    }

    /// One hit for each collider, the nearest first.
    pub fn raycast_all(&mut self, cast: &Cast) -> Vec<Hit> {
        let mut all = Shortlist::new(usize::MAX);
        self.follow(cast, &mut |hit| all.offer(*hit));
        all.into_hits()
    }

    /// Tells `found` of each collider that the ray hits. It returns how far the search must still reach.
    #[inline(always)]
    fn follow(&mut self, cast: &Cast, found: &mut dyn FnMut(&Hit) -> f64) {
        let lanes = RayLanes::new(&cast.start, cast.ray.direction);
        self.walk(&Probe::Ray(&lanes), cast.rules.max_distance, &mut |id, body, reach| {
            cast.hit(id, body, reach).as_ref().map_or(reach, &mut *found)
        });
    }
}

impl Cast {
    #[inline(always)]
    pub fn new(ray: Ray, rules: Rules) -> Self {
        Self { ray, rules, start: Point::bounds_of(ray.origin) }
    }

    /// A hit well beyond `reach` may be left out.
    #[inline(always)]
    pub(super) fn hit(&self, id: Id, body: &Body, reach: f64) -> Option<Hit> {
        match body.mesh() {
            Some(mesh) => self.hit_mesh(id, body, mesh, reach),
            None => self.hit_whole(id, body),
        }
    }

    #[inline(never)]
    fn hit_whole(&self, id: Id, body: &Body) -> Option<Hit> {
        let part = body.part();
        let may_start_inside = body.class == Class::Unbounded || body.bounds.overlaps(&self.start);
        let Crossing { distance, normal } =
            if may_start_inside && collide::touch(body, &Point::new(self.ray.origin).body()) {
                self.rules.hit_inside.then_some(Crossing { distance: 0.0, normal: -self.ray.direction })?
            } else {
                part.form.cast(&self.ray, part.tolerance)?
            };
        let distance = limited(distance, self.rules.max_distance)?;
        Some(Hit { id, distance, normal, point: part.form.closest_point(self.ray.at(distance), false), triangle: None })
    }

    #[inline(never)]
    fn hit_mesh(&self, id: Id, body: &Body, mesh: &Instance, reach: f64) -> Option<Hit> {
        let (distance, index, starts_on_it) = self.first_triangle(body, mesh, reach)?;
        let (triangle, against) = (mesh.triangle(index), -self.ray.direction);
        let normal = triangle.normal().unwrap_or(against);
        let point = self.ray.at(distance);
        Some(Hit {
            id,
            distance,
            point: point - normal * normal.dot(point - triangle.0[0]),
            normal: if starts_on_it { against } else { normal * normal.dot(against).signum() },
            triangle: Some(index),
        })
    }

    /// Its distance, its number, and whether the ray starts on it.
    fn first_triangle(&self, body: &Body, mesh: &Instance, reach: f64) -> Option<(f64, u32, bool)> {
        let (mut sight, mut first) = (None, (f64::INFINITY, 0, false));
        let margin = (body.proxy.tolerance * BOUNDS_MARGIN + self.start.size()).max_element();
        mesh.search_along(&self.ray, margin, reach, &mut |index, box_distance| {
            let seen = sight.get_or_insert_with(|| mesh.sighted(&self.ray)).see(index);
            if !self.rules.backfaces && seen.is_back() {
                return first.0.min(reach);
            }
            let starts_on_it = box_distance == 0.0 && seen.may_hold_origin(margin) && self.starts_on(body, mesh, index);
            let distance = if starts_on_it { self.rules.hit_inside.then_some(0.0) } else { seen.distance() };
            if let Some(distance) = distance.and_then(|distance| limited(distance, self.rules.max_distance))
                && (distance, index) < (first.0, first.1)
            {
                first = (distance, index, starts_on_it);
            }
            first.0.min(reach)
        });
        first.0.is_finite().then_some(first)
    }

    #[cold]
    fn starts_on(&self, body: &Body, mesh: &Instance, triangle: u32) -> bool {
        collide::within(&body.part().triangle_of(mesh, triangle), &Point::new(self.ray.origin).body().part(), 0.0)
    }
}
