//! `hpalab audit`.

mod connection;
mod output;
mod prometheus;
mod words;

use std::process::ExitCode;
use std::time::{SystemTime, UNIX_EPOCH};

use connection::Connection;
use hpalab_lab::audit::{self, Audited, History, Period, Report, Subject};
use hpalab_lab::experiment::limits::LEAST_REPLICAS;
use hpalab_lab::input::kube::snapshot::parse_timestamp;
use hpalab_lab::messages::Message;
use hpalab_lab::model::Time;
use hpalab_lab::{Document, Options};
use output::{Format, Output};
use prometheus::Prometheus;
use rayon::prelude::*;

use crate::commands::{Outcome, refusal};
use crate::console::Console;
use crate::files::Input;
use crate::link::Base;
use crate::tuning::progress_bar;

/// Workloads that are worked on at once. More would be hard on a shared server.
const AT_ONCE: usize = 4;

#[derive(clap::Args)]
pub struct Flags {
    /// How far back the history goes, up to 31d
    #[arg(long, value_name = "DURATION", default_value = "7d", value_parser = parse_length)]
    since: Time,
    /// When it ends, such as 2026-01-12T00:00:00Z [default: now]
    #[arg(long, value_name = "RFC3339", value_parser = parse_end)]
    until: Option<Time>,
    /// The namespace of objects that name none
    #[arg(long, value_name = "NAME", default_value = "default")]
    namespace: String,
    /// Use only series with this label, such as cluster=prod. It can be repeated
    #[arg(long, value_name = "NAME=VALUE", value_parser = parse_label)]
    label: Vec<(String, String)>,
    /// The least minimum to propose
    #[arg(long, value_name = "N", default_value_t = LEAST_REPLICAS as u16, value_parser = clap::value_parser!(u16).range(2..=1000))]
    min_replicas: u16,
    /// What to print
    #[arg(long, default_value = "table")]
    format: Format,
    /// Also write every format into this folder
    #[arg(long, value_name = "FOLDER", value_hint = clap::ValueHint::DirPath)]
    out: Option<String>,
    #[command(flatten)]
    base: Base,
    #[command(flatten)]
    server: connection::ServerFlags,
}

fn parse_length(text: &str) -> Result<Time, &'static str> {
    text.parse().map_err(|_| "give a duration with its unit, such as 7d or 36h")
}

fn parse_end(text: &str) -> Result<Time, &'static str> {
    parse_timestamp(text).ok_or("give a time with its zone, such as 2026-01-12T00:00:00Z")
}

fn parse_label(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("give a name and a value, such as cluster=prod")?;
    Ok((name.trim().to_owned(), value.trim().trim_matches('"').to_owned()))
}

pub fn run(input: &Input, options: &Options, flags: &Flags, console: &Console<'_>) -> Outcome {
    let (namespace, labels) = (flags.namespace.clone(), flags.label.clone());
    let own = audit::Options {
        namespace,
        labels,
        least_replicas: flags.min_replicas.into(),
        language: console.language,
    };
    let document = Document::new(&input.sources(), options);
    let subjects = audit::subjects(&document, &own);
    if subjects.is_empty() {
        return Err(document.reading().diagnostics.clone());
    }
    let (audited, period, failures) = match &flags.server.prometheus {
        None => (subjects.iter().map(Subject::without_history).collect(), None, Vec::new()),
        Some(address) => {
            let now = || {
                Time::minutes(
                    (SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_secs() / 60) as i64,
                )
            };
            let reached = Period::new(flags.until.unwrap_or_else(now), flags.since).and_then(|period| {
                Ok((period, Prometheus::reach(Connection::new(address, &flags.server)?, period.until)?))
            });
            let (period, prometheus) = match reached {
                Ok(reached) => reached,
                Err(reason) if console.json => return Err(refusal(reason)),
                // The fault is in no file, so it is given no file's name.
                Err(reason) => {
                    console.remark(&reason);
                    return Ok(ExitCode::FAILURE);
                }
            };
            let (audited, failures) = with_history(&subjects, period, &prometheus);
            (audited, Some(period.ends()), failures)
        }
    };

    let report = Report::new(audited.iter().map(|own| own.row.clone()).collect(), period);
    let output = Output { report, audited: &audited, input, options, base: &flags.base.url, console };
    match if console.json { Format::Json } else { flags.format } {
        Format::Table => console.print(&output.text(Format::Table)),
        format => console.print_file(&output.text(format)),
    }
    failures
        .first()
        .iter()
        .for_each(|reason| console.remark(&words::not_fetched(failures.len(), (*reason).clone())));
    if let Some(folder) = &flags.out {
        if let Err(reason) = output.write_all(folder) {
            console.remark(&reason);
            return Ok(ExitCode::FAILURE);
        }
        console.remark(&words::written(folder));
    }
    let asked = subjects.iter().filter(|subject| subject.can_be_replayed()).count();
    Ok(if asked > 0 && failures.len() == asked { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}

/// With the reason for each history that could not be fetched.
fn with_history(
    subjects: &[Subject],
    period: Period,
    prometheus: &Prometheus,
) -> (Vec<Audited>, Vec<Message>) {
    let progress = progress_bar(subjects.len());
    let audit = |subject: &Subject| {
        let history = subject.can_be_replayed().then(|| History::fetch(subject, period, prometheus));
        let failure = history.as_ref().and_then(|history| history.as_ref().err().cloned());
        let audited = history.map_or_else(|| subject.unreplayable(), |history| subject.audit(history));
        progress.inc(1);
        (audited, failure)
    };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(AT_ONCE).build().expect("a few threads can start");
    let (audited, failures): (_, Vec<_>) =
        pool.install(|| subjects.par_iter().with_max_len(1).map(audit).unzip());
    progress.finish_and_clear();
    (audited, failures.into_iter().flatten().collect())
}
