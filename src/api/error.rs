use crate::error::{self, Details, Problem};
use std::fmt;

/// Why a call was refused. It has changed nothing.
#[derive(Debug)]
pub struct Error(Box<Details>);

/// The codes of JavaScript's `SweepcastError`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// Such as a NaN, or a negative radius.
    InvalidArgument,
    /// The id was removed, or never given.
    UnknownCollider,
    /// Too many colliders, triangles or pairs, or no memory left.
    LimitExceeded,
    /// A question that has no answer for these shapes.
    Unsupported,
}

impl Error {
    pub(super) fn new(error: error::Error) -> Self {
        Self(error.0)
    }

    /// What kind of mistake it was. The message has the rest.
    pub fn kind(&self) -> ErrorKind {
        match self.0.problem {
            Problem::UnknownCollider(_) => ErrorKind::UnknownCollider,
            Problem::NoDepth => ErrorKind::Unsupported,
            Problem::TooManyParts(_)
            | Problem::TooManyColliders(_)
            | Problem::TooManyPairs(_)
            | Problem::OutOfMemory => ErrorKind::LimitExceeded,
            _ => ErrorKind::InvalidArgument,
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        // The core spells its fields as JavaScript does.
        for letter in self.0.field.chars() {
            write!(out, "{}{}", if letter.is_ascii_uppercase() { "_" } else { "" }, letter.to_ascii_lowercase())?;
        }
        if let Some(index) = self.0.index {
            write!(out, " at index {index}")?;
        }
        write!(out, " {}", complaint(self.0.problem))
    }
}

impl std::error::Error for Error {}

fn complaint(problem: Problem) -> String {
    match problem {
        Problem::OutOfRange => "must be finite, and between -1e9 and 1e9".into(),
        Problem::NotFinite => "must be finite".into(),
        Problem::Negative => "must not be negative".into(),
        Problem::NotPositive => "must be greater than zero".into(),
        Problem::Zero => "must not have a length of zero".into(),
        Problem::Inverted => "must not be less than min on any axis".into(),
        Problem::NotAffine => "must have zeros at 3, 7 and 11".into(),
        Problem::Singular => "cannot be inverted".into(),
        Problem::NoSuchVertex(count) => format!("must be less than the number of vertices, which is {count}"),
        Problem::NotBoundedConvex => "must be bounded and convex".into(),
        Problem::NotSweepable => "is only for bounded convex shapes that are not static".into(),
        Problem::NotRadians => "must be in radians, from 0 to π".into(),
        Problem::NoDepth => "has no depth for two unbounded shapes, or two made of triangles".into(),
        Problem::NotAGrid => "must fill at least 2 whole rows of at least 2 columns".into(),
        Problem::UnknownCollider(id) => format!("is {id}, and this world has no such collider"),
        Problem::TooManyParts(limit) => format!("has more than {limit} triangles or points"),
        Problem::TooManyColliders(limit) => format!("is one too many: a world holds at most {limit}"),
        Problem::TooManyPairs(limit) => format!("is {limit}, and the step found more pairs"),
        Problem::OutOfMemory => "would not fit in memory".into(),
    }
}
