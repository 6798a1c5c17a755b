//! The calls that need no world. Their arguments and results are in the staging buffer.

use super::output::reply_with_hit;
use super::staging::{Message, with_message};
use crate::error::Result;
use crate::query::single;
use wasm_bindgen::prelude::*;

type JsResult<T> = std::result::Result<T, JsValue>;

/// Runs a call whose result is numbers.
fn replying<const N: usize>(call: fn(&mut Message) -> Result<[f64; N]>) -> JsResult<()> {
    Ok(with_message(|message| call(message).map(|numbers| message.reply(&numbers)))?)
}

#[wasm_bindgen]
pub fn contains() -> JsResult<bool> {
    with_message(|message| Ok(single::contains(&message.body()?, message.point("point")?)))
}

#[wasm_bindgen]
pub fn intersects() -> JsResult<bool> {
    with_message(|message| {
        let mut body = |name| message.body().map_err(|error| error.within(name));
        Ok(single::intersects(&body("a")?, &body("b")?))
    })
}

#[wasm_bindgen(js_name = closestPoint)]
pub fn closest_point() -> JsResult<()> {
    replying(|message| Ok(single::closest_point(&message.body()?, message.point("point")?, message.flag()).into()))
}

#[wasm_bindgen]
pub fn raycast() -> JsResult<bool> {
    let hit = with_message(|message| {
        let shape = message.body()?;
        Result::Ok(message.cast(false)?.and_then(|(cast, _)| single::raycast(&shape, &cast)))
    });
    Ok(reply_with_hit(hit?))
}

#[wasm_bindgen(js_name = screenRay)]
pub fn screen_ray() -> JsResult<()> {
    replying(|message| {
        let point = message.screen_point(["x", "y"])?;
        let (ray, _) = message.camera().ray(point)?;
        Ok([ray.origin.x, ray.origin.y, ray.origin.z, ray.direction.x, ray.direction.y, ray.direction.z])
    })
}

#[wasm_bindgen]
pub fn project() -> JsResult<()> {
    replying(|message| Ok(message.camera().project(message.point("worldPoint")?)?.into()))
}

#[wasm_bindgen]
pub fn unproject() -> JsResult<()> {
    replying(|message| Ok(message.camera().unproject(message.point("screenPoint")?)?.into()))
}
