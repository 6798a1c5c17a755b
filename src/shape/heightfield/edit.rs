//! Makes a heightfield, and edited copies of one. A new field is an edit of all of an empty one.

use super::tile::{BLOCK, Ranges, TILE, Tile};
use super::{Branch, Heightfield, Lines, Link, MAX_SAMPLES, Square};
use crate::api::HeightPatch;
use crate::error::{Problem, Result, require};
use crate::{check, memory};
use glam::Vec3;
use std::ops::Range;
use std::sync::Arc;

/// What a tile takes, with its share of the branches and of the allocator's own records.
const TILE_BYTES: usize = size_of::<Tile>() + size_of::<Branch>() + 64;

impl Heightfield {
    pub fn new(heights: &[f32], holes: Option<&[u8]>, columns: u32, size: Vec3) -> Result<Self> {
        let (length, width) = (heights.len(), columns as usize);
        require(width >= 2 && length / width >= 2 && length % width == 0, Problem::NotAGrid, "heights")?;
        require(length <= MAX_SAMPLES as usize, Problem::TooManySamples(MAX_SAMPLES), "heights")?;
        check::size(size, "size")?;
        let rows = (length / width) as u32;
        let (xs, zs) = (lines_across(size.x, columns)?, lines_across(size.z, rows)?);
        let coincide = |lines: &[f32], count: u32| lines[..count as usize].windows(2).any(|pair| pair[0] == pair[1]);
        let lines = Arc::new(Lines { are_crowded: coincide(&xs, columns) || coincide(&zs, rows), xs, zs });
        let whole = Square { row: 0, column: 0, side: (rows.max(columns) - 1).next_power_of_two().max(TILE) };
        let patch = HeightPatch { row: 0, column: 0, rows, columns, heights: Some(heights), holes };
        let root = Edit::checked(&patch, (rows, columns), size.y)?.applied(None, whole);
        Ok(Self { rows, columns, size, lines, root, side: whole.side })
    }

    pub fn patched(&self, patch: &HeightPatch) -> Result<Self> {
        let edit = Edit::checked(patch, (self.rows, self.columns), self.size.y)?;
        Ok(Self { root: edit.applied(Some(&self.root), self.whole()), ..self.clone() })
    }
}

fn lines_across(size: f32, count: u32) -> Result<Vec<f32>> {
    let line = |at: u32| ((f64::from(at.min(count - 1)) / f64::from(count - 1) - 0.5) * f64::from(size)) as f32;
    memory::collect((0..count + BLOCK).map(line), "shape")
}

struct Edit<'a> {
    patch: &'a HeightPatch<'a>,
    /// The field's rows and columns of samples.
    field: (u32, u32),
    scale: f32,
}

impl<'a> Edit<'a> {
    /// It also makes room for the new tiles.
    fn checked(patch: &'a HeightPatch<'a>, field: (u32, u32), scale: f32) -> Result<Self> {
        let &HeightPatch { row, column, rows, columns, heights, holes } = patch;
        require(rows > 0, Problem::NotPositive, "rows")?;
        require(columns > 0, Problem::NotPositive, "columns")?;
        require(row.saturating_add(rows) <= field.0, Problem::Beyond(field.0), "row + rows")?;
        require(column.saturating_add(columns) <= field.1, Problem::Beyond(field.1), "column + columns")?;
        let (samples, cells) = ((rows * columns) as usize, ((rows - 1) * (columns - 1)) as usize);
        require(holes.is_none_or(|holes| holes.len() == cells), Problem::WrongLength(cells), "holes")?;
        if let Some(heights) = heights {
            require(heights.len() == samples, Problem::WrongLength(samples), "heights")?;
            check::each_coordinate(heights, "heights")?;
            let is_out = |height: &f32| (height * scale).abs() > check::MAX_COORDINATE;
            if let Some(at) = (scale > 1.0).then(|| heights.iter().position(is_out)).flatten() {
                return Err(Problem::OutOfRange.of("heights × size.y").in_row(at));
            }
        }
        let tiles = |first: u32, count: u32, all: u32| {
            ((first + count - 1).min(all - 2) / TILE - first.saturating_sub(1) / TILE + 1) as usize
        };
        let count = tiles(row, rows, field.0) * tiles(column, columns, field.1);
        memory::make_room(count.saturating_mul(TILE_BYTES), "shape")?;
        Ok(Self { patch, field, scale })
    }

    /// `old` is None only for a new field.
    fn applied(&self, old: Option<&Link>, square: Square) -> Link {
        let (rows, columns) = self.overlap(square, 1);
        let old = match old {
            Some(old) if rows.is_empty() || columns.is_empty() => return old.clone(),
            Some(Link::Tile(tile)) => return self.tile(Some(tile), square),
            None if square.side == TILE => return self.tile(None, square),
            Some(Link::Branch(branch)) => Some(&branch.children),
            None => None,
        };
        let mut branch = Branch { ranges: Ranges::EMPTY, children: Default::default(), has_holes: false };
        for lane in 0..4 {
            let quarter = square.quarter(lane);
            if quarter.row < self.field.0 - 1 && quarter.column < self.field.1 - 1 {
                let child = self.applied(old.and_then(|children| children[lane].as_ref()), quarter);
                branch.ranges.set(lane, child.ranges().whole());
                branch.has_holes |= child.has_holes();
                branch.children[lane] = Some(child);
            }
        }
        Link::Branch(Arc::new(branch))
    }

    // Inlined, its tile would be in the stack frame of every level of the recursion.
    #[inline(never)]
    fn tile(&self, old: Option<&Tile>, square: Square) -> Link {
        let (patch, mut tile) = (self.patch, old.map_or_else(Tile::blank, Tile::clone));
        if let Some(heights) = patch.heights {
            let (rows, columns) = self.overlap(square, 1);
            for row in rows {
                let from = (row - patch.row) * patch.columns + columns.start - patch.column;
                tile.heights[(row - square.row) as usize][(columns.start - square.column) as usize..][..columns.len()]
                    .copy_from_slice(&heights[from as usize..][..columns.len()]);
            }
        }
        let (rows, columns) = self.overlap(square, 0);
        for row in rows.filter(|_| !columns.is_empty() && (old.is_none() || patch.holes.is_some())) {
            let (first, count) =
                ((row - patch.row) * (patch.columns - 1) + columns.start - patch.column, columns.len());
            let cells = patch.holes.map_or(&[][..], |holes| &holes[first as usize..][..count]);
            let holes = cells.iter().rev().fold(0, |bits, &cell| bits << 1 | u32::from(cell != 0));
            let (bits, shift) = (&mut tile.holes[(row - square.row) as usize], columns.start - square.column);
            *bits = *bits & !(u32::MAX >> (TILE - count as u32) << shift) | holes << shift;
        }
        tile.measure(self.scale);
        Link::Tile(Arc::new(tile))
    }

    /// The rows and columns that the patch has in a square: of its cells if `extra` is 0, and of its samples if it is 1.
    fn overlap(&self, square: Square, extra: u32) -> (Range<u32>, Range<u32>) {
        let shared =
            |first: u32, count: u32, start: u32| first.max(start)..(first + count - 1).min(start + square.side) + extra;
        let patch = self.patch;
        (shared(patch.row, patch.rows, square.row), shared(patch.column, patch.columns, square.column))
    }
}
