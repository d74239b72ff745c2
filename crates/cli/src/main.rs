//! The `hpalab` command.

mod audit;
mod check;
mod commands;
mod console;
mod diagnose;
mod diff;
mod explain;
mod export;
mod files;
mod folders;
mod github;
mod help;
mod import;
mod link;
mod lint;
mod plan;
mod prose;
mod reference;
mod side;
mod system;
mod table;
mod tuning;

use std::process::ExitCode;

use clap::{Args, Parser, Subcommand, ValueEnum};
use console::Console;
use hpalab_lab::messages::Language;
use hpalab_lab::model::Version;
use hpalab_lab::{Options, SeveralHpas};

/// See what Kubernetes' autoscaler will do with your manifests, and why.
#[derive(Parser)]
#[command(name = "hpalab", version, after_help = help::OVERALL)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Print JSON for programs
    #[arg(long, global = true)]
    json: bool,
    /// The Kubernetes version, in place of the scenario's
    #[arg(long, global = true, value_name = "X.Y", value_parser = parse_version)]
    kubernetes: Option<Version>,
    /// The workload to use, where there are several
    #[arg(long, global = true, value_name = "[NAMESPACE/]NAME")]
    workload: Option<String>,
    /// The Scenario to use, by its name, where a workload has several [default: the first; for check and lint, all]
    #[arg(long, global = true, value_name = "NAME")]
    situation: Option<String>,
    /// The HPA to use, where there are several
    #[arg(long, global = true, value_name = "NAME")]
    hpa: Option<String>,
    /// The language of messages [default: the locale's]
    #[arg(long, global = true)]
    lang: Option<Lang>,
}

#[derive(Subcommand)]
enum Command {
    /// Run a scenario, and print its replica changes and summary
    #[command(after_help = help::SIMULATE)]
    Simulate(Files),
    /// Say why one sync decided as it did, or what a snapshot of a cluster leads to
    #[command(after_help = help::EXPLAIN)]
    Explain {
        #[command(flatten)]
        files: Files,
        /// A moment of the run (90s, 1:30), or a snapshot's time (2026-01-01T12:00:00Z)
        /// [default: the HPA's first change, or the snapshot's latest time]
        #[arg(long, value_name = "TIME")]
        at: Option<String>,
        /// Also print what kubectl would show
        #[arg(long)]
        kubectl: bool,
    },
    /// Find what caused dropped requests or an odd replica count, by running again without each suspect
    #[command(after_help = help::DIAGNOSE)]
    Diagnose {
        #[command(flatten)]
        files: Files,
        #[command(flatten)]
        flags: diagnose::Flags,
    },
    /// Check manifests as the API server would, and the scenario's own fields
    #[command(after_help = help::LINT)]
    Lint {
        #[command(flatten)]
        files: Files,
        #[command(flatten)]
        flags: lint::Flags,
    },
    /// Run each situation against its goals, and fail if one is missed
    #[command(after_help = help::CHECK)]
    Check {
        #[command(flatten)]
        files: Files,
        #[command(flatten)]
        flags: check::Flags,
    },
    /// Find the cheapest settings that meet the goals
    #[command(after_help = help::TUNE)]
    Tune {
        #[command(flatten)]
        files: Files,
        #[command(flatten)]
        flags: tuning::tune::Flags,
    },
    /// Try every value of one or two settings
    #[command(after_help = help::SWEEP)]
    Sweep {
        #[command(flatten)]
        files: Files,
        #[command(flatten)]
        flags: tuning::sweep::Flags,
    },
    /// Find the largest step in load that stays within the goals
    #[command(after_help = help::SURGE)]
    Surge {
        #[command(flatten)]
        files: Files,
        #[command(flatten)]
        flags: tuning::surge::Flags,
    },
    /// Plan for a surge that you know of: when to raise the minimum, and how far
    #[command(after_help = help::PLAN)]
    Plan {
        #[command(flatten)]
        files: Files,
        #[command(flatten)]
        flags: plan::Flags,
    },
    /// Find what is broken in a whole cluster, and propose changes from its history in Prometheus
    #[command(after_help = help::AUDIT)]
    Audit {
        #[command(flatten)]
        files: Files,
        #[command(flatten)]
        flags: Box<audit::Flags>,
    },
    /// Run two versions on the same traffic, write a review, and fail on a regression
    #[command(after_help = help::DIFF)]
    Diff(diff::Arguments),
    /// Read traffic from a CSV file, a Prometheus response or a k6 script
    #[command(after_help = help::IMPORT)]
    Import {
        #[command(flatten)]
        files: Files,
        #[command(flatten)]
        flags: import::Flags,
    },
    /// Make a link that opens the scenario in the page
    #[command(after_help = help::LINK)]
    Link {
        #[command(flatten)]
        files: Files,
        #[command(flatten)]
        flags: link::Flags,
    },
    /// Print the kubectl commands that carry your changes to a cluster
    #[command(after_help = help::EXPORT)]
    Export(export::Arguments),
    /// Print the objects with their defaults, the HPA as autoscaling/v2
    #[command(after_help = help::CONVERT)]
    Convert {
        #[command(flatten)]
        files: Files,
        /// For a ScaledObject, print the HPA that KEDA makes of it instead
        #[arg(long)]
        generated: bool,
    },
    /// Answer each case of a decisions, behavior, rollouts or VPA recording
    #[command(after_help = help::REPLAY)]
    Replay(Files),
    #[command(flatten)]
    Reference(reference::Reference),
}

#[derive(Args)]
struct Files {
    /// Read as one scenario; `-` is standard input, and a folder or a share link may stand for a file
    #[arg(required = true, value_name = "FILE", value_hint = clap::ValueHint::AnyPath)]
    paths: Vec<String>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Lang {
    En,
    Zh,
}

fn parse_version(text: &str) -> Result<Version, String> {
    text.parse()
        .map_err(|_| format!("give a version from {} up, such as {}", Version::OLDEST, Version::DEFAULT))
}

fn locale_language() -> Language {
    let locale = ["LC_ALL", "LC_MESSAGES", "LANG"]
        .iter()
        .find_map(|name| std::env::var(name).ok().filter(|locale| !locale.is_empty()));
    Language::from_tag(&locale.unwrap_or_default())
}

fn main() -> ExitCode {
    let cli = Cli::parse();
    let language = match cli.lang {
        Some(Lang::En) => Language::English,
        Some(Lang::Zh) => Language::Chinese,
        None => locale_language(),
    };
    let files = match &cli.command {
        Command::Simulate(files)
        | Command::Explain { files, .. }
        | Command::Diagnose { files, .. }
        | Command::Check { files, .. }
        | Command::Tune { files, .. }
        | Command::Sweep { files, .. }
        | Command::Surge { files, .. }
        | Command::Audit { files, .. }
        | Command::Plan { files, .. }
        | Command::Import { files, .. }
        | Command::Link { files, .. }
        | Command::Lint { files, .. }
        | Command::Convert { files, .. }
        | Command::Replay(files) => files,
        Command::Diff(_) | Command::Export(_) | Command::Reference(_) => &Files { paths: Vec::new() },
    };
    let console = Console { json: cli.json, language, paths: &files.paths };
    let endings = match cli.command {
        Command::Import { .. } => folders::TRAFFIC,
        Command::Replay(_) => folders::RECORDINGS,
        _ => folders::MANIFESTS,
    };
    let paths = match folders::expand(&files.paths, endings) {
        Ok(paths) => paths,
        Err(diagnostics) => return console.refuse(&diagnostics),
    };
    let console = Console { paths: &paths, ..console };

    let read =
        if matches!(cli.command, Command::Import { .. }) { files::read_traffic } else { files::read_all };
    let result = read(&paths).and_then(|input| {
        // A link's choice holds only where the command line makes none.
        let (workload, hpa) = match (&cli.workload, &cli.hpa, &input.link) {
            (None, None, Some(link)) => (link.workload.clone(), link.hpa.clone()),
            _ => (cli.workload.clone(), cli.hpa.clone()),
        };
        // The page takes the first of several, so its links do too.
        let several_hpas = if input.link.is_some() { SeveralHpas::UseFirst } else { SeveralHpas::Refuse };
        // A link's situation is only where it opens, and must not narrow a check.
        let is_of_all = matches!(cli.command, Command::Check { .. } | Command::Lint { .. });
        let situation =
            cli.situation.clone().or_else(|| input.link.as_ref().filter(|_| !is_of_all)?.situation.clone());
        let options = Options { kubernetes: cli.kubernetes, workload, hpa, situation, several_hpas };
        match &cli.command {
            Command::Simulate(_) => commands::simulate(&input, &options, &console),
            Command::Explain { at, kubectl, .. } => {
                explain::run(&input, &options, at.as_deref(), *kubectl, &console)
            }
            Command::Diagnose { flags, .. } => diagnose::run(&input, &options, flags, &console),
            Command::Lint { flags, .. } => Ok(lint::run(&input, options, flags, &console)),
            Command::Check { flags, .. } => check::run(&input, &options, flags, &console),
            Command::Tune { flags, .. } => tuning::tune::run(&input, &options, flags, &console),
            Command::Sweep { flags, .. } => tuning::sweep::run(&input, &options, flags, &console),
            Command::Surge { flags, .. } => tuning::surge::run(&input, &options, flags, &console),
            Command::Audit { flags, .. } => audit::run(&input, &options, flags, &console),
            Command::Plan { flags, .. } => plan::run(&input, &options, flags, &console),
            Command::Diff(arguments) => Ok(diff::run(arguments, &options, &console)),
            Command::Import { flags, .. } => import::run(&input, &options, flags, &console),
            Command::Link { flags, .. } => link::run(&input, &options, flags, &console),
            Command::Export(arguments) => Ok(export::run(arguments, &options, &console)),
            Command::Convert { generated, .. } => commands::convert(&input, &options, *generated, &console),
            Command::Replay(_) => commands::replay(&input, cli.kubernetes, &console),
            Command::Reference(reference) => Ok(reference.print(&console)),
        }
    });
    result.unwrap_or_else(|diagnostics| console.refuse(&diagnostics))
}
