//! The native time from text to result, for each scenario in tests/bench.

use std::hint::black_box;
use std::path::Path;
use std::time::{Duration, Instant};

use hpalab_lab::{Options, analyze_text, json};
use hpalab_messages::Language;

const BUDGET: Duration = Duration::from_secs(2);
const LEAST_RUNS: usize = 10;

fn main() -> std::io::Result<()> {
    println!("Native, text to result");
    for name in ["hour", "day", "week"] {
        let text = std::fs::read_to_string(
            Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../../tests/bench/{name}.yaml")),
        )?;
        let (began, mut times) = (Instant::now(), Vec::new());
        while times.len() < LEAST_RUNS || began.elapsed() < BUDGET {
            let start = Instant::now();
            let result =
                json::simulation(&analyze_text(black_box(&text), &Options::default()), Language::English);
            times.push(start.elapsed().as_secs_f64() * 1e3);
            assert!(result.get("summary").is_some(), "{name}.yaml was refused: {result}");
        }
        times.sort_by(f64::total_cmp);
        println!(
            "  {name:<4}  median {:7.2} ms   p95 {:7.2} ms",
            times[times.len() / 2],
            times[times.len() * 95 / 100]
        );
    }
    Ok(())
}
