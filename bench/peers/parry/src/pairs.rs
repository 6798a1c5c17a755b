//! The touching pairs of a frame, and the events that they give.

/// Each pair is one key, with the lower index in its high bits.
#[derive(Default)]
pub struct Pairs {
    pub now: Vec<u64>,
    before: Vec<u64>,
    spare: Vec<u64>,
    began: Vec<u64>,
    ended: Vec<u64>,
}

impl Pairs {
    pub fn start_frame(&mut self) {
        std::mem::swap(&mut self.now, &mut self.before);
        self.now.clear();
    }

    /// Lists the events of keys `bits` wide, and returns began minus ended.
    pub fn finish_frame(&mut self, bits: u32) -> i32 {
        sort(&mut self.now, &mut self.spare, bits);
        self.diff();
        self.began.len() as i32 - self.ended.len() as i32
    }

    fn diff(&mut self) {
        self.began.clear();
        self.ended.clear();
        let (mut i, mut j) = (0, 0);
        while let (Some(&old), Some(&new)) = (self.before.get(i), self.now.get(j)) {
            if old < new {
                self.ended.push(old);
            } else if new < old {
                self.began.push(new);
            }
            i += usize::from(old <= new);
            j += usize::from(new <= old);
        }
        self.ended.extend(&self.before[i..]);
        self.began.extend(&self.now[j..]);
    }
}

/// A radix sort of keys `bits` wide; short lists go to the standard sort.
fn sort(keys: &mut Vec<u64>, spare: &mut Vec<u64>, bits: u32) {
    if keys.len() < 512 {
        return keys.sort_unstable();
    }
    spare.resize(keys.len(), 0);
    for shift in (0..bits).step_by(10) {
        let digit = |key: u64| (key >> shift) as usize & 1023;
        let mut next = [0; 1024];
        keys.iter().for_each(|&key| next[digit(key)] += 1);
        next.iter_mut().fold(0, |sum, n| sum + std::mem::replace(n, sum));
        for &key in keys.iter() {
            spare[next[digit(key)]] = key;
            next[digit(key)] += 1;
        }
        std::mem::swap(keys, spare);
    }
}
