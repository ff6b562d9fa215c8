//! The journal of this editor's work, and the journals that dead editors left.

use bevy::prelude::*;
use chicane_core::{Notice, UserFolder};
use chicane_document::{Abandoned, Document, Journal};

use crate::OpenDocument;

const FOLDER: &str = "recovery";

/// Keeps unsaved work safe from a crash.
#[derive(Resource, Default)]
pub struct Recovery {
    journal: Option<Journal>,
    offers: Vec<Abandoned>,
}

impl Recovery {
    /// The unsaved work that other editors left behind, newest first.
    pub fn offers(&self) -> &[Abandoned] {
        &self.offers
    }

    pub(crate) fn look(&mut self, folder: &UserFolder) {
        self.offers.clear();
        self.offers
            .extend(folder.join(FOLDER).into_iter().flat_map(Abandoned::find));
    }

    pub(crate) fn take(&mut self, index: usize) -> Option<Abandoned> {
        (index < self.offers.len()).then(|| self.offers.remove(index))
    }

    pub(crate) fn discard_journal(&mut self) {
        self.journal.take().into_iter().for_each(Journal::discard);
    }

    /// Drops the journal that a document came from, once the new one holds the same work.
    pub(crate) fn take_over(&mut self, old: Abandoned, folder: &UserFolder, document: &Document) {
        if let Some(journal) = self.record(folder, document) {
            journal.flush();
            if journal.take_error().is_none() {
                old.discard();
            }
        }
    }

    fn record(&mut self, folder: &UserFolder, document: &Document) -> Option<&mut Journal> {
        if self.journal.is_none() {
            self.journal = Some(Journal::start(&folder.join(FOLDER)?, document));
        }
        let journal = self.journal.as_mut()?;
        journal.record(document);
        Some(journal)
    }
}

pub(crate) fn look_for_work(mut recovery: ResMut<Recovery>, folder: Res<UserFolder>) {
    recovery.look(&folder);
}

pub(crate) fn record(
    mut recovery: ResMut<Recovery>,
    folder: Res<UserFolder>,
    document: Res<OpenDocument>,
    exits: MessageReader<AppExit>,
    mut notices: MessageWriter<Notice>,
) {
    // The journal was discarded on the way out, and must not start again.
    if !exits.is_empty() {
        return;
    }
    if let Some(error) = recovery
        .record(&folder, &document)
        .and_then(|journal| journal.take_error())
    {
        notices.write(Notice::error(error));
    }
}
