//! Which colliders a step sweeps, which it looks up, and which have changed since a tree last looked.

use super::Slot;
use crate::memory::copy;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Group {
    Dynamic,
    Static,
    /// Planes, half-spaces and rays, static or not.
    Unbounded,
    /// Disabled, scaled to nothing, or with no triangles.
    Hidden,
}

#[derive(Default)]
pub struct Groups {
    members: [Vec<Slot>; 4],
    changes: [Changes; 4],
    /// For each slot, its place among its group's members.
    seats: Vec<u32>,
}

/// The slots that have joined a group, left it or moved. A long list is given up, so a world never asked pays nothing.
#[derive(Default)]
pub struct Changes {
    slots: Vec<Slot>,
    too_many: bool,
}

impl Changes {
    #[inline(never)]
    fn add(&mut self, slot: Slot, members: usize) {
        // Past this, refitting the whole tree is cheaper than climbing it from each change.
        self.too_many = self.slots.len() >= members / 16 + 16 || self.slots.try_reserve(1).is_err();
        if !self.too_many {
            self.slots.push(slot);
        }
    }
}

impl Groups {
    pub fn members(&self, group: Group) -> &[Slot] {
        &self.members[group as usize]
    }

    pub fn join(&mut self, group: Group, slot: Slot) {
        let members = &mut self.members[group as usize];
        self.seats.resize(self.seats.len().max(slot as usize + 1), 0);
        self.seats[slot as usize] = members.len() as u32;
        members.push(slot);
        self.note_change(group, slot);
    }

    pub fn leave(&mut self, group: Group, slot: Slot) {
        let (members, seat) = (&mut self.members[group as usize], self.seats[slot as usize]);
        members.swap_remove(seat as usize);
        if let Some(&moved) = members.get(seat as usize) {
            self.seats[moved as usize] = seat;
        }
        self.note_change(group, slot);
    }

    pub fn copy_members_from(&mut self, other: &Self) {
        self.members.iter_mut().zip(&other.members).for_each(|(members, others)| copy(members, others));
        copy(&mut self.seats, &other.seats);
    }

    #[inline(always)]
    pub fn note_change(&mut self, group: Group, slot: Slot) {
        let changes = &mut self.changes[group as usize];
        if !changes.too_many {
            changes.add(slot, self.members[group as usize].len());
        }
    }

    /// None if there were too many to list.
    pub fn changes(&self, group: Group) -> Option<&[Slot]> {
        let changes = &self.changes[group as usize];
        (!changes.too_many).then_some(&changes.slots)
    }

    pub fn forget_changes(&mut self, group: Group) {
        let changes = &mut self.changes[group as usize];
        changes.slots.clear();
        changes.too_many = false;
    }
}
