//! JSON with one way to write each thing.
//!
//! By itself, serde_json also reads a struct from a list, which would make the order of our fields part of the format.

use serde::de::value::{MapDeserializer, StrDeserializer};
use serde::de::{self, DeserializeSeed, Deserializer, Error, IgnoredAny, MapAccess, SeqAccess, Unexpected, Visitor};
use std::fmt;

/// Wraps a deserializer. It also wraps the seeds and accessors that lead to nested values.
pub(crate) struct Strict<T>(pub T);

type Names = &'static [&'static str];

#[derive(Clone, Copy)]
enum Shape {
    Optional,
    List,
    Fields(Names),
    Choice(Names),
}

/// A visitor that accepts only one shape.
struct Only<V>(Shape, V);

/// The name of an enum variant, and the object that holds its value. A bare name has no object.
struct Chosen<'a, A>(&'a str, Option<&'a mut A>);

type NoObject<'de, E> = MapDeserializer<'de, std::iter::Empty<((), ())>, E>;

impl<'de, D: Deserializer<'de>> Deserializer<'de> for Strict<D> {
    type Error = D::Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
        self.0.deserialize_any(visitor)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
        self.0.deserialize_option(Only(Shape::Optional, visitor))
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
        Only(Shape::List, visitor).deserialize(self.0)
    }

    fn deserialize_struct<V: Visitor<'de>>(self, _: &str, names: Names, visitor: V) -> Result<V::Value, D::Error> {
        Only(Shape::Fields(names), visitor).deserialize(self.0)
    }

    fn deserialize_enum<V: Visitor<'de>>(self, _: &str, names: Names, visitor: V) -> Result<V::Value, D::Error> {
        Only(Shape::Choice(names), visitor).deserialize(self.0)
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf
        unit unit_struct newtype_struct tuple tuple_struct map identifier ignored_any
    }
}

impl<'de, S: DeserializeSeed<'de>> DeserializeSeed<'de> for Strict<S> {
    type Value = S::Value;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<S::Value, D::Error> {
        self.0.deserialize(Strict(deserializer))
    }
}

impl<'de, A: SeqAccess<'de>> SeqAccess<'de> for Strict<A> {
    type Error = A::Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, A::Error> {
        self.0.next_element_seed(Strict(seed))
    }
}

impl<'de, A: MapAccess<'de>> MapAccess<'de> for Strict<A> {
    type Error = A::Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, A::Error> {
        self.0.next_key_seed(seed)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, A::Error> {
        self.0.next_value_seed(Strict(seed))
    }
}

impl<'de, V: Visitor<'de>> DeserializeSeed<'de> for Only<V> {
    type Value = V::Value;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<V::Value, D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de, V: Visitor<'de>> Visitor<'de> for Only<V> {
    type Value = V::Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Shape::Optional => self.1.expecting(f),
            Shape::List => f.write_str("a list in square brackets"),
            Shape::Fields(names) => write!(f, "named fields, as in {{\"{}\": …}}", names[0]),
            Shape::Choice(names) => write!(f, "a name such as `{}`, bare or with its value", names[0]),
        }
    }

    fn visit_none<E: Error>(self) -> Result<V::Value, E> {
        self.1.visit_none()
    }

    fn visit_some<D: Deserializer<'de>>(self, deserializer: D) -> Result<V::Value, D::Error> {
        self.1.visit_some(Strict(deserializer))
    }

    fn visit_str<E: Error>(self, name: &str) -> Result<V::Value, E> {
        match self.0 {
            Shape::Choice(_) => self.1.visit_enum(Chosen::<NoObject<'de, E>>(name, None)),
            _ => Err(E::invalid_type(Unexpected::Str(name), &self)),
        }
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<V::Value, A::Error> {
        match self.0 {
            Shape::List => self.1.visit_seq(Strict(list)),
            _ => Err(Error::invalid_type(Unexpected::Seq, &self)),
        }
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<V::Value, A::Error> {
        match self.0 {
            Shape::Fields(_) => self.1.visit_map(Strict(object)),
            Shape::Choice(_) => {
                let not_one = || Error::custom(r#"expected one name in each pair of braces, as in {"drag": 2}"#);
                let name: String = object.next_key()?.ok_or_else(not_one)?;
                let chosen = self.1.visit_enum(Chosen(&name, Some(&mut object)))?;
                object.next_key::<IgnoredAny>()?.map_or(Ok(chosen), |_| Err(not_one()))
            }
            _ => Err(Error::invalid_type(Unexpected::Map, &self)),
        }
    }
}

impl<'de, A: MapAccess<'de>> de::EnumAccess<'de> for Chosen<'_, A> {
    type Error = A::Error;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Self), A::Error> {
        Ok((seed.deserialize(StrDeserializer::new(self.0))?, self))
    }
}

impl<'de, A: MapAccess<'de>> de::VariantAccess<'de> for Chosen<'_, A> {
    type Error = A::Error;

    fn unit_variant(self) -> Result<(), A::Error> {
        let Self(name, object) = self;
        object.map_or(Ok(()), |_| Err(Error::custom(format!(r#"`{name}` takes no value here; write just "{name}""#))))
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, A::Error> {
        let Self(name, object) = self;
        let bare = || Error::custom(format!(r#"`{name}` needs a value; write {{"{name}": …}}"#));
        object.ok_or_else(bare)?.next_value_seed(Strict(seed))
    }

    fn tuple_variant<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value, A::Error> {
        Err(Error::invalid_type(Unexpected::TupleVariant, &visitor))
    }

    fn struct_variant<V: Visitor<'de>>(self, names: Names, visitor: V) -> Result<V::Value, A::Error> {
        let Self(name, object) = self;
        let fields = names.join(", ");
        let bare = || Error::custom(format!(r#"`{name}` has fields; write {{"{name}": {{}}}}, with any of {fields}"#));
        object.ok_or_else(bare)?.next_value_seed(Only(Shape::Fields(names), visitor))
    }
}
