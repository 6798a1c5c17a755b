/// A rectangle of a heightfield's samples, for [`World::set_heights`](crate::World::set_heights).
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct HeightPatch<'a> {
    /// The first row.
    pub row: u32,
    /// The first column.
    pub column: u32,
    /// The number of rows.
    pub rows: u32,
    /// The number of columns.
    pub columns: u32,
    /// Row by row. None keeps the heights.
    pub heights: Option<&'a [f32]>,
    /// One for each cell between the samples, row by row: not 0 where the cell is left out. None keeps the holes.
    pub holes: Option<&'a [u8]>,
}

/// A block of cells, for [`World::set_cells`](crate::World::set_cells).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CellPatch<'a> {
    /// The first cell.
    pub from: [u32; 3],
    /// The number of cells along each axis.
    pub counts: [u32; 3],
    /// Which of them are filled.
    pub cells: Cells<'a>,
}

/// The contents of a [`CellPatch`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cells<'a> {
    /// True fills every cell, and false empties them.
    All(bool),
    /// One for each cell, along x, then y, then z. It is 0 where the cell is empty.
    Each(&'a [u8]),
}
