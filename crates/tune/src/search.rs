//! Which candidates are tried, and which are the best so far.
//!
//! A grid that fits the budget is tried whole. A larger one is sampled with half the budget, and the
//! rest goes to the neighbours of the best. The answers are then confirmed at every phase.

use std::cmp::Ordering;
use std::collections::BTreeSet;

use fastrand::Rng;
use hpalab_model::Setting;
use hpalab_model::sorting::Sorting;

use crate::{Bar, Figures, Plan, Score};

/// Enough to keep many cores busy, and few enough that later rounds gain from what earlier ones found.
const ROUND: usize = 100;
const SEED: u64 = 1;
/// Draws for each candidate that is wanted, after which the grid is taken to be used up.
const MOST_DRAWS: usize = 50;
/// Candidates that may fail at some phase before the search gives up. Each such one takes only a few runs.
const MOST_REFUTED: usize = 300;

#[derive(Clone, Debug, PartialEq)]
pub struct Judged {
    /// One for each axis.
    pub values: Vec<f64>,
    pub score: Score,
}

/// A place on each axis.
type Point = Vec<usize>;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Stage {
    Trying,
    /// With how many candidates it may still take.
    Confirming(usize),
    Over,
}

#[derive(Clone, Debug)]
pub struct Search {
    plan: Plan,
    budget: usize,
    most_answers: usize,
    /// What is left of a grid that is tried whole.
    grid: Option<Vec<Point>>,
    seen: BTreeSet<Point>,
    rng: Rng,
    judged: Vec<Judged>,
    /// Places in `judged`, the best first.
    ranking: Vec<usize>,
    tried: usize,
    stage: Stage,
}

impl Search {
    pub const USUAL_BUDGET: usize = 1000;
    pub const USUAL_ANSWERS: usize = 5;

    /// Tries at most `budget` candidates, for the cheapest `most_answers`.
    pub fn new(plan: Plan, budget: usize, most_answers: usize) -> Self {
        let mut search = Self {
            plan,
            budget,
            most_answers,
            grid: None,
            seen: BTreeSet::new(),
            rng: Rng::with_seed(SEED),
            judged: Vec::new(),
            ranking: Vec::new(),
            tried: 0,
            stage: Stage::Trying,
        };
        if search.plan.size() <= budget {
            let points = search.plan.cells().into_iter().map(|values| search.point_of(&values));
            let mut grid: Vec<Point> = points.filter(|point| search.is_in_order(point)).collect();
            // In the grid's own order, the first rounds would all lie in one corner and set a low bar.
            for place in 1..grid.len() {
                grid.swap(place, search.rng.u32(..=place as u32) as usize);
            }
            (search.budget, search.grid) = (grid.len(), Some(grid));
        }
        search
    }

    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// How many candidates have been tried, and the most that will be.
    pub fn progress(&self) -> (usize, usize) {
        (self.tried, self.budget)
    }

    /// Whether it tries every choice of values, so that no cheaper one is left on the grid.
    pub fn is_exhaustive(&self) -> bool {
        self.grid.is_some()
    }

    /// The candidates to judge and [`record`](Self::record) next. There are none when the search is over.
    pub fn next_round(&mut self) -> Vec<Vec<f64>> {
        if self.stage == Stage::Trying {
            let wanted = self.budget.saturating_sub(self.tried).min(ROUND).min(self.budget.div_ceil(4));
            let points = match &mut self.grid {
                Some(grid) => grid.split_off(grid.len().saturating_sub(wanted)),
                None => self.explore(wanted),
            };
            if !points.is_empty() {
                return points.iter().map(|point| self.values_of(point)).collect();
            }
            self.stage = Stage::Confirming(self.most_answers + MOST_REFUTED);
        }
        let Stage::Confirming(left) = self.stage else { return Vec::new() };
        // One whose runs were cut short may be needed after all, where a cheaper one has failed.
        let hopeful = self.best_of(|score| score.shortfall() == 0.0).into_iter();
        let unconfirmed = hopeful.filter(|judged| !judged.score.is_confirmed).take(left);
        let round: Vec<Vec<f64>> = unconfirmed.map(|judged| judged.values.clone()).collect();
        self.stage = if round.is_empty() { Stage::Over } else { Stage::Confirming(left - round.len()) };
        round
    }

    pub fn record(&mut self, round: Vec<Vec<f64>>, scores: Vec<Option<Score>>) {
        if self.stage == Stage::Trying {
            self.tried += round.len();
        } else {
            self.judged.retain(|judged| !round.contains(&judged.values));
            self.ranking.clear();
        }
        let judged = round
            .into_iter()
            .zip(scores)
            .filter_map(|(values, score)| Some(Judged { values, score: score? }));
        self.judged.extend(judged);
        let mut ranking = std::mem::take(&mut self.ranking);
        ranking.extend(ranking.len()..self.judged.len());
        ranking.shared_sort_by(|a, b| self.compare(&self.judged[*a], &self.judged[*b]));
        self.ranking = ranking;
    }

    /// What the next round has to match.
    pub fn bar(&self) -> Bar {
        if self.stage != Stage::Trying {
            return Bar::confirming();
        }
        let last_answer = self.answers().get(self.most_answers.saturating_sub(1)).copied();
        Bar {
            confirms: false,
            front: self.front().iter().map(|judged| judged.score.trade_off()).collect(),
            least_shortfall: self.closest().map_or(0.0, |closest| closest.score.shortfall()),
            // Any candidate that nothing objects to would beat one that something does.
            cost: last_answer.filter(|answer| !answer.score.is_objected_to).map(|answer| answer.score.cost),
        }
    }

    pub fn judged(&self) -> &[Judged] {
        &self.judged
    }

    /// Those that meet the goals in every run, cheapest first. Of several that give the same result as
    /// written, only the best is listed.
    pub fn answers(&self) -> Vec<&Judged> {
        self.best_of(|score| self.is_answer(score))
    }

    /// Until the search is over, an answer is provisional.
    fn is_answer(&self, score: &Score) -> bool {
        score.meets_goals() && (score.is_confirmed || self.stage != Stage::Over)
    }

    /// Those that something objects to count only where there are no others.
    fn best_of(&self, is_fit: impl Fn(&Score) -> bool) -> Vec<&Judged> {
        let mut fit = self.ranked().filter(|judged| is_fit(&judged.score)).peekable();
        let is_objected_to = fit.peek().is_some_and(|first| first.score.is_objected_to);
        distinct(fit.filter(|judged| judged.score.is_objected_to == is_objected_to))
            .take(self.most_answers)
            .collect()
    }

    /// The cheapest answer, or else the candidate that misses the goals by least.
    pub fn closest(&self) -> Option<&Judged> {
        self.ranked().find(|judged| {
            judged.score.is_complete && (self.is_answer(&judged.score) || !judged.score.meets_goals())
        })
    }

    /// For each goal, whether a candidate was seen to meet it in every run.
    pub fn attainable(&self) -> Vec<bool> {
        let is_met = |goal: usize| {
            self.judged.iter().any(|judged| judged.score.is_complete && judged.score.goals[goal].is_met)
        };
        (0..self.plan.goals.len()).map(is_met).collect()
    }

    /// The best trade-offs, cheapest first: nothing else costs no more and drops no more.
    pub fn front(&self) -> Vec<&Judged> {
        let mut front: Vec<&Judged> = self.ranked().filter(|judged| judged.score.is_complete).collect();
        if self.closest().is_some_and(|closest| !closest.score.is_objected_to) {
            front.retain(|judged| !judged.score.is_objected_to);
        }
        front.shared_sort_by(|a, b| in_order(&a.score.trade_off(), &b.score.trade_off()));
        let mut least = f64::INFINITY;
        front.retain(|judged| {
            let is_better = judged.score.worst.dropped_percent < least;
            least = least.min(judged.score.worst.dropped_percent);
            is_better
        });
        front
    }

    fn ranked(&self) -> impl Iterator<Item = &Judged> {
        self.ranking.iter().map(|place| &self.judged[*place])
    }

    /// At one cost, the one that changes fewest settings wins, and then the safest.
    fn compare(&self, a: &Judged, b: &Judged) -> Ordering {
        let result = |judged: &Judged| {
            let score = &judged.score;
            [
                score.shortfall(),
                f64::from(u8::from(score.is_objected_to)),
                score.cost,
                score.figures.pod_hours,
            ]
        };
        let preference = |Judged { values, score }: &Judged| {
            let changed = || self.plan.space.changed(values);
            let distance =
                changed().map(|(axis, value)| (value - axis.present).abs() / axis.present.max(1.0));
            [changed().count() as f64, score.worst.dropped_percent, distance.sum()]
        };
        in_order(&result(a), &result(b))
            .then_with(|| in_order(&preference(a), &preference(b)))
            .then_with(|| in_order(&a.values, &b.values))
    }

    fn explore(&mut self, wanted: usize) -> Vec<Point> {
        let (mut round, mut seen) = (Vec::new(), std::mem::take(&mut self.seen));
        let (present, mut rng) = (self.point_of(&self.plan.present()), self.rng.fork());
        let leaders = distinct(self.ranked()).take(if self.tried * 2 >= self.budget { ROUND } else { 0 });
        let near =
            leaders.enumerate().flat_map(|(rank, leader)| self.neighbours(leader, &present, rank == 0));
        // Often a setting is left as it is, since a short list of changes is easier to trust.
        let drawn = std::iter::repeat_with(|| {
            let places = self.plan.axes().iter().zip(&present).map(|(axis, present)| match rng.u32(..4) {
                0 => *present,
                _ => rng.u32(..axis.values.len() as u32) as usize,
            });
            places.collect()
        });
        for point in [present.clone()].into_iter().chain(near).chain(drawn.take(wanted * MOST_DRAWS)) {
            if round.len() == wanted {
                break;
            }
            if self.is_in_order(&point) && seen.insert(point.clone()) {
                round.push(point);
            }
        }
        self.seen = seen;
        round
    }

    /// One setting put back or moved a step. For the leader, one moved anywhere, or two by a step each.
    fn neighbours(&self, of: &Judged, present: &Point, is_leader: bool) -> Vec<Point> {
        let (point, axes) = (self.point_of(&of.values), self.plan.axes());
        let moves = |from: &Point, reach: usize| -> Vec<Point> {
            let along = |axis: usize| {
                let near =
                    (0..axes[axis].values.len()).filter(move |place| place.abs_diff(from[axis]) <= reach);
                [present[axis]].into_iter().chain(near).map(move |place| (axis, place))
            };
            let moved = |(axis, place): (usize, usize)| [&from[..axis], &[place], &from[axis + 1..]].concat();
            (0..axes.len()).flat_map(along).map(moved).collect()
        };
        let mut neighbours = moves(&point, 1);
        if is_leader {
            let two_steps: Vec<Point> = neighbours.iter().flat_map(|near| moves(near, 1)).collect();
            neighbours.extend(moves(&point, usize::MAX).into_iter().chain(two_steps));
        }
        neighbours
    }

    /// A minimum above the maximum would be refused, and should not use up the budget.
    fn is_in_order(&self, point: &Point) -> bool {
        let value = |setting| {
            let (axis, place) =
                self.plan.axes().iter().zip(point).find(|(axis, _)| axis.setting == setting)?;
            Some(axis.values[*place])
        };
        value(Setting::MinReplicas).zip(value(Setting::MaxReplicas)).is_none_or(|(min, max)| min <= max)
    }

    fn point_of(&self, values: &[f64]) -> Point {
        let places = self.plan.axes().iter().zip(values);
        places
            .map(|(axis, value)| {
                axis.values.partition_point(|known| known < value).min(axis.values.len() - 1)
            })
            .collect()
    }

    fn values_of(&self, point: &Point) -> Vec<f64> {
        self.plan.axes().iter().zip(point).map(|(axis, place)| axis.values[*place]).collect()
    }
}

fn distinct<'a>(ranked: impl Iterator<Item = &'a Judged>) -> impl Iterator<Item = &'a Judged> {
    let mut known = Vec::new();
    ranked.filter(move |judged| {
        // Two answers must differ in what a table of them shows.
        let listed = Figures {
            final_replicas: 0,
            over_request_percent: 0.0,
            cost: judged.score.cost,
            ..judged.score.figures
        };
        let is_new = !known.contains(&listed);
        known.extend(is_new.then_some(listed));
        is_new
    })
}

fn in_order(a: &[f64], b: &[f64]) -> Ordering {
    a.partial_cmp(b).unwrap_or(Ordering::Equal)
}
