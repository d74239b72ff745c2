//! `hpalab import`.

use std::process::ExitCode;

use hpalab_lab::Options;

use crate::commands::Outcome;
use crate::console::Console;
use crate::files::Input;

#[derive(clap::Args)]
pub struct Flags {}

pub fn run(_: &Input, _: &Options, _: &Flags, _: &Console<'_>) -> Outcome {
    Ok(ExitCode::FAILURE)
}
