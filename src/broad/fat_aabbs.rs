//! A box round each moving collider that should hold it for the next few steps, if it goes on as it is going.

use crate::error::Result;
use crate::math::Aabb;
use crate::memory;
use crate::store::Slot;
use glam::Vec3A;

/// A leash has this much slack on every side, as a share of the way ahead, for a path that curves.
const TRAVEL_MARGIN: f32 = 0.05;
/// The bounds of a turning shape swell and shrink. This is the slack for that, as a share of their change in size.
const ROTATION_MARGIN: f32 = 0.25;
/// What moves more than this many times its size in a step is taken to have jumped, and gets no lead.
const TELEPORT_SPEED: f32 = 4.0;

#[derive(Default)]
pub struct FatAabbs {
    /// For each slot. Between [`Self::watch`] and [`Self::renew`], the bounds that were seen there.
    boxes: Vec<Aabb>,
    /// For each slot, the age up to which its leash has held without a break.
    inside_until: Vec<u8>,
    /// 1 as they are renewed, and 1 more with each check.
    age: u8,
}

impl FatAabbs {
    pub fn boxes(&self) -> &[Aabb] {
        &self.boxes
    }

    /// Notes where the members are, so that the next step can tell how they move.
    pub fn record(&mut self, aabbs: &[Aabb], members: &[Slot]) -> Result<()> {
        memory::resize(&mut self.boxes, aabbs.len(), Aabb::EMPTY, "step")?;
        members.iter().for_each(|&slot| self.boxes[slot as usize] = aabbs[slot as usize]);
        Ok(())
    }

    /// Gives each member a leash for a number of steps to come.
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

    /// Lists the members that are loose: new since the renewal, or out of their leashes at any check since.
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

    /// A test of whether a slot that had a leash at the renewal is still a member, and not loose.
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
