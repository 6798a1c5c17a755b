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
    for pass in 0..passes {
        let digit_bits = bits.div_ceil(passes);
        let (shift, digits) = (pass * digit_bits, 1 << digit_bits);
        distribute(items, spare, digits, |item| (key(item) >> shift) as usize & (digits - 1));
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

pub fn word_to_float(word: u32) -> f32 {
    f32::from_bits(word ^ ((!word as i32 >> 31) as u32 | 1 << 31))
}

fn distribute<T: Copy>(from: &[T], to: &mut [T], digits: usize, digit: impl Fn(&T) -> usize) {
    let mut next = [0_u32; MAX_DIGITS];
    for item in from {
        next[digit(item) % MAX_DIGITS] += 1;
    }
    counts_to_starts(&mut next[..digits], 0);
    for item in from {
        let place = &mut next[digit(item) % MAX_DIGITS];
        to[*place as usize] = *item;
        *place += 1;
    }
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
