//! The `World` class's calls for bullets and characters. Their arguments and results are in the staging buffer.

use super::staging::Message;
use super::world::World;
use crate::character::Gait;
use crate::colliders::Id;
use crate::error::Result;

impl World {
    /// Replies with the time, the point and the normal, and returns whether there was an impact.
    pub fn impact(&self, message: &mut Message, a: Id, b: Id) -> Result<u32> {
        let Some(impact) = self.0.impact(a, b) else { return Ok(0) };
        message.reply(&[impact.time]);
        Ok(message.reply_vectors(&[impact.point, impact.normal]))
    }

    pub fn teleport(&mut self, message: &mut Message, id: Id) -> Result<u32> {
        self.0.teleport(id, message.stored_vec3()).map(|()| 0)
    }

    /// Replies with a list: the new position, the ground or a miss, and the hits.
    pub fn walk(&mut self, message: &mut Message, id: Id) -> Result<u32> {
        let displacement = message.point("displacement")?;
        let gait = Gait::new(message.vec3(), message.numbers(), message.flag())?;
        let outcome = self.0.walk(id, displacement, &gait, message.filter())?;
        message.list(outcome.position.as_dvec3().as_ref());
        let length = message.list_hit(&outcome.ground);
        Ok(outcome.hits.iter().fold(length, |_, hit| message.list_hit(hit)))
    }
}
