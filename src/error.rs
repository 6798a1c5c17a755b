//! Why a call was refused. The typed layer words the message, so that the module formats nothing.

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Problem {
    /// NaN, infinite, or beyond the largest coordinate.
    OutOfRange,
    NotFinite,
    Negative,
    NotPositive,
    /// A quaternion, normal or direction of no length.
    Zero,
    /// A box whose `min` exceeds its `max`.
    Inverted,
    NotAffine,
    Singular,
    /// An index past the end of this many vertices.
    NoSuchVertex(u32),
    /// A shape to cast that has no end, or is made of triangles.
    NotBoundedConvex,
    /// A contact of two unbounded shapes, or of two made of triangles.
    NoDepth,
    UnknownCollider(u32),
    TooManyParts(u32),
    TooManyColliders(u32),
    TooManyPairs(u32),
    OutOfMemory,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Error {
    pub problem: Problem,
    /// The argument or field at fault, as the caller spells it.
    pub field: &'static str,
    /// The argument that holds the field, where a call takes two of a kind.
    pub within: Option<&'static str>,
    /// The row of a batch.
    pub index: Option<u32>,
}

impl Problem {
    pub fn of(self, field: &'static str) -> Error {
        Error { problem: self, field, within: None, index: None }
    }
}

impl Error {
    pub fn in_row(self, field: &'static str, row: usize) -> Self {
        Self { field, index: Some(row as u32), ..self }
    }

    pub fn within(self, argument: &'static str) -> Self {
        Self { within: Some(argument), ..self }
    }
}

pub fn require(holds: bool, problem: Problem, field: &'static str) -> Result<()> {
    if holds { Ok(()) } else { Err(problem.of(field)) }
}
