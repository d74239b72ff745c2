//! Results as text for people.

use hpalab_lab::diagnose::{Diagnosis, Finding, Question, verdict};
use hpalab_lab::experiment::guesses;
use hpalab_lab::explain::cost::bill;
use hpalab_lab::explain::delay::Delay;
use hpalab_lab::explain::format::metric_title;
use hpalab_lab::explain::sync::Sync;
use hpalab_lab::messages::{Language, Message, cluster_parts, diagnose, report, system, why};
use hpalab_lab::model::Time;
use hpalab_lab::share::compare::figures;
use hpalab_lab::{Manifests, Note, Run, traffic};
use serde_json::Value;
use textplots::{AxisBuilder, Chart, LabelBuilder, LabelFormat, LineStyle, Plot, Shape};
use unicode_width::UnicodeWidthStr;

/// Each explained change runs the scenario again up to it.
const MOST_CHANGES_LISTED: usize = 40;
/// In braille dots, two across and four down to a character.
const CHART_SIZE: (u32, u32) = (140, 40);

pub struct Prose {
    language: Language,
    lines: Vec<String>,
}

impl Prose {
    pub fn new(language: Language) -> Self {
        Self { language, lines: Vec::new() }
    }

    pub fn finish(self) -> String {
        self.lines.join("\n")
    }

    fn say(&self, message: &Message) -> String {
        message.render(self.language)
    }

    fn paragraph(&mut self, text: String) {
        if !self.lines.is_empty() {
            self.lines.push(String::new());
        }
        self.lines.push(text);
    }

    fn heading(&mut self, run: &Run, verdict: &Message) {
        let setup = &run.setup;
        self.paragraph(self.say(&match &setup.system {
            Some(whole) => system::heading(whole.members.len(), setup.scenario.duration),
            None => {
                report::heading(setup.name(), setup.scenario.cluster.release.version, setup.scenario.duration)
            }
        }));
        self.lines.push(self.say(verdict));
        self.lines.extend(traffic::compare(run).map(|distance| self.say(&distance.sentence)));
    }

    pub fn diagnosis(mut self, run: &Run, diagnosis: &Diagnosis) -> Self {
        self.heading(run, &run.verdict());
        let texts = |findings: &[Finding]| findings.iter().map(|finding| finding.text.clone()).collect();
        let causes = if diagnosis.causes.is_empty() {
            Vec::from_iter(diagnosis.answer.clone())
        } else {
            texts(&diagnosis.causes)
        };
        let lists = [
            (diagnosis.question.map_or_else(diagnose::causes, Question::title), causes),
            (diagnose::ruled_out_title(), texts(&diagnosis.ruled_out)),
            (diagnose::untested_title(), diagnosis.untested.clone()),
        ];
        for (title, lines) in lists.into_iter().filter(|(_, lines)| !lines.is_empty()) {
            self.paragraph(self.say(&title));
            self.lines.extend(lines.iter().map(|line| format!("  {}", line.render(self.language))));
        }
        self
    }

    pub fn run(mut self, run: &Run, manifests: &Manifests) -> Self {
        let setup = &run.setup;
        self.heading(run, &verdict(manifests, run));
        self.lines.extend(guesses::deciding(manifests, run).map(|guess| self.say(&guess.line())));
        let title = setup
            .member_name()
            .into_iter()
            .fold(report::replicas(), |title, name| system::of_workload(name, title));
        if setup.system.is_some() {
            self.paragraph(crate::system::table(run, self.language));
        }
        self.paragraph(self.say(&title));
        self.lines.push(chart(run).trim_end().to_owned());
        self.lines.push(String::new());
        self.timeline(run);

        let figures =
            figures(run).map(|figure| format!("{} {}", self.say(&figure.label), self.say(&figure.text())));
        let cost = bill(setup, &run.trace).map(|bill| format!("{} {bill}", self.say(&cluster_parts::cost())));
        self.paragraph(figures.into_iter().chain(cost).collect::<Vec<_>>().join(" · "));
        self
    }

    fn timeline(&mut self, run: &Run) {
        let (rows, omitted) = run.timeline(MOST_CHANGES_LISTED);
        let width = run.setup.scenario.duration.clock().len();
        for (at, replicas, text) in rows {
            self.lines.push(format!("{:>width$}  {replicas:>3}  {}", at.clock(), self.say(&text)));
        }
        if omitted > 0 {
            self.lines.push(self.say(&report::more_changes(omitted)));
        }
    }

    pub fn sync(self, sync: &Sync) -> Self {
        let heading =
            if sync.has_history { report::sync_at(sync.at().clock()) } else { report::next_decision() };
        self.sync_under(&heading, sync)
    }

    pub fn sync_under(mut self, heading: &Message, sync: &Sync) -> Self {
        self.paragraph(self.say(heading));
        self.lines.push(self.say(&sync.sentence()));
        let mut heading = None;
        for stage in sync.stages() {
            if heading.replace(stage.metric) != Some(stage.metric) {
                self.lines.push(String::new());
                let name =
                    stage.metric.map(|index| self.say(&metric_title(&sync.spec.metrics[index].source)));
                self.lines.extend(name);
            }
            let mut lead = format!(
                "{} {}",
                if stage.is_decisive { '▶' } else { ' ' },
                pad(&self.say(&stage.kind.names().1), 12)
            );
            for line in &stage.lines {
                self.lines.push(format!("{} {}", std::mem::replace(&mut lead, pad("", 14)), self.say(line)));
            }
        }
        let prospects = sync.prospects();
        if !prospects.is_empty() {
            self.paragraph(self.say(&why::prospects()));
        }
        for prospect in prospects {
            self.lines.push(format!("  {}", self.say(&prospect.text)));
        }
        self
    }

    pub fn delay(mut self, delay: Option<&Delay>) -> Self {
        let Some(delay) = delay else { return self };
        self.paragraph(self.say(&why::delay_title()));
        self.lines.push(format!("  {}", self.say(&delay.sentence())));
        for wait in delay.waits() {
            self.lines.push(format!("  {:>7}  {}", wait.time.to_string(), self.say(&wait.label)));
        }
        self
    }

    pub fn sentence(mut self, verdict: Option<&Message>) -> Self {
        if let Some(verdict) = verdict {
            self.paragraph(self.say(verdict));
        }
        self
    }

    pub fn views(mut self, views: impl Iterator<Item = (String, String)>) -> Self {
        views.for_each(|(command, output)| self.paragraph(format!("$ {command}\n{}", output.trim_end())));
        self
    }

    pub fn notes(mut self, notes: &[Note]) -> Self {
        let lines: Vec<String> = notes
            .iter()
            .map(|note| format!("{}: {}", self.say(&note.kind.title()), self.say(&note.message)))
            .collect();
        if !lines.is_empty() {
            self.paragraph(lines.join("\n"));
        }
        self
    }
}

fn pad(text: &str, width: usize) -> String {
    format!("{text}{}", " ".repeat(width.saturating_sub(text.width())))
}

fn chart(run: &Run) -> String {
    let (end, peak) =
        (run.setup.scenario.duration.as_seconds() as f32, run.trace.summary.peak_replicas.max(1) as f32);
    let changes = &run.trace.changes;
    let ends = changes.iter().skip(1).map(|next| next.at.as_seconds() as f32).chain([end]);
    let corners: Vec<(f32, f32)> = (changes.iter().zip(ends))
        .flat_map(|(change, until)| {
            [(change.at.as_seconds() as f32, change.replicas as f32), (until, change.replicas as f32)]
        })
        .collect();
    let shape = Shape::Lines(&corners);
    let mut chart = Chart::new_with_y_range(CHART_SIZE.0, CHART_SIZE.1, 0.0, end, 0.0, peak);
    let chart = (chart.lineplot(&shape).x_axis_style(LineStyle::Dotted).y_axis_style(LineStyle::Dotted))
        .x_label_format(LabelFormat::Custom(Box::new(|seconds| Time::from_seconds(seconds.into()).clock())))
        .y_label_format(LabelFormat::Custom(Box::new(|replicas| replicas.to_string())));
    chart.axis();
    chart.figures();
    chart.to_string()
}

/// A replayed case on one line: the replica count after each step, or each ReplicaSet's ready pods and size.
pub fn replayed(answer: &Value) -> String {
    let step = |step: &Value| match step["replicaSets"].as_array() {
        Some(sets) => sets
            .iter()
            .map(|set| format!("{}/{}", set["ready"], set["replicas"]))
            .collect::<Vec<_>>()
            .join("+"),
        None => step["replicas"].to_string(),
    };
    if let Some(of_vpa) = answer.get("answer") {
        return format!("{}: {of_vpa}", answer["id"].as_str().unwrap_or_default());
    }
    let steps: Vec<String> = answer["steps"].as_array().into_iter().flatten().map(step).collect();
    format!("{}: {}", answer["id"].as_str().unwrap_or_default(), steps.join(" "))
}
