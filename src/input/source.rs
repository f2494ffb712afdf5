//! The files of a run, one after another, as chunks.

use std::path::PathBuf;
use std::sync::Arc;
use std::vec;

use indicatif::ProgressBar;

use super::chunk::{Chunk, Payload};
use super::cutter::Cutter;
use super::open::open;
use super::options::ReadOptions;
use super::origin::Origin;
use crate::cli::console::Notice;
use crate::pipeline::Source;

/// Workers do not hold records of this size side by side.
const HEAVY: usize = 8 << 20;

pub struct Files {
    waiting: vec::IntoIter<PathBuf>,
    /// The open file, if more may come from it.
    cutter: Option<Cutter>,
    origin: Origin,
    options: Arc<ReadOptions>,
    progress: ProgressBar,
}

impl Files {
    pub fn new(paths: Vec<PathBuf>, options: Arc<ReadOptions>, progress: ProgressBar) -> Self {
        Self {
            waiting: paths.into_iter(),
            cutter: None,
            origin: Origin::default(),
            options,
            progress,
        }
    }

    fn open(&mut self, path: PathBuf) -> anyhow::Result<()> {
        self.origin = Origin::new(path.to_string_lossy().into());
        let text = open(&path, &self.progress)?;
        self.cutter = Some(Cutter::new(text, path, Arc::clone(&self.options))?);
        Ok(())
    }

    fn cut(&mut self, mut cutter: Cutter, chunk: &mut Chunk) -> anyhow::Result<()> {
        if cutter.cut(chunk)?.is_continue() {
            self.cutter = Some(cutter);
        }
        Ok(())
    }
}

impl Source for Files {
    type Work = Chunk;

    fn next(&mut self, chunk: &mut Chunk) -> bool {
        chunk.notices.clear();
        chunk.failure = None;
        chunk.payload = Payload::Nothing;
        self.origin.advance();
        let outcome = if let Some(cutter) = self.cutter.take()
            && !self.origin.is_past_the_end()
        {
            self.cut(cutter, chunk)
        } else if let Some(path) = self.waiting.next() {
            self.open(path)
        } else {
            return false;
        };
        if let Err(error) = outcome {
            chunk.notices.push(Notice::Failure(error.to_string()));
        }
        chunk.origin = self.origin.clone();
        for Notice::Note(text) | Notice::Failure(text) in &mut chunk.notices {
            *text = self.origin.locate(text);
        }
        true
    }

    fn is_heavy(chunk: &Chunk) -> bool {
        chunk.buffer.bytes().len() > HEAVY
    }
}
