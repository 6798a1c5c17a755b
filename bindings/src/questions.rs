//! Stands in for the callbacks `where` and `accept`, since Rust never calls the user's code.
//!
//! A query runs with the verdicts that JavaScript has so far, and guesses any other, which it notes as a question. If there
//! were any, JavaScript answers them and runs the query again. `js/callbacks.ts` is the other side.

use crate::messages::{GiveVerdicts, Questions, TakeQuestions};
use crate::staging::{answer, keep, lend};
use crate::{Result, encode};
use std::cell::RefCell;
use std::hash::{DefaultHasher, Hash, Hasher};
use sweepcast::{ColliderId, Hit, memory};
use wasm_bindgen::prelude::*;

/// A key's lowest bit is its verdict, and its highest is set if it is of a hit rather than of a collider.
const OF_A_HIT: u64 = 1 << 63;

#[derive(Default)]
struct Hearing {
    /// Sorted.
    verdicts: Vec<u64>,
    /// How many more questions are guessed to be false, which makes the query look further. The rest are guessed to be true.
    doubts: u32,
    keys: Vec<u64>,
    /// One for each key that is of a hit.
    hits: Vec<Hit>,
    failure: Option<sweepcast::Error>,
}

thread_local!(static HEARING: RefCell<Hearing> = RefCell::default());

/// Comes before each run of a query that has a callback.
#[wasm_bindgen]
pub fn give_verdicts() -> bool {
    answer(|GiveVerdicts { verdicts, doubts }, lists| {
        let mut verdicts: Vec<u64> =
            memory::collect(lists.get(&verdicts).iter().copied().map(bytemuck::cast), "results")?;
        verdicts.sort_unstable();
        HEARING.set(Hearing { verdicts, doubts, ..Hearing::default() });
        Ok(())
    })
}

pub fn judge_collider(id: ColliderId) -> bool {
    judge(u64::from(id) << 1, None)
}

/// A query that is run again finds the same hit with the same bits.
pub fn judge_hit(hit: Hit) -> bool {
    let mut hasher = DefaultHasher::new();
    (hit.id, hit.triangle, hit.part, hit.distance.to_bits(), hit.point.map(f64::to_bits)).hash(&mut hasher);
    judge(hasher.finish() & !1 | OF_A_HIT, Some(hit))
}

fn judge(key: u64, hit: Option<Hit>) -> bool {
    HEARING.with_borrow_mut(|Hearing { verdicts, doubts, keys, hits, failure }| {
        if let Ok(at) = verdicts.binary_search_by_key(&key, |verdict| verdict & !1) {
            return verdicts[at] & 1 == 1;
        }
        let guess = *doubts == 0;
        *doubts = doubts.saturating_sub(1);
        let noted = memory::push(keys, key | u64::from(guess), "results");
        *failure =
            noted.and_then(|()| hit.map_or(Ok(()), |hit| memory::push(hits, hit, "results"))).err().or(failure.take());
        guess
    })
}

/// Whether the last query that had callbacks had to guess. It leaves that query's reply as it is.
#[wasm_bindgen]
pub fn has_questions() -> bool {
    HEARING.with_borrow(|hearing| !hearing.keys.is_empty() || hearing.failure.is_some())
}

/// Each key has the guess in its lowest bit.
#[wasm_bindgen]
pub fn take_questions() -> bool {
    answer(|TakeQuestions {}, _| {
        let Hearing { keys, hits, failure, .. } = HEARING.take();
        failure.map_or(Result::Ok(()), Err)?;
        let rows = encode::hit_rows(hits)?;
        let reply = Questions { keys: lend(bytemuck::cast_slice(&keys)), hits: encode::lend_hits(&rows) };
        keep((keys, rows));
        Ok(reply)
    })
}
