//! A scenario's `observed`.

use hpalab_model::observed::Observed;

use crate::Field;

pub(super) fn read_observed(_field: &Field<'_>) -> Observed {
    Observed::default()
}
