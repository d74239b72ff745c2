//! The commands and the YAML in the README, in docs/ and in `--help`.
//!
//! Commands run in a copy of tests/manual, which holds the files that they name and stand-ins for
//! kubectl and helm. xtask's own tests check its commands.

use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use serde_json::Value;

use crate::support::run;

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");
/// These build, install or serve, which the tests as a whole do.
const NOT_RUN: [&str; 8] = ["cargo", "git", "cd", "npm", "npx", "tar", "python3", "rustup"];
/// All that a command may call besides `hpalab` and the stand-ins, so that none reaches a cluster.
const TOOLS: [&str; 4] = ["cat", "head", "grep", "mkdir"];

struct Block {
    /// The file and the line.
    place: String,
    language: String,
    text: String,
}

fn blocks(language: &str) -> Vec<Block> {
    let pages = ["", "docs", "docs/guide"]
        .into_iter()
        .flat_map(|folder| fs::read_dir(Path::new(ROOT).join(folder)).unwrap());
    let mut blocks = Vec::new();
    for page in pages
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().is_some_and(|extension| extension == "md"))
    {
        let text = fs::read_to_string(&page).unwrap();
        let mut lines = text.lines().zip(1..);
        while let Some((fence, number)) = lines.find(|(line, _)| line.trim_start().starts_with("```")) {
            let inside = lines.by_ref().map(|(line, _)| line).take_while(|line| line.trim() != "```");
            blocks.push(Block {
                place: format!("{}:{number}", page.file_name().unwrap().display()),
                language: fence.trim().trim_start_matches('`').to_owned(),
                text: inside.map(|line| format!("{line}\n")).collect(),
            });
        }
    }
    blocks.retain(|block| block.language == language);
    assert!(!blocks.is_empty(), "no {language} blocks");
    blocks
}

struct Desk(PathBuf);

impl Desk {
    fn new(name: &str) -> Self {
        let desk = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("manual-{name}"));
        let _ = fs::remove_dir_all(&desk);
        copy(&Path::new(ROOT).join("tests/manual"), &desk);
        for folder in ["crates", "docs", "tests"] {
            symlink(Path::new(ROOT).join(folder), desk.join(folder)).unwrap();
        }
        for folder in [".local/share/bash-completion/completions", ".config/fish/completions", ".zfunc"] {
            fs::create_dir_all(desk.join(folder)).unwrap();
        }
        symlink(env!("CARGO_BIN_EXE_hpalab"), desk.join("bin/hpalab")).unwrap();
        for tool in TOOLS {
            let path = env::var_os("PATH").unwrap();
            let found = env::split_paths(&path).map(|folder| folder.join(tool)).find(|path| path.is_file());
            symlink(found.unwrap(), desk.join("bin").join(tool)).unwrap();
        }
        Self(desk)
    }

    /// Whether it succeeded, and both its outputs as a terminal shows them.
    fn run(&self, line: &str) -> (bool, String) {
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", &format!("exec 2>&1\n{line}")]).current_dir(&self.0).env_clear();
        let output = shell.env("PATH", self.0.join("bin")).env("HOME", &self.0).output().unwrap();
        (output.status.success(), String::from_utf8(output.stdout).unwrap())
    }

    fn run_all(&self, place: &str, script: &str) {
        let script = script.replace("\\\n", " ");
        let is_run =
            |line: &&str| line.split_whitespace().next().is_some_and(|program| !NOT_RUN.contains(&program));
        for line in script.lines().filter(is_run) {
            let (is_success, output) = self.run(line);
            assert!(is_success, "{place}: {line}\n{output}");
        }
    }
}

fn copy(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        let (from, to) = (entry.path(), to.join(entry.file_name()));
        if from.is_dir() {
            copy(&from, &to);
        } else {
            fs::copy(from, to).unwrap();
        }
    }
}

#[test]
fn commands_succeed() {
    for Block { place, text, .. } in blocks("sh") {
        Desk::new("commands").run_all(&place, &text);
    }
}

#[test]
fn sessions_print_what_is_shown() {
    let desk = Desk::new("sessions");
    for Block { place, text, .. } in blocks("console") {
        for session in format!("\n{text}").split("\n$ ").skip(1) {
            let (command, shown) = session.split_once('\n').unwrap_or((session, ""));
            let (_, printed) = desk.run(command);
            // An ellipsis stands for what is left out.
            let mut rest = printed.as_str();
            for part in shown.split('…').map(str::trim) {
                let found = rest.split_once(part);
                rest = found.unwrap_or_else(|| panic!("{place}: {command}\nlacks\n{part}\nin\n{printed}")).1;
            }
            assert!(shown.contains('…') || shown.trim() == printed.trim(), "{place}: {command}\n{printed}");
        }
    }
}

#[test]
fn the_recipe_for_pull_requests_writes_a_review_and_fails_on_a_regression() {
    let recipe = blocks("yml").remove(0).text;
    let command = recipe.lines().filter_map(|line| line.trim().strip_prefix("- run: ")).next_back().unwrap();
    let desk = Desk::new("recipe");
    let [app, scenario] =
        ["app.yaml", "scenario.yaml"].map(|name| fs::read_to_string(desk.0.join(name)).unwrap());
    let line = app.lines().find(|line| line.contains("maxReplicas")).unwrap();
    for (max, is_success) in [(40, true), (2, false)] {
        for (side, app) in
            [("before", app.clone()), ("after", app.replace(line, &format!("  maxReplicas: {max}")))]
        {
            let folder = desk.0.join(side).join("deploy");
            fs::create_dir_all(&folder).unwrap();
            fs::write(folder.join("app.yaml"), app).unwrap();
            fs::write(folder.join("scenario.yaml"), scenario.replace("to: 1600", "to: 2400")).unwrap();
        }
        assert_eq!(
            desk.run(&format!("GITHUB_STEP_SUMMARY=summary-{max}.md\n{command}")),
            (is_success, String::new())
        );
        let summary = fs::read_to_string(desk.0.join(format!("summary-{max}.md"))).unwrap();
        assert!(summary.contains(&format!(" | {max} |")), "{summary}");
    }
}

#[test]
fn every_command_has_examples_that_succeed() {
    let help = |words: &[&str]| run(&[words, &["--help"]].concat(), "").1;
    let overall = help(&[]);
    let listed = overall.split_once("Commands:\n").unwrap().1.split("\n\n").next().unwrap().lines();
    let names =
        listed.filter(|line| !line.starts_with("   ")).filter_map(|line| line.split_whitespace().next());
    let helps = names.filter(|name| *name != "help").map(|name| (name, help(&[name])));
    for (name, help) in helps.chain([("simulate", overall.clone())]) {
        let examples =
            help.split_once("Examples:\n").map_or("", |(_, rest)| rest.split("\n\n").next().unwrap());
        assert!(examples.contains(&format!("hpalab {name}")), "{name} has no example");
        Desk::new("help").run_all(name, examples);
    }
}

#[test]
fn completions_know_the_commands_and_their_options() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let (code, script, _) = run(&["completions", shell], "");
        assert!(code == 0 && script.contains("explain") && script.contains("include-private"), "{shell}");
        assert!(!script.contains(char::REPLACEMENT_CHARACTER), "{shell}");
    }
}

/// A block is whole documents, or part of a Scenario indented as it would be there.
#[test]
fn yaml_is_read_without_complaint_and_runs() {
    const HEAD: &str = "apiVersion: hpalab/v1\nkind: Scenario\n";
    const STORY: &str =
        "spec:\n  goals: {podHours: 1}\n  lesson:\n    title: A title\n    controls: [target]\n    story:\n";
    let app = fs::read_to_string(Path::new(ROOT).join("tests/manual/app.yaml")).unwrap();
    for Block { place, text, .. } in blocks("yaml") {
        let is_whole = text.lines().any(|line| line.starts_with("kind:"));
        let text = match text.len() - text.trim_start().len() {
            _ if is_whole => text,
            0 if text.starts_with("spec:") => format!("{HEAD}{text}"),
            0 => {
                format!("{HEAD}spec:\n{}", text.lines().map(|line| format!("  {line}\n")).collect::<String>())
            }
            2 => format!("{HEAD}spec:\n{text}"),
            _ => format!("{HEAD}{STORY}{text}"),
        };
        let is_alone = text.lines().filter(|line| line.starts_with("kind:")).eq(["kind: Scenario"]);
        let text = if is_alone { format!("{app}---\n{text}") } else { text };
        for command in ["lint", "simulate"] {
            let (code, printed, _) = run(&[command, "-", "--json"], &text);
            let diagnostics = serde_json::from_str::<Value>(&printed).unwrap()["diagnostics"].take();
            assert_eq!(code, 0, "{place}: {command}: {diagnostics:#}");
        }
    }
}
