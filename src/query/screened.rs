//! Rays whose filter has section planes or callbacks.

use super::raycast::Found;
use super::{Cast, Hit, Scope};
use crate::api;
use crate::collide::{self, Point};
use crate::shape::{Ray, RayRules};

impl Scope<'_> {
    /// A solid that a section plane cuts is hit on the cut.
    #[inline(never)]
    pub(super) fn traverse_screened_ray(&self, cast: &Cast, found: Found) {
        let Cast { ray, rules, .. } = *cast;
        let (mut start, mut end, mut cut_normal) = (0.0, rules.max_distance, -ray.direction);
        for side in self.filter.sections() {
            let (height, rate) = (side.height(ray.origin), side.inwards.dot(ray.direction));
            if rate > 0.0 && -height / rate > start {
                (start, cut_normal) = (-height / rate, -side.inwards);
            } else if rate < 0.0 {
                end = end.min(-height / rate);
            } else if rate == 0.0 && height < 0.0 {
                return;
            }
        }
        let is_cut = |hit: &Hit| start > 0.0 && hit.distance == 0.0;
        let restored = |hit: &Hit| Hit {
            distance: hit.distance + start,
            normal: if is_cut(hit) { cut_normal } else { hit.normal },
            ..*hit
        };
        let holds_origin = |hit: &Hit| {
            self.store
                .ids()
                .slot(hit.id)
                .is_some_and(|slot| collide::touch(&self.placed(slot), &Point::new(ray.origin).get()))
        };
        let accept = |hit: &Hit| {
            let (is_skipped, hit) = (is_cut(hit) && !rules.hit_inside && holds_origin(hit), restored(hit));
            !is_skipped && cast.accept.is_none_or(|accept| accept(&hit)) && self.approves(&hit)
        };
        if start <= end {
            let rules = RayRules { max_distance: end - start, hit_inside: rules.hit_inside || start > 0.0, ..rules };
            let rest = Cast { ray: Ray { origin: ray.at(start), ..ray }, rules, accept: Some(&accept), ..*cast };
            // The cutoff leaves room for the rounding of the sum, so that ties still reach `found`.
            self.traverse_plain_ray(&rest, &mut |hit| found(&restored(hit)) * (1.0 + f64::EPSILON) - start);
        }
    }

    /// The word of both of the filter's callbacks.
    pub(super) fn approves(&self, hit: &Hit) -> bool {
        self.filter.approves(hit.id) && self.filter.accepts(|| api::Hit::as_filter_asks(*hit, self.store, &self.filter))
    }
}
