//! An array that is cheap to clone, because clones share every chunk that neither has written to.

use crate::error::Result;
use crate::memory;
use std::ops::Index;
use std::sync::Arc;

/// The slots in a chunk. A `u64` has a bit for each.
pub const CHUNK: usize = 64;
/// The chunks in a page. With pages, a clone of 100,000 items copies 25 pointers rather than 1,563.
const PAGE: usize = 64;

type Page<T, const N: usize> = [Option<Arc<[T; N]>>; PAGE];

/// A copy-on-write array, with `N` items in a chunk. A chunk is allocated, full of default items, when it is first
/// written.
#[derive(Clone)]
pub struct Chunked<T, const N: usize = CHUNK> {
    pages: Vec<Option<Arc<Page<T, N>>>>,
}

impl<T, const N: usize> Default for Chunked<T, N> {
    fn default() -> Self {
        Self { pages: Vec::new() }
    }
}

impl<T, const N: usize> Chunked<T, N> {
    #[inline]
    pub fn chunk(&self, chunk: usize) -> Option<&[T; N]> {
        self.pages.get(chunk / PAGE)?.as_ref()?[chunk % PAGE].as_deref()
    }

    /// None if the item's chunk has never been written.
    #[inline]
    pub fn get(&self, index: u32) -> Option<&T> {
        Some(&self.chunk(index as usize / N)?[index as usize % N])
    }

    /// [`Self::differences`], as a list.
    pub fn chunks_unlike(&self, other: &Self) -> Result<Vec<usize>> {
        let mut chunks = memory::with_capacity(PAGE * self.pages.len().max(other.pages.len()), "history")?;
        self.differences(other, &mut |chunk| chunks.push(chunk));
        Ok(chunks)
    }

    /// Visits the chunks that this array does not share with another.
    pub fn differences(&self, other: &Self, visit: &mut dyn FnMut(usize)) {
        let page_of = |array: &Self, page: usize| array.pages.get(page)?.as_ref().map(Arc::as_ptr);
        let chunk_of = |array: &Self, chunk: usize| array.chunk(chunk).map(std::ptr::from_ref);
        for page in 0..self.pages.len().max(other.pages.len()) {
            if page_of(self, page) != page_of(other, page) {
                let chunks = page * PAGE..(page + 1) * PAGE;
                chunks.filter(|&chunk| chunk_of(self, chunk) != chunk_of(other, chunk)).for_each(&mut *visit);
            }
        }
    }
}

impl<T: Clone + Default, const N: usize> Chunked<T, N> {
    /// Copies the chunk first if a clone shares it, and fails if there is no memory for that. Once it has succeeded, it
    /// cannot fail for the same chunk until the array is cloned again.
    #[inline]
    pub fn chunk_mut(&mut self, chunk: usize) -> Result<&mut [T; N]> {
        if self.pages.len() <= chunk / PAGE {
            self.pages.resize(chunk / PAGE + 1, None);
        }
        let page = make_unique(&mut self.pages[chunk / PAGE])?;
        make_unique(&mut page[chunk % PAGE])
    }

    /// See [`Self::chunk_mut`].
    #[inline]
    pub fn get_mut(&mut self, index: u32) -> Result<&mut T> {
        Ok(&mut self.chunk_mut(index as usize / N)?[index as usize % N])
    }
}

/// Panics if the item's chunk has never been written.
impl<T, const N: usize> Index<u32> for Chunked<T, N> {
    type Output = T;

    #[inline]
    fn index(&self, index: u32) -> &T {
        self.get(index).expect("the item has been written")
    }
}

#[inline]
fn make_unique<T: Clone + Default, const N: usize>(link: &mut Option<Arc<[T; N]>>) -> Result<&mut [T; N]> {
    if link.as_ref().is_none_or(|items| Arc::strong_count(items) > 1) {
        allocate(link)?;
    }
    Ok(link.as_mut().and_then(Arc::get_mut).expect("nothing else holds the items"))
}

#[cold]
#[inline(never)]
fn allocate<T: Clone + Default, const N: usize>(link: &mut Option<Arc<[T; N]>>) -> Result<()> {
    memory::check_room(size_of::<[T; N]>(), "colliders")?;
    match link {
        Some(items) => _ = Arc::make_mut(items),
        None => *link = Some(Arc::new(std::array::from_fn(|_| T::default()))),
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_write_copies_one_chunk_and_leaves_the_clone_as_it_was() {
        let mut array = Chunked::<u32>::default();
        (0..10_000).for_each(|index| *array.get_mut(index).unwrap() = index);
        let clone = array.clone();
        let differences = |array: &Chunked<u32>| {
            let mut chunks = Vec::new();
            array.differences(&clone, &mut |chunk| chunks.push(chunk));
            chunks
        };
        assert!(differences(&array).is_empty());
        for index in [5000, 5001, 20_000] {
            *array.get_mut(index).unwrap() = 7;
        }
        assert_eq!(differences(&array), [5000 / CHUNK, 20_000 / CHUNK]);
        assert_eq!([array[5000], array[5002], clone[5000]], [7, 5002, 5000]);
        assert_eq!([array.get(20_001), clone.get(20_000), array.get(15_000)], [Some(&0), None, None]);
    }
}
