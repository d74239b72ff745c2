//! Gets what building the page needs. Whatever is on the path already is used; the rest is cached
//! outside the checkout.

use std::path::{Path, PathBuf};
use std::{env, fs, thread};

use anyhow::{Context, Result};
use directories::ProjectDirs;

use crate::bindgen;
use crate::shell::Shell;

pub const WASM_TARGET: &str = "wasm32-unknown-unknown";
/// conda-forge has the WebAssembly target for this release.
const CONDA_RUST_VERSION: &str = "1.96.0";
/// web/build/parts.ts asks for the same.
const BINARYEN_VERSION: &str = "121";
const TRUNK_VERSION: &str = "0.21.14";

/// What must be on the path before Trunk starts.
pub fn provide(shell: &mut Shell) -> Result<()> {
    wasm_target(shell)?;
    let binaryen = format!("binaryen={BINARYEN_VERSION}");
    if let Err(fault) = conda_install(shell, &binaryen.replace('=', "-"), &[&binaryen]) {
        eprintln!(
            "==> No Binaryen from conda-forge ({fault}). Without its wasm-split, a first visit is slower"
        );
    }
    trunk(shell)
}

/// The rest. Trunk calls for it, so that `trunk serve` works on a new checkout too.
pub fn prepare_for_trunk(shell: &Shell) -> Result<()> {
    if !has_wasm_target(shell) {
        add_wasm_target(shell).context("Rust has no WebAssembly target; `cargo xtask serve` gets one")?;
    }
    thread::scope(|scope| {
        let packages = scope.spawn(|| npm_packages(shell));
        bindgen::provide(shell)?;
        packages.join().expect("installing does not panic")
    })
}

pub fn provide_linters(shell: &Shell) -> Result<()> {
    for (command, component) in [("fmt", "rustfmt"), ("clippy", "clippy")] {
        if shell.output(&["cargo", command, "--version"]).is_none() {
            announce(component);
            shell.run(&["rustup", "component", "add", component])?;
        }
    }
    Ok(())
}

pub fn announce(what: &str) {
    eprintln!("==> Installing {what}");
}

fn cache() -> Result<PathBuf> {
    let chosen = env::var_os("HPALAB_CACHE").filter(|folder| !folder.is_empty()).map(PathBuf::from);
    let usual = || Some(ProjectDirs::from("", "", "hpalab")?.cache_dir().to_owned());
    chosen.or_else(usual).context("set HPALAB_CACHE to a directory for tools")
}

pub fn npm_packages(shell: &Shell) -> Result<()> {
    let (lockfile, installed) =
        (shell.root.join("web/package-lock.json"), shell.root.join("web/node_modules/.installed-lockfile"));
    let wanted = fs::read(lockfile)?;
    if fs::read(&installed).ok().as_ref() != Some(&wanted) {
        announce("npm packages");
        shell
            .run(&["npm", "--prefix", "web", "ci", "--include=dev"])
            .context("Node 20.19 or later is needed")?;
        fs::write(installed, wanted)?;
    }
    Ok(())
}

fn has_wasm_target(shell: &Shell) -> bool {
    let libraries = shell.output(&["rustc", "--print", "target-libdir", "--target", WASM_TARGET]);
    libraries.is_some_and(|directory| Path::new(&directory).is_dir())
}

fn add_wasm_target(shell: &Shell) -> Result<()> {
    announce("the WebAssembly target");
    shell.run(&["rustup", "target", "add", WASM_TARGET])
}

fn wasm_target(shell: &mut Shell) -> Result<()> {
    let name = format!("rust-{CONDA_RUST_VERSION}");
    if has_wasm_target(shell) || (!cache()?.join(&name).exists() && add_wasm_target(shell).is_ok()) {
        return Ok(());
    }
    let packages =
        [format!("rust={CONDA_RUST_VERSION}"), format!("rust-std-{WASM_TARGET}={CONDA_RUST_VERSION}")];
    conda_install(shell, &name, &[&packages[0], &packages[1]])
        .context("rustup could not add the target; install micromamba to get it from conda-forge")?;
    // `cargo run` set this to the cargo that lacks the target.
    shell.set("CARGO", shell.find("cargo").context("conda-forge's Rust has no cargo")?);
    Ok(())
}

pub fn conda_install(shell: &mut Shell, name: &str, packages: &[&str]) -> Result<()> {
    let prefix = cache()?.join(name);
    let finished = prefix.join(".finished");
    if !finished.exists() {
        let installer = ["micromamba", "mamba", "conda"]
            .into_iter()
            .find(|installer| shell.find(installer).is_some())
            .context("no conda installer")?;
        announce(&format!("{} from conda-forge into {}", packages.join(" and "), prefix.display()));
        // What an interrupted installation left.
        let _ = fs::remove_dir_all(&prefix);
        let create = [
            installer,
            "create",
            "--yes",
            "--quiet",
            "--override-channels",
            "--channel",
            "conda-forge",
            "--prefix",
            &prefix.to_string_lossy(),
        ];
        shell.run(&[&create, packages].concat())?;
        fs::write(finished, "")?;
    }
    shell.prepend_path(prefix.join("bin"));
    Ok(())
}

fn trunk(shell: &mut Shell) -> Result<()> {
    let name = format!("trunk-{TRUNK_VERSION}");
    let compiled = cache()?.join(format!("{name}-compiled"));
    shell.prepend_path(compiled.join("bin"));
    if shell.find("trunk").is_some()
        || conda_install(shell, &name, &[&format!("trunk={TRUNK_VERSION}")]).is_ok()
    {
        return Ok(());
    }
    announce("Trunk from its source; a built one (https://trunkrs.dev) would save some minutes");
    let root = compiled.to_string_lossy();
    shell.run(&[
        "cargo",
        "install",
        "--locked",
        "--debug",
        "trunk",
        "--version",
        TRUNK_VERSION,
        "--root",
        &root,
    ])
}
