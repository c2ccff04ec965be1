//! Plain data that Rust and WGSL share. It is declared once, in Rust.

use glam::Vec3;

/// A type that a record can hold.
pub(crate) trait Field: bytemuck::Pod {
    const WGSL: &'static str;
    const FLOATS: bool;

    /// The WGSL expression that reads one from `data`, `first` words after `at`.
    fn read(first: usize) -> String {
        let word = |index| match Self::FLOATS {
            true => format!("bitcast<f32>(data[at + {index}u])"),
            false => format!("data[at + {index}u]"),
        };
        let words: Vec<_> = (first..first + size_of::<Self>() / 4).map(word).collect();
        format!("{}({})", Self::WGSL, words.join(", "))
    }
}

macro_rules! fields {
    ($($rust:ty => $wgsl:literal, $floats:literal;)*) => {$(
        impl Field for $rust {
            const WGSL: &'static str = $wgsl;
            const FLOATS: bool = $floats;
        }
    )*};
}

fields! {
    u32 => "u32", false;
    [u32; 2] => "vec2u", false;
    [u32; 8] => "array<u32, 8>", false;
    f32 => "f32", true;
    Vec3 => "vec3f", true;
    [f32; 4] => "vec4f", true;
    [f32; 16] => "mat4x4f", true;
}

/// Declares structs of 32-bit words, and a function `$wgsl` that returns their WGSL.
///
/// For a struct `Name`, that has the struct, `read_Name(at)`, `Name_WORDS`, and each field's offset as `Name_field`.
macro_rules! records {
    ($wgsl:ident; $($(#[$doc:meta])* struct $name:ident { $($(#[$field_doc:meta])* $field:ident: $type:ty,)* })*) => {
        $(
            $(#[$doc])*
            #[derive(Clone, Copy, Debug, Default, bytemuck::Pod, bytemuck::Zeroable)]
            #[repr(C)]
            pub(crate) struct $name {
                $($(#[$field_doc])* pub $field: $type,)*
            }
        )*

        pub(crate) fn $wgsl() -> String {
            use $crate::gpu::compute::record::{Field, write_record};
            [$(write_record(stringify!($name), size_of::<$name>() / 4, &[$(
                (stringify!($field), <$type>::WGSL, std::mem::offset_of!($name, $field) / 4, <$type as Field>::read),
            )*])),*].concat()
        }
    };
}
pub(crate) use records;

/// The name, WGSL type and offset of a field, and its [`Field::read`].
type Described = (&'static str, &'static str, usize, fn(usize) -> String);

pub(crate) fn write_record(name: &str, words: usize, fields: &[Described]) -> String {
    let each = |write: &dyn Fn(&Described) -> String| fields.iter().map(write).collect::<String>();
    let members = each(&|(field, kind, ..)| format!("{field}: {kind}, "));
    let offsets = each(&|(field, _, offset, _)| format!("const {name}_{field} = {offset}u;\n"));
    let reads = each(&|(.., offset, read)| read(*offset) + ", ");
    format!(
        "struct {name} {{ {members}}}\nconst {name}_WORDS = {words}u;\n{offsets}\
         fn read_{name}(at: u32) -> {name} {{ return {name}({reads}); }}\n"
    )
}

pub(crate) fn words_of(record: &impl bytemuck::Pod) -> &[u32] {
    bytemuck::cast_slice(std::slice::from_ref(record))
}

/// The number of words in a `T`.
pub(crate) const fn size_in_words<T>() -> usize {
    size_of::<T>() / 4
}

/// The record at the start of `words`.
pub(crate) fn read_record<T: bytemuck::Pod>(words: &[u32]) -> T {
    bytemuck::pod_read_unaligned(bytemuck::cast_slice(&words[..size_in_words::<T>()]))
}
