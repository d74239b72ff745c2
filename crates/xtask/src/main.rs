//! `cargo xtask`: builds, serves, tests and measures the project, and gets the tools for that.
//!
//! A newcomer waits for this program to compile before anything else starts, so it has few dependencies.

mod bindgen;
mod browser;
mod conformance;
mod release;
mod shell;
mod tools;

use anyhow::Result;
use shell::Shell;

const USAGE: &str = "\
Usage: cargo xtask TASK

serve [OPTION]...  Run `trunk serve`, with such options as --release and --port 8081
site [--dev]       Write the site and the one-file page to dist/; --dev is a quicker build of a slower page
build              The same, and the command line to target/release/hpalab
dist               The same, and an archive with the command line to dist/
test               Run the formatter's check, the linters, the type checker, the Rust and browser tests, `queries` and `exports`
queries            Run each PromQL query that the lab prints on a real Prometheus, which it starts on loopback
exports            Apply the export of each kind of paste to a real API server, which it starts on loopback
bench              Measure the engine natively and in the browser, and the time from a slider to its charts
conformance ...    Compare our controllers with a real control plane: --kubernetes X.Y [--seed N], or --help
prepare            Get the npm packages and wasm-bindgen; Trunk runs this before each build";

enum Task<'a> {
    Serve { trunk_options: &'a [&'a str] },
    Site { is_optimized: bool },
    Build,
    Dist,
    Test,
    Queries,
    Exports,
    Bench,
    Conformance { arguments: &'a [&'a str] },
    Prepare,
    Help,
}

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let words: Vec<&str> = arguments.iter().map(String::as_str).collect();
    let Some(task) = parse(&words) else {
        eprintln!("`{}` is not a task\n\n{USAGE}", words.join(" "));
        std::process::exit(2);
    };
    let mut shell = Shell::new();
    if !matches!(task, Task::Conformance { .. } | Task::Queries | Task::Exports | Task::Prepare | Task::Help)
    {
        tools::provide(&mut shell)?;
    }
    match task {
        Task::Serve { trunk_options } => shell.run(&[&["trunk", "serve"], trunk_options].concat()),
        Task::Site { is_optimized } => site(&shell, is_optimized),
        Task::Build => build(&shell),
        Task::Dist => dist(&shell),
        Task::Test => test(shell),
        Task::Queries => conformance::queries(&mut shell),
        Task::Exports => conformance::exports(shell),
        Task::Bench => bench(shell),
        Task::Conformance { arguments } => conformance::run(shell, arguments),
        Task::Prepare => tools::prepare_for_trunk(&shell),
        Task::Help => {
            println!("{USAGE}");
            Ok(())
        }
    }
}

fn parse<'a>(words: &'a [&'a str]) -> Option<Task<'a>> {
    Some(match words {
        ["serve", trunk_options @ ..] => Task::Serve { trunk_options },
        ["site"] => Task::Site { is_optimized: true },
        ["site", "--dev"] => Task::Site { is_optimized: false },
        ["build"] => Task::Build,
        ["dist"] => Task::Dist,
        ["test"] => Task::Test,
        ["queries"] => Task::Queries,
        ["exports"] => Task::Exports,
        ["bench"] => Task::Bench,
        ["conformance", arguments @ ..] => Task::Conformance { arguments },
        ["prepare"] => Task::Prepare,
        [] | ["help", ..] | [.., "--help" | "-h"] => Task::Help,
        _ => return None,
    })
}

fn site(shell: &Shell, is_optimized: bool) -> Result<()> {
    shell.run(&["trunk", "build", "--locked", &format!("--release={is_optimized}")])
}

fn build(shell: &Shell) -> Result<()> {
    site(shell, true)?;
    shell.run(&["cargo", "build", "--locked", "--release", "--package", "hpalab"])
}

fn dist(shell: &Shell) -> Result<()> {
    build(shell)?;
    release::archive(shell)
}

/// The quick checks come first.
fn test(mut shell: Shell) -> Result<()> {
    tools::provide_linters(&shell)?;
    tools::npm_packages(&shell)?;
    browser::provide(&mut shell)?;
    browser::provide_firefox(&mut shell)?;
    browser::provide_webkit(&mut shell)?;
    shell.run(&["cargo", "fmt", "--all", "--check"])?;
    shell.npm("lint")?;
    shell.npm("types")?;
    for scope in [
        &["--workspace", "--features", "xtask/bindgen"],
        &["--package=hpalab-web", "--target", tools::WASM_TARGET],
    ] {
        shell.run(
            &[&["cargo", "clippy", "--locked", "--all-targets"][..], scope, &["--", "--deny", "warnings"]]
                .concat(),
        )?;
    }
    shell.run(&["cargo", "test", "--locked", "--workspace"])?;
    conformance::queries(&mut shell)?;
    dist(&shell)?;
    shell.npm("test")?;
    conformance::exports(shell)
}

fn bench(mut shell: Shell) -> Result<()> {
    build(&shell)?;
    browser::provide(&mut shell)?;
    conformance::provide_prometheus(&mut shell)?;
    for (package, bench) in
        [("hpalab-lab", "engine"), ("hpalab", "limits"), ("hpalab", "lint"), ("hpalab", "audit")]
    {
        shell.run(&["cargo", "bench", "--locked", "--quiet", "--package", package, "--bench", bench])?;
    }
    shell.npm("bench")
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn the_manual_names_only_tasks_that_exist() {
        let root = Shell::new().root;
        let entries =
            ["", "docs", "tests"].into_iter().flat_map(|folder| fs::read_dir(root.join(folder)).unwrap());
        let pages =
            entries.map(|entry| entry.unwrap().path()).filter(|path| path.extension() == Some("md".as_ref()));
        let manual: String = pages.map(|page| fs::read_to_string(page).unwrap()).collect();
        let commands: Vec<&str> = manual
            .split("cargo xtask ")
            .skip(1)
            .filter_map(|rest| rest.split(['`', '#', '\n']).next())
            .collect();
        assert!(commands.len() > 3);
        for command in commands {
            let words: Vec<&str> = command.split_whitespace().collect();
            assert!(parse(&words).is_some(), "cargo xtask {command}");
        }
    }
}
