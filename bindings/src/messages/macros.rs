//! Turns the descriptions of messages into Rust types that implement [`Field`](super::Field).

/// The schema of some fields.
macro_rules! members {
    ($($field:ident: $type:ty $(as $modifier:ident)?),*) => {
        vec![$(schema::Member {
            name: stringify!($field),
            ty: <$type>::describe(),
            modifier: None $(.or(Some(schema::Modifier::$modifier)))?,
        }),*]
    };
}

macro_rules! records {
    ($($name:ident { $($field:ident: $type:ty $(as $modifier:ident)?),* $(,)? })*) => {$(
        pub struct $name {
            $(pub $field: $type,)*
        }

        #[allow(unused_variables, reason = "a record may have no fields")]
        impl Field for $name {
            const WIDTH: usize = 0 $(+ <$type>::WIDTH)*;

            #[inline]
            fn read(numbers: &[f64]) -> Self {
                let at = &mut 0_usize;
                Self { $($field: fields::read_next(numbers, at),)* }
            }

            #[inline]
            fn write(&self, numbers: &mut [f64]) {
                let at = &mut 0_usize;
                $(fields::write_next(&self.$field, numbers, at);)*
            }

            fn kind() -> schema::Kind {
                schema::Kind::Record(stringify!($name), members!($($field: $type $(as $modifier)?),*))
            }
        }
    )*};
}

macro_rules! choices {
    ($($name:ident { $($variant:ident $word:literal),* })*) => {$(
        #[derive(Clone, Copy, PartialEq, Eq)]
        pub enum $name {
            $($variant,)*
        }

        impl Field for $name {
            const WIDTH: usize = 1;

            fn read(numbers: &[f64]) -> Self {
                [$(Self::$variant),*][numbers[0] as usize]
            }

            fn write(&self, numbers: &mut [f64]) {
                (*self as u32).write(numbers);
            }

            fn kind() -> schema::Kind {
                schema::Kind::Choice(stringify!($name), &[$($word),*])
            }
        }
    )*};
}

macro_rules! tagged_union {
    ($name:ident { $($variant:ident $word:literal { $($field:ident: $type:ty $(as $modifier:ident)?),* $(,)? },)* }) => {
        pub enum $name {
            $($variant { $($field: $type),* },)*
        }

        // A block of its own, so that each union can have an enum named `Tag`.
        const _: () = {
            #[derive(Clone, Copy)]
            enum Tag {
                $($variant,)*
            }

            impl Field for $name {
                const WIDTH: usize = {
                    let mut widest = 0;
                    $(let width = 0 $(+ <$type>::WIDTH)*;
                    if width > widest {
                        widest = width;
                    })*
                    1 + widest
                };

                fn read(numbers: &[f64]) -> Self {
                    let at = &mut 1;
                    match [$(Tag::$variant),*][numbers[0] as usize] {
                        $(Tag::$variant => Self::$variant { $($field: fields::read_next(numbers, at)),* },)*
                    }
                }

                fn write(&self, numbers: &mut [f64]) {
                    let at = &mut 0;
                    match self {
                        $(Self::$variant { $($field),* } => {
                            fields::write_next(&(Tag::$variant as u32), numbers, at);
                            $(fields::write_next($field, numbers, at);)*
                        })*
                    }
                }

                fn kind() -> schema::Kind {
                    let variants = vec![$(($word, members!($($field: $type $(as $modifier)?),*))),*];
                    schema::Kind::TaggedUnion(stringify!($name), variants)
                }
            }
        };
    };
}

macro_rules! calls {
    ($($name:ident $(on $receiver:ident)? { $($fields:tt)* } -> $reply:ty;)*) => {
        $(records!($name { $($fields)* });

        impl Call for $name {
            type Reply = $reply;
        }

        const _: () = assert!($name::WIDTH <= MESSAGE_LENGTH && <$reply>::WIDTH <= MESSAGE_LENGTH);)*

        #[allow(dead_code, reason = "only the generator reads a schema")]
        pub fn all_calls() -> Vec<schema::CallType> {
            vec![$(schema::CallType {
                receiver: None $(.or(Some(stringify!($receiver))))?,
                request: $name::describe(),
                reply: <$reply>::describe(),
            }),*]
        }
    };
}
