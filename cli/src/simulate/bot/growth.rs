//! What lasts: missions, unlocks, recruits, equipment, facilities and levels.

use maeul_rules::{
    Command, ItemId, MissionState, Resident, UnlockId, Village, VillagerId,
    catalog::{Candidate, Cost, Facility, JobKind, Unlock},
};

use super::needs::Needs;

pub fn claim(village: &Village<'_>) -> Option<Command> {
    let mut missions = village.catalog().missions.iter();
    let (mission, _) = missions
        .find(|(id, row)| village.mission_progress(*id, row).state == MissionState::Claimable)?;
    Some(Command::Claim { mission })
}

pub fn unlock(village: &Village<'_>) -> Option<Command> {
    let mut unlocks = village.catalog().unlocks.iter();
    let (unlock, _) = unlocks
        .find(|(id, row)| is_next(village, *id, row) && village.shortfall(&row.cost).is_empty())?;
    Some(Command::Unlock { unlock })
}

/// Whether only its cost stands in the way.
pub fn is_next(village: &Village<'_>, id: UnlockId, unlock: &Unlock) -> bool {
    let opened = &village.player().unlocks;
    !opened.contains(&id)
        && unlock.requires.iter().all(|id| opened.contains(id))
        && village.excluded_by(id).is_empty()
}

pub fn recruit(village: &Village<'_>) -> Option<Command> {
    let (villager, candidate) = next_recruit(village)?;
    (candidate.gold <= village.player().gold).then_some(Command::Recruit { villager })
}

/// The dearest crafter within reach: the worst use of a new player's gold.
pub fn squander(village: &Village<'_>) -> Option<Command> {
    let (villager, _) = on_offer(village)
        .filter(|(_, it)| it.talent.kind() == JobKind::Crafter && it.gold <= village.player().gold)
        .max_by_key(|(_, it)| it.gold)?;
    Some(Command::Recruit { villager })
}

/// The cheapest of the job that has the fewest, with crafters one step behind.
fn next_recruit<'a>(village: &Village<'a>) -> Option<(VillagerId, &'a Candidate)> {
    let candidates = &village.catalog().candidates;
    on_offer(village).min_by_key(|(_, it)| {
        let recruited = village.player().villagers.keys().filter_map(|id| candidates.get(*id));
        let colleagues = recruited.filter(|other| other.job == it.job).count();
        (colleagues + usize::from(it.talent.kind() == JobKind::Crafter), it.gold)
    })
}

/// Those whom the player has the seals for.
fn on_offer<'a>(village: &Village<'a>) -> impl Iterator<Item = (VillagerId, &'a Candidate)> {
    let player = village.player();
    let candidates = village.catalog().candidates.iter();
    candidates.filter(|(id, it)| it.seals <= player.seals && !player.villagers.contains_key(id))
}

pub fn equip(village: &Village<'_>) -> Option<Command> {
    let items = &village.catalog().items;
    let bag = village.player().bag.keys();
    let mut spares = bag.filter(|id| items.get(**id).is_some_and(|it| it.equipment().is_some()));
    spares.find_map(|&item| {
        let wearer = village.residents().find(|it| is_upgrade(village, it, item))?;
        Some(Command::Equip { villager: wearer.id, item })
    })
}

/// Whether an item fits a villager and has more bonus than what is in its slot.
pub fn is_upgrade(village: &Village<'_>, wearer: &Resident<'_>, item: ItemId) -> bool {
    let equipment = |id| village.catalog().items.get(id)?.equipment();
    let bonus = |id| equipment(id).map(|it| it.speed + it.pouch + it.attack + it.health);
    equipment(item).is_some_and(|new| {
        let worn = wearer.villager.equipment.get(&new.slot);
        new.fits(wearer.candidate) && bonus(item) > worn.and_then(|id| bonus(*id))
    })
}

/// The lowest rank first.
pub fn improve(village: &Village<'_>, needs: &Needs) -> Option<Command> {
    let residents: Vec<_> = village.residents().collect();
    let choices = residents.iter().flat_map(|it| Facility::ALL.map(|facility| (it, facility)));
    let (resident, facility) = choices
        .filter(|(it, facility)| {
            village.facility_cost(it, *facility).is_ok_and(|cost| {
                cost.gold <= village.player().gold && needs.can_spare(village, cost)
            })
        })
        .min_by_key(|(it, facility)| it.villager.facility_rank(*facility))?;
    Some(Command::Improve { villager: resident.id, facility })
}

/// An enchant scales equipment, so it is no use to a villager who has none.
pub fn enchant_cost<'a>(village: &Village<'a>, resident: &Resident<'_>) -> Option<&'a Cost> {
    village.enchant_cost(resident).ok().filter(|_| !resident.villager.equipment.is_empty())
}

/// The cheapest level or enchant, unless the gold is being saved for a recruit.
pub fn invest(village: &Village<'_>, needs: &Needs) -> Option<Command> {
    let saved = next_recruit(village).map_or(0, |(_, candidate)| candidate.gold.0);
    let offers = village.residents().flat_map(|it| {
        let level = level_price(village, &it);
        let enchant = enchant_cost(village, &it).filter(|cost| needs.can_spare(village, cost));
        [
            level.map(|gold| (gold, Command::LevelUp { villager: it.id })),
            enchant.map(|cost| (cost.gold.0, Command::Enchant { villager: it.id })),
        ]
    });
    let (gold, command) = offers.flatten().min_by_key(|(gold, _)| *gold)?;
    (gold.saturating_add(saved) <= village.player().gold.0).then_some(command)
}

/// What the next recruit or level costs: the measure of a sum that matters.
pub fn next_price(village: &Village<'_>) -> u64 {
    let recruit = next_recruit(village).map(|(_, candidate)| candidate.gold.0);
    let level = || village.residents().filter_map(|it| level_price(village, &it)).min();
    recruit.or_else(level).unwrap_or(0)
}

fn level_price(village: &Village<'_>, resident: &Resident<'_>) -> Option<u64> {
    village.level_offer(resident).map(|cost| cost.gold.0)
}
