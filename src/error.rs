//! Why a call was refused. JavaScript shows the same messages, with its own spelling of the names.

use std::fmt;

pub type Result<T> = std::result::Result<T, Error>;

/// Why a call was refused. The call has changed nothing.
#[derive(Clone, Debug)]
// Boxed so that a `Result<()>` fits in a register, since the step's inner loops return one.
pub struct Error(Box<Details>);

/// The codes of JavaScript's `SweepcastError`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// Such as a NaN, or a negative radius.
    InvalidArgument,
    /// The id was removed, or never given out.
    UnknownCollider,
    /// Too many colliders, triangles or pairs, or no memory left.
    LimitExceeded,
    /// The question has no answer for these shapes.
    Unsupported,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Problem {
    /// NaN, infinite, or beyond the largest coordinate.
    OutOfRange,
    NotFinite,
    Negative,
    NotPositive,
    /// A quaternion, normal or direction has no length.
    Zero,
    Missing,
    /// A list has fewer items than this.
    TooShort(usize),
    /// A box's `min` exceeds its `max`.
    Inverted,
    NotAffine,
    NotAscending,
    Singular,
    /// An index is past the end of this many vertices.
    NoSuchVertex(u32),
    /// A joint is not less than this.
    NoSuchBone(u32),
    /// A pose lacks some of the bones that a skin's joints name, which are this many.
    TooFewBones(usize),
    /// A list does not have this many numbers for each vertex.
    NotForEachVertex(u32),
    NotWholeTriangles,
    NotWholeSegments,
    /// A list has more items than this.
    TooLong(usize),
    NotAGrid,
    /// A list does not have exactly this many items.
    WrongLength(usize),
    /// A patch reaches past this many samples or cells.
    Beyond(u32),
    NotClosed,
    NotAPart,
    NotRoundable,
    NotAHeightfield,
    NotVoxels,
    NotBounded,
    NotBoundedConvex,
    NotSweepable,
    NotAMesh,
    NotASkin,
    PosedOutOfRange,
    /// An angle is so large that it must be in degrees.
    NotRadians,
    NoDepth,
    UnknownCollider(u32),
    TooManyParts(u32),
    TooManySamples(u32),
    /// The limits on all the cells, and on those along one axis.
    TooManyCells(u32, u32),
    TooManyMembers(u32),
    TooManyColliders(u32),
    TooManyPairs(u32),
    OutOfMemory,
    /// The rest of a sentence about bytes that cannot be opened.
    Unreadable(&'static str),
    /// The version of some bytes, and the newest that can be read.
    NewerVersion(u32, u32),
    /// Bytes name a geometry by this identity, and do not hold it.
    NoSuchGeometry(u64),
    /// The first and the last tick of a history.
    NotInHistory(u64, u64),
    NoHistory,
    NotInThePast,
    TooManyTicks(u32),
}

#[derive(Clone, Debug)]
struct Details {
    problem: Problem,
    /// The argument or field at fault.
    field: &'static str,
    /// The argument that holds the field, where the field's name alone is ambiguous.
    within: Option<&'static str>,
    /// The row of a batch, or the index in a list.
    index: Option<usize>,
}

impl Problem {
    #[cold]
    #[inline(never)]
    pub fn of(self, field: &'static str) -> Error {
        Error(Box::new(Details { problem: self, field, within: None, index: None }))
    }
}

/// For what only bytes that Sweepcast did not write can get wrong.
pub fn require_consistent(holds: bool, field: &'static str) -> Result<()> {
    if holds { Ok(()) } else { Err(inconsistent(field)) }
}

pub fn inconsistent(field: &'static str) -> Error {
    Problem::Unreadable("is not valid").of(field).within("bytes")
}

pub fn require(holds: bool, problem: Problem, field: &'static str) -> Result<()> {
    if holds { Ok(()) } else { Err(problem.of(field)) }
}

impl Error {
    /// What kind of mistake it was. The message has the details.
    pub fn kind(&self) -> ErrorKind {
        use Problem::*;
        match self.0.problem {
            OutOfRange | NotFinite | Negative | NotPositive | Zero | Missing | TooShort(_) | Inverted | NotAffine
            | Singular | NoSuchVertex(_) | NotWholeTriangles | NotWholeSegments | NotAGrid | NotBoundedConvex
            | NotSweepable | NotRadians | NoSuchBone(_) | TooFewBones(_) | NotForEachVertex(_) | NotAMesh
            | NotASkin | PosedOutOfRange | NotAscending | WrongLength(_) | Beyond(_) | NotClosed | NotAPart
            | NotRoundable | NotAHeightfield | NotVoxels | Unreadable(_) | NoSuchGeometry(_) | NotInHistory(..)
            | NoHistory | NotInThePast => ErrorKind::InvalidArgument,
            UnknownCollider(_) => ErrorKind::UnknownCollider,
            TooLong(_) | TooManyParts(_) | TooManySamples(_) | TooManyCells(..) | TooManyMembers(_)
            | TooManyColliders(_) | TooManyPairs(_) | TooManyTicks(_) | OutOfMemory => ErrorKind::LimitExceeded,
            NoDepth | NotBounded | NewerVersion(..) => ErrorKind::Unsupported,
        }
    }

    /// Blames the bytes that a value was read from.
    pub(crate) fn in_bytes(self) -> Self {
        if let Problem::NoSuchGeometry(_) = self.0.problem {
            return self.0.problem.of("geometries");
        }
        let is_about_bytes = self.0.field == "bytes" || self.0.problem == Problem::OutOfMemory;
        if is_about_bytes { self } else { self.within("bytes") }
    }

    pub(crate) fn named(mut self, field: &'static str) -> Self {
        self.0.field = field;
        self
    }

    pub(crate) fn in_row(mut self, row: usize) -> Self {
        self.0.index = Some(row);
        self
    }

    /// Makes the message name the argument that holds the field at fault, as in `a.radius`.
    #[must_use]
    pub fn within(mut self, argument: &'static str) -> Self {
        self.0.within = Some(argument);
        self
    }
}

impl std::error::Error for Error {}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Details { problem, field, within, index } = *self.0;
        match (within, index) {
            (None, None) => write!(out, "{field} {problem}"),
            (None, Some(index)) => write!(out, "{field} at index {index} {problem}"),
            (Some("bytes"), _) => write!(out, "bytes are inconsistent: {field} {problem}"),
            (Some(argument), None) => write!(out, "{argument}.{field} {problem}"),
            // The index counts rays or parts here, and the items of the field in any other argument.
            (Some("rays"), Some(index)) => write!(out, "rays at index {index}: that ray's {field} {problem}"),
            (Some("parts"), Some(index)) => write!(out, "parts at index {index}: that part's {field} {problem}"),
            (Some(argument), Some(index)) => write!(out, "{argument}.{field} at index {index} {problem}"),
        }
    }
}

/// The rest of a sentence that starts with the field's name.
impl fmt::Display for Problem {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::OutOfRange => write!(out, "must be finite, and between -1e9 and 1e9"),
            Self::NotFinite => write!(out, "must be finite"),
            Self::Negative => write!(out, "must not be negative"),
            Self::NotPositive => write!(out, "must be greater than zero"),
            Self::Zero => write!(out, "must not have a length of zero"),
            Self::Missing => write!(out, "must be given"),
            Self::TooShort(count) => write!(out, "must have at least {count} items"),
            Self::NoSuchBone(count) => write!(out, "must be less than {count}"),
            Self::TooFewBones(count) => {
                write!(out, "must have a matrix for each of the {count} bones that the joints name")
            }
            Self::NotForEachVertex(count) => write!(out, "must have {count} numbers for each vertex"),
            Self::NotAMesh => write!(out, "must be a mesh"),
            Self::PosedOutOfRange => write!(out, "must keep the posed vertices between -1e9 and 1e9"),
            Self::NotASkin => write!(out, "must be a skin"),
            Self::Inverted => write!(out, "must not be less than min on any axis"),
            Self::NotAffine => write!(out, "must have zeros at 3, 7 and 11, and its translation at 12 to 14"),
            Self::NotAscending => write!(out, "must not start before the range before it has ended"),
            Self::Singular => write!(out, "cannot be inverted"),
            Self::NoSuchVertex(count) => write!(out, "must be less than the number of vertices, which is {count}"),
            Self::NotWholeTriangles => write!(out, "must be 3 for each triangle, as there are no indices"),
            Self::NotWholeSegments => write!(out, "must be 2 for each segment, as there are no indices"),
            Self::TooLong(count) => write!(out, "is too long: it may have at most {count} items"),
            Self::NotAGrid => write!(out, "must fill at least 2 whole rows of at least 2 columns"),
            Self::NotBoundedConvex => {
                write!(
                    out,
                    "must be bounded and convex: not a plane, half-space, ray, compound, or shape of triangles or voxels"
                )
            }
            Self::WrongLength(count) => write!(out, "must have exactly {count} items"),
            Self::Beyond(count) => write!(out, "must be at most {count}, which is the size of the grid"),
            Self::NotClosed => {
                write!(out, "is only for a closed mesh, and this one has an edge with a triangle on one side only")
            }
            Self::NotAPart => write!(out, "must be a mesh, or bounded and convex"),
            Self::NotRoundable => write!(out, "is only for a box, a cylinder, a cone or a convex hull"),
            Self::NotAHeightfield => write!(out, "must be a heightfield"),
            Self::NotVoxels => write!(out, "must be voxels"),
            Self::NotBounded => write!(out, "must be bounded: not a plane, half-space or ray"),
            Self::TooManySamples(limit) => write!(out, "is too large: a heightfield has at most {limit} samples"),
            Self::TooManyCells(limit, side) => {
                write!(out, "is too large: voxels have at most {limit} cells, and {side} along an axis")
            }
            Self::TooManyMembers(limit) => write!(out, "is too large: a compound has at most {limit} parts"),
            Self::NotSweepable => write!(out, "is only for bounded convex shapes that are not static"),
            Self::NotRadians => write!(out, "must be in radians, from 0 to π"),
            Self::NoDepth => write!(out, "has no depth for two unbounded shapes, or two made of triangles or voxels"),
            Self::UnknownCollider(id) => write!(out, "is {id}, and this world has no such collider"),
            Self::TooManyParts(limit) => {
                write!(out, "is too large: a shape has at most {limit} triangles, segments or points")
            }
            Self::TooManyColliders(limit) => write!(out, "is one too many: a world holds at most {limit} colliders"),
            Self::TooManyPairs(limit) => write!(
                out,
                "found more than max_pairs ({limit}) pairs. If unused colliders are parked in one place, \
                 give them `enabled: false`; otherwise raise max_pairs"
            ),
            Self::Unreadable(reason) => write!(out, "{reason}"),
            Self::NewerVersion(found, known) => {
                write!(out, "are of version {found}, and this release reads up to version {known}: upgrade Sweepcast")
            }
            Self::NoSuchGeometry(identity) => {
                write!(out, "must have each geometry that the bytes leave out, and lacks {identity:016x}")
            }
            Self::NotInHistory(first, last) => write!(out, "must be a tick of the history, which is {first} to {last}"),
            Self::NoHistory => {
                write!(out, "needs a world that was given a `history`, and a step since that was last empty")
            }
            Self::NotInThePast => write!(out, "is only for queries: a character cannot move in the past"),
            Self::TooManyTicks(limit) => write!(out, "is too long: it holds at most {limit} ticks"),
            Self::OutOfMemory => write!(out, "cannot be allocated: there is no memory left"),
        }
    }
}
