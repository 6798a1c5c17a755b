//! Tests each entry against those after it in its column, eight at a time.
//!
//! The first round tests every entry against the next eight, the second tests the unfinished entries against the eight
//! after those, and so on. The tests in a round are independent, so the CPU can overlap them.

use super::entry::{EARLIER, Entry, WrappedInterval};
use crate::candidates::Candidates;
use crate::error::Result;
use bytemuck::{Zeroable, cast, cast_ref};
use wide::{i16x8, u16x8};

const LANES: usize = 8;
/// The number of entries that go through their rounds together. A block fits in the L1 cache.
const BLOCK: usize = 512;
/// How far the window extends past a block. The rare rounds that look farther reload the window.
const LOOKAHEAD: usize = 128;
const WINDOW: usize = BLOCK + LOOKAHEAD + LANES;
/// The number of entries that must follow the last sentinel. They are read, but their values do not matter.
pub const PADDING: usize = WINDOW;
/// From this far ahead, the flags are ignored and duplicate pairs are reported. Otherwise a huge column of duplicates
/// could be scanned for minutes with no output, before the step noticed that it has too many pairs.
const MAX_DEDUP_DISTANCE: usize = 8192;
/// The flags, within the upper half of a tag.
const FLAGS: u16 = ((EARLIER[0] | EARLIER[1]) >> 16) as u16;

/// The arrays have fixed sizes, so that the inner loop needs only one base address. The `%` operators in that loop
/// never change a value. They let the compiler drop the bounds checks.
#[derive(Zeroable)]
pub struct Kernel {
    /// Entries as a structure of arrays: sweep start, start and length on each cross axis, and the tag's upper half.
    window: [[u16x8; WINDOW / LANES]; 6],
    /// The indices, within the block, of the entries that need another round.
    active: Queue,
    /// Each item is an index within the block, shifted left over an 8-bit mask of the entries that it overlaps.
    hits: Queue,
}

/// A list with a branchless push, which always writes the item and then adds 0 or 1 to the length.
#[derive(Zeroable)]
struct Queue {
    items: [u32; BLOCK],
    len: usize,
}

impl Kernel {
    /// `distributed` must end with [`PADDING`] extra entries.
    pub fn scan(distributed: &[Entry], out: &mut Candidates) -> Result<()> {
        Self::zeroed().scan_blocks(distributed, out)
    }

    #[inline(never)]
    fn scan_blocks(&mut self, distributed: &[Entry], out: &mut Candidates) -> Result<()> {
        let count = distributed.len() - PADDING;
        for first in (0..count).step_by(BLOCK) {
            let (entries, left) = (&distributed[first..], count - first);
            let block = entries.first_chunk().expect("the entries are padded");
            self.active.count_up_to(left.min(BLOCK));
            let mut tested = 0;
            while self.active.len > 0 {
                if tested % LOOKAHEAD == 0 {
                    self.transpose(&entries[tested..][..WINDOW.min(left - tested + 2 * LANES)]);
                    if tested >= MAX_DEDUP_DISTANCE {
                        self.window[5] = Zeroable::zeroed();
                    }
                }
                self.test_round(block, tested % LOOKAHEAD + 1);
                report_hits(entries, tested + 1, &mut self.hits, out)?;
                tested += LANES;
            }
        }
        Ok(())
    }

    fn transpose(&mut self, entries: &[Entry]) {
        for (group, eight) in (0..WINDOW / LANES).zip(entries.as_chunks::<LANES>().0) {
            let [start, _end, u_start, u_length, v_start, v_length, _index, flags] = u16x8::transpose(cast(*eight));
            for (field, lanes) in self.window.iter_mut().zip([start, u_start, u_length, v_start, v_length, flags]) {
                field[group] = lanes;
            }
        }
    }

    /// Tests each active entry against the eight entries that start `ahead` places after it in the window.
    #[inline(never)]
    fn test_round(&mut self, block: &[Entry; BLOCK], ahead: usize) {
        let (mut still_active, mut with_hits) = (0, 0);
        for at in 0..self.active.len {
            let place = self.active.items[at % BLOCK] % BLOCK as u32;
            let (overlaps, beyond) = self.test(&block[place as usize], place as usize + ahead % LOOKAHEAD);
            // The first lane that starts past the entry's end, and all later lanes, may belong to the next column.
            let mask = overlaps & beyond.wrapping_sub(1) & !beyond;
            with_hits = self.hits.put(with_hits, place << LANES | mask, mask != 0);
            still_active = self.active.put(still_active, place, beyond == 0);
        }
        (self.active.len, self.hits.len) = (still_active, with_hits);
    }

    /// Returns masks of the eight entries from `at`: those that overlap on the cross axes, and those past `entry.end`.
    #[inline(always)]
    fn test(&self, entry: &Entry, at: usize) -> (u32, u32) {
        let load = |field: usize| {
            let values: &[u16; WINDOW] = cast_ref(&self.window[field]);
            u16x8::from_array(*values[at..].first_chunk().expect("the window reaches that far"))
        };
        // Two entries that both start in an earlier column were paired there.
        let met_before = load(5) & u16x8::splat((entry.tag >> 16) as u16) & u16x8::splat(FLAGS);
        let apart = gap(entry.across[0], load(1), load(2)) | gap(entry.across[1], load(3), load(4)) | met_before;
        let beyond = cast::<_, i16x8>(load(0)).simd_gt(i16x8::splat(entry.end));
        (apart.simd_eq(u16x8::ZERO).to_bitmask(), beyond.to_bitmask())
    }
}

/// Zero in each lane where the intervals overlap, which is where the wrapped distance from the other's start to this
/// one's end is at most the sum of their lengths.
#[inline(always)]
fn gap(interval: WrappedInterval, starts: u16x8, lengths: u16x8) -> u16x8 {
    let length = u16x8::splat(interval.length);
    (u16x8::splat(interval.start) + length - starts).saturating_sub(lengths.saturating_add(length))
}

/// Turns a round's masks into pairs. Each pass reports the lowest set bit of every mask that still has one.
#[inline(always)]
fn report_hits(entries: &[Entry], ahead: usize, hits: &mut Queue, out: &mut Candidates) -> Result<()> {
    while hits.len > 0 {
        let mut with_more = 0;
        for at in 0..hits.len {
            let hit = hits.items[at % BLOCK];
            let place = (hit >> LANES) as usize;
            out.push([entries[place].index(), entries[place + ahead + hit.trailing_zeros() as usize].index()])?;
            let rest = hit & (hit - 1);
            with_more = hits.put(with_more, rest, rest as u8 != 0);
        }
        hits.len = with_more;
    }
    Ok(())
}

impl Queue {
    fn count_up_to(&mut self, len: usize) {
        self.items.iter_mut().zip(0..len as u32).for_each(|(item, place)| *item = place);
        self.len = len;
    }

    /// Writes `item` at `len`, and returns the new length, which includes the item only if `keep` is true.
    #[inline(always)]
    fn put(&mut self, len: usize, item: u32, keep: bool) -> usize {
        self.items[len % BLOCK] = item;
        len + usize::from(keep)
    }
}
