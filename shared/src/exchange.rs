//! The exchange, where seals buy gold and items up to a weekly limit.

use crate::{Refusal, Village, catalog::ExchangeOffer, ids::OfferId, refusal::require};

impl Village<'_> {
    /// How many more times it can be bought this week.
    pub fn exchanges_left(&self, id: OfferId, offer: &ExchangeOffer) -> u32 {
        let bought = self.player.week.exchanged.get(&id).copied().unwrap_or(0);
        offer.weekly_limit.saturating_sub(bought)
    }

    pub(crate) fn exchange(&mut self, id: OfferId) -> Result<(), Refusal> {
        let offer = self.catalog.recurring.exchange.get(id).ok_or(Refusal::UnknownId)?;
        require(self.exchanges_left(id, offer) > 0, Refusal::SoldOut)?;
        self.pay_seals(offer.seals)?;
        *self.player.week.exchanged.entry(id).or_default() += 1;
        self.gain(&offer.reward)
    }
}
