//! A run as Markdown, for a pull request or a post-mortem.

use hpalab_diagnose::verdict;
use hpalab_experiment::Run;
use hpalab_input::{Document, Note, Options, SeveralHpas};
use hpalab_messages::{Language, Message, page, report, share as words};

use crate::compare::{diff, figures};
use crate::export::guesses_caution;
use crate::markdown::{escaped, fenced, link, table};

/// Each explained change runs the scenario again up to it.
const MOST_CHANGES: usize = 25;

pub struct Report<'a> {
    pub run: &'a Run,
    pub text: &'a str,
    pub notes: &'a [Note],
    pub baseline: Option<(&'a Run, &'a str)>,
    pub url: Option<&'a str>,
    pub language: Language,
}

impl Report<'_> {
    pub fn markdown(&self) -> String {
        let setup = &self.run.setup;
        let heading =
            report::heading(setup.name(), setup.scenario.cluster.release.version, setup.scenario.duration);
        let document = Document::from_text(self.text, &self.options());
        let verdict =
            document.manifests().map_or_else(|| self.run.verdict(), |manifests| verdict(manifests, self.run));
        let mut blocks = vec![format!("## {}", self.say(&heading)), self.say(&verdict), self.summary()];
        if let Some((_, baseline)) = self.baseline {
            let lines: String = diff(baseline, self.text)
                .iter()
                .map(|line| format!("{}{}\n", line.sign, line.text))
                .collect();
            blocks.extend([
                format!("### {}", self.say(&words::changes_from_baseline())),
                fenced("diff", &lines),
            ]);
        }
        blocks.extend([format!("### {}", self.say(&words::what_happened())), self.timeline()]);

        let notes = self
            .notes
            .iter()
            .map(|note| format!("- **{}**: {}", self.say(&note.kind.title()), self.say(&note.message)));
        let notes: Vec<String> = notes.chain([format!("- {}", self.say(&page::what_is_exact()))]).collect();
        blocks.extend([format!("### {}", self.say(&words::what_it_rests_on())), notes.join("\n")]);
        blocks.push(format!("### {}", self.say(&words::the_scenario())));
        blocks
            .extend(guesses_caution(document.inventory().objects().iter()).map(|caution| self.say(&caution)));
        blocks.push(fenced("yaml", self.text));
        blocks.extend(self.url.map(|url| link(&self.say(&words::open_in_lab()), url)));
        blocks.join("\n\n") + "\n"
    }

    /// Those under which the text gives this run.
    fn options(&self) -> Options {
        let setup = &self.run.setup;
        let namespace = setup.hpa.as_ref().and_then(|hpa| hpa.namespace.as_ref());
        let name = setup.hpa.as_ref().map_or(&setup.deployment.name, |hpa| &hpa.target.name);
        Options {
            kubernetes: Some(setup.scenario.cluster.release.version),
            workload: Some(namespace.map_or(name.clone(), |namespace| format!("{namespace}/{name}"))),
            hpa: None,
            situation: Some(setup.scenario.name.clone()),
            several_hpas: SeveralHpas::UseFirst,
        }
    }

    fn say(&self, message: &Message) -> String {
        escaped(&message.render(self.language))
    }

    fn summary(&self) -> String {
        let now = figures(self.run);
        let row = |title: Option<Message>, cells: [String; 5]| {
            title.map(|title| self.say(&title)).into_iter().chain(cells).collect()
        };
        let named = |title| self.baseline.map(|_| title);
        let mut rows: Vec<Vec<String>> =
            vec![row(named(words::run_column()), now.each_ref().map(|figure| self.say(&figure.label)))];
        rows.push(row(named(words::this_run()), now.each_ref().map(|figure| self.say(&figure.text()))));
        if let Some(before) = self.baseline.map(|(run, _)| figures(run)) {
            rows.push(row(Some(words::baseline()), before.each_ref().map(|figure| self.say(&figure.text()))));
            let changes = std::array::from_fn(|index| {
                now[index].change_from(&before[index]).unwrap_or("–".to_owned()).replace('<', "\\<")
            });
            rows.push(row(Some(words::difference()), changes));
        }
        table(rows)
    }

    fn timeline(&self) -> String {
        let (entries, omitted) = self.run.timeline(MOST_CHANGES);
        let header =
            [words::time(), report::replicas(), page::why()].iter().map(|title| self.say(title)).collect();
        let rows =
            entries.iter().map(|(at, replicas, text)| vec![at.clock(), replicas.to_string(), self.say(text)]);
        let table = table([header].into_iter().chain(rows).collect());
        if omitted > 0 { format!("{table}\n\n{}", self.say(&page::and_more(omitted))) } else { table }
    }
}
