//! Gets a Chromium for the browser tests, and names it in `HPALAB_BROWSER`.

use anyhow::{Context, Result};

use crate::shell::Shell;
use crate::tools::announce;

const VARIABLE: &str = "HPALAB_BROWSER";

pub fn provide(shell: &mut Shell) -> Result<()> {
    if std::env::var_os(VARIABLE).is_some() || adopt_installed(shell) {
        return Ok(());
    }
    announce("Playwright's Chromium");
    if shell.npm("install-browser").is_ok() {
        return Ok(());
    }
    announce("Debian's chromium and fonts-noto-cjk");
    let is_root = shell.output(&["id", "-u"]).as_deref() == Some("0");
    let apt: &[&str] = if is_root { &["apt-get"] } else { &["sudo", "apt-get"] };
    shell.set("DEBIAN_FRONTEND", "noninteractive");
    let steps = [
        &["update", "-qq"][..],
        &["install", "-qq", "--yes", "--no-install-recommends", "chromium", "fonts-noto-cjk"],
    ];
    let installed = steps.iter().try_for_each(|step| shell.run(&[apt, step].concat()));
    installed
        .ok()
        .filter(|()| adopt_installed(shell))
        .with_context(|| format!("no browser; install Chromium, or set {VARIABLE} to its path"))
}

fn adopt_installed(shell: &mut Shell) -> bool {
    let names = ["chromium", "chromium-browser", "google-chrome"].into_iter();
    let working =
        names.filter(|name| shell.output(&[name, "--version"]).is_some()).find_map(|name| shell.find(name));
    working.map(|path| shell.set(VARIABLE, path)).is_some()
}
