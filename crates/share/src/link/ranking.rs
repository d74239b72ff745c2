//! Learners' links, sorted by lesson, graded again and ranked.

use std::cmp::Reverse;

use hpalab_lessons::{Lesson, Ranked, rank};
use hpalab_messages::{Language, Message, course as words};
use hpalab_model::sorting::Sorting;

use super::{LessonPlace, LessonSource, LessonStep, Link, find_all};

/// Each is simulated.
pub const MOST_LINKS: usize = 200;

#[derive(Default)]
pub struct Ranking {
    /// The lesson with the most solutions comes first.
    pub boards: Vec<Board>,
    /// By the learner's name.
    pub unreadable: Vec<(String, Message)>,
    /// How many links were pasted again.
    pub repeats: usize,
    /// Whether there were more than [`MOST_LINKS`].
    pub is_cut: bool,
}

pub struct Board {
    pub lesson: Lesson,
    /// Whether the lesson is the course's or the trainer's, and so no learner can have altered it.
    pub is_trusted: bool,
    /// Each link opens that solution in `lesson`.
    pub rows: Vec<(Ranked, Link)>,
}

struct Solution {
    name: String,
    link: Link,
    place: LessonPlace,
    lesson: Lesson,
}

impl Solution {
    /// An altered challenge must meet the others of its title, where its changes count as fouls.
    fn board(&self) -> (bool, String) {
        (matches!(self.place.source, LessonSource::Course(_)), self.lesson.title(Language::English))
    }
}

impl Ranking {
    /// `own` are the trainer's copies of challenges, the preferred first.
    pub fn of(pasted: &str, own: &[Lesson], language: Language) -> Self {
        let mut ranking = Self { is_cut: find_all(pasted).nth(MOST_LINKS).is_some(), ..Self::default() };
        let mut read: Vec<(Option<String>, Result<Link, Message>, &str)> = Vec::new();
        for (before, fragment) in find_all(pasted).take(MOST_LINKS) {
            let link = Link::decode(fragment);
            let signed = link.as_ref().ok().and_then(|link| link.lesson.as_ref()?.learner.clone());
            let name = signed.or(Some(before.to_owned()).filter(|name| !name.is_empty()));
            // Two learners can come to the very same link, so only their names tell them apart.
            let earlier = read.iter_mut().find(|(other_name, _, other)| {
                *other == fragment && (name.is_none() || other_name.is_none() || *other_name == name)
            });
            match earlier {
                Some((other_name, ..)) => {
                    *other_name = other_name.take().or(name);
                    ranking.repeats += 1;
                }
                None => read.push((name, link, fragment)),
            }
        }
        let mut groups: Vec<Vec<Solution>> = Vec::new();
        for ((name, link, _), number) in read.into_iter().zip(1_usize..) {
            let name = name.unwrap_or_else(|| words::link_number(number).render(language));
            match link.and_then(|link| solution(name.clone(), link)) {
                Err(fault) => ranking.unreadable.push((name, fault)),
                Ok(solution) => match groups.iter_mut().find(|group| group[0].board() == solution.board()) {
                    Some(group) => group.push(solution),
                    None => groups.push(vec![solution]),
                },
            }
        }
        groups.shared_sort_by_key(|group| Reverse(group.len()));
        ranking.boards = groups.iter().map(|group| board(group, own)).collect();
        ranking
    }
}

fn solution(name: String, mut link: Link) -> Result<Solution, Message> {
    let place = link.lesson.take().ok_or_else(words::not_a_solution)?;
    let lesson = place.source.lesson()?;
    if link.text.is_empty() {
        link.text = lesson.start_text();
    }
    Ok(Solution { name, link: Link { workshop: None, ..link }, place, lesson })
}

fn board(solutions: &[Solution], own: &[Lesson]) -> Board {
    let (is_course, title) = solutions[0].board();
    let takers = |lesson: &Lesson| {
        solutions.iter().filter(|solution| solution.lesson.is_same_exercise(lesson)).count()
    };
    let namesakes = own.iter().filter(|lesson| !is_course && lesson.title(Language::English) == title);
    let own = namesakes.min_by_key(|lesson| Reverse(takers(lesson)));
    let commonest =
        || solutions.iter().map(|solution| &solution.lesson).min_by_key(|lesson| Reverse(takers(lesson)));
    let lesson = own.or_else(commonest).unwrap_or(&solutions[0].lesson).clone();
    let source = match is_course {
        true => solutions[0].place.source.clone(),
        false => LessonSource::Text(lesson.text().to_owned()),
    };
    let attempts: Vec<_> = solutions.iter().map(|solution| (&solution.name, &solution.link.text)).collect();
    let rows = rank(&lesson, &attempts).into_iter().map(|ranked| {
        let Solution { name, link, place, .. } = &solutions[ranked.index];
        let place = LessonPlace {
            source: source.clone(),
            step: LessonStep::Solve,
            learner: Some(name.clone()),
            ..place.clone()
        };
        (ranked, Link { lesson: Some(place), ..link.clone() })
    });
    Board { rows: rows.collect(), is_trusted: is_course || own.is_some(), lesson }
}
