//! What the generator of the TypeScript side is told of each message.

#![allow(dead_code, reason = "only the generator reads a schema")]

/// A type in a message, and how many numbers it takes.
pub struct Type {
    pub width: usize,
    pub kind: Kind,
}

pub enum Kind {
    Nothing,
    /// The name of the method of `Message` that writes it, and of the function in `js/fields.ts` that reads it.
    Primitive(&'static str),
    List(ListType),
    /// The value, and then a flag that says whether it is there.
    Optional(Box<Type>),
    /// The same, for a value that JavaScript gives as null when it is absent.
    OrNull(Box<Type>),
    /// The index of one of these words.
    Choice(&'static str, &'static [&'static str]),
    Record(&'static str, Vec<Member>),
    /// The index of a variant, which JavaScript names by its `type`, and then that variant's fields.
    TaggedUnion(&'static str, Vec<(&'static str, Vec<Member>)>),
}

pub struct ListType {
    /// The name of the typed array that holds its numbers.
    pub array: &'static str,
    pub numbers_in_item: usize,
    pub is_per_row: bool,
}

pub struct Member {
    pub name: &'static str,
    pub ty: Type,
    pub modifier: Option<Modifier>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Modifier {
    Flat,
    Prefixed,
    Nullable,
}

pub struct CallType {
    /// The exported class that the call is a method of.
    pub receiver: Option<&'static str>,
    pub request: Type,
    pub reply: Type,
}
