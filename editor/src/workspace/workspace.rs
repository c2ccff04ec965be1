//! The open effect, its preview and the selection.

use super::fitting::Fit;
use crate::edit::edit::Edit;
use crate::edit::format::Format;
use crate::edit::path;
use crate::error::Result;
use crate::export::{Export, Settings};
use crate::platform::{Answer, Answers, Dialog, Recovery, Request};
use crate::preview::budget::Budget;
use crate::preview::camera::Orbit;
use crate::preview::motion::{Motion, Route};
use crate::preview::player::Player;
use crate::preview::scenery::Scenery;
use crate::preview::source::{Overrides, Source};
use crate::preview::survey::Survey;
use crate::project::link::Moment;
use crate::project::presets::{PRESETS, Preset};
use crate::project::project::Project;
use crate::project::watch::Stamps;
use motes::file::{FileError, Registry};
use motes::wgpu;
use std::collections::BTreeSet;
use std::sync::mpsc::{self, Receiver};

/// How long a frame may spend on the preview, and again on a survey or an export.
const WORK_MILLISECONDS: u64 = 12;

pub struct Workspace {
    pub format: Format,
    pub project: Project,
    /// The path of the selected entry or record. It is empty for the effect itself.
    pub selected: String,

    pub player: Player,
    pub orbit: Orbit,
    /// Of the viewport.
    pub aspect: f32,
    pub scenery: Scenery,
    pub shows_overdraw: bool,
    overrides: Overrides,
    /// By the names of the systems. They go on playing, because their children need their events.
    pub hidden: BTreeSet<String>,
    pub solo: BTreeSet<String>,

    /// Why the present text does not load.
    pub error: Option<FileError>,
    pub warnings: Vec<FileError>,
    /// What an import could not keep.
    pub import_warnings: Vec<FileError>,
    pub notice: Option<Notice>,
    /// What waits for an answer about unsaved work.
    pub leaving: Option<Leaving>,
    /// The text that another program has put in the file, while there is unsaved work here.
    pub conflict: Option<String>,
    /// Unsaved work from earlier runs, each with its key.
    pub recovered: Vec<(String, Project)>,
    /// What a file dialog is open for. Nothing is edited meanwhile.
    pub asking: Option<Request>,
    pub has_quit: bool,

    pub export_settings: Settings,
    pub export: Option<Export>,
    /// The last text that was copied here.
    pub clipboard: String,
    /// A text for the system's clipboard.
    pub outgoing_text: Option<String>,
    pub answers: Answers,

    pub(super) device: Option<(wgpu::Device, wgpu::Queue)>,
    pub(super) dialog: Dialog,
    pub(super) inbox: Receiver<(Request, Answer)>,
    pub(super) recovery: Recovery,
    /// The revision in the recovery copy.
    pub(super) kept_revision: Option<u64>,
    pub(super) stamps: Stamps,
    /// The seconds since the files were looked at.
    pub(super) since_check: f32,
    /// The revision that was loaded, and whether that was for overdraw.
    loaded: Option<(u64, bool)>,
    pub(super) fit: Option<Fit>,
    pub(super) survey: Option<Survey>,
}

pub struct Notice {
    pub text: String,
    pub is_error: bool,
    /// In seconds.
    pub age: f32,
}

pub enum Leaving {
    Quit,
    For(Box<Opening>),
}

pub struct Opening {
    pub project: Project,
    pub route: Route,
    pub moment: Option<Moment>,
    pub warnings: Vec<FileError>,
}

impl Opening {
    pub fn new(project: Project) -> Self {
        Self { project, route: Route::Still, moment: None, warnings: Vec::new() }
    }

    pub fn of_preset(preset: &Preset) -> Self {
        Self { route: preset.route, ..Self::new(Project::of_preset(preset)) }
    }
}

impl Workspace {
    /// It starts on the first preset. Without a device it cannot use the GPU or export pictures.
    pub fn new(
        registry: Registry,
        device: Option<(wgpu::Device, wgpu::Queue)>,
        dialog: Dialog,
        recovery: Recovery,
    ) -> Self {
        let (answers, inbox) = mpsc::channel();
        let copies = recovery.abandoned().into_iter();
        let mut workspace = Self {
            format: Format::new(registry),
            project: Project::blank(),
            selected: String::new(),
            player: Player::new(device.as_ref().and_then(|(device, queue)| motes::Gpu::new(device, queue).ok())),
            orbit: Orbit::START,
            aspect: 1.0,
            scenery: Scenery::new(),
            shows_overdraw: false,
            overrides: Overrides::new(),
            hidden: BTreeSet::new(),
            solo: BTreeSet::new(),
            error: None,
            warnings: Vec::new(),
            import_warnings: Vec::new(),
            notice: None,
            leaving: None,
            conflict: None,
            recovered: copies.filter_map(|(key, text)| Some((key, Project::of_recovery_copy(&text)?))).collect(),
            asking: None,
            has_quit: false,
            export_settings: Settings::DEFAULT,
            export: None,
            clipboard: String::new(),
            outgoing_text: None,
            answers,
            device,
            dialog,
            inbox,
            recovery,
            kept_revision: None,
            stamps: Stamps::default(),
            since_check: 0.0,
            loaded: None,
            fit: None,
            survey: None,
        };
        workspace.open(Opening::of_preset(&PRESETS[0]));
        workspace
    }

    /// Applies an edit, and selects what it adds. A refusal becomes a notice.
    pub fn edit(&mut self, edit: Edit) {
        let removed = if let Edit::Remove(path) = &edit { Some(path.clone()) } else { None };
        self.project.note_selection(&self.selected);
        let outcome = self.project.apply(&self.format, edit);
        // The next entry takes its index. If that stayed selected, a second Delete would remove it too.
        if let Some((list, _)) = removed.as_deref().and_then(path::split_entry).filter(|_| outcome.is_ok())
            && list.contains('.')
            && path::is_within(&self.selected, list)
        {
            self.selected = list.into();
        }
        if let Some(entry) = self.report(outcome).flatten() {
            self.selected = entry;
        }
        self.project.note_selection(&self.selected);
    }

    /// Lets `seconds` pass.
    pub fn update(&mut self, seconds: f32) {
        self.notice.iter_mut().for_each(|notice| notice.age += seconds);
        self.read_answers();
        self.protect_work(seconds);
        self.mend_selection();
        self.load_changes();
        let outcome = self.player.update(seconds, Budget::milliseconds(WORK_MILLISECONDS));
        self.report(outcome);
        let outcome = self.work_on_survey(Budget::milliseconds(WORK_MILLISECONDS));
        self.report(outcome);
        self.work_on_export(Budget::milliseconds(WORK_MILLISECONDS));
    }

    /// Whether the next update has work to do, besides playing.
    pub fn is_busy(&self) -> bool {
        let is_loaded = self.loaded == Some((self.project.revision, self.shows_overdraw));
        !is_loaded || self.player.is_catching_up() || self.is_fitting() || self.export.is_some()
    }

    pub fn overrides(&self) -> &Overrides {
        &self.overrides
    }

    /// Shows a parameter at a value, or at its default again.
    pub fn try_value(&mut self, name: String, value: Option<f32>) {
        match value {
            Some(value) => self.overrides.insert(name, value),
            None => self.overrides.remove(&name),
        };
        self.loaded = None;
    }

    pub fn is_visible(&self, system: &str) -> bool {
        let names = self.player.effect().map(|effect| effect.system_names()).unwrap_or_default();
        let has_solo = names.iter().any(|name| self.solo.contains(name));
        if has_solo { self.solo.contains(system) } else { !self.hidden.contains(system) }
    }

    pub fn moment(&self) -> Moment {
        let (setup, step) = (self.player.setup, self.player.transport.step());
        Moment {
            seed: setup.seed,
            step,
            orbit: self.orbit,
            motion: setup.motion,
            has_ground: self.scenery.has_ground,
            overrides: self.overrides.clone(),
        }
    }

    pub fn say(&mut self, text: impl ToString) {
        self.notice = Some(Notice { text: text.to_string(), is_error: false, age: 0.0 });
    }

    /// Makes a notice of an error.
    pub fn report<T>(&mut self, outcome: Result<T>) -> Option<T> {
        outcome.map_err(|error| self.notice = Some(Notice { text: error.to_string(), is_error: true, age: 0.0 })).ok()
    }

    /// Replaces the effect without asking.
    pub(super) fn open(&mut self, Opening { project, route, moment, warnings }: Opening) {
        self.project = project;
        self.selected = path::entry("systems", 0);
        self.player = Player::new(self.player.gpu.take());
        self.player.setup.motion = Motion::along(route);
        self.scenery.is_ground_chosen = false;
        self.hidden.clear();
        self.solo.clear();
        self.overrides.clear();
        self.import_warnings = warnings;
        self.conflict = None;
        self.export = None;
        self.loaded = None;
        self.kept_revision = None;
        self.stamps = self.project.stamps(&self.format);
        self.fit(Fit::Everything);
        if let Some(moment) = moment {
            self.go_to(moment);
        }
    }

    fn go_to(&mut self, Moment { seed, step, orbit, motion, has_ground, overrides }: Moment) {
        self.overrides = overrides;
        self.fit = None;
        self.orbit = orbit;
        self.orbit.zoom(1.0);
        self.scenery.has_ground = has_ground;
        self.player.setup.seed = seed;
        self.player.setup.motion = motion;
        let transport = &mut self.player.transport;
        transport.set_length(transport.length().max(step));
        transport.seek(step);
        transport.is_playing = false;
    }

    /// After an undo or a removal, the selection may lead nowhere.
    fn mend_selection(&mut self) {
        let mut trail = self.format.ancestors(self.project.document(), &self.selected);
        let Some(last) = trail.pop().filter(|last| last.path != self.selected) else { return };
        let nearest = self.format.children(&last).pop().filter(|_| trail.is_empty());
        self.selected = nearest.unwrap_or(last).path;
    }

    fn load_changes(&mut self) {
        let wanted = Some((self.project.revision, self.shows_overdraw));
        if std::mem::replace(&mut self.loaded, wanted) == wanted {
            return;
        }
        let loaded = Source::load(&self.format, &self.project, &self.overrides).and_then(|source| {
            self.warnings = source.file.warnings().into();
            if self.shows_overdraw {
                Source::load_overdraw(&self.format, &self.project, &self.overrides)
            } else {
                Ok(source)
            }
        });
        self.error = loaded.map(|source| self.player.load(source)).err();
        if self.error.is_some() {
            self.warnings.clear();
        }
    }
}
