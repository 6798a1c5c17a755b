//! The calls that need no world. Their arguments and results are in the staging buffer.

use super::errors::Status;
use super::staging::answer;
use crate::query::{Hit, single};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub fn contains() -> Status {
    answer(&mut |message| Ok(single::contains(&*message.body()?, message.point("point")?).into()))
}

#[wasm_bindgen]
pub fn intersects() -> Status {
    answer(&mut |message| {
        let mut body = |name| message.body().map_err(|error| error.within(name));
        Ok(single::intersects(&*body("a")?, &*body("b")?).into())
    })
}

#[wasm_bindgen(js_name = closestPoint)]
pub fn closest_point() -> Status {
    answer(&mut |message| {
        let point = single::closest_point(&*message.body()?, message.point("point")?, message.flag());
        Ok(message.reply_vectors(&[point]))
    })
}

#[wasm_bindgen]
pub fn raycast() -> Status {
    answer(&mut |message| {
        let (shape, rules) = (message.body()?, message.rules()?);
        let hit = message.cast(rules, false)?.map_or(Hit::MISS, |cast| single::raycast(&shape, &cast));
        Ok(message.reply_hit(&hit))
    })
}

#[wasm_bindgen(js_name = screenRay)]
pub fn screen_ray() -> Status {
    answer(&mut |message| {
        let point = message.screen_point(["x", "y"])?;
        let (ray, _) = message.camera().ray(point)?;
        Ok(message.reply_vectors(&[ray.origin, ray.direction]))
    })
}

#[wasm_bindgen]
pub fn project() -> Status {
    answer(&mut |message| {
        let point = message.camera().project(message.point("worldPoint")?)?;
        Ok(message.reply_vectors(&[point]))
    })
}

#[wasm_bindgen]
pub fn unproject() -> Status {
    answer(&mut |message| {
        let point = message.camera().unproject(message.point("screenPoint")?)?;
        Ok(message.reply_vectors(&[point]))
    })
}
