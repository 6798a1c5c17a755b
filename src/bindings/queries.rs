//! The queries of the `World` class. Their arguments and results are in the staging buffer.

use super::output::{reply_with_hit, reply_with_hits, reply_with_ids};
use super::staging::{reply_with_list, with_message};
use super::world::World;
use crate::check;
use crate::colliders::Id;
use crate::error::Result;
use crate::query::{Cast, Hit, Rules, Scope};
use crate::shape::Ray;
use glam::{DVec3, Vec3};
use wasm_bindgen::prelude::*;

type JsResult<T> = std::result::Result<T, JsValue>;

#[wasm_bindgen]
impl World {
    /// Replies with the nearest hit, if there is one.
    pub fn cast(&mut self, is_pick: bool) -> JsResult<bool> {
        let hit = with_message(|message| {
            Result::Ok(message.cast(is_pick)?.and_then(|(cast, filter)| self.0.scope(filter, 1).raycast(&cast)))
        });
        Ok(reply_with_hit(hit?))
    }

    /// Like the other calls that reply with a list, it returns the list's length.
    #[wasm_bindgen(js_name = castAll)]
    pub fn cast_all(&mut self, is_pick: bool) -> JsResult<usize> {
        let hits = with_message(|message| {
            Result::Ok(message.cast(is_pick)?.map(|(cast, filter)| self.0.scope(filter, 1).raycast_all(&cast)))
        });
        Ok(reply_with_hits(&hits?.unwrap_or_default())?)
    }

    /// Each ray's first five numbers become its hit's id, distance and normal.
    #[wasm_bindgen(js_name = castMany)]
    pub fn cast_many(&mut self, count: usize) -> JsResult<()> {
        with_message(|message| {
            let rays: &mut [[f64; 6]] = bytemuck::cast_slice_mut(message.array(12 * count));
            let (rules, filter) = (message.rules()?, message.filter());
            let (limits, owners) = (message.list(), message.list());
            let mut scope = self.0.scope(filter, count);
            for (row, ray) in rays.iter_mut().enumerate() {
                scope.filter.exclude_owners[1] = owners.get(row).copied().unwrap_or(0);
                let limit = limits.get(row).map_or(f64::INFINITY, |&bits| f32::from_bits(bits).into());
                let hit = cast_row(&mut scope, ray, rules, limit).map_err(|error| error.in_row(error.field, row))?;
                let (id, distance, normal) =
                    hit.map_or((0, f64::INFINITY, DVec3::ZERO), |hit| (hit.id, hit.distance, hit.normal + 0.0));
                *ray = [id.into(), distance, normal.x, normal.y, normal.z, 0.0];
            }
            Ok(())
        })
    }

    pub fn overlap(&mut self) -> JsResult<usize> {
        let ids = with_message(|message| {
            let (shape, margin) = (message.body()?, message.number());
            check::coordinates(Vec3::splat(margin as f32), "margin")?;
            Result::Ok(self.0.scope(message.filter(), 1).overlap(&shape, margin))
        });
        Ok(reply_with_ids(&ids?)?)
    }

    pub fn nearest(&mut self, count: usize) -> JsResult<usize> {
        let hits = with_message(|message| {
            let (point, max_distance) = (message.point("point")?, message.max_distance()?);
            Result::Ok(self.0.scope(message.filter(), 1).nearest(point, count, max_distance))
        });
        Ok(reply_with_hits(&hits?)?)
    }

    pub fn shapecast(&mut self) -> JsResult<bool> {
        let hit = with_message(|message| {
            let (shape, max_distance) = (message.body()?, message.max_distance()?);
            let direction = check::heading(message.vec3(), max_distance)?;
            self.0.scope(message.filter(), 1).shapecast(&shape, direction, max_distance)
        });
        Ok(reply_with_hit(hit?))
    }

    #[wasm_bindgen(js_name = pickRect)]
    pub fn pick_rect(&mut self) -> JsResult<usize> {
        let ids = with_message(|message| {
            let (a, b) = (message.screen_point(["x0", "y0"])?, message.screen_point(["x1", "y1"])?);
            let frustum = message.camera().frustum(a, b)?;
            Result::Ok(frustum.map(|frustum| self.0.scope(message.filter(), 1).in_frustum(&frustum, message.flag())))
        });
        Ok(reply_with_ids(&ids?.unwrap_or_default())?)
    }

    /// Replies with the depth, the normal and the two points, if they touch.
    pub fn contact(&self, a: Id, b: Id) -> JsResult<bool> {
        let Some(gap) = self.0.contact(a, b)? else { return Ok(false) };
        with_message(|message| {
            message.reply(&[(-gap.distance).max(0.0)]);
            [gap.normal, gap.on_a(), gap.on_b].iter().for_each(|vector| message.reply(vector.as_ref()));
        });
        Ok(true)
    }

    /// Replies with a normal and a depth for each pair.
    pub fn contacts(&self, count: usize) -> JsResult<usize> {
        let contact = |&[a, b]: &[Id; 2]| {
            let gap = self.0.contact(a, b).ok().flatten();
            gap.map_or([0.0; 4], |gap| gap.normal.extend((-gap.distance).max(0.0)).into())
        };
        let rows: Vec<_> = with_message(|message| message.array(2 * count).as_chunks().0.iter().map(contact).collect());
        Ok(reply_with_list(4 * count, &|at| rows.as_flattened()[at])?)
    }
}

fn cast_row(scope: &mut Scope, [x, y, z, along @ ..]: &[f64; 6], rules: Rules, limit: f64) -> Result<Option<Hit>> {
    let max_distance = check::max_distance(limit, "maxDistances")?.min(rules.max_distance);
    let ray = Ray::checked(DVec3::new(*x, *y, *z), DVec3::from_array(*along), max_distance);
    let ray = ray.map_err(|error| error.within("rays"))?;
    Ok(ray.and_then(|ray| scope.raycast(&Cast::new(ray, Rules { max_distance, ..rules }))))
}
