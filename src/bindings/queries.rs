//! The queries of the `World` class. Their arguments and results are in the staging buffer.

use super::errors::{Status, status};
use super::staging::{Message, with_message};
use super::world::World;
use crate::check;
use crate::colliders::Id;
use crate::error::Result;
use crate::math::lesser;
use crate::memory::{afford, keep_spare_for};
use crate::query::{Cast, Filter, Hit, Rules, Scope};
use crate::shape::Ray;
use glam::{DVec3, Vec3};
use wasm_bindgen::prelude::*;

const BYTES_TO_SORT_A_HIT: usize = 160;

#[wasm_bindgen]
impl World {
    /// Replies with the nearest hit, and returns whether there is one.
    pub fn raycast(&mut self, has_options: bool) -> Status {
        keep_spare_for(self.slots());
        status(with_message(|message| {
            let [x, y, z, dx, dy, dz, max_distance] = message.tail();
            let plain = Rules { max_distance: check::max_distance(max_distance, "maxDistance")?, ..Rules::DEFAULT };
            let (rules, filter) =
                if has_options { (message.rules()?, message.filter()) } else { (plain, Filter::DEFAULT) };
            let ray = Ray::checked(DVec3::new(x, y, z), DVec3::new(dx, dy, dz), rules.max_distance)?;
            Ok(ray.map_or(0, |ray| message.reply_hit(&self.0.scope_for_a_ray(filter).raycast(&Cast { ray, rules }))))
        }))
    }
}

impl World {
    pub fn pick(&mut self, message: &mut Message) -> Result<u32> {
        let rules = message.rules()?;
        let Some(cast) = message.cast(rules, true)? else { return Ok(0) };
        let hit = self.0.scope_for_a_ray(message.filter()).raycast(&cast);
        Ok(message.reply_hit(&hit))
    }

    /// Like the other calls that reply with a list, it returns how many numbers that has.
    pub fn cast_all(&mut self, message: &mut Message, is_pick: bool) -> Result<u32> {
        let rules = message.rules()?;
        let Some(cast) = message.cast(rules, is_pick)? else { return Ok(0) };
        self.afford_hits(usize::MAX)?;
        let hits = self.0.scope_for_a_ray(message.filter()).raycast_all(&cast);
        message.list_hits(hits)
    }

    /// Each ray's first five numbers become its hit's id, distance and normal.
    #[inline(never)]
    pub fn cast_many(&mut self, message: &mut Message, count: usize) -> Result<u32> {
        let rays: &mut [[f64; 6]] = bytemuck::cast_slice_mut(message.array(12 * count));
        let (rules, limits, owners) = (message.rules()?, message.words(), message.words());
        // A NaN among the limits is passed on, to be refused.
        let limit = |row: usize| {
            limits.get(row).map_or(rules.max_distance, |&bits| lesser(rules.max_distance, f32::from_bits(bits).into()))
        };
        // In a pass of their own, the square roots overlap.
        for (row, ray) in rays.iter_mut().enumerate() {
            normalise(ray, limit(row)).map_err(|error| error.in_row(row))?;
        }
        let mut scope = self.scope(message, count);
        for (row, ray) in rays.iter_mut().enumerate() {
            scope.filter.exclude_owners[1] = owners.get(row).copied().unwrap_or(0);
            let cast = Cast { ray: ray_of(ray), rules: Rules { max_distance: limit(row), ..rules } };
            let Hit { id, distance, normal, .. } =
                if cast.ray.direction.length_squared() == 0.0 { Hit::MISS } else { scope.raycast(&cast) };
            let normal = normal + 0.0;
            *ray = [id.into(), distance, normal.x, normal.y, normal.z, 0.0];
        }
        Ok(0)
    }

    pub fn overlap(&mut self, message: &mut Message) -> Result<u32> {
        let (shape, margin) = (message.body()?, message.number());
        check::coordinates(Vec3::splat(margin as f32), "margin")?;
        let ids = self.scope(message, 1).overlap(&shape, margin);
        Ok(message.list_ids(ids))
    }

    pub fn nearest(&mut self, message: &mut Message, count: usize) -> Result<u32> {
        let (point, max_distance) = (message.point("point")?, message.max_distance()?);
        self.afford_hits(count)?;
        let hits = self.scope(message, 1).nearest(point, count, max_distance);
        message.list_hits(hits)
    }

    pub fn shapecast(&mut self, message: &mut Message) -> Result<u32> {
        let (shape, max_distance) = (message.body()?, message.max_distance()?);
        let direction = check::heading(message.vec3(), max_distance)?;
        let hit = self.scope(message, 1).shapecast(&shape, direction, max_distance)?;
        Ok(message.reply_hit(&hit))
    }

    pub fn pick_rect(&mut self, message: &mut Message) -> Result<u32> {
        let (a, b) = (message.screen_point(["x0", "y0"])?, message.screen_point(["x1", "y1"])?);
        let Some(frustum) = &message.camera().frustum(a, b)? else { return Ok(0) };
        let ids = self.scope(message, 1).in_frustum(frustum, message.flag());
        Ok(message.list_ids(ids))
    }

    /// Replies with the depth, the normal and the two points, and returns whether they touch.
    pub fn contact(&self, message: &mut Message, a: Id, b: Id) -> Result<u32> {
        let Some(gap) = self.0.contact(a, b)? else { return Ok(0) };
        message.reply(&[gap.depth()]);
        Ok(message.reply_vectors(&[gap.normal, gap.on_a(), gap.on_b]))
    }

    /// Replies with a list: a normal and a depth for each pair.
    pub fn contacts(&self, message: &mut Message) -> Result<u32> {
        let (pairs, mut length) = (message.words(), 0);
        message.reserve_list(2 * pairs.len())?;
        for &[a, b] in pairs.as_chunks().0 {
            let gap = self.0.contact(a, b).ok().flatten();
            length = message.list(&gap.map_or([0.0; 4], |gap| gap.normal.extend(gap.depth()).into()));
        }
        Ok(length)
    }

    #[inline(never)]
    fn afford_hits(&self, most: usize) -> Result<()> {
        afford(BYTES_TO_SORT_A_HIT * most.min(self.0.colliders().len()), "results")
    }

    /// Reads a filter.
    #[inline(never)]
    fn scope<'a, 'm: 'a>(&'a mut self, message: &mut Message<'m>, queries: usize) -> Scope<'a> {
        self.0.scope(message.filter(), queries)
    }
}

#[inline(always)]
fn ray_of(&[x, y, z, along @ ..]: &[f64; 6]) -> Ray {
    Ray { origin: DVec3::new(x, y, z), direction: DVec3::from_array(along) }
}

/// Checks a ray of a batch, and brings its direction to length 1 unless it is at rest.
fn normalise(row: &mut [f64; 6], limit: f64) -> Result<()> {
    let (Ray { origin, direction }, limit) = (ray_of(row), check::max_distance(limit, "maxDistances")?);
    if let Some(ray) = Ray::checked(origin, direction, limit).map_err(|error| error.within("rays"))? {
        [row[3], row[4], row[5]] = ray.direction.to_array();
    }
    Ok(())
}
