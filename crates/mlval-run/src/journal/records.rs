//! Files of records. Each process appends to a file of its own, so none needs a lock.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use twox_hash::XxHash3_128;

const SUFFIX: &str = ".units";
const HEADER: usize = 41;

/// Comes before each unit's bytes. It has a checksum of its own, so that its length can be trusted
/// without reading them.
struct Header {
    unit: u128,
    length: u64,
    checksum: u64,
    outer: bool,
}

fn checksum(bytes: &[u8]) -> u64 {
    XxHash3_128::oneshot(bytes) as u64
}

pub(super) fn record(unit: u128, outer: bool, bytes: &[u8]) -> Vec<u8> {
    let mut record = Vec::with_capacity(HEADER + bytes.len());
    record.extend(unit.to_le_bytes());
    record.extend((bytes.len() as u64).to_le_bytes());
    record.extend(checksum(bytes).to_le_bytes());
    record.push(outer.into());
    record.extend(checksum(&record).to_le_bytes());
    record.extend(bytes);
    record
}

impl Header {
    fn read(input: &mut impl Read) -> Option<Self> {
        let mut bytes = [0; HEADER];
        input.read_exact(&mut bytes).ok()?;
        let word = |at: usize| Some(u64::from_le_bytes(*bytes[at..].first_chunk()?));
        (word(33)? == checksum(&bytes[..33])).then_some(Self {
            unit: u128::from_le_bytes(*bytes.first_chunk()?),
            length: word(16)?,
            checksum: word(24)?,
            outer: bytes[32] != 0,
        })
    }
}

/// Where each record lies. Their bytes stay on disk until they are asked for.
#[derive(Clone, Default)]
pub(crate) struct Index {
    /// Sorted by half of the unit's identity. A unit that was redone is there twice.
    places: Vec<(u64, Place)>,
    /// How far each file has been read.
    ends: HashMap<PathBuf, u64>,
    /// The number of records of outer units.
    pub outer: usize,
}

#[derive(Clone)]
struct Place {
    file: Arc<PathBuf>,
    start: u64,
}

impl Index {
    /// Takes in the records that were added since the last call.
    pub fn update(&mut self, folder: &Path) -> io::Result<()> {
        for entry in fs::read_dir(folder)? {
            let entry = entry?;
            if entry.file_name().to_string_lossy().ends_with(SUFFIX) {
                self.scan(Arc::new(entry.path()))?;
            }
        }
        self.places.sort_unstable_by_key(|&(unit, _)| unit);
        Ok(())
    }

    /// Stops at a torn record or a damaged header.
    fn scan(&mut self, path: Arc<PathBuf>) -> io::Result<()> {
        let mut file = BufReader::new(File::open(&*path)?);
        let size = file.get_ref().metadata()?.len();
        let end = self.ends.entry(path.to_path_buf()).or_default();
        file.seek(SeekFrom::Start(*end))?;
        while let Some(header) = Header::read(&mut file) {
            let (start, next) = (*end, (*end + HEADER as u64).saturating_add(header.length));
            if next > size {
                break;
            }
            file.seek_relative(header.length as i64)?;
            let place = Place {
                file: path.clone(),
                start,
            };
            self.places.push((header.unit as u64, place));
            self.outer += usize::from(header.outer);
            *end = next;
        }
        Ok(())
    }

    pub(super) fn load(&self, unit: u128) -> Option<Vec<u8>> {
        let first = self.places.partition_point(|(half, _)| *half < unit as u64);
        (self.places[first..].iter())
            .take_while(|(half, _)| *half == unit as u64)
            .find_map(|(_, place)| place.load(unit))
    }
}

impl Place {
    fn load(&self, unit: u128) -> Option<Vec<u8>> {
        let mut file = File::open(&*self.file).ok()?;
        file.seek(SeekFrom::Start(self.start)).ok()?;
        let header = Header::read(&mut file).filter(|header| header.unit == unit)?;
        let mut bytes = vec![0; header.length.try_into().ok()?];
        file.read_exact(&mut bytes).ok()?;
        (checksum(&bytes) == header.checksum).then_some(bytes)
    }
}

/// This process's file, which its first record creates.
#[derive(Default)]
pub(super) struct Appender {
    file: Option<File>,
    /// The number of outer units written.
    pub outer: usize,
}

impl Appender {
    /// Unbuffered, so that a kill loses only the work that is under way.
    pub fn write(&mut self, folder: &Path, record: &[u8], outer: bool) -> io::Result<()> {
        let file = match &mut self.file {
            Some(file) => file,
            None => {
                let mut name = tempfile::Builder::new();
                name.prefix("").rand_bytes(10).suffix(SUFFIX);
                let (file, _) = name
                    .make_in(folder, |path| File::create_new(path))?
                    .keep()?;
                self.file.insert(file)
            }
        };
        file.write_all(record)?;
        self.outer += usize::from(outer);
        Ok(())
    }

    pub fn sync(&mut self) -> io::Result<()> {
        self.file.as_ref().map_or(Ok(()), File::sync_data)
    }
}
