//! What can vary from one text record to the next.

use super::draft::Draft;
use super::line::Line;
use super::paragraphs::Paragraphs;
use crate::input::lines::{COMMENT_MARK_LENGTH, line_at};
use crate::input::{Extent, ReadOptions, RecordLayout, RowCells, Variable, role_of};
use crate::record::{Key, Role};

/// Fields and comments may vary around rows that stand together, and moves that do. The record's
/// text goes from `start` to the cursor.
pub fn layout<'a>(
    draft: &Draft<'a>,
    paragraphs: &Paragraphs<'a>,
    start: usize,
) -> Option<RecordLayout<'a>> {
    let Paragraphs {
        cursor, classifier, ..
    } = paragraphs;
    let options = classifier.options;
    let is_board_kept = options.names.kept_as(options.syntax.board_name).is_some();
    // With such symbols, the numbers in a line say whether it is a move.
    let has_ambiguous_moves = draft.move_lines.is_some() && options.cells.symbols().maps_a_digit();
    if is_board_kept || has_ambiguous_moves {
        return None;
    }
    let rows = draft.rows.clone().unwrap_or_default();
    let moves = draft.move_lines.clone().unwrap_or_default();
    let mut variables = Vec::new();
    // Beside the rows of a board of a fixed size, no comment is taken for a row.
    let is_surely_comment = |at: usize| options.syntax.size.is_some() && at >= paragraphs.start;
    let mut at = start;
    while at < cursor.at {
        let (text, next) = line_at(cursor.text, at);
        let line = classifier.classify(text);
        let is_row = matches!(line, Line::Row(_) | Line::Spaces(_));
        let blocks = usize::from(rows.contains(&at)) + usize::from(moves.contains(&at));
        if blocks != usize::from(is_row) {
            return None;
        }
        let (text, extent, role) = match line {
            Line::Field { name, value } if options.names.keys_for(name).has_board_or_moves() => {
                if !value.is_empty() {
                    return None;
                }
                (None, Extent::REST_OF_LINE, Role::default())
            }
            Line::Field { value, .. } => (
                Some(value),
                Extent::REST_OF_LINE,
                role_of(value, &draft.fields),
            ),
            Line::Comment if is_surely_comment(at) && text.starts_with(b"# ") => (
                text.strip_prefix(b"# "),
                Extent::REST_OF_LINE,
                Role::default(),
            ),
            Line::Comment => (
                free_part(text, options),
                Extent::REST_OF_LINE,
                Role::default(),
            ),
            Line::CommentOrRow(_) => return None,
            _ if !moves.is_empty() && at == moves.start => (
                Some(&cursor.text[moves.clone()]),
                Extent::MoveLines,
                Key::MOVES.into(),
            ),
            _ => (None, Extent::REST_OF_LINE, Role::default()),
        };
        if let Some(text) = text {
            variables.push(Variable::new(text, extent, role));
        }
        at = next;
    }
    let board_text = draft.rows.clone().map(|rows| &cursor.text[rows]);
    Some(RecordLayout {
        variables,
        board_text,
        board_kept_as: None,
        row_cells: RowCells::Alike,
    })
}

/// The end of a comment, from where on no text could make it anything else.
fn free_part<'t>(comment: &'t [u8], options: &ReadOptions) -> Option<&'t [u8]> {
    let Some(text) = comment.strip_prefix(b"# ") else {
        return comment.get(COMMENT_MARK_LENGTH..);
    };
    let is_in_no_row =
        |&byte: &u8| byte.is_ascii_alphanumeric() && !options.cells.is_plain_cell(byte);
    let proof = text.iter().position(is_in_no_row)?;
    options
        .cells
        .symbols()
        .is_empty()
        .then(|| &text[proof + 1..])
}
