//! Texts that the page fetches apart from its program: the Chinese, the lessons and the examples.
//!
//! web/build/shipped.ts collects them. Every other program has them compiled in.

use std::cell::RefCell;
use std::sync::OnceLock;

/// From the name of a collection, and a key in it.
type Source = fn(&str, &str) -> Option<String>;

static SOURCE: OnceLock<Source> = OnceLock::new();

pub fn set_source(source: Source) {
    SOURCE.get_or_init(|| source);
}

/// The Chinese of a catalog's entry, by the file that declares it.
pub fn chinese(file: &str, key: &str) -> Option<String> {
    SOURCE.get()?("chinese", &format!("{} {key}", file.replace('\\', "/")))
}

/// A lesson or an example, by its path within its crate.
pub fn file(path: &'static str) -> &'static str {
    thread_local!(static KNOWN: RefCell<Vec<(&'static str, &'static str)>> = RefCell::default());
    KNOWN
        .with_borrow(|known| known.iter().find(|(own, _)| *own == path).map(|(_, text)| *text))
        .unwrap_or_else(|| {
            let text = &*SOURCE
                .get()
                .and_then(|source| source("library", path))
                .expect("the build collects it")
                .leak();
            KNOWN.with_borrow_mut(|known| known.push((path, text)));
            text
        })
}

/// The text of a file in a folder of the calling crate.
#[macro_export]
macro_rules! shipped_file {
    ($folder:literal, $name:literal) => {{
        #[cfg(target_arch = "wasm32")]
        let text = $crate::shipped::file(concat!($folder, "/", $name, ".yaml"));
        #[cfg(not(target_arch = "wasm32"))]
        let text = include_str!(concat!("../", $folder, "/", $name, ".yaml"));
        text
    }};
}
