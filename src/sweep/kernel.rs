//! Tests each entry against those after it in its column, eight at a time.
//!
//! It works in rounds: every entry against the next eight, then those not yet finished against the eight after that.
//! No test then waits for the result of the one before.

use super::entry::{Arc, EARLIER, Entry};
use bytemuck::cast;
use wide::{i16x8, u16x8};

const LANES: usize = 8;
/// The entries that go through their rounds together. They stay in the fastest cache meanwhile.
const BLOCK: usize = 512;
/// The flags, within the upper half of a tag.
const FLAGS: u16 = ((EARLIER[0] | EARLIER[1]) >> 16) as u16;

/// The dealt entries as parallel arrays: starts, each arc's starts and lengths, and the upper halves of the tags.
#[derive(Default)]
pub struct Kernel {
    fields: [Vec<u16x8>; 6],
}

/// A list that is written always and grows by 0 or 1.
struct Queue {
    items: [u32; BLOCK],
    len: usize,
}

impl Kernel {
    pub fn scan<E>(&mut self, dealt: &[Entry], mut report: impl FnMut(u32, u32) -> Result<(), E>) -> Result<(), E> {
        self.transpose(dealt);
        let (mut open, mut hits) = (Queue::new(), Queue::new());
        for first in (0..dealt.len()).step_by(BLOCK) {
            let entries = &dealt[first..];
            open.count_up_to(entries.len().min(BLOCK));
            let mut ahead = 1;
            while open.len > 0 {
                Fields::from(&self.fields, first + ahead).test_round(entries, &mut open, &mut hits);
                report_hits(entries, ahead, &mut hits, &mut report)?;
                ahead += LANES;
            }
        }
        Ok(())
    }

    fn transpose(&mut self, dealt: &[Entry]) {
        let (whole, rest) = dealt.as_chunks::<LANES>();
        // Two groups of padding let the last entry read eight beyond itself.
        let mut padded = [[Entry::SENTINEL; LANES]; 2];
        padded[0][..rest.len()].copy_from_slice(rest);
        let groups = whole.len() + padded.len();
        let mut fields = self.fields.each_mut().map(|field| {
            field.resize(groups, u16x8::ZERO);
            &mut field[..groups]
        });
        for (group, entries) in whole.iter().chain(&padded).enumerate() {
            let [start, _end, u_start, u_length, v_start, v_length, _index, flags] = u16x8::transpose(cast(*entries));
            for (field, lanes) in fields.iter_mut().zip([start, u_start, u_length, v_start, v_length, flags]) {
                field[group] = lanes;
            }
        }
    }
}

/// The parallel arrays from some entry onwards.
struct Fields<'a>([&'a [u16]; 6]);

impl<'a> Fields<'a> {
    #[inline(always)]
    fn from(fields: &'a [Vec<u16x8>; 6], first: usize) -> Self {
        // Cut to one length, so that one bounds check serves all six.
        let end = fields[0].len() * LANES;
        Self(std::array::from_fn(|field| &bytemuck::cast_slice(&fields[field])[first..end]))
    }

    /// Tests each open entry against eight others. Leaves in `open` those that have more to test.
    #[inline(always)]
    fn test_round(&self, entries: &[Entry], open: &mut Queue, hits: &mut Queue) {
        let (mut still_open, mut with_hits) = (0, 0);
        for at in 0..open.len {
            let place = open.items[at % BLOCK];
            let (overlaps, beyond) = self.test(&entries[place as usize], place as usize);
            // Lanes from the first one beyond the entry's end may belong to the next column.
            let mask = overlaps & beyond.wrapping_sub(1) & !beyond;
            with_hits = hits.put(with_hits, place << LANES | mask, mask != 0);
            still_open = open.put(still_open, place, beyond == 0);
        }
        (open.len, hits.len) = (still_open, with_hits);
    }

    /// A bit for each of eight entries that overlaps across the sweep, and one for each that starts beyond this one.
    #[inline(always)]
    fn test(&self, entry: &Entry, at: usize) -> (u32, u32) {
        let load = |field: usize| u16x8::from_array(*self.0[field][at..].first_chunk().expect("the arrays are padded"));
        // Two entries that both began in an earlier column have met there.
        let met_before = load(5) & u16x8::splat((entry.tag >> 16) as u16 & FLAGS);
        let apart = gap(entry.across[0], load(1), load(2)) | gap(entry.across[1], load(3), load(4)) | met_before;
        let beyond = cast::<_, i16x8>(load(0)).simd_gt(i16x8::splat(entry.end));
        (apart.simd_eq(u16x8::ZERO).to_bitmask(), beyond.to_bitmask())
    }
}

/// Zero where arcs overlap: from the other's start round to this one's end is no farther than both lengths.
#[inline(always)]
fn gap(arc: Arc, starts: u16x8, lengths: u16x8) -> u16x8 {
    let length = u16x8::splat(arc.length);
    (u16x8::splat(arc.start) + length - starts).saturating_sub(lengths.saturating_add(length))
}

/// Expands the masks of a round: the lowest bit of every mask, then the next of those that have one.
#[inline(always)]
fn report_hits<E>(
    entries: &[Entry],
    ahead: usize,
    hits: &mut Queue,
    report: &mut impl FnMut(u32, u32) -> Result<(), E>,
) -> Result<(), E> {
    while hits.len > 0 {
        let mut with_more = 0;
        for at in 0..hits.len {
            let hit = hits.items[at % BLOCK];
            let place = (hit >> LANES) as usize;
            report(entries[place].index(), entries[place + ahead + hit.trailing_zeros() as usize].index())?;
            let rest = hit & (hit - 1);
            with_more = hits.put(with_more, rest, rest as u8 != 0);
        }
        hits.len = with_more;
    }
    Ok(())
}

impl Queue {
    fn new() -> Self {
        Self { items: [0; BLOCK], len: 0 }
    }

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
