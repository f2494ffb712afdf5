//! The files of a run, one after another, as chunks.

use std::path::PathBuf;
use std::sync::Arc;
use std::vec;

use indicatif::ProgressBar;

use super::cutter::Cutter;
use super::{Chunk, Reading, open};
use crate::console::Notice;
use crate::pipeline::Source;

pub struct Files {
    waiting: vec::IntoIter<PathBuf>,
    current: Option<Cutter>,
    name: Arc<str>,
    reading: Arc<Reading>,
    progress: ProgressBar,
}

/// Workers do not hold records of this size side by side.
const HEAVY: usize = 8 << 20;

impl Files {
    pub fn new(paths: Vec<PathBuf>, reading: Arc<Reading>, progress: ProgressBar) -> Self {
        Self {
            waiting: paths.into_iter(),
            current: None,
            name: Arc::default(),
            reading,
            progress,
        }
    }

    /// Fills the chunk from the current file, or opens the next. `None` is the end of the last.
    fn advance(&mut self, chunk: &mut Chunk) -> Option<anyhow::Result<()>> {
        if let Some(mut cutter) = self.current.take() {
            return Some(
                cutter
                    .cut(chunk)
                    .map(|more| self.current = more.then_some(cutter)),
            );
        }
        let path = self.waiting.next()?;
        self.name = path.to_string_lossy().into();
        let opened = open(&path, &self.progress).map_err(anyhow::Error::from);
        Some(
            opened.map(|text| {
                self.current = Some(Cutter::new(text, &path, Arc::clone(&self.reading)))
            }),
        )
    }
}

impl Source for Files {
    type Work = Chunk;

    fn next(&mut self, chunk: &mut Chunk) -> bool {
        chunk.clear();
        let Some(outcome) = self.advance(chunk) else {
            return false;
        };
        chunk.file = Arc::clone(&self.name);
        if let Err(error) = outcome {
            chunk.notices.push(Notice::Failure(error.to_string()));
        }
        let name = if &*self.name == "-" {
            "standard input"
        } else {
            &self.name
        };
        for Notice::Note(text) | Notice::Failure(text) in &mut chunk.notices {
            *text = format!("{name}: {text}");
        }
        true
    }

    fn is_heavy(chunk: &Chunk) -> bool {
        chunk.buffer.bytes().len() > HEAVY
    }
}
