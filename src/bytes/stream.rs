//! Reads and writes Borsh. A long list is one copy, and its count is checked against the bytes before any memory is taken.

use crate::error::{Problem, Result, inconsistent, require_consistent};
use crate::memory;
use borsh::{BorshDeserialize, BorshSerialize, io};
use bytemuck::Pod;

const _: () = assert!(cfg!(target_endian = "little"), "lists are copied as they lie in memory");

#[derive(Default)]
pub struct Writer(pub Vec<u8>);

impl io::Write for Writer {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.raw(bytes).map_err(|_| io::ErrorKind::OutOfMemory)?;
        Ok(bytes.len())
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.write(bytes).map(drop)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Writer {
    /// Borsh refuses nothing else but NaN, which no world holds.
    pub fn put(&mut self, record: &impl BorshSerialize) -> Result<()> {
        record.serialize(self).map_err(|_| Problem::OutOfMemory.of("bytes"))
    }

    pub fn count(&mut self, count: usize) -> Result<()> {
        self.put(&u32::try_from(count).map_err(|_| Problem::TooLong(u32::MAX as usize).of("bytes"))?)
    }

    pub fn list<T: Pod>(&mut self, items: &[T]) -> Result<()> {
        self.count(items.len())?;
        self.raw(bytemuck::cast_slice(items))
    }

    pub fn optional_list<T: Pod>(&mut self, items: Option<&[T]>) -> Result<()> {
        self.put(&items.is_some())?;
        items.map_or(Ok(()), |items| self.list(items))
    }

    /// Takes a byte of 0 or 1 for each bit.
    pub fn bits(&mut self, bits: &[u8]) -> Result<()> {
        let packed = bits.chunks(8).map(|eight| eight.iter().rfold(0, |byte, bit| byte << 1 | bit));
        self.list::<u8>(&memory::collect(packed, "bytes")?)
    }

    #[inline]
    pub fn raw(&mut self, bytes: &[u8]) -> Result<()> {
        memory::reserve_more(&mut self.0, bytes.len(), "bytes")?;
        self.0.extend_from_slice(bytes);
        Ok(())
    }
}

/// Holds the bytes that are left.
pub struct Reader<'a>(pub &'a [u8]);

impl<'a> Reader<'a> {
    pub fn get<T: BorshDeserialize>(&mut self) -> Result<T> {
        T::deserialize(&mut self.0).map_err(|_| inconsistent("a record"))
    }

    /// The count of a list in which each item takes at least `size` bytes.
    pub fn count(&mut self, size: usize) -> Result<usize> {
        let count = self.get::<u32>()? as usize;
        require_consistent(count <= self.0.len() / size, "the count of a list").map(|()| count)
    }

    /// The bytes of a list whose items have this size.
    pub fn span(&mut self, size: usize) -> Result<&'a [u8]> {
        let length = self.count(size)? * size;
        Ok(self.0.split_off(..length).unwrap_or_default())
    }

    pub fn list<T: Pod>(&mut self) -> Result<Vec<T>> {
        memory::collect(
            self.span(size_of::<T>())?.chunks_exact(size_of::<T>()).map(bytemuck::pod_read_unaligned),
            "bytes",
        )
    }

    pub fn optional_list<T: Pod>(&mut self) -> Result<Option<Vec<T>>> {
        self.get::<bool>()?.then(|| self.list()).transpose()
    }

    /// The inverse of [`Writer::bits`].
    pub fn bits(&mut self, count: u64) -> Result<Vec<u8>> {
        let packed = self.span(1)?;
        let count = usize::try_from(count).ok().filter(|count| count.div_ceil(8) == packed.len());
        let count = count.ok_or_else(|| inconsistent("the count of a grid's cells"))?;
        memory::collect((0..count).map(|at| packed[at / 8] >> (at % 8) & 1), "bytes")
    }

    pub fn end(self) -> Result<()> {
        require_consistent(self.0.is_empty(), "the length of a record")
    }
}
