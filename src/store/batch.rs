//! Writes the poses of many colliders at once.
//!
//! A batch takes two passes over its rows. The first checks them all, finds their slots and unshares their chunks, so
//! only it can fail. It groups the rows into runs whose colliders are in consecutive slots, as they are when a game
//! lists them in the order in which it added them. The second pass writes each run, four poses at a time where it can.

use super::{CHUNK, Changes, Id, Slot, Store};
use crate::check;
use crate::error::{Problem, Result, require};
use crate::math::{Changed, Pose, Pose4, Vec3x4};
use crate::memory;
use glam::{Quat, Vec3};

/// A row for each id. The colliders keep what is left out.
#[derive(Clone, Copy)]
pub struct Transforms<'a> {
    pub positions: &'a [[f32; 3]],
    pub rotations: Option<&'a [[f32; 4]]>,
    pub scales: Option<&'a [[f32; 3]]>,
}

/// Consecutive rows of a batch whose colliders are in consecutive slots of one chunk.
#[derive(Clone, Copy)]
pub struct Run {
    first_row: usize,
    first_slot: Slot,
    length: u32,
}

/// The rows of a batch, of either kind.
trait Rows {
    fn sets_scale(&self) -> bool;
    fn check(&self, row: usize) -> Result<()>;
    fn write_one(&self, row: usize, store: &mut Store, slot: Slot, changes: &mut Changes) -> Result<()>;
    /// Returns None, and changes nothing, if the four rows need [`Self::write_one`], as a shear or a zero scale does.
    fn write_four(&self, first_row: usize, poses: &mut Pose4) -> Option<Changed>;
}

impl Store {
    pub fn set_transforms(&mut self, ids: &[Id], transforms: Transforms, changes: &mut Changes) -> Result<()> {
        let positions = rows_for(ids, transforms.positions, "positions")?;
        let rotations = transforms.rotations.map(|rows| rows_for(ids, rows, "rotations")).transpose()?;
        let scales = transforms.scales.map(|rows| rows_for(ids, rows, "scales")).transpose()?;
        let in_range = |rows: &[[f32; 3]]| check::all_coordinates(rows.as_flattened());
        let are_unit = rotations.is_none_or(check::all_unit);
        let are_valid = are_unit && in_range(positions) && scales.is_none_or(in_range);
        self.write_batch(ids, &TransformRows { transforms, are_unit }, are_valid, changes)
    }

    pub fn set_matrices(&mut self, ids: &[Id], matrices: &[[f32; 16]], changes: &mut Changes) -> Result<()> {
        let matrices = rows_for(ids, matrices, "matrices")?;
        self.write_batch(ids, &MatrixRows(matrices), check::all_matrices(matrices), changes)
    }

    /// `are_valid` says that a quick test has passed every row, so that none needs checking by itself.
    fn write_batch(&mut self, ids: &[Id], rows: &impl Rows, are_valid: bool, changes: &mut Changes) -> Result<()> {
        let check_row = |row| rows.check(row);
        self.find_runs(ids, (!are_valid).then_some(&check_row), rows.sets_scale(), &mut changes.runs)?;
        for at in 0..changes.runs.len() {
            self.write_run(changes.runs[at], rows, changes)?;
        }
        Ok(())
    }

    /// The first pass. It skips rows whose id is 0.
    fn find_runs(
        &mut self,
        ids: &[Id],
        check_row: Option<&dyn Fn(usize) -> Result<()>>,
        sets_scale: bool,
        runs: &mut Vec<Run>,
    ) -> Result<()> {
        runs.clear();
        let mut end = 0;
        while let Some(first_row) = (end..ids.len()).find(|&row| ids[row] != 0) {
            let first_slot = self.slot(ids[first_row]).map_err(|error| error.named("ids").in_row(first_row))?;
            let (length, chunk) =
                (self.ids.run_length(first_slot, &ids[first_row..]) as u32, first_slot as usize / CHUNK);
            end = first_row + length as usize;
            if let Some(check_row) = check_row {
                (first_row..end).try_for_each(|row| check_row(row).map_err(|error| error.in_row(row)))?;
            }
            self.poses.chunk_mut(chunk)?;
            self.history.reserve(first_slot)?;
            // A new scale may make a collider reappear, which restarts its path and clears its last move.
            if sets_scale && (self.path_starts.chunk(chunk).is_some() || self.last_moves.chunk(chunk).is_some()) {
                for slot in first_slot..first_slot + length {
                    self.memories_mut(slot, self.options(slot).swept)?;
                }
            }
            memory::push(runs, Run { first_row, first_slot, length }, "ids")?;
        }
        Ok(())
    }

    #[inline]
    fn write_run(&mut self, run: Run, rows: &impl Rows, changes: &mut Changes) -> Result<()> {
        let (mut slot, end) = (run.first_slot, run.first_slot + run.length);
        let (chunk, row_of) = (slot as usize / CHUNK, |slot: Slot| run.first_row + (slot - run.first_slot) as usize);
        while slot < end {
            if slot % 4 == 0 && slot + 4 <= end {
                let (poses, mut moved) = (self.poses.chunk_mut(chunk)?, 0);
                while slot + 4 <= end {
                    let poses = &mut poses[slot as usize % CHUNK / 4];
                    let before = if self.history.is_on() { Some(*poses) } else { None };
                    let Some(changed) = rows.write_four(row_of(slot), poses) else { break };
                    if let Some(before) = &before {
                        self.history.record_poses(slot, before, changed.lanes())?;
                    }
                    moved |= u64::from(changed.lanes()) << (slot as usize % CHUNK);
                    slot += 4;
                }
                changes.moved.insert_mask(chunk, moved);
            }
            if slot < end {
                rows.write_one(row_of(slot), self, slot, changes)?;
                slot += 1;
            }
        }
        Ok(())
    }
}

struct TransformRows<'a> {
    transforms: Transforms<'a>,
    /// Whether every rotation is already normalised.
    are_unit: bool,
}

impl TransformRows<'_> {
    #[inline]
    fn rotation(&self, row: usize) -> Result<Option<Quat>> {
        let Some(rotation) = self.transforms.rotations.map(|rows| Quat::from_array(rows[row])) else { return Ok(None) };
        Ok(Some(if self.are_unit { rotation } else { check::rotation(rotation, "rotations")? }))
    }
}

impl Rows for TransformRows<'_> {
    fn sets_scale(&self) -> bool {
        self.transforms.scales.is_some()
    }

    fn check(&self, row: usize) -> Result<()> {
        check::coordinates(self.transforms.positions[row].into(), "positions")?;
        self.rotation(row)?;
        self.transforms.scales.map_or(Ok(()), |rows| check::coordinates(rows[row].into(), "scales").map(drop))
    }

    #[inline]
    fn write_one(&self, row: usize, store: &mut Store, slot: Slot, changes: &mut Changes) -> Result<()> {
        let (position, scale) =
            (self.transforms.positions[row].into(), self.transforms.scales.map(|rows| Vec3::from(rows[row])));
        store.set_transform(slot, (position, self.rotation(row)?, scale), changes)
    }

    #[inline]
    fn write_four(&self, first_row: usize, poses: &mut Pose4) -> Option<Changed> {
        let rotations = self.transforms.rotations.map(|rows| four(rows, first_row));
        let scales = self.transforms.scales.map(|rows| Vec3x4::gather(four(rows, first_row)));
        if poses.has_shear()
            || scales.is_some_and(|scales| (scales.is_zero() | poses.scales().is_zero()).any())
            || rotations.is_some_and(|rotations| !self.are_unit && !check::all_unit(rotations))
        {
            return None;
        }
        let mut changed = Changed::default();
        poses.set_positions(Vec3x4::gather(four(self.transforms.positions, first_row)), &mut changed);
        if let Some(&[a, b, c, d]) = rotations {
            poses.set_rotations([a.into(), b.into(), c.into(), d.into()], &mut changed);
        }
        if let Some(scales) = scales {
            poses.set_scales(scales, &mut changed);
        }
        Some(changed)
    }
}

struct MatrixRows<'a>(&'a [[f32; 16]]);

impl Rows for MatrixRows<'_> {
    fn sets_scale(&self) -> bool {
        true
    }

    fn check(&self, row: usize) -> Result<()> {
        check::matrix(&self.0[row], "matrices")
    }

    fn write_one(&self, row: usize, store: &mut Store, slot: Slot, changes: &mut Changes) -> Result<()> {
        store.set_pose(slot, &Pose::from_matrix(&self.0[row]), changes)
    }

    #[inline]
    fn write_four(&self, first_row: usize, poses: &mut Pose4) -> Option<Changed> {
        if poses.has_shear() || poses.scales().is_zero().any() {
            None
        } else {
            poses.set_matrices(four(self.0, first_row))
        }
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
