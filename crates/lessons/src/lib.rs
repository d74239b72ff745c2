//! Goals, lessons, challenges and their grading.
