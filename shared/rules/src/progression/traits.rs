//! Account levels, and the traits that their points buy.

use crate::{
    Catalog, Player, Refusal, Village,
    catalog::{Cost, TraitEffect},
    ids::TraitId,
    refusal::require,
    units::Gold,
};

/// Where the account stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Standing {
    pub level: u32,
    /// The total experience at which this level began.
    pub reached_at: u64,
    /// The total experience of the next level. None at the cap.
    pub next_at: Option<u64>,
    /// One for each level, less those that are spent.
    pub points: u32,
}

impl Village<'_> {
    pub fn standing(&self) -> Standing {
        let settings = &self.catalog.settings;
        let (mut level, mut reached_at) = (1, 0_u64);
        let next_at = loop {
            let step = u64::from(settings.account_level_step) * u64::from(level);
            match (level < settings.account_level_cap).then(|| reached_at.saturating_add(step)) {
                Some(next) if next <= self.player.counters.experience => {
                    (level, reached_at) = (level + 1, next);
                }
                next => break next,
            }
        };
        Standing {
            level,
            reached_at,
            next_at,
            points: level.saturating_sub(points_spent(self.catalog, &self.player)),
        }
    }

    pub fn trait_reset_cost(&self) -> Result<Cost, Refusal> {
        let ranks = points_spent(self.catalog, &self.player);
        require(ranks > 0, Refusal::NothingToReset)?;
        let gold = self.catalog.settings.trait_reset_gold.0.saturating_mul(ranks.into());
        Ok(Cost { gold: Gold(gold), ..Cost::default() })
    }

    /// Whoever is at a site that a trait opened stays there.
    pub(crate) fn reset_traits(&mut self) -> Result<(), Refusal> {
        self.pay(&self.trait_reset_cost()?)?;
        self.settle(None)?;
        self.player.traits.clear();
        self.renew_bonuses();
        Ok(())
    }

    /// The traits that can take another rank now.
    pub fn trainable(&self) -> impl Iterator<Item = TraitId> {
        let points = self.standing().points;
        self.catalog
            .traits
            .iter()
            .map(|(id, _)| id)
            .filter(move |id| self.training(*id, points).is_ok())
    }

    pub(crate) fn train(&mut self, id: TraitId) -> Result<(), Refusal> {
        match self.training(id, self.standing().points)? {
            TraitEffect::Speed(industry, _) | TraitEffect::Yield(industry, _) => {
                self.collect_industries(|worked| worked == industry)?;
            }
            TraitEffect::CommonYield(_) => self.settle(None)?,
            TraitEffect::Sites(_) => {}
        }
        self.give_up_a_removed_rank_if_needed();
        *self.player.traits.entry(id).or_default() += 1;
        self.renew_bonuses();
        Ok(())
    }

    /// A removed rank's point is free. Spending it gives that rank up for good,
    /// or the rank would come back with a rollback, and the point be spent twice.
    fn give_up_a_removed_rank_if_needed(&mut self) {
        let held: u64 = self.player.traits.values().copied().map(u64::from).sum();
        if held < self.standing().level.into() {
            return;
        }
        let max_rank = |id| self.catalog.traits.get(id).map_or(0, |row| row.max_rank);
        let mut ranks = self.player.traits.iter_mut();
        if let Some((_, rank)) = ranks.rfind(|(id, rank)| **rank > max_rank(**id)) {
            *rank -= 1;
        }
        self.player.traits.retain(|_, rank| *rank > 0);
    }

    fn training(&self, id: TraitId, points: u32) -> Result<TraitEffect, Refusal> {
        let row = self.catalog.traits.get(id).ok_or(Refusal::UnknownId)?;
        require(self.player.trait_rank(id) < row.max_rank, Refusal::MaxRank)?;
        require(points > 0, Refusal::NotEnoughPoints)?;
        Ok(row.effect)
    }
}

/// Ranks that the catalog no longer has give their points back.
pub(crate) fn points_spent(catalog: &Catalog, player: &Player) -> u32 {
    let ranks = catalog.traits.iter().map(|(id, row)| player.trait_rank(id).min(row.max_rank));
    ranks.fold(0, u32::saturating_add)
}
