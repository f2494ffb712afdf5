//! Files that hold data but are not text: gridbatch neither reads nor writes them, and says so.

use std::io::{self, Read};

struct BinaryFormat {
    name: &'static str,
    /// How such a file starts.
    magic: &'static [u8],
    /// The endings of its name.
    extensions: &'static [&'static str],
    /// How to get text of it.
    mend: &'static str,
}

const LONGEST_MAGIC: usize = 8;

const FORMATS: [BinaryFormat; 10] = [
    BinaryFormat {
        name: "a Parquet file",
        magic: b"PAR1\x15",
        extensions: &["parquet"],
        mend: "convert it to CSV or JSON Lines, as with pandas.read_parquet(FILE).to_json(NEW, orient='records', lines=True)",
    },
    BinaryFormat {
        name: "an Arrow (Feather) file",
        magic: b"ARROW1\0",
        extensions: &["arrow", "feather"],
        mend: "convert it to CSV or JSON Lines, as with pandas.read_feather(FILE).to_json(NEW, orient='records', lines=True)",
    },
    BinaryFormat {
        name: "a numpy .npy file",
        magic: b"\x93NUMPY",
        extensions: &["npy"],
        mend: "convert it to JSON Lines, as with: for board in numpy.load(FILE): print(json.dumps(board.tolist()))",
    },
    BinaryFormat {
        name: "a zip archive, or a spreadsheet such as .xlsx",
        magic: b"PK\x03\x04",
        extensions: &["zip", "xlsx", "xlsm", "ods", "npz"],
        mend: "unzip an archive, and save a spreadsheet as CSV",
    },
    BinaryFormat {
        name: "an Excel .xls file",
        magic: b"\xd0\xcf\x11\xe0",
        extensions: &["xls"],
        mend: "save the sheet as CSV",
    },
    BinaryFormat {
        name: "an SQLite database",
        magic: b"SQLite f",
        extensions: &["sqlite", "sqlite3"],
        mend: "convert a table to CSV, as with sqlite3 -csv -header FILE 'select * from TABLE'",
    },
    BinaryFormat {
        name: "compressed with gzip",
        magic: b"\x1f\x8b",
        extensions: &[],
        mend: "pipe it through gzip -dc, or name a file that ends in .gz",
    },
    BinaryFormat {
        name: "compressed with zstd",
        magic: b"\x28\xb5\x2f\xfd",
        extensions: &[],
        mend: "pipe it through zstd -dc, or name a file that ends in .zst",
    },
    BinaryFormat {
        name: "compressed with xz",
        magic: b"\xfd7zXZ",
        extensions: &["xz"],
        mend: "pipe it through xz -dc",
    },
    BinaryFormat {
        name: "compressed with bzip2",
        magic: b"BZh91AY&",
        extensions: &["bz2"],
        mend: "pipe it through bzip2 -dc",
    },
];

/// The endings of pictures, documents and data formats that are not told by their first bytes.
const OTHER_EXTENSIONS: &str = "png jpg jpeg gif bmp webp tif tiff ico svg eps ps pdf html htm doc docx odt rtf tex \
    ppt pptx odp xlsb numbers ipynb yaml yml toml arff sql db pkl pickle h5 hdf5 mat rds avro orc tar tgz 7z rar lz4 mp4";

/// Fails if a file with this ending would be taken for something that gridbatch does not write.
pub fn refuse_extension(extension: &str) -> io::Result<()> {
    let binary = FORMATS.iter().flat_map(|format| format.extensions).copied();
    if binary
        .chain(OTHER_EXTENSIONS.split(' '))
        .any(|known| known == extension)
    {
        return Err(io::Error::other(format!(
            "gridbatch does not write .{extension}; name a .csv, .tsv, .jsonl or .txt file, and convert that"
        )));
    }
    Ok(())
}

/// Fails as soon as the bytes have shown that they are not text.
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
            Some(BinaryFormat { name, mend, .. }) => Err(io::Error::other(format!(
                "it is {name}, and not text; {mend}"
            ))),
            None => Ok(count),
        }
    }
}
