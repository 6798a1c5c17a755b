/// Makes room for `length` items in all. False if there is no memory for that.
///
/// It leaves an eighth to spare, not the usual double, since a module's memory is never given back.
#[inline]
pub fn make_room<T>(items: &mut Vec<T>, length: usize) -> bool {
    length <= items.capacity() || items.try_reserve_exact(length + length / 8 + 16 - items.len()).is_ok()
}
