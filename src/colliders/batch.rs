//! Moves many colliders at once. A batch is checked whole before any of it is applied; an id of 0 skips its row.

use super::{Colliders, Id, Slot};
use crate::check;
use crate::collide::Proxy;
use crate::error::Result;
use crate::math::quads;
use crate::shape::{Placed, Placement};
use glam::{Mat4, Quat, Vec3};

const SKIPPED: Slot = Slot::MAX;

/// How many plain colliders move before their bounds are fitted. By then their stores have left the processor's queue.
const FITTED_TOGETHER: usize = 64;

/// A row for each id. What is left out is kept.
pub struct Transforms<'a> {
    pub positions: &'a [[f32; 3]],
    /// Normalised in place.
    pub rotations: Option<&'a mut [[f32; 4]]>,
    pub scales: Option<&'a [[f32; 3]]>,
}

impl Transforms<'_> {
    /// Whether no row needs a closer look. It checks four numbers or rotations at a time.
    #[inline(never)]
    fn is_clean(&self) -> bool {
        let in_range = |rows: &[[f32; 3]]| check::all_coordinates(rows.as_flattened());
        in_range(self.positions)
            && self.scales.is_none_or(in_range)
            && self.rotations.as_deref().is_none_or(check::all_unit)
    }

    #[inline(never)]
    fn check(&mut self, row: usize) -> Result<()> {
        check::coordinates(self.positions[row].into(), "positions")?;
        if let Some(rotations) = &mut self.rotations {
            rotations[row] = check::rotation(Quat::from_array(rotations[row]), "rotations")?.to_array();
        }
        if let Some(scales) = self.scales {
            check::coordinates(scales[row].into(), "scales")?;
        }
        Ok(())
    }

    #[inline(always)]
    fn rotation(&self, row: usize) -> Option<Quat> {
        self.rotations.as_ref().map(|rotations| Quat::from_array(rotations[row]))
    }

    fn placement(&self, row: usize) -> Placement {
        let (position, scale) = (Some(self.positions[row].into()), self.scales.map(|scales| Vec3::from(scales[row])));
        Placement { position, rotation: self.rotation(row), scale, ..Placement::default() }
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
    pub fn set_transforms(&mut self, ids: &mut [Id], mut transforms: Transforms) -> Result<()> {
        let is_clean = transforms.is_clean();
        let slots = self.check_rows(ids, |row| if is_clean { Ok(()) } else { transforms.check(row) })?;
        let mut moved = [0; FITTED_TOGETHER];
        for (chunk, slots) in slots.chunks(FITTED_TOGETHER).enumerate() {
            let mut count = 0;
            for (row, &slot) in (chunk * FITTED_TOGETHER..).zip(slots).filter(|&(_, &slot)| slot != SKIPPED) {
                if transforms.scales.is_none() && self.tags[slot as usize].is_plain {
                    self.move_plain(slot, transforms.positions[row].into(), transforms.rotation(row));
                    moved[count] = slot;
                    count += 1;
                } else {
                    self.place(slot, &transforms.placement(row))?;
                }
            }
            self.fit(&moved[..count]);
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

    #[inline(never)]
    fn check_rows<'a>(&self, ids: &'a mut [Id], mut check_row: impl FnMut(usize) -> Result<()>) -> Result<&'a [Slot]> {
        for (row, id) in ids.iter_mut().enumerate() {
            if *id == 0 {
                *id = SKIPPED;
                continue;
            }
            *id = self.slot(*id).map_err(|error| error.named("ids").in_row(row))?;
            check_row(row).map_err(|error| error.in_row(row))?;
        }
        Ok(ids)
    }

    /// The frame's hot path: a plain collider moves in its proxy alone.
    #[inline(always)]
    fn move_plain(&mut self, slot: Slot, position: Vec3, rotation: Option<Quat>) {
        let proxy = &mut self.proxies[slot as usize];
        proxy.move_to(position);
        if let Some(rotation) = rotation {
            proxy.rotation = rotation;
        }
        self.groups.note_change(self.tags[slot as usize].group, slot);
    }

    #[inline(never)]
    fn fit(&mut self, slots: &[Slot]) {
        let (proxies, all_bounds) = (self.proxies.as_mut_slice(), self.bounds.as_mut_slice());
        for four in quads(slots) {
            let [a, b, c, d] = four.map(|slot| slot as usize);
            let (tolerances, bounds) = Proxy::fit([&proxies[a], &proxies[b], &proxies[c], &proxies[d]]);
            for (lane, at) in [a, b, c, d].into_iter().enumerate() {
                (proxies[at].tolerance, all_bounds[at]) = (tolerances[lane], bounds[lane]);
            }
        }
    }
}
