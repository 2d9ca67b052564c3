//! Whether a command is still the deal that its player saw.

use crate::{
    Catalog, Command, Player, Timestamp, Village,
    catalog::{Cost, Reward},
    progression::traits::points_spent,
};

/// What the tables ask for a command, and what they give for a sale. With a count, for each.
#[derive(Default)]
struct Deal {
    price: Reward,
    proceeds: Reward,
}

/// Whether the command costs more under `active` than under `seen`, or as a sale pays less. If
/// the tables that were seen are not known, or had no such deal, any price is too high.
pub fn price_changed(
    seen: Option<&Catalog>,
    active: &Catalog,
    player: &Player,
    now: Timestamp,
    command: &Command,
) -> bool {
    let deal_in = |catalog| Village::at(catalog, player.clone(), now).deal(command);
    let Some(new) = deal_in(active) else { return false };
    match seen.and_then(deal_in) {
        Some(old) => exceeds(&new.price, &old.price) || exceeds(&old.proceeds, &new.proceeds),
        None => true,
    }
}

/// Whether the command would buy a level or a rank above `up_to`, or reset more ranks than that.
/// Those prices rise with the player's own progress, which another device may have advanced.
pub fn goes_past(catalog: &Catalog, player: &Player, command: &Command, up_to: u32) -> bool {
    let villager = |id| player.villagers.get(id);
    let present = if let Command::LevelUp { villager: id } = command {
        villager(id).map(|villager| villager.level)
    } else if let Command::Enchant { villager: id } = command {
        villager(id).map(|villager| villager.enchant)
    } else if let Command::Improve { villager: id, facility } = command {
        villager(id).map(|villager| villager.facility_rank(*facility))
    } else {
        return *command == Command::ResetTraits && points_spent(catalog, player) > up_to;
    };
    present.is_some_and(|present| present >= up_to)
}

/// In any part: a price that moves from gold to seals has risen.
fn exceeds(one: &Reward, other: &Reward) -> bool {
    one.gold > other.gold
        || one.seals > other.seals
        || one.items.iter().any(|(item, count)| count > other.items.get(item).unwrap_or(&0))
}

impl Village<'_> {
    /// None if the tables set no price for it, or it would be refused whatever the price.
    fn deal(&self, command: &Command) -> Option<Deal> {
        let catalog = self.catalog;
        let resident = |id| self.resident(id).ok();
        let gold = |gold| Reward { gold, ..Reward::default() };
        let costs = |Cost { gold, items }: &Cost| {
            buying(Reward { gold: *gold, items: items.clone(), ..Reward::default() })
        };
        Some(match *command {
            Command::Recruit { villager } => {
                let candidate = catalog.candidates.get(villager)?;
                buying(Reward { seals: candidate.seals, ..gold(candidate.gold) })
            }
            Command::Unlock { unlock } => costs(&catalog.unlocks.get(unlock)?.cost),
            Command::LevelUp { villager } => costs(&self.level_cost(&resident(villager)?).ok()?),
            Command::Enchant { villager } => costs(self.enchant_cost(&resident(villager)?).ok()?),
            Command::Improve { villager, facility } => {
                costs(self.facility_cost(&resident(villager)?, facility).ok()?)
            }
            Command::ResetTraits => costs(&self.trait_reset_cost().ok()?),
            Command::Craft { item, .. } => {
                let items = catalog.items.get(item)?.recipe.as_ref()?.ingredients.clone();
                buying(Reward { items, ..Reward::default() })
            }
            Command::Appraise { item, .. } => buying(gold(catalog.relics.get(item)?.gold)),
            Command::Exchange { offer } => {
                let offer = catalog.exchange.get(offer)?;
                let price = Reward { seals: offer.seals, ..Reward::default() };
                Deal { price, proceeds: offer.reward.clone() }
            }
            Command::Sell { item, .. } => selling(gold(catalog.items.get(item)?.price)),
            Command::Dismiss { villager } => selling(gold(self.refund(&resident(villager)?)?)),
            Command::Settle { .. }
            | Command::Eat { .. }
            | Command::Equip { .. }
            | Command::Unequip { .. }
            | Command::Assign { .. }
            | Command::Train { .. }
            | Command::Move { .. }
            | Command::Lock { .. }
            | Command::Claim { .. }
            | Command::ClaimDaily { .. }
            | Command::Subjugate { .. }
            | Command::OfferTribute { .. }
            | Command::WatchAd { .. }
            | Command::Grant { .. }
            | Command::TakeBack { .. }
            | Command::Charge { .. }
            | Command::Post { .. } => return None,
        })
    }
}

fn buying(price: Reward) -> Deal {
    Deal { price, ..Deal::default() }
}

fn selling(proceeds: Reward) -> Deal {
    Deal { proceeds, ..Deal::default() }
}
