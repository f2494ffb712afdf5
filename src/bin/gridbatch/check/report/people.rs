//! The report for people: failures grouped by cause, with a few of each.

use foldhash::HashMap;

use super::exhibit::Exhibit;
use crate::check::finding::Finding;
use crate::console::printable;
use crate::model::{Tally, Word};
use crate::output::Palette;
use crate::output::picture::{BAD, FAINT, GOOD, STRONG};

const EXHIBITS_OF_A_CAUSE: usize = 3;

#[derive(Default)]
pub struct Report {
    causes: HashMap<String, Group>,
    pub smallest: Option<Exhibit>,
}

#[derive(Default)]
struct Group {
    count: u64,
    exhibits: Vec<Exhibit>,
}

impl Report {
    pub fn add(&mut self, finding: &Finding, exhibit: impl FnOnce() -> Exhibit) {
        let group = match self.causes.get_mut(&finding.cause) {
            Some(group) => group,
            None => self.causes.entry(finding.cause.clone()).or_default(),
        };
        group.count += 1;
        if group.exhibits.len() < EXHIBITS_OF_A_CAUSE {
            group.exhibits.push(exhibit());
        }
    }

    /// The commonest cause comes first, and the smallest case last, where a terminal leaves it in view.
    pub fn write(
        self,
        tally: &Tally,
        remarks: &[&str],
        objection: Option<&str>,
        palette: Palette,
    ) -> String {
        let mut groups: Vec<(String, Group)> = self.causes.into_iter().collect();
        groups.sort_by(|a, b| b.1.count.cmp(&a.1.count).then(a.0.cmp(&b.0)));
        let mut paragraphs = Vec::new();
        for (cause, Group { count, exhibits }) in groups {
            paragraphs.push(palette.paint(
                BAD,
                format_args!(
                    "{count} {}: {cause}",
                    if count == 1 { "record" } else { "records" }
                ),
            ));
            let show = |exhibit: &Exhibit| {
                indented(
                    &format!(
                        "{}: {}",
                        palette.paint(STRONG, &exhibit.place),
                        exhibit.detail
                    ),
                    exhibit,
                )
            };
            paragraphs.extend(exhibits.iter().map(show));
            let more = count - exhibits.len() as u64;
            paragraphs.extend(
                (more > 0).then(|| palette.paint(FAINT, format_args!("  and {more} more"))),
            );
        }
        if let Some(smallest) = self.smallest {
            paragraphs.push(palette.paint(BAD, "The first failure, made as small as it will go:"));
            paragraphs.push(indented(&smallest.detail, &smallest));
        }

        paragraphs.extend(remarks.iter().map(|remark| palette.paint(STRONG, remark)));

        let (passed, skipped) = (tally.of(Word::Pass), tally.of(Word::Skipped));
        let mut totals = format!("{passed} passed, {} failed", tally.errors() - skipped);
        if skipped > 0 {
            paragraphs.push(
                "The rest were skipped after too many crashes or timeouts; --keep-going runs them."
                    .into(),
            );
            totals += &format!(", {skipped} skipped");
        }
        paragraphs.extend(objection.map(|objection| {
            palette.paint(
                BAD,
                format_args!("The check fails: {}.", printable(objection)),
            )
        }));
        paragraphs.push(palette.paint(
            if tally.errors() == 0 && objection.is_none() {
                GOOD
            } else {
                BAD
            },
            totals,
        ));
        paragraphs.join("\n\n") + "\n"
    }
}

fn indented(heading: &str, exhibit: &Exhibit) -> String {
    exhibit
        .lines
        .iter()
        .fold(format!("  {heading}"), |text, line| text + "\n    " + line)
}
