//! After an import or an export, a workbook and a folder hold the same edits, and either may publish
//! them. So each source keeps what it has published, for the other to read.

use std::collections::VecDeque;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::{
    deployment::Deployment,
    publication::{MAX_PUBLICATIONS, Publication},
};

/// Both lists are of every deployment, oldest first.
#[derive(Default, Serialize, Deserialize)]
pub struct Journal {
    own: VecDeque<Publication>,
    /// What other sources have published of edits that this one has held.
    others: VecDeque<Publication>,
}

impl Journal {
    /// For a folder that has been pulled again, and so holds nobody's edits.
    pub fn own_part(self) -> Self {
        Self { own: self.own, others: VecDeque::new() }
    }

    pub fn add(&mut self, publication: Publication) {
        keep(&mut self.own, publication);
    }

    /// An exported workbook starts with its folder's journal, so it knows that much.
    pub fn unknown_to(&self, other: &Self) -> Vec<Publication> {
        self.own.iter().filter(|it| !other.own.contains(it)).cloned().collect()
    }

    /// As that, with what this folder has heard from other workbooks.
    pub fn news_for(&self, workbook: &Self) -> Vec<Publication> {
        let is_its_own =
            |it: &Publication| workbook.own.iter().any(|own| own.edition == it.edition);
        let heard = self.others.iter().filter(|it| !is_its_own(it)).cloned();
        self.unknown_to(workbook).into_iter().chain(heard).collect()
    }

    pub fn hear_of(&mut self, publications: impl IntoIterator<Item = Publication>) {
        for publication in publications.into_iter().filter(|it| !it.is_empty()) {
            keep(&mut self.others, publication);
        }
    }

    pub fn into_others(self) -> impl Iterator<Item = Publication> {
        self.others.into_iter()
    }

    pub async fn others_in(&self, deployment: &Deployment) -> Result<Vec<&Publication>> {
        let mut found = Vec::new();
        for publication in &self.others {
            if deployment.state_of(&publication.edition).await?.is_some() {
                found.push(publication);
            }
        }
        Ok(found)
    }
}

fn keep(list: &mut VecDeque<Publication>, publication: Publication) {
    list.retain(|it| *it != publication);
    list.push_back(publication);
    if list.len() > MAX_PUBLICATIONS {
        list.pop_front();
    }
}
