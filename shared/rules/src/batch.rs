//! Several commands at one instant, all of them or none.
//!
//! A refused batch costs nothing, so its refusal must tell nothing of a draw that is still to
//! come. No command therefore sees what an appraisal, a harvest or a ration of its own batch
//! draws: that arrives when the batch ends, and the end cannot be refused. What lay in a pouch
//! before the batch has been earned already, and is there as soon as it is collected.

use std::{
    collections::BTreeMap,
    mem::{replace, take},
};

use crate::{
    Applied, Catalog, Command, Outcome, Player, Refusal, Village,
    catalog::Items,
    ids::{ItemId, VillagerId},
    outcome::merge,
    units::{Timestamp, count_up},
    work::pouches::Strikes,
};

/// A batch that is under way, for a caller with work of its own between the commands. Pass each
/// step the player that the last one gave, and keep none of them but the one from `finish`.
#[derive(Debug, Default)]
pub struct Batch {
    pending: Pending,
}

/// The instant draws that have been paid for, and have not arrived.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Pending {
    pub appraisals: Vec<(ItemId, u64)>,
    /// The units of harvests. They are drawn after those in the villager's pouch if that is
    /// collected, because the villager's figures may change then.
    pub harvests: BTreeMap<VillagerId, u64>,
    pub strikes: BTreeMap<VillagerId, Strikes>,
    /// What has been drawn of the harvests and of the strikes.
    pub harvested: Items,
    pub looted: Items,
}

/// The first command of a batch that was refused.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BatchRefusal {
    pub index: usize,
    pub refusal: Refusal,
}

/// Runs a whole batch. The outcome is the totals.
pub fn apply_all(
    catalog: &Catalog,
    player: &Player,
    now: Timestamp,
    commands: &[Command],
) -> Result<Applied, BatchRefusal> {
    let mut batch = Batch::default();
    let mut total = Applied { player: player.clone(), outcome: Outcome::default(), changed: false };
    for (index, command) in commands.iter().enumerate() {
        let step = batch.apply(catalog, &total.player, now, command);
        total.add(step.map_err(|refusal| BatchRefusal { index, refusal })?);
    }
    total.add(batch.finish(catalog, &total.player, now));
    Ok(total)
}

impl Applied {
    fn add(&mut self, step: Self) {
        self.player = step.player;
        self.outcome.add(&step.outcome);
        self.changed |= step.changed;
    }
}

impl Batch {
    /// Like [`apply`](crate::apply), less what the command draws at once.
    pub fn apply(
        &mut self,
        catalog: &Catalog,
        player: &Player,
        now: Timestamp,
        command: &Command,
    ) -> Result<Applied, Refusal> {
        let mut village = Village::at(catalog, player.clone(), now);
        // No time passes after a batch's first command, so the others need no second copy.
        let caught_up = (village.player != *player).then(|| village.player.clone());
        village.pending = self.pending.clone();
        village.run(command)?;
        self.pending = take(&mut village.pending);
        Ok(village.into_applied(caught_up.as_ref().unwrap_or(player)))
    }

    /// Hands over all that the batch has drawn.
    pub fn finish(self, catalog: &Catalog, player: &Player, now: Timestamp) -> Applied {
        let mut village = Village::at(catalog, player.clone(), now);
        let before = village.player.clone();
        village.pending = self.pending;
        village.deliver_draws();
        village.into_applied(&before)
    }
}

impl Village<'_> {
    /// A refusal here would depend on the draws, so what does not fit under
    /// [`MAX_AMOUNT`](crate::MAX_AMOUNT) is lost instead.
    pub(crate) fn deliver_draws(&mut self) {
        if self.pending == Pending::default() {
            return;
        }
        let undelivered = self.clone();
        if self.try_to_deliver_draws().is_ok() {
            return;
        }
        *self = undelivered;
        let (gold, warehouse) = (take(&mut self.player.gold), take(&mut self.player.warehouse));
        // With those two out of the way, only draws that alone pass the limit are cut short.
        _ = self.try_to_deliver_draws();
        count_up(&mut self.player.gold.0, gold.0);
        let overflow = replace(&mut self.player.warehouse, warehouse);
        merge(&mut self.player.warehouse, &overflow);
    }

    fn try_to_deliver_draws(&mut self) -> Result<(), Refusal> {
        // First, because an artifact changes the figures that they are drawn by.
        for id in self.pending.harvests.keys().copied().collect::<Vec<_>>() {
            self.draw_harvests(id)?;
        }
        let Pending { appraisals, harvested, looted, .. } = take(&mut self.pending);
        self.stow(&harvested)?;
        merge(&mut self.outcome.gained.items, &harvested);
        self.stow(&looted)?;
        merge(&mut self.outcome.collected, &looted);
        appraisals.into_iter().try_for_each(|(relic, count)| self.draw_appraisals(relic, count))
    }
}
