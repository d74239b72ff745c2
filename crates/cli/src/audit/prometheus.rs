//! Prometheus' `query_range`, within its limits. It only ever sends GET.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread::sleep;
use std::time::Duration;

use hpalab_lab::audit::{Range, Reply, Source};
use hpalab_lab::messages::Message;
use hpalab_lab::model::Time;
use serde::Deserialize;

use super::connection::Connection;
use super::words;

const MOST_TRIES: u32 = 5;
const FIRST_WAIT: Duration = Duration::from_millis(250);
const LONGEST_WAIT: Duration = Duration::from_secs(30);
/// A query that is too much for the server is halved this often at most.
const MOST_HALVINGS: u32 = 4;
/// After this many queries in a row have failed, the server is taken to be down and none is tried twice.
const FAILURES_OF_AN_OUTAGE: usize = 8;
const LARGEST_REPLY: u64 = 64 << 20;

pub struct Prometheus {
    connection: Connection,
    failures: AtomicUsize,
}

#[derive(Deserialize)]
struct Body {
    status: String,
    data: Option<Data>,
    #[serde(default, rename = "errorType")]
    error_type: String,
    #[serde(default)]
    error: String,
    warnings: Option<Vec<String>>,
    /// VictoriaMetrics' own.
    #[serde(default, rename = "isPartial")]
    is_partial: bool,
}

#[derive(Deserialize)]
struct Data {
    result: Option<Vec<Series>>,
}

#[derive(Deserialize)]
struct Series {
    #[serde(default)]
    metric: BTreeMap<String, String>,
    #[serde(default)]
    values: Vec<(f64, String)>,
}

/// With what may still help.
enum Failure {
    Final(Message),
    /// With how long the server asks us to wait.
    Busy(Message, Option<Duration>),
    TooMuch(Message),
}

impl Prometheus {
    /// Fails where nothing could be fetched at all, so that this is said once.
    pub fn reach(connection: Connection, at: Time) -> Result<Self, Message> {
        let prometheus = Self { connection, failures: AtomicUsize::new(0) };
        prometheus.query_range("vector(1)", Range { start: at, end: at, step: Time::minutes(1) })?;
        Ok(prometheus)
    }

    fn ask(&self, query: &str, range: Range, halvings: u32) -> Result<Reply, Message> {
        let is_down = self.failures.load(Ordering::Relaxed) >= FAILURES_OF_AN_OUTAGE;
        let mut tries = 0;
        loop {
            tries += 1;
            match self.once(query, range) {
                Ok(reply) => return Ok(reply),
                Err(Failure::Busy(_, asked)) if tries < MOST_TRIES && !is_down => {
                    sleep(asked.unwrap_or(FIRST_WAIT * 2_u32.pow(tries - 1)).min(LONGEST_WAIT));
                }
                Err(Failure::TooMuch(_))
                    if halvings < MOST_HALVINGS && range.start < range.end && !is_down =>
                {
                    let middle = range.start + range.step * ((range.end - range.start).0 / range.step.0 / 2);
                    let mut reply = self.ask(query, Range { end: middle, ..range }, halvings + 1)?;
                    let rest =
                        self.ask(query, Range { start: middle + range.step, ..range }, halvings + 1)?;
                    reply.series.extend(rest.series);
                    reply.warnings.extend(rest.warnings);
                    return Ok(reply);
                }
                Err(Failure::Final(reason) | Failure::Busy(reason, _) | Failure::TooMuch(reason)) => {
                    return Err(reason);
                }
            }
        }
    }

    fn once(&self, query: &str, range: Range) -> Result<Reply, Failure> {
        let (connection, host) = (&self.connection, self.connection.host());
        let mut url = connection.url.clone();
        let [start, end, step] = [range.start, range.end, range.step].map(|time| (time.0 / 1000).to_string());
        url.query_pairs_mut().extend_pairs([
            ("query", query),
            ("start", &start),
            ("end", &end),
            ("step", &step),
        ]);
        let request = connection
            .headers
            .iter()
            .fold(connection.agent.get(url.as_str()), |request, (name, value)| request.header(name, value));
        let broke = |error: ureq::Error| match error {
            ureq::Error::Timeout(_) => Failure::TooMuch(words::timed_out(&host)),
            ureq::Error::BodyExceedsLimit(_) => Failure::TooMuch(words::unreachable(&host, error)),
            ureq::Error::Io(ref cause) if cause.kind() != std::io::ErrorKind::InvalidData => {
                Failure::Busy(words::unreachable(&host, connection.scrubbed(&error.to_string())), None)
            }
            _ => Failure::Final(words::unreachable(&host, connection.scrubbed(&error.to_string()))),
        };
        let mut response = request.call().map_err(broke)?;
        let asked = response.headers().get("retry-after").and_then(|value| value.to_str().ok()?.parse().ok());
        let (status, bytes) = (
            response.status().as_u16(),
            response.body_mut().with_config().limit(LARGEST_REPLY).read_to_vec(),
        );
        let body = serde_json::from_slice::<Body>(&bytes.map_err(broke)?).ok();
        match (status, body) {
            (200, Some(body)) if body.status == "success" => Ok(self.reply(body)),
            (300..=399, _) => Err(Failure::Final(words::redirected(&host, status))),
            (401 | 403, _) => Err(Failure::Final(words::not_allowed(&host, status))),
            (200 | 404, None) => Err(Failure::Final(words::not_prometheus(&host, status))),
            (_, body) => {
                let (kind, error) = body.map(|body| (body.error_type, body.error)).unwrap_or_default();
                let reason = words::query_failed(&host, status, connection.scrubbed(&error));
                let is_too_much =
                    status == 422 || status == 504 || kind == "timeout" || error.contains("exceed");
                Err(match status {
                    429 => Failure::Busy(reason, asked.map(Duration::from_secs)),
                    _ if is_too_much => Failure::TooMuch(reason),
                    500.. => Failure::Busy(reason, asked.map(Duration::from_secs)),
                    _ => Failure::Final(reason),
                })
            }
        }
    }

    fn reply(&self, body: Body) -> Reply {
        let series = body.data.and_then(|data| data.result).unwrap_or_default().into_iter().map(
            |Series { metric, values }| {
                (
                    metric,
                    values
                        .into_iter()
                        .filter_map(|(at, value)| Some((Time::from_seconds(at), value.parse().ok()?)))
                        .collect(),
                )
            },
        );
        // PromQL's own remarks are about the query, and leave no data out.
        let warnings = body.warnings.into_iter().flatten().filter(|warning| !warning.starts_with("PromQL "));
        let warnings = warnings.chain(body.is_partial.then(|| "isPartial".to_owned()));
        Reply {
            series: series.collect(),
            warnings: warnings.map(|warning| self.connection.scrubbed(&warning)).collect(),
        }
    }
}

impl Source for Prometheus {
    fn query_range(&self, query: &str, range: Range) -> Result<Reply, Message> {
        let result = self.ask(query, range, 0);
        match result {
            Ok(_) => self.failures.store(0, Ordering::Relaxed),
            Err(_) => _ = self.failures.fetch_add(1, Ordering::Relaxed),
        }
        result
    }
}
