//! Files on a disk.

use super::message::{Answer, Answers, Picked, Request, read};
use crate::error::{Error, Result};
use egui::DroppedFileHandle;
use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

pub const HAS_DISK: bool = true;

/// Nobody closes a dialog as quickly as this, so none was shown.
const NO_DIALOG: Duration = Duration::from_millis(200);

pub fn pick(paths: impl IntoIterator<Item = PathBuf>) -> Answer {
    let pick = |path: PathBuf| {
        let bytes = read(&path)?;
        // Links to folders and `..` are resolved, so that paths can be compared. A link to the file stays.
        let folder = Path::new(".").join(path.parent().unwrap_or(&path)).canonicalize().ok();
        Ok(Picked {
            path: folder.zip(path.file_name()).map_or(path.clone(), |(folder, name)| folder.join(name)),
            bytes,
        })
    };
    paths.into_iter().map(pick).collect::<Result<_>>().map_or_else(Answer::Failed, Answer::Files)
}

pub fn ask(request: Request, answers: Answers) {
    type Asking = std::pin::Pin<Box<dyn Future<Output = Option<Answer>> + Send>>;
    let mut dialog = rfd::AsyncFileDialog::new();
    // macOS needs the dialog to be made on the main thread. It is then waited for on another.
    let asking: Asking = match &request {
        Request::Save(suggestion) | Request::Export(suggestion) => {
            if let Some(folder) = suggestion.parent().filter(|folder| folder.is_dir()) {
                dialog = dialog.set_directory(folder);
            }
            let chosen = dialog.set_file_name(suggestion.file_name().unwrap_or_default().to_string_lossy()).save_file();
            Box::pin(async { Some(Answer::Place(chosen.await?.path().into())) })
        }
        _ => {
            let chosen = dialog.pick_file();
            Box::pin(async { Some(pick([chosen.await?.path().into()])) })
        }
    };
    std::thread::spawn(move || {
        let asked = Instant::now();
        let answer = pollster::block_on(asking).unwrap_or_else(|| match asked.elapsed() < NO_DIALOG {
            true => Answer::Failed(Error::NoDialog),
            false => Answer::Cancelled,
        });
        _ = answers.send((request, answer));
    });
}

pub fn read_dropped(files: Vec<DroppedFileHandle>, answers: Answers) {
    _ = answers.send((Request::Open, pick(files.iter().map(|file| file.path().into()))));
}

/// Writes all the files under other names first, so that a failure leaves none of them half written.
pub fn write(files: &[(PathBuf, Vec<u8>)]) -> Result {
    let failed = |path: &Path, error: io::Error| Error::Write(path.into(), error.to_string());
    let drafts = files.iter().map(|(path, bytes)| draft(path, bytes).map_err(|error| failed(path, error)));
    for (draft, target) in drafts.collect::<Result<Vec<_>>>()? {
        draft.persist(&target).map_err(|error| failed(&target, error.error))?;
    }
    Ok(())
}

/// If the path is a symbolic link, the target is the file that it leads to.
fn draft(path: &Path, bytes: &[u8]) -> io::Result<(tempfile::NamedTempFile, PathBuf)> {
    let target = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let folder = target.parent().unwrap_or(&target);
    std::fs::create_dir_all(folder)?;
    let mut draft = tempfile::Builder::new().prefix(".motes-").make_in(folder, |name| File::create_new(name))?;
    if let Ok(existing) = target.metadata() {
        // A rename would replace a read-only file, and version control uses that mark as a lock.
        if existing.permissions().readonly() {
            return Err(io::Error::other("it is read-only"));
        }
        draft.as_file().set_permissions(existing.permissions())?;
    }
    draft.write_all(bytes)?;
    draft.as_file().sync_all()?;
    Ok((draft, target))
}

/// The copies of unsaved work. A running editor holds a lock beside its own, so a copy with none is left from a crash.
pub struct Recovery {
    folder: PathBuf,
    own: Option<tempfile::NamedTempFile>,
}

impl Default for Recovery {
    fn default() -> Self {
        Self::in_folder(dirs::data_local_dir().unwrap_or_else(std::env::temp_dir).join("motes/recovery"))
    }
}

impl Recovery {
    pub fn in_folder(folder: PathBuf) -> Self {
        Self { folder, own: None }
    }

    pub fn keep(&mut self, text: &str) -> Result {
        let lock = || {
            std::fs::create_dir_all(&self.folder)?;
            let lock = tempfile::Builder::new().prefix("unsaved-").suffix(".lock").tempfile_in(&self.folder)?;
            lock.as_file().lock().map(|()| lock)
        };
        let own = self.own.take().map_or_else(lock, Ok);
        let own = self.own.insert(own.map_err(|error| Error::Write(self.folder.clone(), error.to_string()))?);
        write(&[(own.path().with_extension("json"), text.into())])
    }

    pub fn has_lost_copy(&self) -> bool {
        self.own.as_ref().is_some_and(|own| !own.path().with_extension("json").exists())
    }

    pub fn clear(&mut self) {
        if let Some(own) = self.own.take() {
            _ = std::fs::remove_file(own.path().with_extension("json"));
        }
    }

    /// The key and the text of each copy that no running editor has.
    pub fn abandoned(&self) -> Vec<(String, String)> {
        let paths = self.folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
        let is_locked =
            |path: &Path| File::open(path.with_extension("lock")).is_ok_and(|lock| lock.try_lock().is_err());
        let copies = paths.filter(|path| path.extension().is_some_and(|ending| ending == "json") && !is_locked(path));
        copies
            .filter_map(|path| Some((path.file_name()?.to_str()?.into(), std::fs::read_to_string(&path).ok()?)))
            .collect()
    }

    pub fn discard(&self, key: &str) {
        let copy = self.folder.join(key);
        _ = std::fs::remove_file(copy.with_extension("lock"));
        _ = std::fs::remove_file(copy);
    }
}

/// The desktop has no address.
pub fn address(_link: &str) -> Option<String> {
    None
}

pub fn take_link() -> Option<String> {
    None
}

/// The window asks by itself.
pub fn ask_before_leaving(_is_unsaved: bool) {}

pub fn set_title(context: &egui::Context, title: &str) {
    context.send_viewport_cmd(egui::ViewportCommand::Title(title.into()));
}
