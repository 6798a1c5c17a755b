//! A stable radix sort. It is faster than the standard sorts on our keys, and much smaller in the module.

const MAX_DIGIT_BITS: u32 = 9;
const MAX_DIGITS: usize = 1 << MAX_DIGIT_BITS;
/// Up to this many items, clearing and summing the counts costs more than inserting one by one.
const SHORT: usize = 48;

/// Sorts by the low `bits` of each item's key, whose other bits must be zero. `spare` is scratch space.
#[inline(never)]
pub fn sort<T: Copy>(items: &mut Vec<T>, spare: &mut Vec<T>, bits: u32, key: impl Fn(&T) -> u64) {
    if items.len() <= SHORT {
        return insertion_sort(items, key);
    }
    spare.resize(items.len(), items[0]);
    let passes = bits.div_ceil(MAX_DIGIT_BITS);
    let digit_bits = bits.div_ceil(passes.max(1));
    let digit = |key: u64, pass: u32| key.wrapping_shr(pass * digit_bits) as usize % (1 << digit_bits) % MAX_DIGITS;
    let mut next = [0_u32; MAX_DIGITS];
    items.iter().for_each(|item| next[digit(key(item), 0)] += 1);
    for pass in 0..passes {
        counts_to_starts(&mut next[..1 << digit_bits], 0);
        // Each pass counts the digits of the one after it.
        let (mut following, sorted) = ([0; MAX_DIGITS], spare.as_mut_slice());
        for item in items.iter() {
            let (key, is_last) = (key(item), pass + 1 == passes);
            let place = &mut next[digit(key, pass)];
            sorted[*place as usize] = *item;
            *place += 1;
            if !is_last {
                following[digit(key, pass + 1)] += 1;
            }
        }
        next = following;
        std::mem::swap(items, spare);
    }
}

pub fn sort_words(words: &mut Vec<u32>, spare: &mut Vec<u32>) {
    sort(words, spare, u32::BITS, |&word| word.into());
}

/// A word that sorts as a float does: the sign of a positive one is flipped, and every bit of a negative one.
pub fn float_to_word(float: f32) -> u32 {
    float.to_bits() ^ ((float.to_bits() as i32 >> 31) as u32 | 1 << 31)
}

/// An integer that compares as a double does.
#[inline(always)]
pub fn double_to_integer(double: f64) -> i64 {
    let bits = double.to_bits() as i64;
    bits ^ (bits >> 63 & i64::MAX)
}

pub fn word_to_float(word: u32) -> f32 {
    f32::from_bits(word ^ ((!word as i32 >> 31) as u32 | 1 << 31))
}

/// Replaces the length of each run by its start, leaving `gap` places after each. Returns the places needed.
pub fn counts_to_starts(counts: &mut [u32], gap: u32) -> usize {
    counts.iter_mut().fold(0, |start, count| start + std::mem::replace(count, start) + gap) as usize
}

fn insertion_sort<T: Copy>(items: &mut [T], key: impl Fn(&T) -> u64) {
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
