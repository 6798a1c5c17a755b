//! Writes the poses of colliders, one or many at a time.
//!
//! A batch takes two passes over its rows. The first checks them all and unshares their chunks, and so is the only one
//! that can fail. Both go by runs of rows whose colliders are in consecutive slots, as they are when a game lists them
//! in the order in which it added them.

use super::{CHUNK, Changes, Id, Slot, Store};
use crate::check;
use crate::error::{Problem, Result, require};
use crate::math::Pose;
use glam::Quat;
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
    #[inline]
    pub fn set_pose(&mut self, slot: Slot, pose: Pose, changes: &mut Changes) -> Result<()> {
        let stored = self.poses.get_mut(slot)?;
        if stored.has_zero_scale() || pose.has_zero_scale() {
            return self.replace(slot, (None, pose, *self.options(slot)), changes);
        }
        *stored = pose;
        changes.moved.insert(slot);
        Ok(())
    }

    pub fn set_transforms(&mut self, ids: &[Id], transforms: Transforms, changes: &mut Changes) -> Result<()> {
        let positions = rows_for(ids, transforms.positions, "positions")?;
        let rotations = transforms.rotations.map(|rows| rows_for(ids, rows, "rotations")).transpose()?;
        let scales = transforms.scales.map(|rows| rows_for(ids, rows, "scales")).transpose()?;
        let in_range = |rows: &[[f32; 3]]| check::all_coordinates(rows.as_flattened());
        let are_unit = rotations.is_none_or(check::all_unit);
        let is_clean = are_unit && in_range(positions) && scales.is_none_or(in_range);
        let check_row = |row: usize| {
            check::coordinates(positions[row].into(), "positions")?;
            rotations.map(|rows| check::rotation(Quat::from_array(rows[row]), "rotations")).transpose()?;
            scales.map(|rows| check::coordinates(rows[row].into(), "scales")).transpose().map(drop)
        };
        self.prepare(ids, (!is_clean).then_some(&check_row), scales.is_some())?;
        self.write(ids, scales.is_some(), changes, |rows, poses| {
            poses
                .iter_mut()
                .zip(&positions[rows.clone()])
                .for_each(|(pose, &position)| pose.position = position.into());
            for (pose, &rotation) in poses.iter_mut().zip(rotations.map_or(&[][..], |all| &all[rows.clone()])) {
                let rotation = Quat::from_array(rotation);
                pose.set_rotation(if are_unit { rotation } else { check::rotation(rotation, "rotations")? });
            }
            for (pose, &scale) in poses.iter_mut().zip(scales.map_or(&[][..], |all| &all[rows])) {
                pose.set_scale(scale.into());
            }
            Ok(())
        })
    }

    pub fn set_matrices(&mut self, ids: &[Id], matrices: &[[f32; 16]], changes: &mut Changes) -> Result<()> {
        let matrices = rows_for(ids, matrices, "matrices")?;
        let check_row = |row: usize| check::matrix(&matrices[row], "matrices");
        self.prepare(ids, (!check::all_matrices(matrices)).then_some(&check_row), true)?;
        self.write(ids, true, changes, |rows, poses| {
            for (poses, matrices) in poses.chunks_mut(2).zip(matrices[rows].chunks(2)) {
                let last = poses.len() - 1;
                [poses[0], poses[last]] = Pose::from_matrices([&matrices[0], &matrices[last]]);
            }
            Ok(())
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

    /// The second pass. `write_run` is given some rows, and the poses of their colliders.
    #[inline]
    fn write(
        &mut self,
        ids: &[Id],
        sets_scale: bool,
        changes: &mut Changes,
        write_run: impl Fn(Range<usize>, &mut [Pose]) -> Result<()>,
    ) -> Result<()> {
        let zero_scales = |poses: &[Pose]| {
            let bits = poses.iter().rev().map(|pose| u64::from(pose.has_zero_scale()));
            if sets_scale { bits.fold(0, |mask, bit| mask << 1 | bit) } else { 0 }
        };
        let mut run = Run { rows: 0..0, first_slot: 0 };
        while self.next_run(ids, &mut run)? {
            let (chunk, start, length) = (run.chunk(), run.first_slot as usize % CHUNK, run.rows.len());
            let poses = &mut self.poses.chunk_mut(chunk)?[start..start + length];
            let were_zero = zero_scales(poses);
            write_run(run.rows.clone(), poses)?;
            let are_zero = zero_scales(poses);
            changes.moved.insert_mask(chunk, u64::MAX >> (CHUNK - length) << start);
            changes.regrouped.insert_mask(chunk, (were_zero ^ are_zero) << start);
            for slot in super::set_bits(were_zero & !are_zero).map(|bit| run.first_slot + bit as Slot) {
                self.restart(slot, self.pose(slot).position, self.options(slot).swept)?;
            }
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
