//! Moves colliders, one or many at once. A batch is checked whole before any of it is applied; an id of 0 skips its row.

use super::{Colliders, Group, Id, Slot};
use crate::check;
use crate::collide::{Class, Proxy};
use crate::error::Result;
use crate::math::quads;
use crate::shape::{Placed, Placement};
use glam::{Mat4, Quat, Vec3};

const SKIPPED: Slot = Slot::MAX;

/// How many colliders move before the plain boxes among them are fitted. By then their stores have left the processor's queue.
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
    fn row(&self, row: usize) -> Move {
        Move {
            position: self.positions[row].into(),
            rotation: self.rotations.as_ref().map(|rotations| Quat::from_array(rotations[row])),
            scale: self.scales.map(|scales| scales[row].into()),
        }
    }
}

/// What is left out is kept.
pub struct Move {
    pub position: Vec3,
    pub rotation: Option<Quat>,
    pub scale: Option<Vec3>,
}

impl Colliders {
    /// The changes must have been checked.
    pub fn place(&mut self, slot: Slot, changes: &Placement) {
        self.change(slot, changes, self.options[slot as usize]);
    }

    #[inline(always)]
    pub fn set_transform(&mut self, slot: Slot, Move { position, rotation, scale }: Move) -> Result<()> {
        let rotation = rotation.map(|rotation| check::rotation(rotation, "rotation")).transpose()?;
        let scale = scale.map(|scale| check::coordinates(scale, "scale")).transpose()?;
        if self.apply(slot, Move { position: check::coordinates(position, "position")?, rotation, scale }) {
            Proxy::fit(&mut self.proxies, &mut self.bounds, [slot; 4]);
        }
        Ok(())
    }

    /// Overwrites `ids` with their slots.
    #[inline(never)]
    pub fn set_transforms(&mut self, ids: &mut [Id], mut transforms: Transforms) -> Result<()> {
        let is_clean = transforms.is_clean();
        let slots = self.check_rows(ids, |row| if is_clean { Ok(()) } else { transforms.check(row) })?;
        let mut unfitted = [0; FITTED_TOGETHER];
        for (chunk, slots) in slots.chunks(FITTED_TOGETHER).enumerate() {
            let mut count = 0;
            for (row, &slot) in (chunk * FITTED_TOGETHER..).zip(slots).filter(|&(_, &slot)| slot != SKIPPED) {
                unfitted[count % FITTED_TOGETHER] = slot;
                count += usize::from(self.apply(slot, transforms.row(row)));
            }
            quads(&unfitted[..count]).for_each(|four| Proxy::fit(&mut self.proxies, &mut self.bounds, four));
        }
        Ok(())
    }

    /// Overwrites `ids` with their slots.
    pub fn set_matrices(&mut self, ids: &mut [Id], matrices: &[[f32; 16]]) -> Result<()> {
        let matrix = |row: usize| Mat4::from_cols_array(&matrices[row]);
        let slots = self.check_rows(ids, |row| Placed::check_matrix(&matrix(row), "matrices"))?;
        for (row, &slot) in slots.iter().enumerate().filter(|&(_, &slot)| slot != SKIPPED) {
            self.place(slot, &Placement { matrix: Some(matrix(row)), ..Placement::default() });
        }
        Ok(())
    }

    #[inline(never)]
    fn check_rows<'a>(&self, ids: &'a mut [Id], mut check_row: impl FnMut(usize) -> Result<()>) -> Result<&'a [Slot]> {
        let mut slot = SKIPPED;
        for (row, id) in ids.iter_mut().enumerate() {
            if *id == 0 {
                *id = SKIPPED;
                continue;
            }
            // A batch tends to list colliders in the order in which they were added.
            slot = slot.wrapping_add(1);
            if !self.table.is_at(*id, slot) {
                slot = self.slot(*id).map_err(|error| error.named("ids").in_row(row))?;
            }
            *id = slot;
            check_row(row).map_err(|error| error.in_row(row))?;
        }
        Ok(ids)
    }

    /// The frame's hot path: a plain collider moves in its proxy. Returns whether it is a box, and so has yet to be fitted.
    #[inline(always)]
    fn apply(&mut self, slot: Slot, Move { position, rotation, scale }: Move) -> bool {
        let (at, tag) = (slot as usize, self.tags[slot as usize]);
        // A scale of zero hides a collider, and any other brings it back.
        if !tag.is_plain || scale.is_some_and(|scale| scale == Vec3::ZERO || tag.group == Group::Hidden) {
            self.place(slot, &Placement { position: Some(position), rotation, scale, ..Placement::default() });
            return false;
        }
        let proxy = &mut self.proxies[at];
        if let Some(rotation) = rotation {
            proxy.rotation = rotation;
        }
        if let Some(scale) = scale {
            self.written[at].rescale(scale, proxy);
        }
        self.bounds[at] = proxy.move_to(position);
        self.groups.note_change(tag.group, slot);
        tag.class == Class::Box
    }
}
