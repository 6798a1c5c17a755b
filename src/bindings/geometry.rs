//! The calls that need no world. Their arguments and results are in the staging buffer.

use super::staging::Message;
use crate::error::Result;
use crate::query::{Hit, single};

pub fn contains(message: &mut Message) -> Result<u32> {
    Ok(single::contains(&*message.body()?, message.point("point")?).into())
}

pub fn intersects(message: &mut Message) -> Result<u32> {
    let mut body = |name| message.body().map_err(|error| error.within(name));
    Ok(single::intersects(&*body("a")?, &*body("b")?).into())
}

pub fn closest_point(message: &mut Message) -> Result<u32> {
    let point = single::closest_point(&*message.body()?, message.point("point")?, message.flag());
    Ok(message.reply_vectors(&[point]))
}

pub fn raycast(message: &mut Message) -> Result<u32> {
    let (shape, rules) = (message.body()?, message.rules()?);
    let hit = message.cast(rules, false)?.map_or(Hit::MISS, |cast| single::raycast(&shape, &cast));
    Ok(message.reply_hit(&hit))
}

pub fn screen_ray(message: &mut Message) -> Result<u32> {
    let point = message.screen_point(["x", "y"])?;
    let (ray, _) = message.camera().ray(point)?;
    Ok(message.reply_vectors(&[ray.origin, ray.direction]))
}

pub fn project(message: &mut Message) -> Result<u32> {
    let point = message.camera().project(message.point("worldPoint")?)?;
    Ok(message.reply_vectors(&[point]))
}

pub fn unproject(message: &mut Message) -> Result<u32> {
    let point = message.camera().unproject(message.point("screenPoint")?)?;
    Ok(message.reply_vectors(&[point]))
}
