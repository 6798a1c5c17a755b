//! Deals sorted entries into the columns that they touch, so that each column is sorted too.

use super::entry::{Arc, EARLIER, Entry};
use super::grid::{CrossAxis, Grid};
use crate::math::radix::counts_to_starts;

/// A grid is too fine when the average box falls in more columns than this.
const MOST_COLUMNS_FOR_A_BOX: usize = 4;

#[derive(Default)]
pub struct Columns {
    /// For each column, its count of entries; then, while dealing, its next free place.
    cursors: Vec<u32>,
    dealt: Vec<Entry>,
}

impl Columns {
    /// Counts each column's entries. False, as soon as it knows, if the grid is too fine for these boxes.
    pub fn count(&mut self, entries: &[Entry], grid: &Grid) -> bool {
        let layout = Layout::new(grid);
        self.cursors.clear();
        self.cursors.resize(layout.columns(), 0);
        let counts = self.cursors.as_mut_slice();
        let mut in_large_patches = 0;
        for entry in entries {
            let patch = layout.patch(entry);
            if let Some(corners) = layout.corners(&patch) {
                advance(counts, corners);
                continue;
            }
            layout.for_each(&patch, |column, _| {
                counts[column] += 1;
                in_large_patches += 1;
            });
            if in_large_patches > MOST_COLUMNS_FOR_A_BOX * entries.len() {
                return false;
            }
        }
        true
    }

    /// All the columns in a row, each closed by a sentinel. The entries must have been counted on this grid.
    pub fn deal(&mut self, entries: &[Entry], grid: &Grid) -> &[Entry] {
        let layout = Layout::new(grid);
        self.dealt.resize(counts_to_starts(&mut self.cursors, 1), Entry::SENTINEL);
        let (cursors, dealt) = (self.cursors.as_mut_slice(), self.dealt.as_mut_slice());
        for entry in entries {
            let mut put = |place: u32, flags: u32| dealt[place as usize] = Entry { tag: entry.tag | flags, ..*entry };
            let patch = layout.patch(entry);
            if let Some(corners) = layout.corners(&patch) {
                // Where corners are one column, the later store wins, and it has the right flags.
                let places = advance(cursors, corners);
                put(places[3], EARLIER[0] | EARLIER[1]);
                put(places[2], EARLIER[0]);
                put(places[1], EARLIER[1]);
                put(places[0], 0);
            } else {
                layout.for_each(&patch, |column, flags| {
                    put(cursors[column], flags);
                    cursors[column] += 1;
                });
            }
        }
        for &end in cursors.iter() {
            dealt[end as usize] = Entry::SENTINEL;
        }
        dealt
    }
}

/// Returns four cursors and moves each on by one. Reading all before writing any moves a repeated one only once.
#[inline(always)]
fn advance(cursors: &mut [u32], columns: [usize; 4]) -> [u32; 4] {
    let places = [cursors[columns[0]], cursors[columns[1]], cursors[columns[2]], cursors[columns[3]]];
    for (column, place) in columns.into_iter().zip(places) {
        cursors[column] = place + 1;
    }
    places
}

/// The cells that a box touches on one axis, cut short before they would wrap on to the first again.
struct Span {
    first: u32,
    more: u32,
}

struct Wrap {
    cell_bits: u32,
    last_column: u32,
}

impl Wrap {
    fn new(across: &CrossAxis) -> Self {
        Self { cell_bits: across.cell_bits(), last_column: across.columns() - 1 }
    }

    #[inline(always)]
    fn span(&self, arc: Arc) -> Span {
        let first = u32::from(arc.start) >> self.cell_bits;
        let last = (u32::from(arc.start) + u32::from(arc.length)) >> self.cell_bits;
        Span { first, more: (last - first).min(self.last_column) }
    }
}

struct Layout([Wrap; 2]);

impl Layout {
    fn new(grid: &Grid) -> Self {
        Self(grid.across.each_ref().map(Wrap::new))
    }

    fn columns(&self) -> usize {
        self.column(u32::MAX, u32::MAX) + 1
    }

    #[inline(always)]
    fn column(&self, u_cell: u32, v_cell: u32) -> usize {
        let [u, v] = &self.0;
        ((u_cell & u.last_column) * (v.last_column + 1) + (v_cell & v.last_column)) as usize
    }

    #[inline(always)]
    fn patch(&self, entry: &Entry) -> [Span; 2] {
        [self.0[0].span(entry.across[0]), self.0[1].span(entry.across[1])]
    }

    /// The columns of a patch of at most two by two, as nearly all are. A smaller one repeats some.
    #[inline(always)]
    fn corners(&self, [u, v]: &[Span; 2]) -> Option<[usize; 4]> {
        let corner = |u_more: u32, v_more: u32| self.column(u.first + u_more, v.first + v_more);
        (u.more | v.more <= 1).then(|| [corner(0, 0), corner(0, v.more), corner(u.more, 0), corner(u.more, v.more)])
    }

    /// Each column of a patch, with the flags that the entry has there.
    #[inline(always)]
    fn for_each(&self, [u, v]: &[Span; 2], mut visit: impl FnMut(usize, u32)) {
        for u_step in 0..u.more + 1 {
            for v_step in 0..v.more + 1 {
                let flags = (u32::from(u_step > 0) * EARLIER[0]) | (u32::from(v_step > 0) * EARLIER[1]);
                visit(self.column(u.first + u_step, v.first + v_step), flags);
            }
        }
    }
}
