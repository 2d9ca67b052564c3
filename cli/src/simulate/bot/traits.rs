//! Where the trait points go.

use std::collections::BTreeMap;

use maeul_rules::{
    Command, IndustryId, TraitId, Village,
    catalog::{Trait, TraitEffect},
};

use crate::simulate::game::Game;

/// A reset is worth its taps once this many ranks would go elsewhere.
const MISPLACED_RANKS: u32 = 3;

pub fn train(village: &Village<'_>) -> Option<Command> {
    let trainable: Vec<_> = village.trainable().collect();
    if trainable.is_empty() {
        return None;
    }
    let id = best(village, &workers(village), &trainable, &village.player().traits)?;
    Some(Command::Train { id })
}

/// Once, when the last point is spent, if the village has come to work in other industries.
pub fn reset(game: &Game<'_>) -> Option<Command> {
    let village = &game.village;
    let standing = village.standing();
    if game.uses.has_reset_traits() || standing.next_at.is_some() || standing.points > 0 {
        return None;
    }
    let ideal = ideal_ranks(village, standing.level);
    let lacking =
        ideal.iter().map(|(id, rank)| rank.saturating_sub(village.player().trait_rank(*id)));
    let is_worth_it = lacking.sum::<u32>() >= MISPLACED_RANKS;
    let can_pay = village.trait_reset_cost().ok()?.gold <= village.player().gold;
    (is_worth_it && can_pay).then_some(Command::ResetTraits)
}

fn ideal_ranks(village: &Village<'_>, points: u32) -> BTreeMap<TraitId, u32> {
    let workers = workers(village);
    let mut ranks = BTreeMap::new();
    for _ in 0..points {
        let rows = village.catalog().traits.iter();
        let open = rows.filter(|(id, row)| ranks.get(id).is_none_or(|rank| *rank < row.max_rank));
        let open: Vec<_> = open.map(|(id, _)| id).collect();
        let Some(id) = best(village, &workers, &open, &ranks) else { break };
        *ranks.entry(id).or_default() += 1;
    }
    ranks
}

/// New sites first. Then the trait that helps the most workers for each rank that it has.
fn best(
    village: &Village<'_>,
    workers: &BTreeMap<IndustryId, u32>,
    among: &[TraitId],
    ranks: &BTreeMap<TraitId, u32>,
) -> Option<TraitId> {
    let merit = |id: TraitId, row: &Trait| {
        let next_rank = f64::from(ranks.get(&id).copied().unwrap_or(0) + 1);
        let at_work = |industry| workers.get(&industry).copied().unwrap_or(0);
        let help = match row.effect {
            TraitEffect::Sites(_) => f64::from(u32::MAX),
            TraitEffect::Speed(of, add) | TraitEffect::Yield(of, add) => {
                f64::from(at_work(of)) * f64::from(add.0)
            }
            TraitEffect::CommonYield(add) => {
                f64::from(workers.values().sum::<u32>()) * f64::from(add.0)
            }
        };
        help / next_rank
    };
    let rows = among.iter().filter_map(|id| Some((*id, village.catalog().traits.get(*id)?)));
    let merits = rows.map(|(id, row)| (id, merit(id, row)));
    merits.min_by(|(_, a), (_, b)| b.total_cmp(a)).map(|(id, _)| id)
}

fn workers(village: &Village<'_>) -> BTreeMap<IndustryId, u32> {
    let mut workers = BTreeMap::new();
    for worker in village.residents().filter_map(|resident| resident.worker) {
        *workers.entry(worker.site.industry).or_default() += 1;
    }
    workers
}
