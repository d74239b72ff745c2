//! Two runs side by side.

use hpalab_messages::{Message, advice as words};
use serde::{Deserialize, Serialize};

use crate::{Figure, Figures, Run};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Comparison {
    pub before: Figures,
    pub after: Figures,
}

impl Comparison {
    pub fn of(before: &Run, after: &Run) -> Self {
        Self { before: Figures::of(before), after: Figures::of(after) }
    }

    /// One figure, before and after.
    pub fn both<T>(&self, figure: impl Fn(&Figures) -> T) -> [T; 2] {
        [figure(&self.before), figure(&self.after)]
    }

    /// The ways in which the service is clearly worse off.
    pub fn harms(&self) -> impl Iterator<Item = Figure> + use<> {
        let Self { before, after } = *self;
        let figures = [
            Figure::of_overload(&after),
            Figure::TimeWithoutReadyPod,
            Figure::PeakBacklog,
            Figure::TimesAtMemoryLimit,
        ];
        figures.into_iter().filter(move |figure| figure.is_clearly_lower(&before, &after))
    }

    /// As in "dropped requests 0% → 2%".
    pub fn describe(&self, figure: Figure) -> Message {
        let [before, after] = self.both(|figures| figure.show(figures));
        words::figure_moves(figure.label(), before, after)
    }

    /// Negative for a fall. `None` where the figure was 0.
    pub fn percent_change(&self, figure: impl Fn(&Figures) -> f64) -> Option<f64> {
        let [before, after] = self.both(figure);
        Some((after / before - 1.0) * 100.0).filter(|change| change.is_finite())
    }
}
