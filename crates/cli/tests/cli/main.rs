mod audit;
mod check;
mod contract;
mod diagnose;
mod export;
mod files;
mod import;
mod limits;
mod lint;
#[cfg(unix)]
mod manual;
mod pastes;
mod production;
mod support;
mod system;
mod tuning;
mod upstream;
