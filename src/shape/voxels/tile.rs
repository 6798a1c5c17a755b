//! The blocks of 16 × 16 × 16 cells, and which of them have a face.

use super::child_index;
use glam::UVec3;

/// The cells along a tile's side.
pub const TILE: u32 = 16;
const ROWS: usize = TILE as usize + 2;

#[derive(Clone)]
pub struct Tile {
    /// By z and y, with a bit for each x. There is one more cell on every side, so that a face never depends on another tile.
    pub rows: [[u32; ROWS]; ROWS],
    /// For each brick of 4 × 4 × 4 cells, a bit for each block that has a face. Both are by [`child_index`].
    pub bricks: [u64; 64],
    /// A bit for each brick that is not zero.
    pub exposed: u64,
}

impl Tile {
    pub fn blank() -> Self {
        Self { rows: [[0; ROWS]; ROWS], bricks: [0; 64], exposed: 0 }
    }

    pub fn is_filled(&self, UVec3 { x, y, z }: UVec3) -> bool {
        self.rows[z as usize + 1][y as usize + 1] >> (x + 1) & 1 == 1
    }

    /// A bit for each face of a block that has an empty cell beyond it.
    #[inline(always)]
    pub fn faces(&self, UVec3 { x, y, z }: UVec3) -> u32 {
        let neighbours = self.neighbours(y as usize, z as usize);
        (0..6).fold(0, |faces, face| faces | (!neighbours[face] >> (x + 1) & 1) << face)
    }

    /// Works out the bricks from the rows.
    pub fn expose(&mut self) {
        (self.bricks, self.exposed) = ([0; 64], 0);
        for (y, z) in (0..TILE * TILE).map(|row| (row % TILE, row / TILE)) {
            let covered = self.neighbours(y as usize, z as usize).into_iter().fold(!0, |all, row| all & row);
            let exposed = (self.rows[z as usize + 1][y as usize + 1] & !covered) >> 1;
            for x in (0..4).filter(|x| exposed >> (4 * x) & 15 != 0) {
                let (brick, four) = (child_index(UVec3::new(x, y / 4, z / 4)), u64::from(exposed >> (4 * x)));
                let pair = |x: u32| (four >> x & 3) << child_index(UVec3::new(x, y % 4, z % 4));
                self.bricks[brick] |= pair(0) | pair(2);
                self.exposed |= 1 << brick;
            }
        }
    }

    /// For each face, the cells that are beyond that face of a row's cells.
    #[inline(always)]
    fn neighbours(&self, y: usize, z: usize) -> [u32; 6] {
        let (rows, row) = (&self.rows, self.rows[z + 1][y + 1]);
        [row << 1, row >> 1, rows[z + 1][y], rows[z + 1][y + 2], rows[z][y + 1], rows[z + 2][y + 1]]
    }
}
