//! Copies one student's source files into a folder of their own, from any depth of zips.

use std::fs::{self, File};
use std::io::{self, Cursor, Read, Write};
use std::path::{Component, Path, PathBuf};

use zip::ZipArchive;

use super::choice::Sought;
use super::container::{Container, Entry, EntryKind};
use super::roster::Handed;
use crate::cli::files::extension;
use crate::phrases::Phrase;
use crate::sys::folder_of;

const MAX_MEBIBYTES: u64 = 256;
/// What a name on a path counts as, so that many empty files are too large as well.
const NAME_COST: u64 = 4 << 10;
/// Each run copies a file to a longer path. That must fit every system, or no run could be set up.
const MAX_PATH_BYTES: usize = 800;
/// A zip that lies deeper is only listed.
const MAX_NESTING: usize = 8;

type InnerZip = ZipArchive<Cursor<Vec<u8>>>;

/// A file of the student's.
pub struct Found {
    /// Its path in the class.
    pub shown: String,
    /// Where it is now, unless it is of no use.
    pub copy: Option<PathBuf>,
}

pub enum Fault {
    Student(Phrase),
    /// The disk is full, which must cost nobody a mark.
    Machine(io::Error),
}

struct Unpacker<'a> {
    sought: &'a Sought,
    /// The bytes that are left for files.
    room: u64,
    /// The same for zips, which would otherwise count twice.
    room_for_zips: u64,
    nesting: usize,
    found: Vec<Found>,
}

pub fn unpack(
    class: &mut dyn Container,
    handed: &[Handed],
    folder: &Path,
    sought: &Sought,
) -> Result<Vec<Found>, Fault> {
    let mut unpacker = Unpacker {
        sought,
        room: MAX_MEBIBYTES << 20,
        room_for_zips: MAX_MEBIBYTES << 20,
        nesting: 0,
        found: Vec::new(),
    };
    for Handed { entry, own_parts } in handed {
        unpacker.add(class, entry, entry.parts.join("/"), folder, own_parts)?;
    }
    Ok(unpacker.found)
}

impl Unpacker<'_> {
    /// Puts an entry into `folder`, under the names in `parts`.
    fn add(
        &mut self,
        container: &mut dyn Container,
        entry: &Entry,
        file: String,
        folder: &Path,
        parts: &[String],
    ) -> Result<(), Fault> {
        let refuse = |cause| Err(Fault::Student(cause));
        let claimed = match &entry.kind {
            EntryKind::Folder => return Ok(()),
            EntryKind::File { claimed } => *claimed,
            EntryKind::Link => return refuse(Phrase::IsLink { file }),
            EntryKind::Escape(name) => return refuse(Phrase::LeavesFolder { file: name.clone() }),
            EntryKind::Unreadable(cause) => {
                return refuse(Phrase::CannotUnpack {
                    file,
                    cause: cause.clone(),
                });
            }
        };
        if !parts.iter().all(|part| is_plain_name(part)) {
            return refuse(Phrase::LeavesFolder { file });
        }
        let place: PathBuf = parts.iter().collect();
        let path = self.free_path(folder, &place);
        let blame = |error| blame(error, &file);
        spend(&mut self.room, NAME_COST * parts.len() as u64).map_err(blame)?;
        let is_zip = extension(&place).is_some_and(|ending| ending == "zip");
        if is_zip && self.nesting < MAX_NESTING {
            let source = container.open(entry).map_err(blame)?;
            let zip = self.read_zip(source, claimed).map_err(blame)?;
            return self.add_zip(zip, &file, &path);
        }
        let is_needed = self.sought.may_need(&place);
        if is_needed {
            let source = container.open(entry).map_err(blame)?;
            self.save(source, claimed, &path).map_err(blame)?;
        } else {
            spend(&mut self.room, claimed).map_err(blame)?;
        }
        self.found.push(Found {
            shown: file,
            copy: is_needed.then_some(path),
        });
        Ok(())
    }

    fn save(&mut self, source: impl Read, claimed: u64, path: &Path) -> io::Result<()> {
        if path.as_os_str().len() > MAX_PATH_BYTES {
            return Err(io::ErrorKind::InvalidFilename.into());
        }
        fs::create_dir_all(folder_of(path))?;
        copy(
            source,
            &mut File::create_new(path)?,
            claimed,
            &mut self.room,
        )
    }

    fn read_zip(&mut self, source: impl Read, claimed: u64) -> io::Result<InnerZip> {
        let mut bytes = Vec::new();
        copy(source, &mut bytes, claimed, &mut self.room_for_zips)?;
        Ok(ZipArchive::new(Cursor::new(bytes))?)
    }

    fn add_zip(&mut self, mut zip: InnerZip, file: &str, folder: &Path) -> Result<(), Fault> {
        if zip.has_duplicate_names() {
            return Err(Fault::Student(Phrase::RepeatsName { file: file.into() }));
        }
        self.nesting += 1;
        for entry in zip.entries() {
            let shown = format!("{file}/{}", entry.parts.join("/"));
            self.add(&mut zip, &entry, shown, folder, &entry.parts)?;
        }
        self.nesting -= 1;
        Ok(())
    }

    /// Two uploads may have one name, and so may two files where letter case is ignored.
    fn free_path(&self, folder: &Path, place: &Path) -> PathBuf {
        let path = folder.join(place);
        if path.exists() {
            return folder.join(format!(".{}", self.found.len())).join(place);
        }
        path
    }
}

/// On Windows, `C:` would start another path.
fn is_plain_name(name: &str) -> bool {
    Path::new(name)
        .components()
        .eq([Component::Normal(name.as_ref())])
}

fn spend(room: &mut u64, bytes: u64) -> io::Result<()> {
    *room = room.checked_sub(bytes).ok_or(io::ErrorKind::FileTooLarge)?;
    Ok(())
}

/// The `claimed` size lets a large file be refused at once. What goes past it counts too.
fn copy(
    source: impl Read,
    target: &mut impl Write,
    claimed: u64,
    room: &mut u64,
) -> io::Result<()> {
    let mut source = source.take(*room + 1);
    spend(room, claimed)?;
    let copied = io::copy(&mut source, target)?;
    spend(room, copied.saturating_sub(claimed))
}

fn blame(error: io::Error, file: &str) -> Fault {
    let file = file.to_owned();
    match error.kind() {
        io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => Fault::Machine(error),
        io::ErrorKind::FileTooLarge => Fault::Student(Phrase::TooLargeToUnpack {
            file,
            mebibytes: MAX_MEBIBYTES,
        }),
        _ => Fault::Student(Phrase::CannotUnpack {
            file,
            cause: error.to_string(),
        }),
    }
}
