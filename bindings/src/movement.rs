//! The exports that move a collider without sweeping it.

use crate::messages::{self, MoveAndSlide, MoveMany, ShiftOrigin, Teleport};
use crate::staging::{Lists, answer, keep, lend, reuse};
use crate::world::World;
use crate::{Result, decode, encode, questions};
use sweepcast::{Filter, Move, MoveOptions, Moves, memory};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
impl World {
    pub fn teleport(&mut self) -> bool {
        answer(|Teleport { position, id }, _| self.0.teleport(id, position))
    }

    pub fn move_and_slide(&mut self) -> bool {
        answer(|MoveAndSlide { displacement, options, id }, lists| {
            let Move { position, ground, hits, carried, crushed, .. } =
                once_answered(options, lists, &mut |options, filter| {
                    self.0.move_and_slide(id, displacement, options, filter)
                })?;
            let (position, ground) = (position.map(f64::from), ground.map(encode::hit));
            Ok(messages::Move { position, ground, hits: encode::hit_list(hits)?, carried, crushed })
        })
    }

    pub fn move_many(&mut self) -> bool {
        answer(|MoveMany { ids, displacements, options }, lists| {
            let ids = lists.get(&ids);
            // A list of a message has 32-bit items. Their room is made first, so that a call that has run cannot fail.
            let (mut moves, mut flags): (Moves, Vec<u32>) = reuse();
            flags.clear();
            memory::reserve(&mut flags, ids.len(), "results")?;
            once_answered(options, lists, &mut |options, filter| {
                self.0.move_many(ids, lists.get(&displacements.0), options, filter, &mut moves)
            })?;
            flags.extend(moves.flags.iter().map(|&bits| u32::from(bits)));
            let reply = messages::Moves {
                positions: lend(&moves.positions),
                carried: lend(&moves.carried),
                grounds: lend(&moves.grounds),
                flags: lend(&flags),
            };
            keep((moves, flags));
            Ok(reply)
        })
    }

    pub fn shift_origin(&mut self) -> bool {
        answer(|ShiftOrigin { origin }, _| self.0.shift_origin(origin))
    }
}

/// A move that has a `where` is only tried, until it has had to guess no verdict.
fn once_answered<T>(
    options: messages::MoveOptions,
    lists: Lists,
    run: &mut dyn FnMut(&MoveOptions, Filter) -> Result<T>,
) -> Result<T> {
    let has_callback = options.filter.r#where.is_some();
    let (mut options, filter) = decode::move_options(options, lists);
    options.dry_run = has_callback;
    let outcome = run(&options, filter);
    if !has_callback || questions::has_questions() {
        return outcome;
    }
    options.dry_run = false;
    run(&options, filter)
}
