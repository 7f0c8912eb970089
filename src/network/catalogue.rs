/// Declares an enum with one definition for each variant. Its name in a configuration, its place
/// in the menus and its TypeScript type all follow from this one list.
macro_rules! catalogue {
    ($(#[$meta:meta])* $name:ident: $definition:ty { $($variant:ident => $constant:ident,)* }) => {
        #[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        #[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
        #[serde(rename_all = "kebab-case")]
        $(#[$meta])*
        pub enum $name { $($variant,)* }

        impl $name {
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            #[inline(always)]
            pub const fn definition(self) -> &'static $definition {
                match self { $(Self::$variant => &$constant,)* }
            }

            /// Gives `call` the definition as a constant, so that training calls its functions directly.
            #[inline(always)]
            pub(super) fn with_definition<T>(self, call: impl FnOnce(&'static $definition) -> T) -> T {
                match self { $(Self::$variant => call(&$constant),)* }
            }
        }
    };
}
