//! Writes records in the format that was asked for.

use super::format::Format;
use super::json::Json;
use super::memo::{Opening, ResultMemo};
use super::options::{EncodeOptions, Head, OutputFormat};
use super::page::Page;
use super::text::Text;
use crate::record::{Out, Report, SmallBoard};

/// Writes records. Each worker has its own encoder, with its own caches.
#[derive(Clone)]
pub struct Encoder {
    format: OutputFormat,
    options: EncodeOptions,
    /// The file that the records are from, if they name it.
    file: Option<String>,
    opening: Opening,
    memo: ResultMemo,
    page: Page,
}

/// What can be done for a small board without encoding its report.
#[derive(Clone, Copy)]
pub enum Shortcut {
    None,
    /// The board's result is not written.
    Skip,
    /// The board's result can be copied from the cache, under this [key](Report::memo_key).
    Copy(u16),
}

impl Encoder {
    pub fn new(format: OutputFormat, options: EncodeOptions) -> Self {
        Self {
            format,
            options,
            file: None,
            opening: Opening::default(),
            memo: ResultMemo::default(),
            page: Page::default(),
        }
    }

    /// What comes before the first record, given the keys of the reports.
    pub fn header(&self, keys: &[&str]) -> Vec<u8> {
        if !self.format.is_table() {
            return Vec::new();
        }
        let file = self.options.with_file.then_some(&"file");
        let own = file.into_iter().chain(&["line", "id"]).chain(keys);
        let kept = self.options.kept.iter().flatten();
        let kept = kept.map(|name| format!("input.{name}"));
        self.format
            .table()
            .row(own.map(|key| key.to_string()).chain(kept))
    }

    /// Whether each record starts with an empty line, which is to be dropped before the first.
    pub fn starts_with_a_gap(&self) -> bool {
        self.format == OutputFormat::Text && self.options.has_pictures
    }

    /// Names the file that the next records are from.
    pub fn begin(&mut self, file: &str) {
        let file = self.options.with_file.then_some(file);
        let opening = match self.format {
            OutputFormat::Jsonl => Json.opening(file),
            OutputFormat::Csv | OutputFormat::Tsv => self.format.table().opening(file),
            OutputFormat::Text => self.text().opening(file),
        };
        self.opening = Opening::new(opening, self.options.uses_memos);
        self.file = file.map(String::from);
    }

    #[inline]
    pub fn write(&mut self, head: Head<'_>, report: &impl Report, out: &mut impl Out) {
        match self.format {
            OutputFormat::Jsonl => self.write_as(Json, head, report, out),
            OutputFormat::Csv | OutputFormat::Tsv => {
                self.write_as(self.format.table(), head, report, out)
            }
            OutputFormat::Text if self.options.has_pictures => {
                let kept = self.options.kept.as_deref().unwrap_or_default();
                self.text()
                    .put_pictured(self.file.as_deref(), head, kept, report, out);
            }
            OutputFormat::Text => self.write_as(self.text(), head, report, out),
        }
    }

    pub fn writes_kept_fields(&self) -> bool {
        self.options.kept.is_some()
    }

    /// The fast twin of [`Self::write`], where no kept fields are written. It takes the first boards,
    /// for as long as every part of a record can be copied, and counts them.
    #[inline]
    pub fn copy_results(
        &mut self,
        boards: &[SmallBoard<'_>],
        shortcuts: &[Shortcut],
        out: &mut Vec<u8>,
    ) -> usize {
        match self.format {
            OutputFormat::Jsonl => self.copy_as(Json, boards, shortcuts, out),
            OutputFormat::Csv | OutputFormat::Tsv => {
                self.copy_as(self.format.table(), boards, shortcuts, out)
            }
            OutputFormat::Text => self.copy_as(self.text(), boards, shortcuts, out),
        }
    }

    fn text(&self) -> Text {
        Text {
            palette: self.options.palette,
        }
    }

    /// Writes one record. It is not inlined, so that each format gets a small function of its own.
    #[inline(never)]
    fn write_as<F: Format>(
        &mut self,
        format: F,
        head: Head<'_>,
        report: &impl Report,
        out: &mut impl Out,
    ) {
        self.opening.put(head.line, out.bytes());
        format.put_id(head.id, out.bytes());
        match report.memo_key().filter(|_| self.options.uses_memos) {
            Some(key) => {
                let encode = |out: &mut Vec<u8>| format.put_report(report, out);
                self.memo.put(key, out.bytes(), encode);
            }
            None => format.put_report(report, out),
        }
        if let Some(names) = &self.options.kept {
            format.put_kept(head.kept_fields(names), out.bytes());
        }
        out.bytes().extend_from_slice(F::END);
    }

    fn copy_as<F: Format>(
        &mut self,
        format: F,
        boards: &[SmallBoard<'_>],
        shortcuts: &[Shortcut],
        out: &mut Vec<u8>,
    ) -> usize {
        let Some(opening) = self.opening.near() else {
            return 0;
        };
        let memo = &self.memo;
        self.page.fill(
            out,
            boards.iter().zip(shortcuts),
            #[inline(always)]
            move |line, (board, shortcut)| {
                let result = match *shortcut {
                    Shortcut::None => return None,
                    Shortcut::Skip => return Some(()),
                    Shortcut::Copy(key) => memo.short(key)?,
                };
                opening.copy(board.line, line)?;
                format.copy_id(board.id, line)?;
                line.put_block(result);
                line.put(F::END)
            },
        )
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::record::{Palette, Value};

    fn check_copied_id(format: impl Format, id: Option<Value<'_>>) {
        let mut copied = Vec::new();
        let count = Page::default().fill(&mut copied, [id].into_iter(), |line, id| {
            format.copy_id(id, line)
        });
        let mut put = Vec::new();
        format.put_id(id, &mut put);
        assert!(count == 0 || copied == put, "{id:?}");
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(3000))]

        #[test]
        fn an_id_is_copied_as_it_is_encoded_or_not_at_all(
            text in r#"[a7 ./:_=+@,;"\\\t\x1bé-]{0,3}"#,
            bare in r"null|true|-?[1-9](\.5|e\+1)?|\[1,2\]",
        ) {
            let quoted = serde_json::to_vec(&text).unwrap();
            let ids = [Value::Text(text.as_bytes()), Value::Json(&quoted), Value::Json(bare.as_bytes())];
            for id in ids.map(Some).into_iter().chain([None]) {
                check_copied_id(Json, id);
                check_copied_id(OutputFormat::Csv.table(), id);
                for is_on in [false, true] {
                    check_copied_id(Text { palette: Palette { is_on } }, id);
                }
            }
        }
    }
}
