//! Writes the poses of many colliders at once.
//!
//! A batch takes two passes over its rows. The first checks them all and unshares their chunks, and so is the only one
//! that can fail. Both go by runs of rows whose colliders are in consecutive slots, as they are when a game lists them
//! in the order in which it added them.

use super::{CHUNK, Changes, Id, Slot, Store};
use crate::check;
use crate::error::{Problem, Result, require};
use crate::math::{Pose, Pose4, Vec3x4};
use glam::{Quat, Vec3};
use std::ops::Range;

/// A row for each id. The colliders keep what is left out.
#[derive(Clone, Copy)]
pub struct Transforms<'a> {
    pub positions: &'a [[f32; 3]],
    pub rotations: Option<&'a [[f32; 4]]>,
    pub scales: Option<&'a [[f32; 3]]>,
}

/// Consecutive rows of a batch whose colliders are in consecutive slots of one chunk.
struct Run {
    rows: Range<usize>,
    first_slot: Slot,
}

impl Store {
    pub fn set_transforms(&mut self, ids: &[Id], transforms: Transforms, changes: &mut Changes) -> Result<()> {
        let positions = rows_for(ids, transforms.positions, "positions")?;
        let rotations = transforms.rotations.map(|rows| rows_for(ids, rows, "rotations")).transpose()?;
        let scales = transforms.scales.map(|rows| rows_for(ids, rows, "scales")).transpose()?;
        let in_range = |rows: &[[f32; 3]]| check::all_coordinates(rows.as_flattened());
        let are_unit = rotations.is_none_or(check::all_unit);
        let is_clean = are_unit && in_range(positions) && scales.is_none_or(in_range);
        let read_row = |row: usize| {
            let rotation = rotations.map(|rows| check::rotation(Quat::from_array(rows[row]), "rotations"));
            let scale = scales.map(|rows| check::coordinates(Vec3::from(rows[row]), "scales"));
            Ok((
                check::coordinates(Vec3::from(positions[row]), "positions")?,
                rotation.transpose()?,
                scale.transpose()?,
            ))
        };
        self.prepare(ids, (!is_clean).then_some(&|row| read_row(row).map(drop)), scales.is_some())?;

        let write_four = |row: usize, poses: &mut Pose4| {
            let (rotations, scales) =
                (rotations.map(|rows| four(rows, row)), scales.map(|rows| Vec3x4::gather(four(rows, row))));
            let is_ordinary = !poses.has_shear()
                && scales.is_none_or(|scales| (scales.is_zero() | poses.scales().is_zero()).none())
                && (are_unit || rotations.is_none_or(|four| check::all_unit(four)));
            if is_ordinary {
                poses.set_positions(Vec3x4::gather(four(positions, row)));
                rotations
                    .into_iter()
                    .for_each(|&[a, b, c, d]| poses.set_rotations([a.into(), b.into(), c.into(), d.into()]));
                scales.into_iter().for_each(|scales| poses.set_scales(scales));
            }
            is_ordinary
        };
        self.write(ids, changes, write_four, |store, row, slot, changes| {
            store.set_transform(slot, read_row(row)?, changes)
        })
    }

    pub fn set_matrices(&mut self, ids: &[Id], matrices: &[[f32; 16]], changes: &mut Changes) -> Result<()> {
        let matrices = rows_for(ids, matrices, "matrices")?;
        let check_row = |row: usize| check::matrix(&matrices[row], "matrices");
        self.prepare(ids, (!check::all_matrices(matrices)).then_some(&check_row), true)?;

        let write_four = |row: usize, poses: &mut Pose4| {
            let is_ordinary = !poses.has_shear() && poses.scales().is_zero().none();
            is_ordinary && poses.set_matrices(four(matrices, row))
        };
        self.write(ids, changes, write_four, |store, row, slot, changes| {
            store.set_pose(slot, &Pose::from_matrix(&matrices[row]), changes)
        })
    }

    /// The first pass. `check_row` is None if the rows are already known to be good.
    fn prepare(&mut self, ids: &[Id], check_row: Option<&dyn Fn(usize) -> Result<()>>, sets_scale: bool) -> Result<()> {
        let mut run = Run { rows: 0..0, first_slot: 0 };
        while self.next_run(ids, &mut run)? {
            if let Some(check_row) = check_row {
                run.rows.clone().try_for_each(|row| check_row(row).map_err(|error| error.in_row(row)))?;
            }
            self.poses.chunk_mut(run.chunk())?;
            // A new scale may make a collider reappear, which restarts its path and clears its last move.
            if sets_scale
                && (self.path_starts.chunk(run.chunk()).is_some() || self.last_moves.chunk(run.chunk()).is_some())
            {
                run.slots().try_for_each(|slot| self.memories_mut(slot, self.options(slot).swept).map(drop))?;
            }
        }
        Ok(())
    }

    /// The second pass. Where four rows from some row on belong to one [`Pose4`], `write_four` is offered them. It declines
    /// a shear or a zero scale. All other rows go through `write_one`.
    #[inline]
    fn write(
        &mut self,
        ids: &[Id],
        changes: &mut Changes,
        write_four: impl Fn(usize, &mut Pose4) -> bool,
        write_one: impl Fn(&mut Self, usize, Slot, &mut Changes) -> Result<()>,
    ) -> Result<()> {
        let mut run = Run { rows: 0..0, first_slot: 0 };
        while self.next_run(ids, &mut run)? {
            let (Range { start: mut row, end }, mut slot) = (run.rows.clone(), run.first_slot);
            while row < end {
                if slot % 4 == 0 && end - row >= 4 {
                    let fours = &mut self.poses.chunk_mut(run.chunk())?[slot as usize % CHUNK / 4..][..(end - row) / 4];
                    let written = 4
                        * (row..)
                            .step_by(4)
                            .zip(fours)
                            .map_while(|(row, poses)| write_four(row, poses).then_some(()))
                            .count();
                    (row, slot) = (row + written, slot + written as Slot);
                }
                if row < end {
                    write_one(self, row, slot, changes)?;
                    (row, slot) = (row + 1, slot + 1);
                }
            }
            let mask = u64::MAX >> (CHUNK - run.rows.len()) << (run.first_slot as usize % CHUNK);
            changes.moved.insert_mask(run.chunk(), mask);
        }
        Ok(())
    }

    /// Advances to the run after this one, past any rows whose id is 0. False at the end of the batch.
    #[inline]
    fn next_run(&self, ids: &[Id], run: &mut Run) -> Result<bool> {
        let Some(row) = (run.rows.end..ids.len()).find(|&row| ids[row] != 0) else { return Ok(false) };
        let first_slot = self.slot(ids[row]).map_err(|error| error.named("ids").in_row(row))?;
        *run = Run { rows: row..row + self.ids.run_length(first_slot, &ids[row..]), first_slot };
        Ok(true)
    }
}

impl Run {
    fn chunk(&self) -> usize {
        self.first_slot as usize / CHUNK
    }

    fn slots(&self) -> Range<Slot> {
        self.first_slot..self.first_slot + self.rows.len() as Slot
    }
}

/// The start of a list that must have a row for each id, and may be longer.
fn rows_for<'a, T>(ids: &[Id], list: &'a [T], field: &'static str) -> Result<&'a [T]> {
    require(list.len() >= ids.len(), Problem::TooShort(ids.len()), field)?;
    Ok(&list[..ids.len()])
}

#[inline(always)]
fn four<T>(rows: &[T], first: usize) -> &[T; 4] {
    rows[first..].first_chunk().expect("the run has four more rows")
}
