/// Makes room for `length` items in all. False if there is no memory for that.
///
/// It leaves an eighth to spare, not the usual double, since a module's memory is never given back.
#[inline]
pub fn make_room<T>(items: &mut Vec<T>, length: usize) -> bool {
    length <= items.capacity() || items.try_reserve_exact(length + length / 8 + 16 - items.len()).is_ok()
}

/// For work whose own allocations cannot fail without a trap: as much memory is asked for, and given back, first.
#[inline(never)]
pub fn has_room(bytes: usize) -> bool {
    let mut room = Vec::<u8>::new();
    let is_there = room.try_reserve_exact(bytes).is_ok();
    std::hint::black_box(room);
    is_there
}

/// Makes one list the same as another, in the memory that it has.
#[inline(never)]
pub fn copy<T: Clone>(target: &mut Vec<T>, source: &[T]) {
    target.clear();
    make_room(target, source.len());
    target.extend_from_slice(source);
}
