//! Gets a Kubernetes control plane or a Prometheus, and runs what is tested against it.

use anyhow::{Context, Result, ensure};

use crate::shell::Shell;
use crate::tools;

/// The arguments are that crate's, which also gives the help and checks them.
pub fn run(mut shell: Shell, words: &[&str]) -> Result<()> {
    let mut parts = words.iter().flat_map(|word| word.splitn(2, '='));
    if let Some(version) = parts.by_ref().find(|part| *part == "--kubernetes").and_then(|_| parts.next()) {
        let is_number = |part: &str| part.parse::<u16>().is_ok();
        ensure!(
            version.starts_with("1.") && version.split('.').all(is_number),
            "`{version}` is not a version; give one such as 1.34 or 1.34.3"
        );
        let server = format!("kubernetes-server={version}");
        tools::conda_install(&mut shell, &format!("kubernetes-{version}"), &[&server, "etcd"]).with_context(|| {
            format!("Kubernetes {version} could not be installed; `micromamba search kubernetes-server` lists conda-forge's")
        })?;
    }
    shell.run(&[&["cargo", "run", "--locked", "--quiet", "--package", "conformance", "--"], words].concat())
}

/// With `--workspace`, it reuses what the other tests have built.
pub fn exports(mut shell: Shell) -> Result<()> {
    let packages = ["kubernetes-server=1.34", "kubernetes-client=1.34", "etcd"];
    tools::conda_install(&mut shell, "kubernetes-and-kubectl-1.34", &packages).context(
        "the test of exports gets Kubernetes from conda-forge; install micromamba, mamba or conda",
    )?;
    shell.run(&["cargo", "test", "--locked", "--workspace", "--test", "exports", "--", "--ignored"])
}

pub fn provide_prometheus(shell: &mut Shell) -> Result<()> {
    tools::conda_install(shell, "prometheus", &["prometheus>=2.34"])
        .context("Prometheus comes from conda-forge; install micromamba, mamba or conda")
}

/// conda-forge's Prometheus has no promtool, so the tests start the server.
pub fn queries(shell: &mut Shell) -> Result<()> {
    provide_prometheus(shell)?;
    shell.run(&["cargo", "test", "--locked", "--workspace", "--test", "prometheus", "--", "--ignored"])
}
