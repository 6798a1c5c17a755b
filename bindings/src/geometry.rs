//! The calls that need no world.

use crate::messages::{
    self, ClosestPoint, Contains, GetScreenRay, Intersects, Point, PointOptions, Project, RaycastShape, Unproject,
};
use crate::staging::answer;
use crate::{decode, encode};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub fn contains() -> bool {
    answer(|Contains { shape, point }, lists| sweepcast::contains(&decode::collider(shape, lists)?, point))
}

#[wasm_bindgen]
pub fn closest_point() -> bool {
    answer(|ClosestPoint { shape, point, options: PointOptions { surface } }, lists| {
        Ok(Point { point: sweepcast::closest_point(&decode::collider(shape, lists)?, point, surface == Some(true))? })
    })
}

#[wasm_bindgen]
pub fn intersects() -> bool {
    answer(|Intersects { a, b }, lists| {
        // Both are decoded before either can fail, so that neither leaves a geometry staged.
        let [a, b] = [("a", a), ("b", b)]
            .map(|(name, shape)| decode::collider(shape, lists).map_err(|error| error.within(name)));
        sweepcast::intersects(&a?, &b?)
    })
}

#[wasm_bindgen]
pub fn raycast_shape() -> bool {
    answer(|RaycastShape { shape, origin, direction, options }, lists| {
        let (max_distance, filter) = decode::ray_options(options, lists);
        Ok(sweepcast::raycast(&decode::collider(shape, lists)?, origin, direction, max_distance, filter)?
            .map(encode::hit))
    })
}

#[wasm_bindgen]
pub fn get_screen_ray() -> bool {
    answer(|GetScreenRay { x, y, camera }, _| {
        let ray = decode::camera(camera).screen_ray([x, y])?;
        Ok(messages::ScreenRay { origin: ray.origin, direction: ray.direction })
    })
}

#[wasm_bindgen]
pub fn project() -> bool {
    answer(|Project { world_point, camera }, _| Ok(Point { point: decode::camera(camera).project(world_point)? }))
}

#[wasm_bindgen]
pub fn unproject() -> bool {
    answer(|Unproject { screen_point, camera }, _| Ok(Point { point: decode::camera(camera).unproject(screen_point)? }))
}
