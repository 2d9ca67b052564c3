//! What the targets share: whatever a parser lets through must be playable.

use std::sync::LazyLock;

use maeul_data::GameData;
use maeul_rules::{
    Catalog, Command, Count, Gold, Millis, Player, Seals, Timestamp, Village, apply,
};

pub static SHIPPED: LazyLock<GameData> = LazyLock::new(|| maeul_data::embedded().unwrap());
pub static VETERAN: LazyLock<Player> = LazyLock::new(veteran);

/// Long enough for units and hits, and short enough that the fastest tables take few draws.
const WAIT: Millis = Millis(60_000);

/// Looks at a village as a reply does, a minute later, and tries one command of several kinds.
pub fn play(catalog: &Catalog, mut player: Player) -> Player {
    let now = player.time + WAIT;
    let village = Village::at(catalog, player.clone(), now);
    let mut commands = vec![Command::Settle { villager: None }];
    for resident in village.residents() {
        let villager = resident.id;
        let _ = (resident.pouch(), resident.recovers_at());
        for (_, order) in village.orders_for(&resident) {
            let _ = village.damage_against(&resident, order);
        }
        let site = village.assignable(&resident).last();
        commands
            .extend(village.edible(&resident).last().map(|food| Command::Eat { villager, food }));
        commands.extend(site.map(|site| Command::Assign { villager, site }));
        commands.push(Command::LevelUp { villager });
    }
    let _ = (village.standing(), village.day_ends_at(), village.week_ends_at());
    if let (Some((item, _)), Some(count)) = (village.appraisable().next(), Count::new(2)) {
        commands.push(Command::Appraise { item, count });
    }
    commands.extend(catalog.dailies.iter().map(|(daily, _)| Command::ClaimDaily { daily }));
    commands.extend(catalog.exchange.iter().map(|(offer, _)| Command::Exchange { offer }));
    commands.push(Command::ResetTraits);

    for command in commands {
        if let Ok(applied) = apply(catalog, &player, now, &command) {
            player = applied.player;
        }
    }
    player
}

/// Has every unlock, some of each item, and a third of the roster at work.
fn veteran() -> Player {
    let catalog = &SHIPPED.catalog;
    let mut player = Player::new(catalog, 7, Timestamp(1_800_000_000_000));
    (player.gold, player.seals) = (Gold(1_000_000_000), Seals(1000));
    player.bag = catalog.items.iter().map(|(id, _)| (id, 100)).collect();
    player.unlocks = catalog.unlocks.iter().map(|(id, _)| id).collect();
    for (villager, _) in catalog.candidates.iter().step_by(3) {
        player =
            apply(catalog, &player, player.time, &Command::Recruit { villager }).unwrap().player;
    }
    play(catalog, player)
}
