//! The queries of the exported `World`.

use crate::messages::{
    self, BatchOptions, DebugLines, Floats, GetContact, GetContacts, GetDistance, GetImpact, IsBlocked, Nearest,
    NearestMany, Overlap, OverlapOptions, Pick, PickAll, PickOptions, PickPolygon, PickRect, Raycast, RaycastAll,
    RaycastMany, Shapecast,
};
use crate::staging::{answer, hand_over, keep, lend, reuse};
use crate::world::World;
use crate::{decode, encode};
use sweepcast::{Contact, Filter, Gap, Impact, RayHits, Rays, memory};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
impl World {
    pub fn raycast(&self) -> bool {
        answer(|Raycast { origin, direction, options }, lists| {
            let options = options.map(|options| decode::ray_options(options, lists));
            let (max_distance, filter) = options.unwrap_or((decode::NO_LIMIT, Filter::default()));
            Ok(self.0.raycast(origin, direction, max_distance, filter)?.map(encode::hit))
        })
    }

    pub fn raycast_all(&self) -> bool {
        answer(|RaycastAll { origin, direction, options }, lists| {
            let (max_distance, filter) = decode::ray_options(options, lists);
            encode::hits(self.0.raycast_all(origin, direction, max_distance, filter)?)
        })
    }

    pub fn raycast_many(&self) -> bool {
        answer(|RaycastMany { rays, options: BatchOptions { max_distances, exclude_owners, ray } }, lists| {
            let ((max_distance, filter), mut rays) = (decode::ray_options(ray, lists), Rays::new(lists.get(&rays)));
            rays.max_distances = max_distances.map(|rows| lists.get(&rows.0));
            rays.exclude_owners = exclude_owners.map(|rows| lists.get(&rows.0));
            let mut hits: RayHits = reuse();
            self.0.raycast_many(rays, max_distance, filter, &mut hits)?;
            let reply = messages::RayHits {
                ids: lend(&hits.ids),
                distances: lend(&hits.distances),
                normals: lend(&hits.normals),
            };
            keep(hits);
            Ok(reply)
        })
    }

    pub fn is_blocked(&self) -> bool {
        answer(|IsBlocked { from, to, options }, lists| {
            self.0.is_blocked(
                from,
                to,
                options.map_or_else(Filter::default, |options| decode::ray_options(options, lists).1),
            )
        })
    }

    pub fn pick(&self) -> bool {
        answer(|Pick { x, y, camera, options: PickOptions { radius, snap, clip, ray } }, lists| {
            let ((max_distance, filter), planes) =
                (decode::ray_options(ray, lists), decode::clip_planes(&clip, lists)?);
            let hit = self.0.pick_near(
                [x, y],
                &decode::camera(camera),
                decode::aim(radius, snap),
                max_distance,
                filter.clip(&planes),
            )?;
            Ok(hit.map(encode::hit))
        })
    }

    pub fn pick_all(&self) -> bool {
        answer(|PickAll { x, y, camera, options: PickOptions { radius, snap, clip, ray } }, lists| {
            let ((max_distance, filter), planes) =
                (decode::ray_options(ray, lists), decode::clip_planes(&clip, lists)?);
            encode::hits(self.0.pick_all_near(
                [x, y],
                &decode::camera(camera),
                decode::aim(radius, snap),
                max_distance,
                filter.clip(&planes),
            )?)
        })
    }

    pub fn pick_rect(&self) -> bool {
        answer(|PickRect { x0, y0, x1, y1, camera, options }, lists| {
            let (planes, (mode, filter)) =
                (decode::clip_planes(&options.clip, lists)?, decode::rect_options(options, lists));
            self.0.pick_rect([[x0, y0], [x1, y1]], &decode::camera(camera), mode, filter.clip(&planes)).map(encode::ids)
        })
    }

    pub fn pick_polygon(&self) -> bool {
        answer(|PickPolygon { points, camera, options }, lists| {
            let (planes, (mode, filter)) =
                (decode::clip_planes(&options.clip, lists)?, decode::rect_options(options, lists));
            self.0
                .pick_polygon(lists.get(&points), &decode::camera(camera), mode, filter.clip(&planes))
                .map(encode::ids)
        })
    }

    pub fn overlap(&self) -> bool {
        answer(|Overlap { shape, options: OverlapOptions { margin, filter } }, lists| {
            let (shape, filter) = (decode::collider(shape, lists)?, decode::filter(filter, lists));
            self.0.overlap_within(shape, margin.unwrap_or_default(), filter).map(encode::ids)
        })
    }

    pub fn nearest(&self) -> bool {
        answer(|Nearest { point, options }, lists| {
            let (max_distance, filter) = decode::range_options(options, lists);
            Ok(self.0.nearest(point, max_distance, filter)?.map(encode::hit))
        })
    }

    pub fn nearest_many(&self) -> bool {
        answer(|NearestMany { point, count, options }, lists| {
            let (max_distance, filter) = decode::range_options(options, lists);
            encode::hits(self.0.nearest_many(point, count as usize, max_distance, filter)?)
        })
    }

    pub fn shapecast(&self) -> bool {
        answer(|Shapecast { shape, direction, options }, lists| {
            let (max_distance, filter) = decode::range_options(options, lists);
            Ok(self.0.shapecast(decode::collider(shape, lists)?, direction, max_distance, filter)?.map(encode::hit))
        })
    }

    pub fn get_contact(&self) -> bool {
        answer(|GetContact { a, b }, _| {
            let reply =
                |Contact { normal, depth, point_a, point_b, .. }| messages::Contact { normal, depth, point_a, point_b };
            Ok(self.0.contact(a, b)?.map(reply))
        })
    }

    /// Replies with a normal and a depth for each pair, which are zeros where there is no contact.
    pub fn get_contacts(&self) -> bool {
        answer(|GetContacts { pairs }, lists| {
            let row = |Contact { normal: [x, y, z], depth, .. }| [x, y, z, depth].map(|number| number as f32 + 0.0);
            let rows = self.0.contacts(lists.get(&pairs))?.map(|contact| contact.map_or([0.0; 4], row));
            Ok(floats(memory::collect(rows, "results")?))
        })
    }

    pub fn get_distance(&self) -> bool {
        answer(|GetDistance { a, b, options }, _| {
            let gap = self.0.distance(a, b, options.max_distance.unwrap_or(decode::NO_LIMIT))?;
            Ok(gap.map(|Gap { distance, point_a, point_b, .. }| messages::Gap { distance, point_a, point_b }))
        })
    }

    pub fn get_impact(&self) -> bool {
        answer(|GetImpact { a, b }, _| {
            Ok(self.0.impact(a, b).map(|Impact { time, point, normal, .. }| messages::Impact { time, point, normal }))
        })
    }

    pub fn debug_lines(&self) -> bool {
        answer(|DebugLines { options }, lists| {
            Ok(floats(self.0.debug_lines(decode::filter(options, lists))?.into_flattened()))
        })
    }
}

fn floats<const N: usize>(rows: Vec<[f32; N]>) -> Floats {
    Floats { floats: hand_over(rows.into_flattened()) }
}
