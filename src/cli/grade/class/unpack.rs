//! Copies one student's files into a folder of their own, from any depth of zips. A file that
//! cannot be copied is left out, since the solution may not need it.

use std::cmp::Reverse;
use std::fs;
use std::io::{self, Cursor, ErrorKind, Read};
use std::path::{Component, Path, PathBuf};

use anyhow::Context;
use zip::ZipArchive;

use super::container::{Container, Entry, EntryKind, is_document};
use super::students::StudentEntry;
use crate::cli::files::extension;
use crate::phrases::Phrase;
use crate::runner::MAX_FILE_SIZE;
use crate::sys::folder_of;

const MAX_MEBIBYTES: u64 = 256;
/// The bytes that each name on a path counts as, so that many empty files also reach the limit.
const NAME_COST: u64 = 4 << 10;
/// Each run copies a file to a longer path. That must fit every system, or no run could be set up.
const MAX_PATH_BYTES: usize = 800;
/// A zip that lies deeper is taken for a data file.
const MAX_NESTING: usize = 8;

#[derive(Default)]
pub struct Unpacked {
    /// Each file's path in the class, and that of its copy.
    pub files: Vec<(String, PathBuf)>,
    pub notes: Vec<Phrase>,
}

enum Fault {
    Student(Phrase),
    /// The download is damaged or the disk is full, which must cost nobody a mark.
    Machine(anyhow::Error),
}

struct Unpacker {
    /// The bytes that are left for files.
    room: u64,
    /// The bytes that are left for zips. They have their own limit, or a zip and its content would
    /// both count.
    room_for_zips: u64,
    nesting: usize,
    unpacked: Unpacked,
}

/// Fails only for what is not the student's fault.
pub fn unpack(
    class: &mut dyn Container,
    handed: &[StudentEntry],
    folder: &Path,
) -> anyhow::Result<Unpacked> {
    let mut unpacker = Unpacker {
        room: MAX_MEBIBYTES << 20,
        room_for_zips: MAX_MEBIBYTES << 20,
        nesting: 0,
        unpacked: Unpacked::default(),
    };
    let entries = handed.iter().map(|one| (&one.entry, &one.own_parts[..]));
    unpacker.add_all(class, entries.collect(), "", folder)?;
    let mut unpacked = unpacker.unpacked;

    let mut resubmitted: Vec<_> = handed
        .iter()
        .filter_map(|one| Some((one.first_name.as_ref()?, &one.own_parts[0])))
        .collect();
    resubmitted.sort_by_key(|&(&(_, upload), _)| Reverse(upload));
    for ((name, _), file) in resubmitted {
        if folder.join(file).is_file() && is_plain_name(name) && !folder.join(name).exists() {
            fs::copy(folder.join(file), folder.join(name))?;
            let (file, name) = (file.clone(), name.clone());
            unpacked.notes.push(Phrase::AlsoCalled { file, name });
        }
    }
    Ok(unpacked)
}

impl Unpacker {
    /// Puts each entry into `folder`, under the names beside it. `above` is the path of their zip.
    fn add_all(
        &mut self,
        container: &mut dyn Container,
        mut entries: Vec<(&Entry, &[String])>,
        above: &str,
        folder: &Path,
    ) -> anyhow::Result<()> {
        // Films and data must not take the room of the sources.
        entries.sort_by_key(|(entry, _)| {
            (
                is_document(&entry.parts[entry.parts.len() - 1]),
                entry.size(),
            )
        });
        for (entry, parts) in entries {
            let file = format!("{above}{}", entry.parts.join("/"));
            match self.add(container, entry, file, folder, parts) {
                Ok(()) => {}
                Err(Fault::Student(cause)) => self
                    .unpacked
                    .notes
                    .push(Phrase::FileLeftOut(Box::new(cause))),
                Err(Fault::Machine(error)) => return Err(error),
            }
        }
        Ok(())
    }

    fn add(
        &mut self,
        container: &mut dyn Container,
        entry: &Entry,
        file: String,
        folder: &Path,
        parts: &[String],
    ) -> Result<(), Fault> {
        let refuse = |cause| Err(Fault::Student(cause));
        match &entry.kind {
            EntryKind::Folder => return Ok(()),
            EntryKind::File { .. } if parts.iter().all(|part| is_plain_name(part)) => {}
            EntryKind::File { .. } => return refuse(Phrase::LeavesFolder { file }),
            EntryKind::Link => return refuse(Phrase::IsLink { file }),
            EntryKind::Escape(name) => return refuse(Phrase::LeavesFolder { file: name.clone() }),
        }
        let place: PathBuf = parts.iter().collect();
        let path = self.free_path(folder, &place);
        let is_zip =
            extension(&place).is_some_and(|ending| ending == "zip") && self.nesting < MAX_NESTING;
        let bytes = self.read(container, entry, &file, is_zip)?;
        if is_zip {
            return self.add_zip(bytes, &file, &path);
        }
        save(&bytes, &path).map_err(|error| match error.kind() {
            ErrorKind::InvalidFilename
            | ErrorKind::InvalidInput
            | ErrorKind::NotADirectory
            | ErrorKind::AlreadyExists => unreadable(&file, error),
            _ => Fault::Machine(error.into()),
        })?;
        self.unpacked.files.push((file, path));
        Ok(())
    }

    /// The size that an entry claims lets a large one be refused at once. What goes past it counts too.
    fn read(
        &mut self,
        container: &mut dyn Container,
        entry: &Entry,
        file: &str,
        is_zip: bool,
    ) -> Result<Vec<u8>, Fault> {
        let is_from_download = self.nesting == 0;
        let room = if is_zip {
            &mut self.room_for_zips
        } else {
            &mut self.room
        };
        let most = if is_zip {
            *room
        } else {
            MAX_FILE_SIZE.min(*room)
        };
        let name_cost = NAME_COST * entry.parts.len() as u64;
        let check_size = |size: u64, room: u64| match size {
            _ if size.saturating_add(name_cost) > room => {
                Err(Fault::Student(Phrase::TooLargeToUnpack {
                    file: file.into(),
                    mebibytes: MAX_MEBIBYTES,
                }))
            }
            _ if size > most => Err(Fault::Student(Phrase::FileTooLarge { file: file.into() })),
            _ => Ok(()),
        };
        check_size(entry.size(), *room)?;
        let mut bytes = Vec::new();
        let read = container
            .open(entry)
            .and_then(|source| source.take(most + 1).read_to_end(&mut bytes));
        let fits = check_size(bytes.len() as u64, *room);
        *room = room.saturating_sub(bytes.len() as u64 + name_cost);
        match read {
            Ok(_) => fits.map(|()| bytes),
            Err(error) if is_from_download || error.kind() == ErrorKind::Unsupported => {
                let advice = format!(
                    "{file} cannot be read; unpack it with another program, and grade the folder"
                );
                Err(Fault::Machine(anyhow::Error::from(error).context(advice)))
            }
            Err(error) => Err(unreadable(file, error)),
        }
    }

    fn add_zip(&mut self, bytes: Vec<u8>, file: &str, folder: &Path) -> Result<(), Fault> {
        let mut zip =
            ZipArchive::new(Cursor::new(bytes)).map_err(|error| unreadable(file, error.into()))?;
        if zip.has_duplicate_names() {
            return Err(Fault::Student(Phrase::RepeatsName { file: file.into() }));
        }
        let entries = zip.entries();
        let entries = entries.iter().map(|entry| (entry, &entry.parts[..]));
        self.nesting += 1;
        let added = self.add_all(&mut zip, entries.collect(), &format!("{file}/"), folder);
        self.nesting -= 1;
        added
            .context("a student's zip cannot be unpacked")
            .map_err(Fault::Machine)
    }

    /// Two uploads may have one name, and so may two files where letter case is ignored.
    fn free_path(&self, folder: &Path, place: &Path) -> PathBuf {
        let path = folder.join(place);
        if path.exists() {
            let number = self.unpacked.files.len();
            return folder.join(format!(".{number}")).join(place);
        }
        path
    }
}

fn save(bytes: &[u8], path: &Path) -> io::Result<()> {
    if path.as_os_str().len() > MAX_PATH_BYTES {
        return Err(ErrorKind::InvalidFilename.into());
    }
    fs::create_dir_all(folder_of(path))?;
    fs::write(path, bytes)
}

/// On Windows, `C:` would start another path.
fn is_plain_name(name: &str) -> bool {
    Path::new(name)
        .components()
        .eq([Component::Normal(name.as_ref())])
}

fn unreadable(file: &str, error: io::Error) -> Fault {
    Fault::Student(Phrase::CannotUnpack {
        file: file.into(),
        cause: error.to_string(),
    })
}
