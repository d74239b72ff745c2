//! How the event goes without the plan, with it, and where the forecast is wrong.

use hpalab_experiment::effect::worst_figures;
use hpalab_experiment::{Figure, Figures};
use hpalab_explain::format::money;
use hpalab_messages::{Message, report, tune, why};
use hpalab_model::Time;

use crate::situation::{Bounds, Stage};
use crate::{EARLY, LOW, Plan, holds, words};

#[derive(Clone, Debug)]
pub struct Margin {
    /// Its name in JSON.
    pub name: &'static str,
    pub label: Message,
    /// Each at its worst phase.
    pub figures: Figures,
    pub holds: bool,
}

pub(crate) fn of(stage: &Stage<'_>, bounds: Bounds) -> Result<Vec<Margin>, Message> {
    let cases = [
        ("no-plan", words::no_plan(), None, 1.0, Time::ZERO),
        ("as-forecast", words::as_forecast(), Some(bounds), 1.0, Time::ZERO),
        ("forecast-low", words::forecast_low(LOW * 100.0), Some(bounds), 1.0 / (1.0 - LOW), Time::ZERO),
        ("early", words::early(EARLY.0 / 60_000), Some(bounds), 1.0, EARLY),
    ];
    let margins = cases.into_iter().map(|(name, label, bounds, error, early)| {
        let setup = stage.setup(bounds, error, early)?;
        Ok(Margin {
            name,
            label,
            figures: worst_figures(&setup).ok_or_else(words::too_heavy)?,
            holds: holds(&setup),
        })
    });
    margins.collect()
}

impl Plan {
    /// The margins, under a row of headings.
    pub fn table(&self) -> Vec<Vec<Message>> {
        let overload =
            self.margins.first().map_or(Figure::Dropped, |first| Figure::of_overload(&first.figures));
        let heading = if overload == Figure::Dropped { report::dropped() } else { overload.label() };
        let currency = self.setup.scenario.prices.clone().unwrap_or_default().currency;
        let rows = self.margins.iter().map(|Margin { label, figures, holds, .. }| {
            let (cost, verdict) = (
                why::verbatim(money(&currency, figures.cost)),
                if *holds { tune::met() } else { tune::missed() },
            );
            vec![label.clone(), overload.show(figures), Figure::PeakReplicas.show(figures), cost, verdict]
        });
        let headings = vec![why::verbatim(""), heading, report::peak_replicas(), tune::cost(), tune::goals()];
        [headings].into_iter().chain(rows).collect()
    }
}
