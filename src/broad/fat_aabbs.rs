//! A box round each moving collider that should hold it for the next few steps, if it goes on as it is going.

use crate::error::Result;
use crate::math::Aabb;
use crate::memory;
use crate::store::Slot;
use glam::Vec3A;

/// A leash has this much slack on every side, as a share of the way ahead, for a path that curves.
const SLACK_FOR_TRAVEL: f32 = 0.05;
/// The bounds of a turning shape swell and shrink. This is the slack for that, as a share of their change in size.
const SLACK_FOR_TURNING: f32 = 0.25;
/// What moves more than this many times its size in a step is taken to have jumped, and gets no lead.
const FASTEST: f32 = 4.0;

#[derive(Default)]
pub struct FatAabbs {
    /// For each slot. Between [`Self::watch`] and [`Self::renew`], the bounds that were seen there.
    boxes: Vec<Aabb>,
    /// For each slot, the age up to which its leash has held without a break.
    held_until: Vec<u8>,
    /// 1 as they are renewed, and 1 more with each check.
    age: u8,
}

impl FatAabbs {
    pub fn boxes(&self) -> &[Aabb] {
        &self.boxes
    }

    /// Notes where the members are, so that the next step can tell how they move.
    pub fn watch(&mut self, bounds: &[Aabb], members: &[Slot]) -> Result<()> {
        memory::resize(&mut self.boxes, bounds.len(), Aabb::EMPTY, "step")?;
        members.iter().for_each(|&slot| self.boxes[slot as usize] = bounds[slot as usize]);
        Ok(())
    }

    /// Gives each member a leash for a number of steps to come.
    #[inline(never)]
    pub fn renew(&mut self, bounds: &[Aabb], members: &[Slot], steps: u32) -> Result<()> {
        memory::resize(&mut self.boxes, bounds.len(), Aabb::EMPTY, "step")?;
        self.held_until.clear();
        memory::resize(&mut self.held_until, bounds.len(), 0, "step")?;
        self.age = 1;
        for at in members.iter().map(|&slot| slot as usize) {
            (self.boxes[at], self.held_until[at]) = (leash(&self.boxes[at], &bounds[at], steps as f32), self.age);
        }
        Ok(())
    }

    /// Lists the members that are loose: new since the renewal, or out of their leashes at any check since.
    #[inline(never)]
    pub fn check(&mut self, bounds: &[Aabb], members: &[Slot], loose: &mut Vec<Slot>) -> Result<()> {
        let (age, boxes, held_until) = (self.age, self.boxes.as_slice(), self.held_until.as_mut_slice());
        for &slot in members {
            match (held_until.get_mut(slot as usize), boxes.get(slot as usize)) {
                (Some(until), Some(leash)) if *until == age && leash.contains(&bounds[slot as usize]) => *until += 1,
                _ => memory::push(loose, slot, "step")?,
            }
        }
        self.age += 1;
        Ok(())
    }

    /// A test of whether a slot that had a leash at the renewal is still a member, and not loose.
    #[inline(always)]
    pub fn tester(&self) -> impl Fn(Slot) -> bool {
        let (held_until, age) = (self.held_until.as_slice(), self.age);
        move |slot| held_until[slot as usize] == age
    }
}

#[inline(always)]
fn leash(before: &Aabb, now: &Aabb, steps: f32) -> Aabb {
    let (low_rate, high_rate) = (now.min - before.min, now.max - before.max);
    let (speed, swelling) = (low_rate.abs().max(high_rate.abs()).max_element(), (high_rate - low_rate).abs());
    if speed > FASTEST * now.size().max_element() {
        return *now;
    }
    let slack = Vec3A::splat(SLACK_FOR_TRAVEL * speed + SLACK_FOR_TURNING * swelling.max_element());
    Aabb {
        min: now.min + (low_rate.min(Vec3A::ZERO) - slack) * steps,
        max: now.max + (high_rate.max(Vec3A::ZERO) + slack) * steps,
    }
}
