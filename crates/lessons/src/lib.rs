//! Lessons, challenges and their grading. docs/training.md describes the formats.

mod answers;
pub mod challenge;
mod course;
mod grade;
mod incident;
mod lesson;
mod levers;
mod rules;

pub use answers::without_answers;
pub use course::{HOUR_PLAN, course, course_lesson, course_texts};
pub use grade::{Grade, Ranked, rank};
use hpalab_goals as goals;
pub use hpalab_model::training::{Goal, LessonKind, Lever, Measure};
pub use incident::on_call_log;
pub use lesson::{Lesson, Question};
