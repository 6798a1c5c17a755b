//! The types that messages are built from. A message is a fixed number of float64s, and each field has a fixed place.

use super::schema::{Kind, ListType, Type};
use std::marker::PhantomData;

pub trait Field: Sized {
    /// How many numbers it takes.
    const WIDTH: usize;
    /// Reads it from the start of `numbers`.
    fn read(numbers: &[f64]) -> Self;
    fn write(&self, numbers: &mut [f64]);
    fn kind() -> Kind;

    fn describe() -> Type {
        Type { width: Self::WIDTH, kind: Self::kind() }
    }
}

/// A request, which is answered by its reply.
pub trait Call: Field {
    type Reply: Field;
}

/// A mask of 32 bits, which JavaScript may give signed or unsigned.
#[derive(Clone, Copy)]
pub struct Bits(pub u32);

/// A vector, or one number for all three axes.
#[derive(Clone, Copy)]
pub struct Scale(pub [f32; 3]);

/// A geometry's handle. In a request it is where the geometry was staged, and in a reply it is the geometry's id.
#[derive(Clone, Copy)]
pub struct Shared(pub u32);

/// A function, which stays in JavaScript: see `questions.rs`.
#[derive(Clone, Copy)]
pub struct Callback;

/// A list that is not in the message itself. In a request `start` counts 32-bit words from the start of the staged
/// lists, and in a reply from the start of the module's memory.
pub struct List<T> {
    pub start: u32,
    pub length: u32,
    item: PhantomData<T>,
}

/// A list with an item for each item of the request's first list. JavaScript may give a longer one.
pub struct PerRow<T>(pub List<T>);

/// A value, or JavaScript's null. Inside an `Option`, it lets a change clear a field.
pub struct OrNull<T>(pub Option<T>);

/// A list of ids, or one id by itself.
pub struct OneOrMoreIds(pub List<u32>);

impl<T> List<T> {
    pub fn new(start: u32, length: u32) -> Self {
        Self { start, length, item: PhantomData }
    }
}

/// What a list may hold.
pub trait Item {
    const ARRAY: &str;
    const NUMBERS: usize = 1;
}

impl Item for u32 {
    const ARRAY: &str = "Uint32Array";
}

impl Item for f32 {
    const ARRAY: &str = "Float32Array";
}

impl Item for f64 {
    const ARRAY: &str = "Float64Array";
}

impl<T: Item, const N: usize> Item for [T; N] {
    const ARRAY: &str = T::ARRAY;
    const NUMBERS: usize = N;
}

impl Item for super::Hit {
    const ARRAY: &str = f64::ARRAY;
    const NUMBERS: usize = Self::WIDTH;
}

/// Implements [`Field`] for a type that is one number.
macro_rules! scalar {
    ($type:ty, $name:literal, |$number:ident| $read:expr, |$value:ident| $write:expr) => {
        impl Field for $type {
            const WIDTH: usize = 1;

            #[inline]
            fn read(numbers: &[f64]) -> Self {
                let $number = numbers[0];
                $read
            }

            #[inline]
            fn write(&self, numbers: &mut [f64]) {
                let $value = *self;
                numbers[0] = $write;
            }

            fn kind() -> Kind {
                Kind::Primitive($name)
            }
        }
    };
}

// Adding zero turns −0 into 0, which JavaScript would print and compare differently. A stored float32 keeps its bits.
scalar!(f64, "number", |number| number, |value| value + 0.0);
scalar!(f32, "number", |number| number as f32, |value| value.into());
scalar!(u32, "whole", |number| number as u32, |value| value.into());
scalar!(bool, "flag", |number| number != 0.0, |value| value.into());
scalar!(Bits, "bits", |number| Bits(number as u32), |value| value.0.into());
scalar!(Callback, "callback", |_number| Callback, |_value| 0.0);
scalar!(Shared, "shared", |number| Shared(number as u32), |value| value.0.into());

impl<T: Field, const N: usize> Field for [T; N] {
    const WIDTH: usize = N;

    #[inline]
    fn read(numbers: &[f64]) -> Self {
        std::array::from_fn(|at| T::read(&numbers[at..]))
    }

    #[inline]
    fn write(&self, numbers: &mut [f64]) {
        self.iter().enumerate().for_each(|(at, item)| item.write(&mut numbers[at..]));
    }

    fn kind() -> Kind {
        Kind::Primitive(match N {
            3 => "vector",
            4 => "quaternion",
            16 => "matrix",
            _ => panic!("JavaScript has no type for {N} numbers"),
        })
    }
}

/// Its two 32-bit words share one number's place, so that JavaScript reads them as integers, which need no allocation.
impl<T: Item> Field for List<T> {
    const WIDTH: usize = 1;

    #[inline]
    fn read(numbers: &[f64]) -> Self {
        let [start, length] = bytemuck::cast(numbers[0]);
        Self::new(start, length)
    }

    #[inline]
    fn write(&self, numbers: &mut [f64]) {
        numbers[0] = bytemuck::cast([self.start, self.length]);
    }

    fn kind() -> Kind {
        Kind::List(ListType { array: T::ARRAY, numbers_in_item: T::NUMBERS, is_per_row: false })
    }
}

/// Implements [`Field`] for a type that is encoded as the one it wraps, and that JavaScript gives in another way.
macro_rules! wrapper {
    ($name:ident$(<$item:ident>)? = $inner:ty, $kind:expr) => {
        impl$(<$item: Item>)? Field for $name$(<$item>)? {
            const WIDTH: usize = <$inner>::WIDTH;

            #[inline]
            fn read(numbers: &[f64]) -> Self {
                Self(Field::read(numbers))
            }

            fn write(&self, numbers: &mut [f64]) {
                self.0.write(numbers);
            }

            fn kind() -> Kind {
                $kind
            }
        }
    };
}

wrapper!(Scale = [f32; 3], Kind::Primitive("scale"));
wrapper!(OneOrMoreIds = List<u32>, Kind::Primitive("oneOrMoreIds"));
wrapper!(PerRow<T> = List<T>, Kind::List(ListType { array: T::ARRAY, numbers_in_item: T::NUMBERS, is_per_row: true }));

impl<T: Field> Field for Option<T> {
    const WIDTH: usize = T::WIDTH + 1;

    #[inline]
    fn read(numbers: &[f64]) -> Self {
        bool::read(&numbers[T::WIDTH..]).then(|| T::read(numbers))
    }

    #[inline]
    fn write(&self, numbers: &mut [f64]) {
        self.is_some().write(&mut numbers[T::WIDTH..]);
        self.iter().for_each(|value| value.write(numbers));
    }

    fn kind() -> Kind {
        Kind::Optional(Box::new(T::describe()))
    }
}

impl<T: Field> Field for OrNull<T> {
    const WIDTH: usize = Option::<T>::WIDTH;

    fn read(numbers: &[f64]) -> Self {
        Self(Field::read(numbers))
    }

    fn write(&self, numbers: &mut [f64]) {
        self.0.write(numbers);
    }

    fn kind() -> Kind {
        Kind::OrNull(Box::new(T::describe()))
    }
}

impl Field for () {
    const WIDTH: usize = 0;

    fn read(_: &[f64]) {}

    fn write(&self, _: &mut [f64]) {}

    fn kind() -> Kind {
        Kind::Nothing
    }
}

/// Reads the field at `at`, and moves `at` past it.
#[inline(always)]
pub fn read_next<T: Field>(numbers: &[f64], at: &mut usize) -> T {
    *at += T::WIDTH;
    T::read(&numbers[*at - T::WIDTH..])
}

/// Writes a field at `at`, and moves `at` past it.
#[inline(always)]
pub fn write_next<T: Field>(field: &T, numbers: &mut [f64], at: &mut usize) {
    field.write(&mut numbers[*at..]);
    *at += T::WIDTH;
}
