//! Makes voxels, and edited copies of them. A new grid is an edit of all of an empty one.

use super::tile::{TILE, Tile};
use super::{Branch, Link, MAX_CELLS, Voxels, child_place};
use crate::api::{CellPatch, Cells};
use crate::error::{Problem, Result, require};
use crate::{check, memory};
use glam::{UVec3, Vec3};
use std::sync::Arc;

/// The limit on the cells along one axis, which keeps their corners apart in float32.
const MAX_SIDE: u32 = 1 << 16;

impl Voxels {
    pub fn new(counts: UVec3, cells: &[u8], cell_size: Vec3) -> Result<Self> {
        require(counts.min_element() > 0, Problem::NotPositive, "counts")?;
        let fits = counts.max_element() <= MAX_SIDE && counts.as_dvec3().element_product() <= MAX_CELLS.into();
        require(fits, Problem::TooManyCells(MAX_CELLS, MAX_SIDE), "counts")?;
        check::coordinates(cell_size, "cell_size")?;
        require(cell_size.min_element() >= f32::MIN_POSITIVE, Problem::NotPositive, "cell_size")?;
        check::coordinates(counts.as_vec3() * cell_size, "counts × cell_size")?;
        let mut side = TILE;
        while side < counts.max_element() {
            side *= 4;
        }
        let patch = CellPatch { from: [0; 3], counts: counts.into(), cells: Cells::Each(cells) };
        Self { counts, cell_size, root: None, side }.patched(&patch)
    }

    pub fn patched(&self, &CellPatch { from, counts, cells }: &CellPatch) -> Result<Self> {
        let (from, counts) = (UVec3::from(from), UVec3::from(counts));
        require(counts.min_element() > 0, Problem::NotPositive, "counts")?;
        let end = from.saturating_add(counts);
        if let Some(axis) = (0..3).find(|&axis| end[axis] > self.counts[axis]) {
            let field = ["from.x + counts.x", "from.y + counts.y", "from.z + counts.z"][axis];
            return Err(Problem::Beyond(self.counts[axis]).of(field));
        }
        if let Cells::Each(cells) = cells {
            let length = counts.element_product() as usize;
            require(cells.len() == length, Problem::WrongLength(length), "cells")?;
        }
        let edit = Edit { from, end, cells, grid: self.counts };
        Ok(Self { root: edit.applied(self.root.as_ref(), UVec3::ZERO, self.side)?, ..*self })
    }
}

struct Edit<'a> {
    from: UVec3,
    end: UVec3,
    cells: Cells<'a>,
    /// The counts of the whole grid.
    grid: UVec3,
}

impl Edit<'_> {
    /// A node is copied if the edit reaches it or the cells just beyond it.
    fn reaches(&self, corner: UVec3, side: u32) -> bool {
        (corner.cmple(self.end) & self.from.cmple(corner + side) & corner.cmplt(self.grid)).all()
    }

    fn applied(&self, old: Option<&Link>, corner: UVec3, side: u32) -> Result<Option<Link>> {
        let mut children = match old {
            Some(Link::Tile(tile)) => return self.tile(Some(tile), corner),
            None if side == TILE => return self.tile(None, corner),
            Some(Link::Branch(branch)) => branch.children.clone(),
            None => [const { None }; 64],
        };
        let mut exposed = old.map_or(0, Link::exposed);
        for (index, child) in children.iter_mut().enumerate() {
            let corner = corner + child_place(index) * (side / 4);
            if self.reaches(corner, side / 4) {
                *child = self.applied(child.as_ref(), corner, side / 4)?;
                let has_faces = child.as_ref().is_some_and(|child| child.exposed() != 0);
                exposed = exposed & !(1 << index) | u64::from(has_faces) << index;
            }
        }
        Ok(children.iter().any(Option::is_some).then(|| Link::Branch(Arc::new(Branch { children, exposed }))))
    }

    // Inlined, its tile would be in the stack frame of every level of the recursion.
    #[inline(never)]
    fn tile(&self, old: Option<&Tile>, corner: UVec3) -> Result<Option<Link>> {
        let mut tile = old.map_or_else(Tile::blank, Tile::clone);
        let (from, end) = (self.from.max(corner.saturating_sub(UVec3::ONE)), self.end.min(corner + TILE + 1));
        let (counts, length, shift) = (self.end - self.from, end.x - from.x, from.x + 1 - corner.x);
        let all = (1 << length) - 1;
        for z in from.z..end.z {
            for y in from.y..end.y {
                let blocks = match self.cells {
                    Cells::All(is_filled) => all * u32::from(is_filled),
                    Cells::Each(cells) => {
                        let first = from.x - self.from.x + counts.x * (y - self.from.y + counts.y * (z - self.from.z));
                        let row = cells[first as usize..][..length as usize].iter().rev();
                        row.fold(0, |bits, &cell| bits << 1 | u32::from(cell != 0))
                    }
                };
                let row = &mut tile.rows[(z + 1 - corner.z) as usize][(y + 1 - corner.y) as usize];
                *row = *row & !(all << shift) | blocks << shift;
            }
        }
        if tile.rows.as_flattened().iter().all(|&row| row == 0) {
            return Ok(None);
        }
        tile.expose();
        memory::check_room(size_of::<Tile>(), "shape")?;
        memory::grow_ahead();
        Ok(Some(Link::Tile(Arc::new(tile))))
    }
}
