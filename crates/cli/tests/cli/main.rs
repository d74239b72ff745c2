mod check;
mod contract;
mod import;
mod lint;
mod pastes;
mod support;
