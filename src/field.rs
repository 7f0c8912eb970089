//! Reading JSON into checked values, with errors that name the key and what it takes.

use serde::de::value::StrDeserializer;
use serde::de::{DeserializeOwned, Error as _};
use serde_json::Value;

use crate::limits::Limit;

use crate::{Error, Result, Takes};

/// A value, and the way to it from the top of the input.
#[derive(Clone, Copy)]
pub struct Field<'a> {
    pub value: &'a Value,
    place: Place<'a>,
}

#[derive(Clone, Copy)]
enum Place<'a> {
    Root(&'a str),
    Key(&'a Field<'a>, &'a str),
    Index(&'a Field<'a>, usize),
}

impl<'a> Field<'a> {
    pub fn root(name: &'a str, value: &'a Value) -> Self {
        Self { value, place: Place::Root(name) }
    }

    pub fn path(self) -> String {
        match self.place {
            Place::Root(name) => name.into(),
            Place::Key(parent, key) => parent.path_of(key),
            Place::Index(parent, index) => format!("{}[{index}]", parent.path()),
        }
    }

    fn path_of(self, key: &str) -> String {
        if matches!(self.place, Place::Root(_)) {
            excerpt(key)
        } else {
            format!("{}.{}", self.path(), excerpt(key))
        }
    }

    pub fn refuse(self, takes: Takes) -> Box<Error> {
        let got = match self.value {
            Value::Null => "null".into(),
            Value::Bool(flag) => if *flag { "true" } else { "false" }.into(),
            Value::Number(number) => number.as_f64().into(),
            Value::Array(items) => if items.is_empty() { "[]" } else { "[…]" }.into(),
            Value::Object(_) => "{…}".into(),
            // JSON has no such numbers, so they arrive under their names.
            Value::String(text) if matches!(text.as_str(), "NaN" | "Infinity" | "-Infinity") => {
                text.as_str().into()
            }
            Value::String(text) => format!("\"{}\"", excerpt(text)).into(),
        };
        Box::new(Error::BadValue { key: self.path(), got, takes })
    }

    pub fn refuse_form(self, forms: &[&'static str]) -> Box<Error> {
        self.refuse(Takes::Forms { forms: forms.to_vec() })
    }

    /// Checks that this is an object with no key but these.
    pub fn only(self, known: &[&str]) -> Result<()> {
        let object = self.value.as_object().ok_or_else(|| self.refuse(Takes::Object))?;
        match object.keys().find(|key| !known.contains(&key.as_str())) {
            Some(key) => Err(Error::UnknownKey {
                key: self.path_of(key),
                known: known.iter().map(|&key| key.into()).collect(),
            }
            .into()),
            None => Ok(()),
        }
    }

    pub fn get<'b>(&'b self, key: &'b str) -> Option<Field<'b>> {
        Some(Field { value: self.value.get(key)?, place: Place::Key(self, key) })
    }

    pub fn need<'b>(&'b self, key: &'b str) -> Result<Field<'b>> {
        self.get(key).ok_or_else(|| Error::MissingKey { key: self.path_of(key) }.into())
    }

    pub fn items<'b>(&'b self) -> Result<impl ExactSizeIterator<Item = Field<'b>>> {
        let items = self.value.as_array().ok_or_else(|| self.refuse(Takes::List))?;
        Ok(items.iter().enumerate().map(|(index, value)| Field { value, place: Place::Index(self, index) }))
    }

    pub fn list<T>(self, read: fn(Field) -> Result<T>) -> Result<Vec<T>> {
        let mut list = Vec::new();
        for item in self.items()? {
            list.push(read(item)?);
        }
        Ok(list)
    }

    /// Checks that this is a list of at least one item, and of no more than `limit` allows.
    pub fn filled(self, limit: Limit) -> Result<Self> {
        match self.items()?.len() {
            0 => Err(self.refuse(Takes::List)),
            length => limit.check(&self.path(), length as f64).map(|()| self),
        }
    }

    pub fn sized(self, wanted: usize) -> Result<Self> {
        match self.items()?.len() {
            got if got == wanted => Ok(self),
            got => Err(Error::WrongLength { key: self.path(), wanted, got }.into()),
        }
    }

    pub fn number(self) -> Result<f64> {
        self.value.as_f64().ok_or_else(|| self.refuse(Takes::Finite))
    }

    pub fn numbers(self) -> Result<Vec<f64>> {
        self.list(|item| item.number())
    }

    pub fn at_least(self, least: f64) -> Result<f64> {
        self.value.as_f64().filter(|&x| x >= least).ok_or_else(|| self.refuse(Takes::AtLeast { least }))
    }

    pub fn between(self, least: f64, most: f64) -> Result<f64> {
        let number = self.value.as_f64().filter(|x| (least..=most).contains(x));
        number.ok_or_else(|| self.refuse(Takes::Between { least, most }))
    }

    pub fn whole(self, least: f64, most: f64) -> Result<f64> {
        let number = self.value.as_f64().filter(|x| x.fract() == 0.0 && (least..=most).contains(x));
        number.ok_or_else(|| self.refuse(Takes::Whole { least, most }))
    }

    pub fn count(self, least: usize, limit: Limit) -> Result<usize> {
        Ok(self.whole(least as f64, limit.most())? as usize)
    }

    pub fn updates(self) -> Result<u32> {
        Ok(self.count(0, Limit::Updates)? as u32)
    }

    pub fn seed(self) -> Result<u32> {
        Ok(self.whole(0.0, u32::MAX.into())? as u32)
    }

    pub fn flag(self) -> Result<bool> {
        self.value.as_bool().ok_or_else(|| self.refuse_form(&["true", "false"]))
    }

    pub fn text(self, longest: usize) -> Result<String> {
        let text = self.value.as_str().filter(|text| text.chars().count() <= longest);
        text.map(String::from).ok_or_else(|| self.refuse(Takes::Text { longest }))
    }

    pub fn refuse_name(self, names: &[&str]) -> Box<Error> {
        self.refuse(Takes::OneOf { names: names.iter().map(|&name| name.into()).collect() })
    }

    /// A variant of an enum, by its name.
    pub fn choice<T: DeserializeOwned>(self) -> Result<T> {
        let name = StrDeserializer::<Names>::new(self.value.as_str().unwrap_or_default());
        T::deserialize(name).map_err(|Names(names)| self.refuse_name(names))
    }
}

fn excerpt(text: &str) -> String {
    text.char_indices().nth(40).map_or(text.into(), |(end, _)| format!("{}…", &text[..end]))
}

/// The names of an enum's variants, as serde lists them when it is given none of them.
#[derive(Debug)]
struct Names(&'static [&'static str]);

pub fn names<T: DeserializeOwned>() -> &'static [&'static str] {
    T::deserialize(StrDeserializer::<Names>::new("")).err().unwrap_or(Names::custom("")).0
}

impl serde::de::Error for Names {
    fn custom<T>(_: T) -> Self {
        Self(&[])
    }

    fn unknown_variant(_: &str, expected: &'static [&'static str]) -> Self {
        Self(expected)
    }
}

impl std::fmt::Display for Names {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(&self.0.join(", "))
    }
}

impl std::error::Error for Names {}

/// Declares an object of optional keys. Each key is written once, with its type and its reader;
/// reading, overriding, saving and the TypeScript type all follow from that.
macro_rules! keys {
    ($(#[$meta:meta])* $name:ident { $($(#[$key_meta:meta])* $json:literal $key:ident: $type:ty = $read:expr,)* }) => {
        $(#[$meta])*
        #[derive(Clone, Debug, Default, PartialEq, serde::Serialize)]
        #[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
        pub struct $name {
            $($(#[$key_meta])* #[serde(rename = $json, skip_serializing_if = "Option::is_none")] pub $key: Option<$type>,)*
        }

        impl $name {
            pub const KEYS: &[&str] = &[$($json),*];

            pub fn read(field: Field) -> Result<Self> {
                field.only(Self::KEYS)?;
                Self::read_keys(field)
            }

            /// Reads its own keys from an object that may have others.
            pub fn read_keys(field: Field) -> Result<Self> {
                let mut object = Self::default();
                $(if let Some(value) = field.get($json) {
                    let read: fn(Field) -> Result<$type> = $read;
                    object.$key = Some(read(value)?);
                })*
                Ok(object)
            }

            /// These keys, and `base`'s for the rest.
            pub fn over(&self, base: &Self) -> Self {
                Self { $($key: self.$key.as_ref().or(base.$key.as_ref()).cloned(),)* }
            }

            /// The keys whose values are not `base`'s.
            pub fn changes_from(&self, base: &Self) -> Self {
                Self { $($key: if self.$key == base.$key { None } else { self.$key.clone() },)* }
            }
        }
    };
}

/// Declares a request as `keys!` does, and the type that it resolves to. There a key with a default
/// always has a value, and one without is absent until it is asked for.
macro_rules! keys_with_defaults {
    (
        $(#[$request_meta:meta])* $request:ident,
        $(#[$meta:meta])* $resolved:ident {
            $($(#[$key_meta:meta])* $json:literal $key:ident: $type:ty = $read:expr, or $default:expr;)*
        }
        optional {
            $($(#[$optional_meta:meta])* $optional_json:literal $optional:ident: $optional_type:ty = $optional_read:expr;)*
        }
    ) => {
        keys! {
            $(#[$request_meta])* $request {
                $($(#[$key_meta])* $json $key: $type = $read,)*
                $($(#[$optional_meta])* $optional_json $optional: $optional_type = $optional_read,)*
            }
        }

        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq, serde::Serialize)]
        #[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
        pub struct $resolved {
            $($(#[$key_meta])* #[serde(rename = $json)] pub $key: $type,)*
            $(
                $(#[$optional_meta])*
                #[serde(rename = $optional_json, skip_serializing_if = "Option::is_none")]
                pub $optional: Option<$optional_type>,
            )*
        }

        impl $request {
            pub fn resolve(self) -> $resolved {
                $resolved { $($key: self.$key.unwrap_or_else(|| $default),)* $($optional: self.$optional,)* }
            }
        }

        impl $resolved {
            pub fn request(&self) -> $request {
                $request { $($key: Some(self.$key.clone()),)* $($optional: self.$optional.clone(),)* }
            }
        }

        impl Default for $resolved {
            fn default() -> Self {
                $request::default().resolve()
            }
        }

        impl<'de> serde::Deserialize<'de> for $resolved {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
                let value = serde_json::Value::deserialize(deserializer)?;
                let request = $request::read(Field::root("", &value)).map_err(serde::de::Error::custom)?;
                Ok(request.resolve())
            }
        }
    };
}
