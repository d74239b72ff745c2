//! A candidate as a row of a table.

use hpalab_lab::Run;
use hpalab_lab::explain::format::{brief, percent};
use hpalab_lab::messages::{Language, report, tune as words};
use hpalab_lab::tune::{Score, cost};

/// The headings of [`figures`].
pub fn headings(language: Language) -> Vec<String> {
    let headings =
        [words::cost(), report::pod_hours(), report::dropped(), words::worst_dropped(), words::goals()];
    headings.map(|heading| heading.render(language)).into()
}

/// `run` is that of the present settings.
pub fn figures(score: &Score, run: &Run, language: Language) -> Vec<String> {
    let can_drop = run.dropped_percent().is_some();
    let dropped = |share| if can_drop { percent(share) } else { report::not_estimated().render(language) };
    vec![
        cost::show(run, score.cost),
        brief(score.figures.pod_hours),
        dropped(score.figures.dropped_percent),
        dropped(score.worst.dropped_percent),
        match score.meets_goals() {
            _ if score.goals.is_empty() => "–".to_owned(),
            true => words::met().render(language),
            false => words::missed().render(language),
        },
    ]
}
