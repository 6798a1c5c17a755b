//! Tests each entry against those after it in its column, eight at a time.
//!
//! It works in rounds: every entry against the next eight, then those not yet finished against the eight after that.
//! No test then waits for the result of the one before.

use super::entry::{EARLIER, Entry, WrappedInterval};
use crate::candidates::Candidates;
use crate::error::Result;
use bytemuck::{Zeroable, cast, cast_ref};
use wide::{i16x8, u16x8};

const LANES: usize = 8;
/// The entries that go through their rounds together. They stay in the fastest cache meanwhile.
const BLOCK: usize = 512;
/// How far ahead of a block one window reaches. The rare rounds that go farther take another.
const LOOKAHEAD: usize = 128;
const WINDOW: usize = BLOCK + LOOKAHEAD + LANES;
/// The entries that must follow the last sentinel. They are read, but what they hold does not matter.
pub const PADDING: usize = WINDOW;
/// From this far ahead, the flags are cleared and pairs are repeated. Otherwise a column of repeats would be scanned to
/// its end in silence, for minutes, before the step found that it has too many pairs.
const MAX_DEDUP_DISTANCE: usize = 8192;
/// The flags, within the upper half of a tag.
const FLAGS: u16 = ((EARLIER[0] | EARLIER[1]) >> 16) as u16;

/// Its arrays have fixed sizes, so that the inner loop needs one address. Each `%` there changes no value: it shows the
/// compiler that no bounds check is needed.
#[derive(Zeroable)]
pub struct Kernel {
    /// Entries as parallel arrays: starts, each arc's starts and lengths, and the upper halves of the tags.
    window: [[u16x8; WINDOW / LANES]; 6],
    /// The places in the block of the entries that have more to test.
    active: Queue,
    /// A place in the block, above a bit for each of eight entries that it overlaps.
    hits: Queue,
}

/// A list that is written always and grows by 0 or 1.
#[derive(Zeroable)]
struct Queue {
    items: [u32; BLOCK],
    len: usize,
}

impl Kernel {
    /// `dealt` ends with [`PADDING`].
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

    /// Tests each open entry against the eight that are `ahead` of its place in the window.
    #[inline(never)]
    fn test_round(&mut self, block: &[Entry; BLOCK], ahead: usize) {
        let (mut still_active, mut with_hits) = (0, 0);
        for at in 0..self.active.len {
            let place = self.active.items[at % BLOCK] % BLOCK as u32;
            let (overlaps, beyond) = self.test(&block[place as usize], place as usize + ahead % LOOKAHEAD);
            // Lanes from the first one beyond the entry's end may belong to the next column.
            let mask = overlaps & beyond.wrapping_sub(1) & !beyond;
            with_hits = self.hits.put(with_hits, place << LANES | mask, mask != 0);
            still_active = self.active.put(still_active, place, beyond == 0);
        }
        (self.active.len, self.hits.len) = (still_active, with_hits);
    }

    /// A bit for each of eight entries that overlaps across the sweep, and one for each that starts beyond this one.
    #[inline(always)]
    fn test(&self, entry: &Entry, at: usize) -> (u32, u32) {
        let load = |field: usize| {
            let values: &[u16; WINDOW] = cast_ref(&self.window[field]);
            u16x8::from_array(*values[at..].first_chunk().expect("the window reaches that far"))
        };
        // Two entries that both began in an earlier column have met there.
        let met_before = load(5) & u16x8::splat((entry.tag >> 16) as u16) & u16x8::splat(FLAGS);
        let apart = gap(entry.across[0], load(1), load(2)) | gap(entry.across[1], load(3), load(4)) | met_before;
        let beyond = cast::<_, i16x8>(load(0)).simd_gt(i16x8::splat(entry.end));
        (apart.simd_eq(u16x8::ZERO).to_bitmask(), beyond.to_bitmask())
    }
}

/// Zero where arcs overlap: from the other's start round to this one's end is no farther than both lengths.
#[inline(always)]
fn gap(interval: WrappedInterval, starts: u16x8, lengths: u16x8) -> u16x8 {
    let length = u16x8::splat(interval.length);
    (u16x8::splat(interval.start) + length - starts).saturating_sub(lengths.saturating_add(length))
}

/// Expands the masks of a round: the lowest bit of every mask, then the next of those that have one.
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

    /// Writes at `len`, and returns the new length.
    #[inline(always)]
    fn put(&mut self, len: usize, item: u32, keep: bool) -> usize {
        self.items[len % BLOCK] = item;
        len + usize::from(keep)
    }
}
