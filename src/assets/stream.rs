//! A file that only grows. A thread writes it, so that a slow disk never holds up a tick.

use super::disk::cannot;
use crate::base::Problem;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// The longest that bytes wait to be written.
const DELAY: Duration = Duration::from_millis(100);

pub struct Stream {
    shared: Arc<Shared>,
    path: PathBuf,
}

struct Shared {
    /// `None` once a write has failed. Whoever holds this lock has the next turn, which keeps the bytes in order.
    file: Mutex<Option<fs::File>>,
    queue: Mutex<Queue>,
}

#[derive(Default)]
struct Queue {
    bytes: Vec<u8>,
    failure: Option<io::Error>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Shared {
    fn write_queue(&self) {
        let mut file = lock(&self.file);
        let bytes = std::mem::take(&mut lock(&self.queue).bytes);
        if let Some(Err(error)) = file.as_mut().map(|file| file.write_all(&bytes)) {
            (*file, lock(&self.queue).failure) = (None, Some(error));
        }
    }
}

impl Stream {
    /// Empties the file if it is there, and makes its folders if they are not.
    pub fn create(path: &Path) -> Result<Stream, Problem> {
        let open = || {
            path.parent().map_or(Ok(()), fs::create_dir_all)?;
            let shared = Arc::new(Shared { file: Mutex::new(Some(fs::File::create(path)?)), queue: Mutex::default() });
            let weak = Arc::downgrade(&shared);
            std::thread::Builder::new().spawn(move || {
                while weak.upgrade().map(|shared| shared.write_queue()).is_some() {
                    std::thread::sleep(DELAY);
                }
            })?;
            Ok(Stream { shared, path: path.to_owned() })
        };
        open().map_err(cannot("write", path))
    }

    /// Fails, once, if earlier bytes could not be written.
    pub fn append(&self, bytes: &[u8]) -> Result<(), Problem> {
        let mut queue = lock(&self.shared.queue);
        queue.bytes.extend_from_slice(bytes);
        queue.failure.take().map_or(Ok(()), |error| Err(cannot("write", &self.path)(error)))
    }

    /// Returns when all that has been appended is in the file. What is not flushed may be lost when this is dropped.
    pub fn flush(&self) -> Result<(), Problem> {
        self.shared.write_queue();
        self.append(&[])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bytes_reach_the_file_in_order_with_or_without_a_flush() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("new/file");
        let stream = Stream::create(&path).unwrap();
        stream.append(b"one ").and(stream.flush()).and(stream.append(b"two")).unwrap();
        assert!(fs::read(&path).unwrap().starts_with(b"one "));
        let is_whole = (0..600).any(|_| {
            std::thread::sleep(DELAY);
            fs::read(&path).unwrap() == b"one two"
        });
        assert!(is_whole);
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn a_full_disk_is_reported() {
        let stream = Stream::create(Path::new("/dev/full")).unwrap();
        let problem = stream.append(b"one").and(stream.flush()).unwrap_err();
        assert!(problem.to_string().contains("/dev/full"), "{problem}");
    }
}
