//! The week's festival, which takes tributes for points and pays by tiers.

use crate::{
    Count, Refusal, Village,
    catalog::{Cost, Festival},
    ids::{FestivalId, ItemId},
    refusal::require,
    units::count_up,
};

impl<'a> Village<'a> {
    /// None if the tables have no festival.
    pub fn festival(&self) -> Option<(FestivalId, &'a Festival)> {
        let mut rotation = self.catalog.recurring.festivals.iter();
        let turn = self.player.week.number.checked_rem(rotation.len() as u64)?;
        rotation.nth(turn as usize)
    }

    pub(crate) fn offer(&mut self, item: ItemId, count: Count) -> Result<(), Refusal> {
        self.item(item)?;
        let (_, festival) = self.festival().ok_or(Refusal::NoFestival)?;
        let each = festival.points.get(&item).ok_or(Refusal::NotATribute)?;
        let tiers_paid = self.player.week.tiers_paid as usize;
        require(tiers_paid < festival.tiers.len(), Refusal::FestivalComplete)?;
        self.pay(&Cost::of(item, count.get()))?;

        let points = each.saturating_mul(count.get());
        count_up(&mut self.player.week.points, points);
        count_up(&mut self.outcome.points, points);
        for tier in festival.tiers.iter().skip(tiers_paid) {
            if tier.points > self.player.week.points {
                break;
            }
            self.player.week.tiers_paid += 1;
            self.gain(&tier.reward)?;
        }
        Ok(())
    }
}
