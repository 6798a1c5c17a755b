//! Why a call was refused. The typed layer, or `api`, words the message, so that the module formats nothing.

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
    /// A shape to cast or move that has no end, or is made of triangles.
    NotBoundedConvex,
    /// A swept collider that is such a shape, or static.
    NotSweepable,
    /// An angle so large that it must be in degrees.
    NotRadians,
    /// A contact of two unbounded shapes, or of two made of triangles.
    NoDepth,
    /// Heights that make no whole grid. The typed layer checks this itself.
    NotAGrid,
    UnknownCollider(u32),
    TooManyParts(u32),
    TooManyColliders(u32),
    TooManyPairs(u32),
    OutOfMemory,
}

/// Boxed, because every function that passes one on would otherwise have code to copy it.
#[derive(Debug)]
pub struct Error(pub Box<Details>);

#[derive(Debug)]
pub struct Details {
    pub problem: Problem,
    /// The argument or field at fault, as the caller spells it.
    pub field: &'static str,
    /// The argument that holds the field, where a call takes two of a kind.
    pub within: Option<&'static str>,
    /// The row of a batch, or the place in a list.
    pub index: Option<u32>,
}

impl Problem {
    #[cold]
    #[inline(never)]
    pub fn of(self, field: &'static str) -> Error {
        Error(Box::new(Details { problem: self, field, within: None, index: None }))
    }
}

impl Error {
    pub fn named(mut self, field: &'static str) -> Self {
        self.0.field = field;
        self
    }

    pub fn in_row(mut self, row: usize) -> Self {
        self.0.index = Some(row as u32);
        self
    }

    pub fn within(mut self, argument: &'static str) -> Self {
        self.0.within = Some(argument);
        self
    }
}

pub fn require(holds: bool, problem: Problem, field: &'static str) -> Result<()> {
    if holds { Ok(()) } else { Err(problem.of(field)) }
}
