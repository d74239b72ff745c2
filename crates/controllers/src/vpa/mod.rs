//! The Vertical Pod Autoscaler 1.7 with its default flags: the recommender, the admission controller and the updater.

pub mod admission;
mod histogram;
mod recommender;
pub mod updater;

use hpalab_model::quantity::Format;
use hpalab_model::{Quantity, Time};
pub use recommender::{MemoryPeak, Recommender};

/// Of the recommender, and of the updater.
pub const INTERVAL: Time = Time::minutes(1);

/// The VPA counts whole millicores and whole bytes. These are their thousandths, for CPU and for memory.
const UNITS: [i64; 2] = [1, 1000];

fn quantity(resource: usize, amount: i64) -> Quantity {
    Quantity::from_milli(amount.saturating_mul(UNITS[resource]), [Format::Decimal, Format::Binary][resource])
}

fn whole(resource: usize, quantity: Quantity) -> i64 {
    quantity.milli().saturating_add(UNITS[resource] - 1) / UNITS[resource]
}
