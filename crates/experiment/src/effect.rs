//! What a change gains and what it costs, over several sync and scrape phases.

use hpalab_messages::{Language, Message, advice as words, paste};
use hpalab_model::scenario::Setup;
use hpalab_yaml::emit::number;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use crate::elsewhere::Elsewhere;
use crate::{Comparison, Figure, Figures, Run, Trial};

/// A setup's runs at the phases that a change is proven over. The first is the one as written.
pub fn runs_at_phases(setup: &Setup) -> impl Iterator<Item = Option<Run>> {
    Trial::PHASES.variations().map(|variation| variation.run(setup))
}

/// `None` where a run is too heavy.
pub fn figures_at_phases(setup: &Setup) -> Option<Vec<Figures>> {
    runs_at_phases(setup).map(|run| Some(Figures::of(&run?))).collect()
}

/// Each figure at its worst phase.
pub fn worst_figures(setup: &Setup) -> Option<Figures> {
    figures_at_phases(setup)?.into_iter().reduce(Figures::worst)
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Effect {
    /// One for each phase, and at least one.
    phases: Vec<Comparison>,
    pub elsewhere: Elsewhere,
}

/// A figure that moves, in one of the runs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Movement {
    pub figure: Figure,
    pub comparison: Comparison,
    pub is_as_written: bool,
}

impl Effect {
    /// Each has the figures of the same phases. `None` where there are none.
    pub fn new(before: &[Figures], after: &[Figures]) -> Option<Self> {
        let pairs = before.iter().zip(after).map(|(&before, &after)| Comparison { before, after });
        Some(Self { phases: pairs.collect(), elsewhere: Elsewhere::default() })
            .filter(|effect| !effect.phases.is_empty())
    }

    pub fn of(before: &Setup, after: &Setup) -> Option<Self> {
        Self::new(&figures_at_phases(before)?, &figures_at_phases(after)?)
    }

    pub fn and(self, elsewhere: Elsewhere) -> Self {
        Self { elsewhere, ..self }
    }

    pub fn as_written(&self) -> Comparison {
        self.phases[0]
    }

    /// Clearly better as written, and clearly worse at no phase.
    pub fn improves(&self, figure: Figure) -> bool {
        let Comparison { before, after } = self.as_written();
        figure.is_clearly_lower(&after, &before) && !self.worsens(figure)
    }

    /// At any phase.
    pub fn worsens(&self, figure: Figure) -> bool {
        self.phases.iter().any(|phase| figure.is_clearly_lower(&phase.before, &phase.after))
    }

    pub fn harms_service(&self) -> bool {
        Figure::OF_SERVICE.into_iter().any(|figure| self.worsens(figure)) || self.elsewhere.harms_service()
    }

    fn moved_as_written(&self, figure: Figure, rises: bool) -> Option<Movement> {
        let comparison = self.as_written();
        let [before, after] = comparison.both(|figures| figure.of(figures));
        (before != after && (after > before) == rises && figure.is_shown_to_move(&comparison))
            .then_some(Movement { figure, comparison, is_as_written: true })
    }

    pub fn gains(&self) -> impl Iterator<Item = Movement> {
        Figure::LISTED.into_iter().filter_map(|figure| self.moved_as_written(figure, false))
    }

    /// Harm to the service counts even where only another phase shows it.
    pub fn costs(&self) -> impl Iterator<Item = Movement> {
        Figure::LISTED.into_iter().filter_map(|figure| {
            self.moved_as_written(figure, true).or_else(|| {
                let rise = |phase: &&Comparison| figure.of(&phase.after) - figure.of(&phase.before);
                let worst = self.phases.iter().max_by(|one, other| rise(one).total_cmp(&rise(other)))?;
                (Figure::OF_SERVICE.contains(&figure) && figure.is_clearly_lower(&worst.before, &worst.after))
                    .then_some(Movement { figure, comparison: *worst, is_as_written: false })
            })
        })
    }

    /// `None` where no figure gets better.
    pub fn describe_gains(&self) -> Option<Message> {
        self.gains().map(Movement::describe).reduce(words::and_also).map(words::gains)
    }

    pub fn describe_costs(&self) -> Message {
        let costs = self.costs().map(Movement::describe).reduce(words::and_also);
        let costs = costs.map_or_else(words::costs_nothing, words::costs);
        self.elsewhere.describe().into_iter().fold(costs, paste::then)
    }

    pub fn describe(&self) -> Message {
        match self.describe_gains() {
            Some(gains) => paste::then(gains, self.describe_costs()),
            None => self.describe_costs(),
        }
    }

    /// Keys are only ever added.
    pub fn to_json(&self, language: Language) -> Value {
        let [before, after] = self.as_written().both(|figures| {
            Map::from_iter(
                Figure::LISTED.map(|figure| (figure.name().to_owned(), number(figure.of(figures)))),
            )
        });
        json!({
            "text": self.describe().render(language),
            "before": before,
            "after": after,
            "gains": self.gains().map(Movement::to_json).collect::<Value>(),
            "costs": self.costs().map(Movement::to_json).collect::<Value>(),
            "elsewhere": self.elsewhere.to_json(),
        })
    }
}

impl Movement {
    fn describe(self) -> Message {
        let moves = self.comparison.describe(self.figure);
        if self.is_as_written { moves } else { words::at_another_phase(moves) }
    }

    fn to_json(self) -> Value {
        let [before, after] = self.comparison.both(|figures| number(self.figure.of(figures)));
        json!({"figure": self.figure.name(), "before": before, "after": after, "asWritten": self.is_as_written})
    }
}
