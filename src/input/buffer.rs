//! The memory that a chunk is read into.

use std::io::{self, Read};

use memmap2::MmapMut;

/// The zero bytes after a chunk, which let a whole vector be loaded anywhere in it.
pub const PADDING: usize = 64;

const PAGE: usize = 4096;
/// Room for the place of the start in its page, a last line end, and the padding.
const MARGINS: usize = PAGE + 1 + PADDING;
/// A new buffer has room for this many reads.
const USUAL_READS: usize = 3;
/// Growing in few, large steps means that little is copied, and nothing large is held twice.
const GROWTH_FACTOR: usize = 32;

/// Bytes that reads append to. The memory is mapped, so only what is used is ever touched.
#[derive(Default)]
pub struct Buffer {
    memory: Option<MmapMut>,
    /// Where the bytes start in the memory. It is always within the first page.
    start: usize,
    /// Where the bytes end. There is always room after that for a line end and the padding.
    end: usize,
}

impl Buffer {
    /// Starts again with `carried`, which ends at `offset` in its file.
    pub fn restart(&mut self, carried: &[u8], offset: usize, read_size: usize) -> io::Result<()> {
        // On some AMD CPUs a read is over three times slower if it lands 1 to 31 bytes further
        // into a page than it was in the file, so land it exactly as far.
        self.start = offset.wrapping_sub(carried.len()) % PAGE;
        self.end = self.start;
        self.reserve(
            carried.len() + read_size,
            carried.len() + USUAL_READS * read_size,
        )?;
        self.spare()[..carried.len()].copy_from_slice(carried);
        self.end += carried.len();
        Ok(())
    }

    /// Appends what one read gives. The buffer is not expected to outgrow `most`.
    pub fn read(&mut self, text: &mut impl Read, size: usize, most: usize) -> io::Result<usize> {
        let length = self.bytes().len() + size;
        let ample = length.saturating_mul(GROWTH_FACTOR).min(most.max(length));
        self.reserve(length, ample)?;
        let count = loop {
            match text.read(&mut self.spare()[..size]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                result => break result?,
            }
        };
        self.end += count;
        Ok(count)
    }

    /// Makes room for `length` bytes, and for `ample` if that takes new memory.
    fn reserve(&mut self, length: usize, ample: usize) -> io::Result<()> {
        if self.memory().len() < length + MARGINS {
            let mut larger = MmapMut::map_anon(ample + MARGINS)?;
            // Faults on small pages would be half the time of a huge record.
            #[cfg(target_os = "linux")]
            larger.advise(memmap2::Advice::HugePage).ok();
            larger[self.start..self.end].copy_from_slice(self.bytes());
            self.memory = Some(larger);
        }
        Ok(())
    }

    fn memory(&self) -> &[u8] {
        self.memory.as_deref().unwrap_or_default()
    }

    /// The memory after the bytes.
    fn spare(&mut self) -> &mut [u8] {
        &mut self.memory.as_deref_mut().unwrap_or_default()[self.end..]
    }

    pub fn bytes(&self) -> &[u8] {
        self.memory().get(self.start..self.end).unwrap_or_default()
    }

    /// Drops bytes from the front.
    pub fn discard(&mut self, count: usize) {
        if let Some(memory) = &mut self.memory
            && count > 0
        {
            memory.copy_within(self.start + count..self.end, self.start);
            self.end -= count;
        }
    }

    pub fn truncate(&mut self, length: usize) {
        self.end = self.end.min(self.start + length);
    }

    /// Keeps `length` bytes, and gives them what a cursor relies on: a last line end, and padding.
    pub fn seal(&mut self, length: usize) {
        self.truncate(length);
        if !self.bytes().ends_with(b"\n") {
            self.spare()[0] = b'\n';
            self.end += 1;
        }
        self.spare()[..PADDING].fill(0);
    }

    /// The sealed bytes with their padding.
    pub fn padded(&self) -> &[u8] {
        &self.memory()[self.start..self.end + PADDING]
    }
}
