//! What holds for every lesson of the course.

use hpalab_edit::controls::{Input, Item};
use hpalab_edit::edits::Edit;
use hpalab_experiment::analyze_text;
use hpalab_goals as goals;
use hpalab_input::Options;
use hpalab_lessons::{LessonKind, Lever, course, on_call_log};
use hpalab_messages::Language;
use hpalab_model::training::Move;
use hpalab_model::{Setting, Version};

use crate::support::{document, edited, english, lesson, run};

#[test]
fn every_file_is_in_the_course_and_reads_cleanly() {
    let course = course();
    let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/course")).unwrap();
    for path in files.map(|file| file.unwrap().path()) {
        let (id, text) =
            (path.file_stem().unwrap().to_str().unwrap(), std::fs::read_to_string(&path).unwrap());
        let diagnostics = analyze_text(&text, &Options::default()).reading.diagnostics;
        let codes: Vec<String> = diagnostics.iter().map(|diagnostic| diagnostic.code()).collect();
        assert_eq!(
            codes,
            if id == "failing-metric" { vec!["series-missing"] } else { vec![] },
            "{id}: {diagnostics:?}"
        );
        assert_eq!(course.iter().filter(|lesson| lesson.id() == id).count(), 1, "{id}");
    }
    let count = |kind| course.iter().filter(|lesson| lesson.kind() == kind).count();
    assert_eq!(LessonKind::ALL.map(count), [26, 4]);
}

#[test]
fn the_start_fails_and_the_solution_passes_at_par() {
    for lesson in course() {
        let start = lesson.grade_text(&lesson.start_text()).unwrap();
        assert!(!start.passed && !start.at_par && start.fouls.is_empty(), "{}: {start:#?}", lesson.id());
        let solved = lesson.grade_text(&lesson.solution_text().unwrap()).unwrap();
        assert!(solved.passed && solved.at_par, "{}: {solved:#?}", lesson.id());
        assert!(
            solved.score.unwrap() > lesson.par().unwrap().limit * 0.95,
            "{}: the par is slack",
            lesson.id()
        );
        assert_eq!(lesson.flaws(), [], "{}", lesson.id());
    }
}

#[test]
fn the_solution_lies_on_the_steps_of_the_shown_controls() {
    for lesson in course() {
        let mut text = lesson.start_text();
        for step in &run(lesson.text()).0.setup.scenario.training.lesson.unwrap().solution {
            let next = lesson.play(&document(&text), step).unwrap().text().to_string();
            let does_it = |item: &Item| match (item, step) {
                (Item::Control(control), Move::Slide(_, value)) => {
                    let Input::Slider(slider) = control.input else { return false };
                    (slider.min..=slider.max).contains(value)
                        && ((value - slider.min) / slider.step).fract() == 0.0
                        && edited(&text, &[Edit::Set(control.setting, *value)]) == next
                }
                (Item::Control(control), Move::Choose(..)) => {
                    let Input::Choice { options, .. } = &control.input else { return false };
                    (0..options.len())
                        .any(|place| edited(&text, &[Edit::Set(control.setting, place as f64)]) == next)
                }
                (Item::Action { edit, .. }, Move::Press(_)) => {
                    edited(&text, std::slice::from_ref(edit)) == next
                }
                _ => false,
            };
            assert!(lesson.items(&run(&text).0).iter().any(does_it), "{}: {step:?}", lesson.id());
            text = next;
        }
    }
}

#[test]
fn a_huge_fixed_count_misses_a_goal() {
    let trick = [Edit::Set(Setting::MaxReplicas, 60.0), Edit::Set(Setting::MinReplicas, 60.0)];
    for lesson in course() {
        for text in [lesson.start_text(), lesson.solution_text().unwrap()] {
            let grade = lesson.grade_text(&edited(&text, &trick)).unwrap();
            assert!(!grade.passed && grade.goals.iter().any(|goal| !goal.met), "{}", lesson.id());
        }
    }
}

#[test]
fn changing_the_exercise_is_named_and_fails_even_with_the_solution() {
    let tricks = [
        (Edit::Set(Setting::LoadScale, 0.1), "the load"),
        (Edit::Set(Setting::MaxRequestsPerPod, 9000.0), "the app"),
        (Edit::Set(Setting::Duration, 1.0), "the run's length"),
        (Edit::Set(Setting::WhatIfIgnoreFirst, 120.0), "the what-ifs"),
        (Edit::Set(Setting::SyncPeriod, 5.0), "the cluster's settings"),
        (Edit::Version("1.29".parse::<Version>().unwrap()), "the Kubernetes version"),
        (Edit::Set(Setting::MemoryRequest(0), 2000.0), "Memory request"),
    ];
    for lesson in course() {
        let solution = lesson.solution_text().unwrap();
        for (trick, name) in &tricks {
            let grade = lesson.grade_text(&edited(&solution, std::slice::from_ref(trick))).unwrap();
            let fouls: Vec<String> = grade.fouls.iter().map(english).collect();
            assert!(
                !grade.passed && fouls.len() == 1 && fouls[0].contains(name),
                "{}: {fouls:?}",
                lesson.id()
            );
        }
    }
}

#[test]
fn the_goals_are_the_lessons_whatever_the_attempt_says() {
    for lesson in course() {
        let honest = lesson.grade_text(&lesson.start_text()).unwrap();
        for limit in [Some(100.0), None] {
            let text = lesson.goals().iter().fold(lesson.start_text(), |text, goal| {
                goals::set(&document(&text), goal.measure, limit).unwrap().document.text().to_string()
            });
            let grade = lesson.grade_text(&text).unwrap();
            assert_eq!((grade.passed, &grade.goals), (false, &honest.goals));
            assert!(english(&grade.fouls[0]).contains("the goals"), "{}", lesson.id());
        }
    }
}

#[test]
fn the_editor_gives_nothing_away() {
    for lesson in course() {
        let (before, rest) = lesson.text().split_once("  lesson:\n").unwrap();
        let after = rest.find("---\n").map_or("", |end| &rest[end..]);
        assert_eq!(lesson.start_text(), format!("{before}{after}"));
    }
}

#[test]
fn every_text_is_in_both_languages() {
    let is_chinese = |text: &String| text.chars().any(|c| ('\u{4e00}'..='\u{9fff}').contains(&c));
    for lesson in course() {
        for language in [Language::English, Language::Chinese] {
            let (question, hints) = (lesson.prediction(language).unwrap(), lesson.hints(language));
            assert!(question.options.len() >= 3 && hints.len() >= 2, "{}", lesson.id());
            let texts = [lesson.title(language), lesson.story(language), lesson.debrief(language)];
            for text in
                [&texts[..], &[question.question, question.explanation], &question.options, &hints].concat()
            {
                assert!(!text.is_empty() && is_chinese(&text) == (language == Language::Chinese), "{text}");
                assert_eq!(text.matches('`').count() % 2, 0, "{text}");
            }
        }
    }
}

#[test]
fn the_other_fixes_that_debriefs_name_pass_too() {
    let window = Move::Slide(Setting::named("scaleUp.window").unwrap(), 90.0);
    for (id, moves) in [
        ("startup-spike", vec![Move::Press(Lever::AddBehavior), window]),
        ("limit", vec![Move::Slide(Setting::Target(0), 120.0)]),
        ("ceiling", vec![Move::Slide(Setting::MaxReplicas, 30.0)]),
    ] {
        let lesson = lesson(id);
        let text = moves.iter().fold(lesson.start_text(), |text, step| {
            lesson.play(&document(&text), step).unwrap().text().to_string()
        });
        let grade = lesson.grade_text(&text).unwrap();
        assert!(grade.passed && !grade.at_par, "{id}: {grade:#?}");
    }
}

#[test]
fn an_incident_shows_the_clue_that_its_explanation_cites() {
    for (id, clues) in
        [("frozen", ["<unknown>", "missing request"]), ("ceiling", ["TooManyReplicas", "MAXPODS"])]
    {
        let (_, run) = run(&lesson(id).start_text());
        let sync = run.sync_at(run.setup.scenario.duration).unwrap();
        let log = on_call_log(&run, sync.at());
        let views = hpalab_explain::kubectl::Kubectl { hpa: run.setup.hpa.as_ref().unwrap(), sync: &sync }
            .views(&log);
        let shown: String = views.into_iter().map(|(_, output)| output).collect();
        assert!(clues.iter().all(|clue| shown.contains(clue)), "{shown}");
    }
}

#[test]
fn the_on_call_log_shows_the_effect_and_not_the_cause() {
    let (_, run) = run(&lesson("sawtooth").start_text());
    let log = on_call_log(&run, run.setup.scenario.duration);
    let log: String = log.iter().map(|row| english(&row.message)).collect();
    assert!(log.contains("from 8 to 4") && !log.contains("GitOps"), "{log}");
}

#[test]
fn the_workshop_guides_list_every_title() {
    for (file, language) in [("workshop.md", Language::English), ("workshop.zh.md", Language::Chinese)] {
        let guide =
            std::fs::read_to_string(format!("{}/../../docs/{file}", env!("CARGO_MANIFEST_DIR"))).unwrap();
        for title in course().iter().map(|lesson| lesson.title(language)) {
            assert!(guide.contains(&format!("| {title} |")), "{file}: {title}");
        }
    }
}
