//! A scenario's `goals` and `lesson`.

use hpalab_model::training::Training;

use crate::Field;

pub(super) fn read_training(_spec: &Field<'_>) -> Training {
    Training::default()
}
