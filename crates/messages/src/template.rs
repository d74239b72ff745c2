//! The texts of one catalog entry, checked when they are compiled.

use std::borrow::Cow;

use crate::Language;

#[derive(Debug, PartialEq)]
pub struct Template {
    /// Its catalog, and its index there.
    pub(crate) place: (&'static str, usize),
    pub(crate) key: &'static str,
    parameters: &'static [&'static str],
    english: &'static str,
    #[cfg(not(target_arch = "wasm32"))]
    chinese: &'static str,
    /// Where it is declared, by which the page finds its Chinese.
    file: &'static str,
}

impl Template {
    #[doc(hidden)]
    pub const fn new(
        place: (&'static str, usize),
        file: &'static str,
        key: &'static str,
        parameters: &'static [&'static str],
        english: &'static str,
        chinese: &'static str,
    ) -> Self {
        assert!(uses_exactly(english, parameters), "the English text does not match its parameters");
        assert!(uses_exactly(chinese, parameters), "the Chinese text does not match its parameters");
        Self {
            place,
            file,
            key,
            parameters,
            english,
            #[cfg(not(target_arch = "wasm32"))]
            chinese,
        }
    }

    #[cfg(not(target_arch = "wasm32"))]
    fn chinese(&self) -> Option<&str> {
        Some(self.chinese)
    }

    #[cfg(target_arch = "wasm32")]
    fn chinese(&self) -> Option<String> {
        crate::shipped::chinese(self.file, self.key)
    }

    pub(crate) fn fill(&self, language: Language, argument: impl Fn(usize) -> String) -> String {
        let chinese: Option<Cow<str>> =
            (language == Language::Chinese).then(|| self.chinese()).flatten().map(Cow::from);
        let mut rest = chinese.as_deref().unwrap_or(self.english);
        let mut filled = String::new();
        while let Some((before, after)) = rest.split_once('{')
            && let Some((placeholder, after)) = after.split_once('}')
        {
            append(&mut filled, before);
            let mut parts = placeholder.split('|');
            let name = parts.next();
            let index = self.parameters.iter().position(|parameter| Some(*parameter) == name);
            let value = index.map(&argument).unwrap_or_default();
            append(&mut filled, parts.nth(usize::from(value != "1")).unwrap_or(&value));
            rest = after;
        }
        append(&mut filled, rest);
        filled
    }
}

/// Chinese sets a space between its characters and Latin text. An argument may be either, so the
/// space is added where the pieces meet.
fn append(text: &mut String, piece: &str) {
    let is_han = |c: char| ('\u{4e00}'..='\u{9fff}').contains(&c);
    let is_latin = |c: char| c.is_ascii_alphanumeric() || matches!(c, '%' | '`');
    if let (Some(last), Some(first)) = (text.chars().next_back(), piece.chars().next())
        && ((is_han(last) && is_latin(first)) || (is_latin(last) && is_han(first)))
    {
        text.push(' ');
    }
    text.push_str(piece);
}

/// Whether the text is not empty, names every parameter, and names nothing else.
const fn uses_exactly(text: &str, parameters: &[&str]) -> bool {
    let text = text.as_bytes();
    let mut used = 0_u32;
    let mut at = 0;
    while at < text.len() {
        if text[at] == b'{' {
            let mut index = 0;
            while index < parameters.len() && !names(text, at + 1, parameters[index].as_bytes()) {
                index += 1;
            }
            used |= 1 << index;
        }
        at += 1;
    }
    !text.is_empty() && used == (1 << parameters.len()) - 1
}

const fn names(text: &[u8], start: usize, name: &[u8]) -> bool {
    let end = start + name.len();
    if end >= text.len() || !matches!(text[end], b'}' | b'|') {
        return false;
    }
    let mut at = 0;
    while at < name.len() && text[start + at] == name[at] {
        at += 1;
    }
    at == name.len()
}

#[cfg(test)]
mod tests {
    use super::uses_exactly;

    #[test]
    fn a_text_must_use_its_parameters_and_no_others() {
        assert!(uses_exactly("{a} and {ab|x|y}", &["a", "ab"]));
        assert!(!uses_exactly("{a}", &["a", "b"]));
        assert!(!uses_exactly("{a} {typo}", &["a"]));
        assert!(!uses_exactly("", &[]));
    }
}
