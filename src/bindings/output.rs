//! Vectors, hits and ids on their way out, as numbers.

use super::staging::Message;
use crate::colliders::Id;
use crate::error::Result;
use crate::query::Hit;
use glam::DVec3;

const HIT_LENGTH: usize = 9;

/// Each returns what its call does: whether there is a result, or the length of the list.
impl Message<'_> {
    #[inline(never)]
    pub fn reply_vectors(&mut self, vectors: &[DVec3]) -> u32 {
        vectors.iter().for_each(|vector| self.reply(vector.as_ref()));
        1
    }

    #[inline(never)]
    pub fn reply_hit(&mut self, hit: &Hit) -> u32 {
        self.reply_whole(hit_numbers(hit));
        hit.found().is_some().into()
    }

    #[inline(never)]
    pub fn list_hits(&mut self, hits: Vec<Hit>) -> Result<u32> {
        self.reserve_list(HIT_LENGTH * hits.len())?;
        Ok(hits.iter().fold(0, |_, hit| self.list_hit(hit)))
    }

    #[inline(never)]
    pub fn list_hit(&mut self, hit: &Hit) -> u32 {
        self.list(&hit_numbers(hit))
    }

    #[inline(never)]
    pub fn list_ids(&mut self, ids: Vec<Id>) -> u32 {
        ids.iter().fold(0, |_, &id| self.list(&[id.into()]))
    }
}

#[inline(always)]
fn hit_numbers(Hit { id, distance, point, normal, triangle }: &Hit) -> [f64; HIT_LENGTH] {
    [f64::from(*id), *distance, point.x, point.y, point.z, normal.x, normal.y, normal.z, f64::from(*triangle)]
}
