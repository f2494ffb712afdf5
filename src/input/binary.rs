//! Files that hold data but are not text: gridbatch does not read them, and says what to do.

use std::io::{self, Read};

struct BinaryFormat {
    name: &'static str,
    /// How such a file starts.
    magic: &'static [u8],
    /// How to convert such a file to text.
    hint: &'static str,
}

const LONGEST_MAGIC: usize = 8;

const FORMATS: [BinaryFormat; 10] = [
    BinaryFormat {
        name: "a Parquet file",
        magic: b"PAR1\x15",
        hint: "convert it to CSV or JSON Lines, as with pandas.read_parquet(FILE).to_json(NEW, orient='records', lines=True)",
    },
    BinaryFormat {
        name: "an Arrow (Feather) file",
        magic: b"ARROW1\0",
        hint: "convert it to CSV or JSON Lines, as with pandas.read_feather(FILE).to_json(NEW, orient='records', lines=True)",
    },
    BinaryFormat {
        name: "a numpy .npy file",
        magic: b"\x93NUMPY",
        hint: "convert it to JSON Lines, as with: for board in numpy.load(FILE): print(json.dumps(board.tolist()))",
    },
    BinaryFormat {
        name: "a zip archive, or a spreadsheet such as .xlsx",
        magic: b"PK\x03\x04",
        hint: "unzip an archive, and save a spreadsheet as CSV",
    },
    BinaryFormat {
        name: "an Excel .xls file",
        magic: b"\xd0\xcf\x11\xe0",
        hint: "save the sheet as CSV",
    },
    BinaryFormat {
        name: "an SQLite database",
        magic: b"SQLite f",
        hint: "convert a table to CSV, as with sqlite3 -csv -header FILE 'select * from TABLE'",
    },
    BinaryFormat {
        name: "compressed with gzip",
        magic: b"\x1f\x8b",
        hint: "pipe it through gzip -dc, or name a file that ends in .gz",
    },
    BinaryFormat {
        name: "compressed with zstd",
        magic: b"\x28\xb5\x2f\xfd",
        hint: "pipe it through zstd -dc, or name a file that ends in .zst",
    },
    BinaryFormat {
        name: "compressed with xz",
        magic: b"\xfd7zXZ",
        hint: "pipe it through xz -dc",
    },
    BinaryFormat {
        name: "compressed with bzip2",
        magic: b"BZh91AY&",
        hint: "pipe it through bzip2 -dc",
    },
];

/// A reader that fails as soon as the first bytes show that the file is not text.
pub struct TextOnly<R> {
    bytes: R,
    start: Vec<u8>,
}

impl<R> TextOnly<R> {
    pub fn new(bytes: R) -> Self {
        Self {
            bytes,
            start: Vec::new(),
        }
    }
}

impl<R: Read> Read for TextOnly<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.bytes.read(buffer)?;
        let missing = LONGEST_MAGIC - self.start.len();
        self.start.extend(&buffer[..count.min(missing)]);
        match FORMATS
            .iter()
            .find(|format| self.start.starts_with(format.magic))
        {
            Some(BinaryFormat { name, hint, .. }) => Err(io::Error::other(format!(
                "it is {name}, and not text; {hint}"
            ))),
            None => Ok(count),
        }
    }
}
