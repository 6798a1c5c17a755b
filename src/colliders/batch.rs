//! Moves colliders, one or many at once. A batch is checked whole before any of it is applied; an id of 0 skips its row.

use super::{Colliders, Group, Id, Slot, Tag, Written};
use crate::check;
use crate::collide::{Class, Proxy};
use crate::error::Result;
use crate::math::quads;
use crate::memory::afford;
use crate::shape::{Placed, Placement};
use glam::{Mat4, Quat, Vec3};

const SKIPPED: Slot = Slot::MAX;

/// How many colliders move before the plain boxes among them are fitted. By then their stores have left the processor's queue.
const CHUNK: usize = 64;

/// The memory that a collider takes when it is first sheared, and when it parts from a save.
const BYTES_TO_SHEAR: usize = 224;
const BYTES_TO_COPY: usize = 512;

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
            scale: self.scale(row),
        }
    }

    #[inline(always)]
    fn scale(&self, row: usize) -> Option<Vec3> {
        self.scales.map(|scales| scales[row].into())
    }
}

/// What is left out is kept.
#[derive(Clone, Copy)]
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

    /// The way for calls that have more to do than this, and so gain nothing from the quick one.
    #[inline(never)]
    pub fn put(&mut self, slot: Slot, position: Vec3, field: &'static str) -> Result<()> {
        self.move_general(slot, Move { position: check::coordinates(position, field)?, rotation: None, scale: None });
        Ok(())
    }

    #[inline(always)]
    pub fn set_transform(&mut self, slot: Slot, Move { position, rotation, scale }: Move) -> Result<()> {
        let rotation = rotation.map(|rotation| check::rotation(rotation, "rotation")).transpose()?;
        let scale = scale.map(|scale| check::coordinates(scale, "scale")).transpose()?;
        let change = Move { position: check::coordinates(position, "position")?, rotation, scale };
        if scale.is_some() || !self.tags[slot as usize].is_plain {
            afford(0, "call")?;
        }
        if self.begin_move(slot, scale, || change) {
            let proxy = &mut self.proxies[slot as usize];
            proxy.rotation = rotation.unwrap_or(proxy.rotation);
            self.bounds[slot as usize] = proxy.move_to(position);
            if self.tags[slot as usize].class == Class::Box {
                Proxy::fit(&mut self.proxies, &mut self.bounds, [slot; 4]);
            }
        }
        Ok(())
    }

    /// Overwrites `ids`.
    pub fn set_transforms(&mut self, ids: &mut [Id], mut transforms: Transforms) -> Result<()> {
        let is_clean = transforms.is_clean();
        let slots = self.check_rows(ids, |row| if is_clean { Ok(()) } else { transforms.check(row) })?;
        self.afford_changes(slots, 0)?;
        let mut boxes = [0; CHUNK];
        for (first, slots) in (0..).step_by(CHUNK).zip(slots.chunks_mut(CHUNK)) {
            let count = self.begin_moves(slots, first, &transforms, &mut boxes);
            let rotations = transforms.rotations.as_deref().map_or(&[][..], |rotations| &rotations[first..]);
            self.move_plain(slots, &transforms.positions[first..], rotations);
            quads(&boxes[..count]).for_each(|four| Proxy::fit(&mut self.proxies, &mut self.bounds, four));
        }
        Ok(())
    }

    /// Overwrites `ids` with their slots.
    pub fn set_matrices(&mut self, ids: &mut [Id], matrices: &[[f32; 16]]) -> Result<()> {
        let matrix = |row: usize| Mat4::from_cols_array(&matrices[row]);
        let slots = self.check_rows(ids, |row| Placed::check_matrix(&matrix(row), "matrices"))?;
        self.afford_changes(slots, BYTES_TO_SHEAR)?;
        for (row, &slot) in slots.iter().enumerate().filter(|&(_, &slot)| slot != SKIPPED) {
            self.place(slot, &Placement { matrix: Some(matrix(row)), ..Placement::default() });
        }
        Ok(())
    }

    #[inline(never)]
    fn check_rows<'a>(
        &self,
        ids: &'a mut [Id],
        mut check_row: impl FnMut(usize) -> Result<()>,
    ) -> Result<&'a mut [Slot]> {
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

    #[inline(never)]
    fn afford_changes(&self, slots: &[Slot], bytes_for_each: usize) -> Result<()> {
        // An id may be listed any number of times, and is paid for once.
        let most = |rows: usize| rows.min(self.len());
        let shared = slots.iter().filter(|&&slot| self.written.get(slot as usize).is_some_and(Written::is_shared));
        afford(BYTES_TO_COPY * most(shared.count()) + bytes_for_each * most(slots.len()), "call")
    }

    /// Begins the moves of the rows from `first` on, and skips those that are then done. Lists the plain boxes, and
    /// returns how many there are.
    #[inline(never)]
    fn begin_moves(
        &mut self,
        slots: &mut [Slot],
        first: usize,
        transforms: &Transforms,
        boxes: &mut [Slot; CHUNK],
    ) -> usize {
        let mut count = 0;
        for (row, slot) in (first..).zip(slots) {
            let Some(&Tag { class, .. }) = self.tags.get(*slot as usize) else { continue };
            if self.begin_move(*slot, transforms.scale(row), || transforms.row(row)) {
                boxes[count % CHUNK] = *slot;
                count += usize::from(class == Class::Box);
            } else {
                *slot = SKIPPED;
            }
        }
        count
    }

    /// True for a plain collider: it has its scale, and its proxy has yet to move. Any other has made the whole move.
    #[inline(always)]
    fn begin_move(&mut self, slot: Slot, scale: Option<Vec3>, whole: impl FnOnce() -> Move) -> bool {
        let tag = self.tags[slot as usize];
        if !tag.is_plain {
            self.move_general(slot, whole());
            return false;
        }
        self.groups.note_change(tag.group, slot);
        if let Some(scale) = scale {
            self.rescale(slot, scale, whole().position);
        }
        true
    }

    #[inline(never)]
    fn rescale(&mut self, slot: Slot, scale: Vec3, position: Vec3) {
        let at = slot as usize;
        // A scale of zero hides a collider, and any other may bring it back. A swept one then starts its line in its new place.
        if scale == Vec3::ZERO || self.tags[at].group == Group::Hidden {
            self.move_general(slot, Move { position, rotation: None, scale: Some(scale) });
        } else {
            self.written[at].rescale(scale, &mut self.proxies[at]);
        }
    }

    #[inline(never)]
    fn move_general(&mut self, slot: Slot, Move { position, rotation, scale }: Move) {
        self.place(slot, &Placement { position: Some(position), rotation, scale, ..Placement::default() });
    }

    /// The frame's hot path. Its loops are apart so that each fits the processor's registers.
    #[inline(never)]
    fn move_plain(&mut self, slots: &[Slot], positions: &[[f32; 3]], rotations: &[[f32; 4]]) {
        let (proxies, all_bounds) = (self.proxies.as_mut_slice(), self.bounds.as_mut_slice());
        for (&slot, &rotation) in slots.iter().zip(rotations) {
            if let Some(proxy) = proxies.get_mut(slot as usize) {
                proxy.rotation = Quat::from_array(rotation);
            }
        }
        for (&slot, &position) in slots.iter().zip(positions) {
            if let (Some(proxy), Some(bounds)) = (proxies.get_mut(slot as usize), all_bounds.get_mut(slot as usize)) {
                *bounds = proxy.move_to(position.into());
            }
        }
    }
}
