//! Text in columns.

use std::io::Write;

use tabwriter::TabWriter;

pub fn layout(rows: &[Vec<String>]) -> String {
    let mut writer = TabWriter::new(Vec::new()).minwidth(0).padding(2);
    for row in rows {
        let cells: String = row.iter().map(|cell| cell.replace(['\t', '\n'], " ") + "\t").collect();
        writeln!(writer, "{cells}").expect("it writes to memory");
    }
    let table = writer.into_inner().expect("it writes to memory");
    String::from_utf8_lossy(&table).lines().map(str::trim_end).collect::<Vec<_>>().join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_chinese_character_takes_two_columns() {
        let rows = [["成本", "目标"], ["1.5", "met"]].map(|row| row.map(str::to_owned).to_vec());
        assert_eq!(layout(&rows), "成本  目标\n1.5   met");
    }
}
