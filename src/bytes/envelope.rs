//! The header that both kinds of bytes start with: a magic number, a version, a length and a checksum.

use super::stream::{Reader, Writer};
use crate::error::{Problem, Result, require};
use xxhash_rust::xxh64::xxh64;

const VERSION: u32 = 1;
const HEADER: usize = 24;

#[derive(Clone, Copy)]
pub enum Kind {
    Geometry,
    State,
}

impl Kind {
    fn magic(self) -> [u8; 4] {
        match self {
            Self::Geometry => *b"SWPG",
            Self::State => *b"SWPS",
        }
    }
}

pub fn hash(bytes: &[u8]) -> u64 {
    xxh64(bytes, 0)
}

/// `fill` writes the body.
pub fn sealed(kind: Kind, fill: impl FnOnce(&mut Writer) -> Result<()>) -> Result<Vec<u8>> {
    let mut out = Writer::default();
    out.put(&(kind.magic(), VERSION, [0_u64; 2]))?;
    fill(&mut out)?;
    mend(&mut out.0);
    Ok(out.0)
}

/// Makes the length and the checksum fit the body.
pub fn mend(bytes: &mut [u8]) {
    if let Some((header, body)) = bytes.split_first_chunk_mut::<HEADER>() {
        header[8..].copy_from_slice([body.len() as u64, hash(body)].map(u64::to_le_bytes).as_flattened());
    }
}

/// Checks the header, and returns a reader of the body.
pub fn opened(kind: Kind, bytes: &[u8]) -> Result<Reader<'_>> {
    let refuse_unless = |holds, reason| require(holds, Problem::Unreadable(reason), "bytes");
    let (other, mistaken, unknown) = match kind {
        Kind::Geometry => (Kind::State, "are those of a state, not of a geometry", "are not those of a geometry"),
        Kind::State => (Kind::Geometry, "are those of a geometry, not of a state", "are not those of a state"),
    };
    refuse_unless(!bytes.starts_with(&other.magic()), mistaken)?;
    refuse_unless(!bytes.starts_with(&[0x1f, 0x8b]), "are compressed with gzip: decompress them first")?;
    refuse_unless(bytes.iter().zip(kind.magic()).all(|(&byte, magic)| byte == magic), unknown)?;
    refuse_unless(bytes.len() >= HEADER, "are cut short")?;
    let mut reader = Reader(&bytes[4..]);
    let (version, length, checksum): (u32, u64, u64) = reader.get()?;
    require(version <= VERSION, Problem::NewerVersion(version, VERSION), "bytes")?;
    refuse_unless(reader.0.len() as u64 >= length, "are cut short")?;
    refuse_unless(
        reader.0.len() as u64 == length,
        "go on past their end: pass only the part of the buffer that they fill",
    )?;
    refuse_unless(version > 0 && hash(reader.0) == checksum, "are damaged: their checksum is wrong")?;
    Ok(reader)
}
