//! Gzip, which may wrap a file of any format.

use std::io::{self, Read};

use flate2::read::MultiGzDecoder;

pub(super) const SIGNATURE: &[u8] = b"\x1f\x8b";

/// Reads all members, as `zcat` does, and gives an error its remedy.
pub(super) struct Gunzip<R>(MultiGzDecoder<R>);

impl<R: Read> Gunzip<R> {
    pub fn new(reader: R) -> Self {
        Self(MultiGzDecoder::new(reader))
    }
}

impl<R: Read> Read for Gunzip<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).map_err(|error| {
            let problem = format!("its gzip data is damaged or cut off ({error}); copy it again");
            io::Error::new(error.kind(), problem)
        })
    }
}
