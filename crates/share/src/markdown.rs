//! Markdown in which a person's own text stays text.

/// Everything that Markdown acts on is escaped, and a message loses its backticks.
pub fn escaped(text: &str) -> String {
    let escaped = |c: char| match c {
        '`' => String::new(),
        c if c.is_control() => " ".to_owned(),
        '\\' | '*' | '_' | '[' | ']' | '<' | '>' | '|' | '~' | '&' | '#' | '@' | '$' | '!' => {
            format!("\\{c}")
        }
        c => c.to_string(),
    };
    text.chars().map(escaped).collect::<String>().replace("://", "\\://")
}

/// `label` is Markdown already.
pub fn link(label: &str, url: &str) -> String {
    format!("[{label}](<{}>)", url.replace(['<', '>', '\n'], ""))
}

/// The cells are Markdown already, and the first row is the heading.
pub fn table(mut rows: Vec<Vec<String>>) -> String {
    rows.insert(1, vec!["---".to_owned(); rows[0].len()]);
    rows.iter().map(|row| format!("| {} |", row.join(" | "))).collect::<Vec<_>>().join("\n")
}

/// The fence is longer than any run of backticks inside, so the text cannot end it.
pub fn fenced(language: &str, text: &str) -> String {
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    format!("{fence}{language}\n{}\n{fence}", text.trim_end())
}
