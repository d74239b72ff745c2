//! Light and dark. The style sheet holds the colours, and canvases read them from it.

use std::cell::RefCell;
use std::collections::BTreeMap;

use gloo::utils::{document_element, window};
use plotters::style::RGBColor;

use crate::storage::{self, Key};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Theme {
    Light,
    Dark,
}

impl Theme {
    /// The person's choice, or else the system's.
    pub fn preferred() -> Self {
        let system = || {
            window()
                .match_media("(prefers-color-scheme: dark)")
                .ok()
                .flatten()
                .is_some_and(|query| query.matches())
        };
        let is_dark = storage::load(Key::Theme).map_or_else(system, |name| name == Self::Dark.name());
        if is_dark { Self::Dark } else { Self::Light }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Light => "light",
            Self::Dark => "dark",
        }
    }

    pub fn other(self) -> Self {
        if self == Self::Light { Self::Dark } else { Self::Light }
    }

    /// Puts the theme on the page, and returns its colours.
    pub fn apply(self) -> Palette {
        let _ = document_element().set_attribute("data-theme", self.name());
        Palette::default()
    }
}

/// Reading a computed style can force a layout, so each colour is read once.
#[derive(Default)]
pub struct Palette(RefCell<BTreeMap<&'static str, RGBColor>>);

impl Palette {
    /// `token` is a custom property's name without its dashes, and its value is `#rrggbb`.
    pub fn get(&self, token: &'static str) -> RGBColor {
        *self.0.borrow_mut().entry(token).or_insert_with(|| {
            let style = window().get_computed_style(&document_element()).ok().flatten();
            let value = style
                .and_then(|style| style.get_property_value(&format!("--{token}")).ok())
                .unwrap_or_default();
            let digits = value.trim().trim_start_matches('#');
            // The minifier shortens `#ffffff` to `#fff`.
            let digits: String = digits
                .chars()
                .flat_map(|digit| std::iter::repeat_n(digit, 6 / digits.len().min(6)))
                .collect();
            let [_, red, green, blue] = u32::from_str_radix(&digits, 16).unwrap_or(0x80_8080).to_be_bytes();
            RGBColor(red, green, blue)
        })
    }
}
