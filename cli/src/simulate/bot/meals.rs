//! Who eats what.

use maeul_rules::{
    Command, ItemId, Millis, Resident, Village,
    catalog::{Boost, Dish, Effect, Item, Items},
};

use super::{needs::count, orders};
use crate::simulate::{game::Game, worth};

/// The most of one dish that a visit serves. Each is a tap, and a person tires of them.
pub const SERVINGS: u64 = 3;

/// The dishes that the bot cooks for every visit: those that add most for one tap.
pub fn is_on_the_menu(item: &Item) -> bool {
    item.dish().is_some_and(|dish| {
        matches!(
            dish.effect,
            Effect::Harvest(_)
                | Effect::Buff { boost: Boost::PouchCap(_) | Boost::LootBonus(_), .. }
        )
    })
}

/// Whatever is in the bag, each to the eater with the richest pouch whom it helps. Fighting food
/// is kept while an order waits to be won.
pub fn serve(game: &Game<'_>, served: &mut Items, absence: Millis) -> Option<Command> {
    let village = &game.village;
    let catalog = village.catalog();
    let is_kept = |item| orders::is_fighting_food(item) && orders::next_challenge(game).is_some();
    let (villager, food) = village.player().bag.keys().find_map(|&food| {
        let item = catalog.items.get(food)?;
        let dish = item.dish()?;
        let is_untasted = game.progress.untasted.contains(&food);
        if !is_untasted && (count(served, food) >= SERVINGS || is_kept(item)) {
            return None;
        }
        let mut eaters = eaters(village, food, dish).into_iter();
        let eater = eaters.find(|eater| {
            (is_untasted || helps(dish, eater, village, absence))
                && village.edible(eater).any(|id| id == food)
        })?;
        Some((eater.id, food))
    })?;
    *served.entry(food).or_default() += 1;
    Some(Command::Eat { villager, food })
}

/// Those whom it suits and who are not still under it, the richest pouch first.
fn eaters<'a>(village: &'a Village<'_>, food: ItemId, dish: &Dish) -> Vec<Resident<'a>> {
    let catalog = village.catalog();
    let suited = catalog.candidates.iter().filter(|(_, it)| dish.suits(it.job, it.talent.kind()));
    let mut eaters: Vec<_> = suited
        .filter_map(|(id, _)| village.resident(id).ok())
        .filter(|eater| eater.villager.buffs.iter().all(|buff| buff.source != food))
        .map(|eater| (worth::of_pouch(catalog, &eater), eater))
        .collect();
    eaters.sort_by(|(a, _), (b, _)| b.total_cmp(a));
    eaters.into_iter().map(|(_, eater)| eater).collect()
}

/// A larger pouch helps one who would be full by the next visit, and a faster pace one who would not.
fn helps(dish: &Dish, eater: &Resident<'_>, village: &Village<'_>, absence: Millis) -> bool {
    let Effect::Buff { boost, .. } = dish.effect else { return true };
    let will_be_full = || {
        let full_at = eater.pouch().and_then(|pouch| pouch.full_at);
        full_at.is_none_or(|full_at| full_at <= village.now() + absence)
    };
    match boost {
        Boost::PouchCap(_) => will_be_full(),
        Boost::GatherRate(_) | Boost::WarriorAtk(_) | Boost::DamageReduction(_) => !will_be_full(),
        Boost::LootBonus(_) => true,
    }
}
