//! A fat AABB for each dynamic collider, extended to contain it for the next few steps at its current velocity.

use crate::error::Result;
use crate::math::Aabb;
use crate::memory;
use crate::store::Slot;
use glam::Vec3A;

/// The margin on every side of a fat AABB, as a fraction of the predicted travel. It allows for a curved path.
const TRAVEL_MARGIN: f32 = 0.05;
/// The margin for a rotating shape, whose AABB grows and shrinks, as a fraction of the change in size.
const ROTATION_MARGIN: f32 = 0.25;
/// A collider that moves more than this many times its size in a step counts as teleported, and its AABB
/// is not extended.
const TELEPORT_SPEED: f32 = 4.0;

#[derive(Default)]
pub struct FatAabbs {
    /// The fat AABB of each slot. Between [`Self::record`] and [`Self::rebuild`], it holds the recorded AABB instead.
    boxes: Vec<Aabb>,
    /// For each slot, the last `age` up to which the collider has always been inside its fat AABB.
    inside_until: Vec<u8>,
    /// A rebuild sets this to 1, and each check adds 1.
    age: u8,
}

impl FatAabbs {
    pub fn boxes(&self) -> &[Aabb] {
        &self.boxes
    }

    /// Records the members' AABBs, so that a rebuild in the next step can estimate their velocities.
    pub fn record(&mut self, aabbs: &[Aabb], members: &[Slot]) -> Result<()> {
        memory::resize(&mut self.boxes, aabbs.len(), Aabb::EMPTY, "step")?;
        members.iter().for_each(|&slot| self.boxes[slot as usize] = aabbs[slot as usize]);
        Ok(())
    }

    /// Gives each member a fat AABB that should last for `steps` more steps.
    #[inline(never)]
    pub fn rebuild(&mut self, aabbs: &[Aabb], members: &[Slot], steps: u32) -> Result<()> {
        memory::resize(&mut self.boxes, aabbs.len(), Aabb::EMPTY, "step")?;
        self.inside_until.clear();
        memory::resize(&mut self.inside_until, aabbs.len(), 0, "step")?;
        self.age = 1;
        for at in members.iter().map(|&slot| slot as usize) {
            (self.boxes[at], self.inside_until[at]) = (fat_aabb(&self.boxes[at], &aabbs[at], steps as f32), self.age);
        }
        Ok(())
    }

    /// Lists the escaped members: those added since the rebuild, or found outside their fat AABBs at any check since.
    #[inline(never)]
    pub fn check(&mut self, aabbs: &[Aabb], members: &[Slot], escaped: &mut Vec<Slot>) -> Result<()> {
        let (age, boxes, inside_until) = (self.age, self.boxes.as_slice(), self.inside_until.as_mut_slice());
        for &slot in members {
            match (inside_until.get_mut(slot as usize), boxes.get(slot as usize)) {
                (Some(until), Some(fat_aabb)) if *until == age && fat_aabb.contains(&aabbs[slot as usize]) => {
                    *until += 1
                }
                _ => memory::push(escaped, slot, "step")?,
            }
        }
        self.age += 1;
        Ok(())
    }

    /// Returns a test of whether a slot that got a fat AABB at the rebuild is still a member and has not escaped.
    #[inline(always)]
    pub fn inside_test(&self) -> impl Fn(Slot) -> bool {
        let (inside_until, age) = (self.inside_until.as_slice(), self.age);
        move |slot| inside_until[slot as usize] == age
    }
}

#[inline(always)]
fn fat_aabb(before: &Aabb, now: &Aabb, steps: f32) -> Aabb {
    let (low_rate, high_rate) = (now.min - before.min, now.max - before.max);
    let (speed, growth) = (low_rate.abs().max(high_rate.abs()).max_element(), (high_rate - low_rate).abs());
    if speed > TELEPORT_SPEED * now.size().max_element() {
        return *now;
    }
    let margin = Vec3A::splat(TRAVEL_MARGIN * speed + ROTATION_MARGIN * growth.max_element());
    Aabb {
        min: now.min + (low_rate.min(Vec3A::ZERO) - margin) * steps,
        max: now.max + (high_rate.max(Vec3A::ZERO) + margin) * steps,
    }
}
