//! A stable radix sort. It is faster than the standard sorts on our keys.

/// With longer digits, the counts outgrow the cache.
const MAX_DIGIT_BITS: u32 = 10;
/// Up to this many items, insertion sort is faster than clearing and summing the counts.
const SHORT: usize = 32;

/// Sorts by the low `bits` of each item's key, whose other bits must be zero. `spare` is scratch space.
#[inline(never)]
pub fn sort<T: Copy>(items: &mut Vec<T>, spare: &mut Vec<T>, bits: u32, key: impl Fn(&T) -> u32 + Copy) {
    if items.len() <= SHORT {
        return insertion_sort(items, key);
    }
    spare.resize(items.len(), items[0]);
    // A digit may have up to four buckets for each item, since summing them costs less than another pass.
    let passes = bits.div_ceil((items.len().ilog2() + 2).min(MAX_DIGIT_BITS));
    let digit_bits = bits.div_ceil(passes.max(1));
    for shift in (0..passes).map(|pass| pass * digit_bits) {
        counting_sort(items, spare, &mut vec![0; 1 << digit_bits], move |item| key(item).wrapping_shr(shift));
        std::mem::swap(items, spare);
    }
}

/// Sorts by the low bits of a key. `counts` must hold a zero for each value of those bits.
#[inline(never)]
fn counting_sort<T: Copy>(items: &[T], sorted: &mut [T], counts: &mut [u32], key: impl Fn(&T) -> u32) {
    let Some(mask) = counts.len().checked_sub(1) else { return };
    items.iter().for_each(|item| counts[key(item) as usize & mask] += 1);
    counts_to_starts(counts, 0);
    for item in items {
        let place = &mut counts[key(item) as usize & mask];
        *place += 1;
        sorted[*place as usize - 1] = *item;
    }
}

pub fn sort_words(words: &mut Vec<u32>, spare: &mut Vec<u32>) {
    sort(words, spare, u32::BITS, |&word| word);
}

/// Maps a float to an integer with the same order, by flipping a positive float's sign bit or all of a negative's bits.
pub fn float_to_word(float: f32) -> u32 {
    float.to_bits() ^ ((float.to_bits() as i32 >> 31) as u32 | 1 << 31)
}

/// Maps a double to an integer with the same order.
#[inline(always)]
pub fn double_to_integer(double: f64) -> i64 {
    let bits = double.to_bits() as i64;
    bits ^ (bits >> 63 & i64::MAX)
}

pub fn word_to_float(word: u32) -> f32 {
    f32::from_bits(word ^ ((!word as i32 >> 31) as u32 | 1 << 31))
}

/// Replaces each count by its start offset, leaving `gap` free places after each run. Returns the total length.
pub fn counts_to_starts(counts: &mut [u32], gap: u32) -> usize {
    counts.iter_mut().fold(0, |start, count| start + std::mem::replace(count, start) + gap) as usize
}

fn insertion_sort<T: Copy>(items: &mut [T], key: impl Fn(&T) -> u32) {
    for next in 1..items.len() {
        let item = items[next];
        let mut place = next;
        while place > 0 && key(&items[place - 1]) > key(&item) {
            items[place] = items[place - 1];
            place -= 1;
        }
        items[place] = item;
    }
}
