//! How kubectl aligns columns and writes ages.

use std::io::Write;

use hpalab_model::Time;
use tabwriter::TabWriter;

/// Aligns the cells between tabs as Go's `text/tabwriter` does. `least_width` includes the padding.
pub(super) fn align(text: &str, padding: usize, least_width: usize) -> String {
    // Go counts characters, and the library counts a terminal's columns. So it is given an `x` for each.
    let is_separator = |c: char| c == '\t' || c == '\n';
    let outline = text.replace(|c| !is_separator(c), "x");
    let mut writer =
        TabWriter::new(Vec::new()).padding(padding).minwidth(least_width.saturating_sub(padding));
    writeln!(writer, "{outline}").expect("it writes to memory");
    let aligned = writer.into_inner().expect("it writes to memory");
    let mut characters = text.chars().filter(|c| !is_separator(*c));
    aligned
        .into_iter()
        .filter_map(|byte| if byte == b'x' { characters.next() } else { Some(byte.into()) })
        .collect()
}

/// `duration.HumanDuration`, up to the longest run.
pub(super) fn age(time: Time) -> String {
    let seconds = time.0.max(0) / 1000;
    let (minutes, hours) = (seconds / 60, seconds / 3600);
    let pair = |large: i64, unit: char, small: i64, small_unit: char| match small {
        0 => format!("{large}{unit}"),
        _ => format!("{large}{unit}{small}{small_unit}"),
    };
    match (minutes, hours) {
        (..2, _) => format!("{seconds}s"),
        (..10, _) => pair(minutes, 'm', seconds % 60, 's'),
        (_, ..3) => format!("{minutes}m"),
        (_, ..8) => pair(hours, 'h', minutes % 60, 'm'),
        (_, ..48) => format!("{hours}h"),
        (_, ..192) => pair(hours / 24, 'd', hours % 24, 'h'),
        _ => format!("{}d", hours / 24),
    }
}

/// As Go prints a minute or more, to the second.
pub(super) fn go_duration(time: Time) -> String {
    let seconds = time.0 / 1000;
    let hours = if seconds >= 3600 { format!("{}h", seconds / 3600) } else { String::new() };
    format!("{hours}{}m{}s", seconds / 60 % 60, seconds % 60)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_count_characters_and_end_at_a_line_without_them() {
        let aligned = align("队列\tx y\t\nabcde\t1\t\nplain\na\tb", 3, 6);
        assert_eq!(aligned, "队列      x y   \nabcde   1     \nplain\na     b\n");
    }

    #[test]
    fn ages_lose_detail_as_they_grow() {
        let ages =
            [119, 200, 600, 3 * 3600 + 60, 9 * 3600, 49 * 3600].map(|seconds| age(Time::seconds(seconds)));
        assert_eq!(ages, ["119s", "3m20s", "10m", "3h1m", "9h", "2d1h"]);
    }
}
