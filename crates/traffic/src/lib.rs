//! Real traffic: reading it as monitoring and load-testing tools export it, writing it into a
//! scenario, and holding a run against what the cluster really did. docs/traffic.md is the manual.

mod apply;
mod arrival;
mod choice;
mod column;
mod compare;
mod derived;
mod destination;
mod distance;
mod fit;
mod guess;
mod guess_query;
mod promql;
mod query;
mod read;
mod recording;
mod selection;
mod series;
mod simplify;
mod table;
mod timing;
mod words;
mod write;

pub use apply::{Import, apply, apply_all};
pub use choice::{Choice, Meaning, Unit};
pub use column::Column;
pub use compare::{Comparison, compare};
pub use destination::metric_names;
pub use distance::{Distance, UtilizationDistance, distance};
pub use fit::{Fit, apply_fits, fit, fits};
pub use promql::{OutsideQuery, PromQuery, Selectors, namespace_of, outside_queries, promql};
pub use read::{read, read_file};
pub use series::{Gap, Series};
pub use simplify::{Simplified, thin_curves};
pub use table::{Format, Table, listed};
