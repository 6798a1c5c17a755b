//! Moves many colliders at once. A batch is checked whole before any of it is applied; an id of 0 skips its row.

use super::{Colliders, Id, Slot};
use crate::check;
use crate::collide::Proxy;
use crate::error::Result;
use crate::shape::{Placed, Placement};
use glam::{Mat4, Quat, Vec3};

const SKIPPED: Slot = Slot::MAX;

/// A row for each id. What is left out is kept.
pub struct Transforms<'a> {
    pub positions: &'a [[f32; 3]],
    pub rotations: Option<&'a [[f32; 4]]>,
    pub scales: Option<&'a [[f32; 3]]>,
}

impl Transforms<'_> {
    #[inline(always)]
    fn check(&self, row: usize) -> Result<()> {
        check::coordinates(self.positions[row].into(), "positions")?;
        if let Some(rotations) = self.rotations {
            check::rotation(Quat::from_array(rotations[row]), "rotations")?;
        }
        if let Some(scales) = self.scales {
            check::coordinates(scales[row].into(), "scales")?;
        }
        Ok(())
    }

    fn placement(&self, row: usize) -> Placement {
        Placement {
            position: Some(self.positions[row].into()),
            rotation: self.rotations.map(|rotations| Quat::from_array(rotations[row])),
            scale: self.scales.map(|scales| Vec3::from(scales[row])),
            ..Placement::default()
        }
    }
}

impl Colliders {
    pub fn place(&mut self, slot: Slot, changes: &Placement) -> Result<()> {
        let mut collider = self.get(slot);
        collider.placed = collider.placed.with(changes)?;
        self.replace(slot, collider);
        Ok(())
    }

    /// Overwrites `ids` with their slots.
    pub fn set_transforms(&mut self, ids: &mut [Id], transforms: &Transforms) -> Result<()> {
        let slots = self.check_rows(ids, |row| transforms.check(row))?;
        let (mut moved, mut count) = ([0; 4], 0);
        for (row, &slot) in slots.iter().enumerate().filter(|&(_, &slot)| slot != SKIPPED) {
            if transforms.scales.is_some() || !self.tags[slot as usize].is_plain {
                self.place(slot, &transforms.placement(row))?;
                continue;
            }
            self.move_plain(slot, transforms, row)?;
            moved[count % 4] = slot;
            count += 1;
            if count % 4 == 0 {
                self.fit(moved);
            }
        }
        if count % 4 != 0 {
            let first = moved[0];
            moved[count % 4..].fill(first);
            self.fit(moved);
        }
        Ok(())
    }

    /// Overwrites `ids` with their slots.
    pub fn set_matrices(&mut self, ids: &mut [Id], matrices: &[[f32; 16]]) -> Result<()> {
        let matrix = |row: usize| Mat4::from_cols_array(&matrices[row]);
        let slots = self.check_rows(ids, |row| Placed::check_matrix(&matrix(row), "matrices"))?;
        for (row, &slot) in slots.iter().enumerate().filter(|&(_, &slot)| slot != SKIPPED) {
            self.place(slot, &Placement { matrix: Some(matrix(row)), ..Placement::default() })?;
        }
        Ok(())
    }

    #[inline(always)]
    fn check_rows<'a>(&self, ids: &'a mut [Id], check_row: impl Fn(usize) -> Result<()>) -> Result<&'a [Slot]> {
        for (row, id) in ids.iter_mut().enumerate() {
            if *id == 0 {
                *id = SKIPPED;
                continue;
            }
            *id = self.slot(*id).map_err(|error| error.in_row("ids", row))?;
            check_row(row).map_err(|error| error.in_row(error.field, row))?;
        }
        Ok(ids)
    }

    /// The frame's hot path: a plain collider moves in its proxy alone.
    #[inline(always)]
    fn move_plain(&mut self, slot: Slot, transforms: &Transforms, row: usize) -> Result<()> {
        let proxy = &mut self.proxies[slot as usize];
        proxy.move_to(transforms.positions[row].into());
        if let Some(rotations) = transforms.rotations {
            proxy.rotation = check::rotation(Quat::from_array(rotations[row]), "rotations")?;
        }
        self.groups.note_change(self.tags[slot as usize].group, slot);
        Ok(())
    }

    fn fit(&mut self, slots: [Slot; 4]) {
        let [a, b, c, d] = slots.map(|slot| slot as usize);
        let (tolerances, bounds) = Proxy::fit([&self.proxies[a], &self.proxies[b], &self.proxies[c], &self.proxies[d]]);
        for (lane, at) in [a, b, c, d].into_iter().enumerate() {
            self.proxies[at].tolerance = tolerances[lane];
            self.bounds[at] = bounds[lane];
        }
    }
}
