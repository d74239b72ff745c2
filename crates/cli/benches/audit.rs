//! How long `hpalab audit` takes on a week of 60 workloads and of 600, with a real Prometheus on the same machine.

#[path = "../../traffic/tests/prometheus/server.rs"]
mod server;
#[path = "../tests/prometheus/service.rs"]
mod service;

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread};

/// 2026-01-12T00:00:00Z.
const UNTIL: i64 = 1_768_176_000;
const WEEK: i64 = 7 * 86_400;

fn main() {
    let teams = (0..).flat_map(|team| service::company(&format!("team-{team}")));
    let services: Vec<_> = teams.map(|(service, _)| service).take(600).collect();
    let file = Path::new(env!("CARGO_TARGET_TMPDIR")).join("audited.json");
    println!("`hpalab audit` of a week, from its start to its end");
    for services in [&services[..60], &services] {
        let server =
            server::Server::holding(services.iter().map(|service| service.series(UNTIL - WEEK, UNTIL)));
        fs::write(&file, service::list(services)).unwrap();
        let (start, mut audit) = (Instant::now(), Command::new(env!("CARGO_BIN_EXE_hpalab")));
        audit
            .args(["audit", "--json", "--until", "2026-01-12T00:00:00Z", "--prometheus", &server.url])
            .arg(&file);
        let (mut child, mut peak) = (audit.stdout(Stdio::null()).spawn().unwrap(), None);
        while child.try_wait().unwrap().is_none() {
            peak = peak_kibibytes(child.id()).or(peak);
            thread::sleep(Duration::from_millis(20));
        }
        assert!(child.wait().unwrap().success());
        let memory = peak.map_or(String::new(), |peak| format!(", {} MB", peak * 1024 / 1_000_000));
        println!("  {:>3} workloads {:>6.1} s{memory}", services.len(), start.elapsed().as_secs_f64());
    }
}

/// Only Linux tells it this way.
fn peak_kibibytes(process: u32) -> Option<u64> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse().ok()
}
