//! Opening, saving, reloading and quitting, with the questions that guard them.

use std::{
    collections::VecDeque,
    path::{Path, PathBuf},
};

use bevy::{ecs::system::SystemParam, prelude::*, window::WindowCloseRequested};
use chicane_core::{
    Action, CurrentScene, DocumentReplaced, Frames, GestureCancelled, Notice, UserFolder, Waker,
};
use chicane_document::{
    Abandoned, Document, OpenCause, OpenError, OpenOptions, Outside, Overwrite, SaveError, Saved,
    Template, file_name, is_mesh,
};

use crate::{
    Answer, Archives, DataFolder, Delivery, Errands, FileAccess, FileRequest, NextDocument,
    OpenDocument, Prompt, Question, Recovery, Task, Unreadable, Verified, meshes, task::Outcome,
};

/// What has been asked for, and is not done yet.
#[derive(Resource, Default)]
pub(crate) struct Pending {
    jobs: VecDeque<Job>,
    /// What happens once the document is saved or given up.
    departure: Option<Departure>,
    /// The changed file that the user is being asked about.
    outside: Option<Outside>,
    /// The one that the user chose not to load.
    declined: Option<Outside>,
    /// What happens if the user wants a mod applied to a wrong base.
    insisting: Option<Job>,
}

#[derive(PartialEq)]
enum Job {
    Open(PathBuf, OnBase),
    OpenMap(PathBuf, String),
    ApplyMod(PathBuf, OnBase),
    Save(PathBuf, Overwrite),
    SaveMod(PathBuf),
    CheckDisk,
    Verify(PathBuf),
}

/// Which track a mod may be applied to.
#[derive(Clone, Copy, PartialEq)]
enum OnBase {
    Own,
    Any,
}

enum Departure {
    /// The next document is read first, so that a bad file costs the user nothing.
    Replace(Box<Document>, Option<Abandoned>),
    Quit,
}

#[derive(SystemParam)]
pub(crate) struct Files<'w, 's> {
    commands: Commands<'w, 's>,
    errands: ResMut<'w, Errands>,
    document: ResMut<'w, OpenDocument>,
    pending: ResMut<'w, Pending>,
    prompt: ResMut<'w, Prompt>,
    task: ResMut<'w, Task>,
    unreadable: ResMut<'w, Unreadable>,
    recovery: ResMut<'w, Recovery>,
    frames: ResMut<'w, Frames>,
    data: ResMut<'w, DataFolder>,
    archives: ResMut<'w, Archives>,
    folder: Res<'w, UserFolder>,
    access: Res<'w, FileAccess>,
    waker: Res<'w, Waker>,
    notices: MessageWriter<'w, Notice>,
    replaced: MessageWriter<'w, DocumentReplaced>,
    cancelled: MessageWriter<'w, GestureCancelled>,
    verified: MessageWriter<'w, Verified>,
    exit: MessageWriter<'w, AppExit>,
}

pub(crate) fn advance(
    mut files: Files,
    mut actions: MessageReader<Action>,
    mut requests: MessageReader<FileRequest>,
    mut answers: MessageReader<Answer>,
    mut closes: MessageReader<WindowCloseRequested>,
    (scene, mut next): (Res<CurrentScene>, ResMut<NextDocument>),
    mut drops: MessageReader<FileDragAndDrop>,
) {
    if let Some((outcome, delivery)) = files.task.take_outcome(&files.access, &files.waker) {
        files.frames.request();
        files.conclude(outcome, delivery);
    }
    if let Some(document) = next.0.take() {
        files.go_on_to(Ok(document));
    }
    for answer in answers.read() {
        files.answer(answer);
    }
    for action in actions.read().chain(closes.read().map(|_| &Action::Quit)) {
        files.act(*action);
    }
    for dropped in drops.read() {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = dropped {
            let request = match is_mesh(path_buf) && scene.is_map() {
                true => FileRequest::ImportMesh,
                false => FileRequest::Open,
            };
            files.request(&request(path_buf.clone()));
        }
    }
    for request in requests.read() {
        files.request(request);
    }
    files.proceed();
}

impl Files<'_, '_> {
    fn act(&mut self, action: Action) {
        match action {
            Action::NewTrack => self.open_template(Template::Empty, "BL4"),
            Action::NewTiles => self.open_template(Template::Tiles, "chicane"),
            Action::NewJumpMap => self.open_template(Template::Jump, "chicane"),
            Action::NewMap => self.open_template(Template::Empty, "chicane"),
            Action::OpenDemoMap => self.open_template(Template::Demo, "chicane"),
            Action::OpenDemo => self.open_template(Template::Demo, "BL4"),
            Action::Save => self.save(Overwrite::IfUnchanged),
            Action::SaveAs => self.ask(Question::SavePath),
            Action::RecoverWork => self.recovery.look(&self.folder),
            Action::Quit => {
                self.pending.departure = Some(Departure::Quit);
                self.prompt.0 = None;
            }
            _ => {}
        }
    }

    fn request(&mut self, request: &FileRequest) {
        match request {
            FileRequest::Open(path) => self.queue(Job::Open(path.clone(), OnBase::Own)),
            FileRequest::OpenOneOf(files) => self.ask(Question::WhichFile(files.clone())),
            FileRequest::ApplyMod(path) => self.queue(Job::ApplyMod(path.clone(), OnBase::Own)),
            FileRequest::OpenMap(path, map) => self.queue(Job::OpenMap(path.clone(), map.clone())),
            FileRequest::FindTextures(folder) => {
                self.archives.0.push(folder.clone());
                match self.document.imported_from() {
                    Some((path, Some(map))) => self.queue(Job::OpenMap(path.into(), map.into())),
                    Some((path, None)) => self.queue(Job::Open(path.into(), OnBase::Own)),
                    None => self.say(Notice::info(
                        "The next pk3, BSP or Radiant map that you open will use those textures",
                    )),
                }
            }
            FileRequest::SaveMod(path) => self.queue(Job::SaveMod(path.clone())),
            FileRequest::ImportMesh(path) => {
                meshes::import(&mut self.errands, path.clone(), self.document.path())
            }
            FileRequest::ChooseData(folder) => {
                self.data.0 = Some(folder.clone());
                match self.document.path() {
                    Some(path) => self.queue(Job::Open(path.into(), OnBase::Own)),
                    None => self.say(Notice::info(
                        "Save the track and open it again, to see it with those tiles",
                    )),
                }
            }
            FileRequest::NewStuntsTrack(folder) => {
                self.data.0 = Some(folder.clone());
                let (name, options) = (Path::new("Untitled.track"), self.options(OnBase::Own));
                self.go_on_to(Document::from_template_for(Template::Tiles, name, &options));
            }
            FileRequest::CheckDisk => self.queue(Job::CheckDisk),
            FileRequest::Verify(path) => self.queue(Job::Verify(path.clone())),
            FileRequest::DiscardRecovery(index) => self
                .recovery
                .take(*index)
                .into_iter()
                .for_each(Abandoned::discard),
            FileRequest::Recover(index) => {
                let Some(work) = self.recovery.take(*index) else {
                    return;
                };
                match work.recover() {
                    Ok(document) => {
                        self.pending.departure =
                            Some(Departure::Replace(document.into(), Some(work)))
                    }
                    Err(error) => self.say(Notice::error(error)),
                }
            }
        }
    }

    fn answer(&mut self, answer: &Answer) {
        let Some(question) = self.prompt.0.take() else {
            return;
        };
        match (question, answer) {
            (Question::SaveFirst, Answer::Yes) => self.save(Overwrite::IfUnchanged),
            (Question::SaveFirst, Answer::No) => self.depart(),
            (Question::Overwrite, Answer::Yes) => self.save(Overwrite::Always),
            (Question::Overwrite, Answer::No) => self.ask(Question::SavePath),
            (Question::SavePath, Answer::Path(path)) => {
                self.queue(Job::Save(path.clone(), Overwrite::IfUnchanged))
            }
            (Question::WrongBase(_), Answer::Yes) => self
                .pending
                .insisting
                .take()
                .into_iter()
                .for_each(|job| self.queue(job)),
            (Question::LoadOutsideChange, Answer::Yes) => self.take_outside(),
            (Question::LoadOutsideChange, _) => self.pending.declined = self.pending.outside.take(),
            _ => self.pending.departure = None,
        }
    }

    fn conclude(&mut self, outcome: Outcome, delivery: Option<Delivery>) {
        match outcome {
            Outcome::Opened(Ok(document)) => {
                self.pending.departure = Some(Departure::Replace(document, None))
            }
            Outcome::Opened(Err(error)) => self.refuse(error, Job::Open),
            Outcome::Applied(path, Ok(applied)) => {
                let name = file_name(&path);
                let notice = match self.document.0.take_applied(*applied) {
                    true => Notice::info(format!("Applied {name}")),
                    false => Notice::error(format!(
                        "{name} was not applied, because the track was edited meanwhile"
                    )),
                };
                self.say(notice);
            }
            Outcome::Applied(_, Err(error)) => self.refuse(error, Job::ApplyMod),
            Outcome::Saved(Ok(saved)) => self.mark_saved(saved, delivery),
            Outcome::Saved(Err(SaveError::ChangedOnDisk)) => self.ask(Question::Overwrite),
            Outcome::Saved(Err(error)) => {
                self.pending.departure = None;
                self.say(Notice::error(error));
            }
            Outcome::Checked(Ok(outside)) => {
                self.unreadable.0 = None;
                let declined = self
                    .pending
                    .declined
                    .as_ref()
                    .filter(|_| self.document.is_modified());
                self.pending.outside =
                    outside.filter(|new| !declined.is_some_and(|old| old.is_same_as(new)));
                if self.prompt.0 == Some(Question::LoadOutsideChange) {
                    self.prompt.0 = None;
                }
            }
            Outcome::Checked(Err(error)) => {
                let text = format!("{error}. The view shows the last good version.");
                if self.unreadable.0.replace(error.cause.to_string()).is_none() {
                    self.say(Notice::warning(text));
                }
            }
            Outcome::Verified(report) => _ = self.verified.write(Verified(report)),
            Outcome::Finished(finish) => self.commands.queue(finish),
            Outcome::Failed(words) => {
                self.pending.departure = None;
                self.say(Notice::error(words));
            }
        }
    }

    /// Takes the next step that is not waiting for a task or an answer.
    fn proceed(&mut self) {
        if !self.task.is_running()
            && let Some(job) = self.pending.jobs.pop_front()
        {
            self.start(job);
        }
        if !self.task.is_running() {
            self.errands.start_next(&mut self.task, &self.waker);
        }
        if self.task.is_running() {
            return self.frames.request();
        }
        if self.prompt.0.is_some() {
            return;
        }
        let unsaved = self.document.is_modified();
        if self.pending.departure.is_some() {
            if unsaved {
                self.ask(Question::SaveFirst)
            } else {
                self.depart()
            }
        } else if !self.document.in_gesture() {
            self.pending
                .outside
                .take_if(|outside| self.document.is_stale(outside));
            if self.pending.outside.is_some() {
                if unsaved {
                    self.ask(Question::LoadOutsideChange)
                } else {
                    self.take_outside()
                }
            }
        }
    }

    fn start(&mut self, job: Job) {
        let mut options = self.options(match job {
            Job::Open(_, base) => base,
            _ => OnBase::Own,
        });
        if let Job::OpenMap(_, map) = &job {
            options.map = Some(map.clone());
        }
        let (task, waker) = (&mut self.task, &self.waker);
        match job {
            Job::Open(path, _) | Job::OpenMap(path, _) => task.start(
                format!("Opening {}", file_name(&path)),
                waker,
                move |progress| {
                    Outcome::Opened(Document::open_with(&path, &options, progress).map(Box::new))
                },
            ),
            Job::ApplyMod(path, base) => {
                self.cancelled.write(GestureCancelled);
                let apply = self.document.0.prepare_apply(&path, base == OnBase::Any);
                task.start(
                    format!("Applying {}", file_name(&path)),
                    waker,
                    move |progress| Outcome::Applied(path, apply.run(progress).map(Box::new)),
                );
            }
            Job::Save(ref path, _) | Job::SaveMod(ref path) => {
                let (save, overwrite) = match job {
                    Job::Save(_, overwrite) => (self.document.0.prepare_save(path), overwrite),
                    _ => (self.document.0.prepare_mod(path), Overwrite::IfUnchanged),
                };
                task.start(
                    format!("Saving {}", file_name(path)),
                    waker,
                    move |progress| Outcome::Saved(save.run(overwrite, progress)),
                );
                task.mark_as_writing();
            }
            Job::CheckDisk => {
                if let Some(reload) = self.document.prepare_reload() {
                    task.start("Reading the file".into(), waker, |_| {
                        Outcome::Checked(reload.run())
                    });
                }
            }
            Job::Verify(path) => task.start(
                format!("Verifying {}", file_name(&path)),
                waker,
                move |progress| {
                    Outcome::Verified(chicane_document::verify(&path, &options, progress))
                },
            ),
        }
    }

    /// Says why a file was not read or, if its base is all that is wrong, offers to go on.
    fn refuse(&mut self, error: OpenError, again: fn(PathBuf, OnBase) -> Job) {
        if let OpenCause::SeveralMaps(maps) = error.cause {
            return self.ask(Question::WhichMap(error.path, maps));
        }
        let OpenCause::WrongBase { .. } = error.cause else {
            return self.say(Notice::error(error));
        };
        self.ask(Question::WrongBase(format!(
            "{}: {}.",
            file_name(&error.path),
            error.cause
        )));
        self.pending.insisting = Some(again(error.path, OnBase::Any));
    }

    fn queue(&mut self, job: Job) {
        if !self.pending.jobs.contains(&job) {
            self.pending.jobs.push_back(job);
        }
    }

    fn ask(&mut self, question: Question) {
        self.end_gesture();
        self.prompt.0 = Some(question);
        self.frames.request();
    }

    fn say(&mut self, notice: Notice) {
        self.notices.write(notice);
    }

    fn end_gesture(&mut self) {
        self.document.0.finish_gesture();
        self.cancelled.write(GestureCancelled);
    }

    fn save(&mut self, overwrite: Overwrite) {
        match self.document.path() {
            Some(path) => self.queue(Job::Save(path.to_owned(), overwrite)),
            None => self.ask(Question::SavePath),
        }
    }

    fn mark_saved(&mut self, saved: Saved, delivery: Option<Delivery>) {
        let name = file_name(saved.path());
        self.say(Notice::info(
            match (delivery, saved.backup().map(file_name)) {
                (Some(Delivery::Download), _) => format!("Saved {name} as a download"),
                (Some(_), Some(old)) => {
                    format!("Saved {name}. What was there is downloaded as {old}")
                }
                (None, Some(old)) => format!("Saved {name}. What was there is kept as {old}"),
                (_, None) => format!("Saved {name}"),
            },
        ));
        self.notices.write_batch(saved.needs().map(Notice::info));
        self.notices
            .write_batch(saved.warning().map(Notice::warning));
        self.document.0.mark_saved(saved);
    }

    fn take_outside(&mut self) {
        let Some(outside) = self.pending.outside.take() else {
            return;
        };
        self.end_gesture();
        self.document.0.take_outside(outside);
        self.say(Notice::info(format!(
            "Reloaded {}, which another program changed",
            self.document.name()
        )));
    }

    fn open_template(&mut self, template: Template, extension: &str) {
        self.go_on_to(Document::from_template(template, extension));
    }

    fn options(&self, base: OnBase) -> OpenOptions {
        let mut options = OpenOptions::default();
        (options.any_base, options.data) = (base == OnBase::Any, self.data.0.clone());
        options.folders = Vec::from_iter(self.access.0.iter().flat_map(|page| page.folders()));
        options.archives = [&options.folders[..], &self.archives.0].concat();
        options
    }

    fn go_on_to(&mut self, made: Result<Document, OpenError>) {
        self.pending.departure = match made {
            Ok(document) => Some(Departure::Replace(document.into(), None)),
            Err(error) => return self.say(Notice::error(error)),
        };
    }

    /// Leaves the document: it is saved, or the user has given it up.
    fn depart(&mut self) {
        let Some(departure) = self.pending.departure.take() else {
            return;
        };
        self.end_gesture();
        self.recovery.discard_journal();
        match departure {
            Departure::Quit => _ = self.exit.write(AppExit::Success),
            Departure::Replace(document, recovered_from) => {
                self.document.0 = *document;
                (self.pending.outside, self.pending.declined) = (None, None);
                self.unreadable.0 = None;
                self.replaced.write(DocumentReplaced);
                if let Some(work) = recovered_from {
                    self.recovery.take_over(work, &self.folder, &self.document);
                    self.say(Notice::info(format!(
                        "Recovered {}. It is not saved yet.",
                        self.document.name()
                    )));
                }
                // The file may have been written since it was read, if only by the save just made.
                self.queue(Job::CheckDisk);
            }
        }
    }
}
