//! One argument of a command that compares, and the files that it stands for.

use std::process::ExitCode;

use hpalab_lab::{Document, Options};

use crate::console::Console;
use crate::files::{Input, read_all};
use crate::folders;

pub struct Side {
    pub input: Input,
    pub paths: Vec<String>,
}

impl Side {
    /// A refusal is printed here, where the files that it names are known.
    pub fn read(given: &[String], console: &Console<'_>) -> Result<Self, ExitCode> {
        let paths = folders::expand(given, folders::MANIFESTS)
            .map_err(|faults| Console { paths: given, ..*console }.refuse(&faults))?;
        let input =
            read_all(&paths).map_err(|faults| Console { paths: &paths, ..*console }.refuse(&faults))?;
        Ok(Self { input, paths })
    }

    pub fn text(&self) -> String {
        if let [only] = self.input.sources()[..] { only.text.to_owned() } else { self.input.joined() }
    }

    pub fn document(&self, options: &Options) -> Document {
        Document::new(&self.input.sources(), options)
    }
}
