//! The message catalog. Every entry is a function that returns a [`Message`], which a front end
//! renders in the reader's [`Language`].
//!
//! An entry without a translation, or whose translations do not use exactly its parameters, does not
//! compile. In a text, `{name}` is a parameter, `{name|pod|pods}` picks a word by whether the
//! parameter is 1, and backticks mark code.

pub mod shipped;
mod template;

#[doc(hidden)]
pub use pastey::paste;
pub use template::Template;

/// Declares entries as `name(parameters) = "English" | "Chinese";`, and their enum `Code`.
#[macro_export]
macro_rules! catalog {
    ($($key:ident $(($($parameter:ident),+))? = $en:literal | $zh:literal;)*) => {$crate::paste! {
        /// One for each entry of this catalog.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Code {
            $([<$key:camel>],)*
        }

        impl $crate::Catalog for Code {
            const NAME: &'static str = module_path!();
            const ALL: &'static [Self] = &[$(Self::[<$key:camel>],)*];
        }

        $(
            #[doc = $en]
            pub fn $key($($($parameter: impl $crate::ToArgument),+)?) -> $crate::Message {
                static TEMPLATE: $crate::Template = $crate::Template::new(
                    (module_path!(), Code::[<$key:camel>] as usize),
                    file!(),
                    stringify!($key),
                    &[$($(stringify!($parameter)),+)?],
                    $en,
                    $zh,
                );
                $crate::Message::new(&TEMPLATE, vec![$($($parameter.to_argument()),+)?])
            }
        )*
    }};
}

/// The enum of one catalog's entries, such as [`problem::Code`].
pub trait Catalog: Copy + PartialEq + 'static {
    const NAME: &'static str;
    const ALL: &'static [Self];
}

pub mod advice;
pub mod charts;
pub mod cluster;
pub mod cluster_parts;
pub mod context;
pub mod control;
pub mod course;
pub mod diagnose;
pub mod document;
pub mod engine;
pub mod example;
pub mod export;
pub mod field;
pub mod files;
pub mod frame;
pub mod import;
pub mod karpenter;
pub mod lesson;
pub mod page;
pub mod paste;
pub mod pasted;
pub mod problem;
pub mod report;
pub mod repository;
pub mod saving;
pub mod scalers;
pub mod share;
pub mod sizing;
pub mod system;
pub mod traffic;
pub mod tune;
pub mod tuner;
pub mod version;
pub mod vpa;
pub mod why;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Language {
    #[default]
    English,
    Chinese,
}

impl Language {
    /// From a BCP 47 tag or a POSIX locale, such as `zh-CN` or `en_US.UTF-8`.
    pub fn from_tag(tag: &str) -> Self {
        if tag.to_ascii_lowercase().starts_with("zh") { Self::Chinese } else { Self::English }
    }

    pub fn tag(self) -> &'static str {
        match self {
            Self::English => "en",
            Self::Chinese => "zh-Hans",
        }
    }
}

/// A catalog entry with its arguments, not yet in any language.
#[derive(Clone, Debug, PartialEq)]
pub struct Message {
    template: &'static Template,
    arguments: Vec<Argument>,
}

impl Message {
    #[doc(hidden)]
    pub fn new(template: &'static Template, arguments: Vec<Argument>) -> Self {
        Self { template, arguments }
    }

    /// The entry's name in the catalog.
    pub fn key(&self) -> &'static str {
        self.template.key
    }

    /// `None` for an entry of another catalog.
    pub fn code<Code: Catalog>(&self) -> Option<Code> {
        let (catalog, index) = self.template.place;
        (catalog == Code::NAME).then(|| Code::ALL[index])
    }

    pub fn is<Code: Catalog>(&self, code: Code) -> bool {
        self.code() == Some(code)
    }

    /// In the order of the entry's parameters.
    pub fn arguments(&self) -> &[Argument] {
        &self.arguments
    }

    pub fn render(&self, language: Language) -> String {
        self.template.fill(language, |index| match &self.arguments[index] {
            Argument::Text(text) => text.clone(),
            Argument::Nested(message) => message.render(language),
        })
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Argument {
    Text(String),
    Nested(Message),
}

pub trait ToArgument {
    fn to_argument(self) -> Argument;
}

impl<T: std::fmt::Display> ToArgument for T {
    fn to_argument(self) -> Argument {
        Argument::Text(self.to_string())
    }
}

impl ToArgument for Message {
    fn to_argument(self) -> Argument {
        Argument::Nested(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    catalog! {
        pods(n) = "{n} {n|pod|pods}" | "{n} 个 Pod";
        owns(name, what) = "{name} has {what}" | "{what}属于 {name}";
    }

    #[test]
    fn renders_plurals_and_nested_messages() {
        assert_eq!(pods(1).render(Language::English), "1 pod");
        assert_eq!(owns("web", pods(3)).render(Language::English), "web has 3 pods");
        assert_eq!(owns("web", pods(3)).render(Language::Chinese), "3 个 Pod 属于 web");
    }

    #[test]
    fn a_code_names_one_entry_of_one_catalog() {
        assert_eq!(owns("a", "b").code(), Some(Code::Owns));
        assert!(!owns("a", "b").is(Code::Pods));
        assert_eq!(pods(1).code::<problem::Code>(), None);
    }

    #[test]
    fn braces_in_an_argument_stay_text() {
        assert_eq!(owns("{what}", "x").render(Language::English), "{what} has x");
    }
}
