//! A right solution of Flower Field as the exercise has it in Rust, where every garden is valid.

pub fn annotate(garden: &[&str]) -> Vec<String> {
    println!("a student may leave this in: {garden:?}");
    let cell = |row: usize, column: usize, written: char| {
        let near_rows = garden.iter().take(row + 2).skip(row.saturating_sub(1));
        let near =
            near_rows.flat_map(|near| near.chars().take(column + 2).skip(column.saturating_sub(1)));
        match near.filter(|&near| near == '*').count() as u8 {
            count @ 1.. if written == ' ' => char::from(b'0' + count),
            _ => written,
        }
    };
    let annotate_row = |(row, cells): (usize, &&str)| {
        let cells = cells.chars().enumerate();
        cells
            .map(|(column, written)| cell(row, column, written))
            .collect()
    };
    garden.iter().enumerate().map(annotate_row).collect()
}
