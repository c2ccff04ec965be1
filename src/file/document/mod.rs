//! The file format.
//!
//! Its names and defaults must never change, so they are stated here and not taken from other types.
//! The docs on these types become the descriptions in the JSON Schema.

/// Gives each item the derives and the strictness that the whole format shares.
macro_rules! described {
    ($($item:item)*) => {$(
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        #[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
        #[serde(deny_unknown_fields, rename_all = "snake_case")]
        $item
    )*};
}

pub(super) mod birth;
pub(super) mod document;
pub(super) mod emitter;
pub(super) mod material;
pub(super) mod solid;
pub(super) mod update;
pub(super) mod values;
