use maeul_rules::{
    ArtifactId, Gold, ItemId, UnlockId,
    catalog::{Artifact, ArtifactStat, Enemy, FacilityGate, Features, Find, Order, Relic, Table},
};

use super::values::{gold_and_items, icon, permille, sorted, text};
use crate::tables::{
    choices::Answer,
    schema::{AppraisalRow, ArtifactRow, FacilityRow, OrderRow, RecipeRow, RelicRow, UnlockRow},
    set::Tables,
    settings::SettingValues,
};

pub(super) fn features(tables: &Tables, settings: &SettingValues) -> Features {
    let shared = tables.rows().filter(|row: &RecipeRow| row.shared.is(Answer::Yes));
    let exclusive = tables.rows().filter(|row: &UnlockRow| row.excluded_by.is_filled());
    let mut features = Features::default();
    features.shared_recipes = shared.map(|row| row.item.get()).collect();
    features.orders = tables.rows().map(order).collect();
    features.relics = relics(tables);
    features.artifacts = tables.rows().map(artifact).collect();
    features.facility_gates = facility_gates(tables);
    features.excluded_by = exclusive.map(excluded_by).collect();
    features.trait_reset_gold = Gold(settings.trait_reset_gold);
    features
}

fn order(row: OrderRow) -> (ItemId, Order) {
    let order = Order {
        enemy: Enemy {
            name: text(row.enemy, row.enemy_en),
            icon: icon(row.icon),
            health: row.health.get(),
            damage: row.damage.get(),
        },
        reward: gold_and_items(row.gold, row.items, row.counts),
        unlock: row.unlock.maybe(),
    };
    (row.item.get(), order)
}

fn relics(tables: &Tables) -> Table<ItemId, Relic> {
    let mut finds: Vec<AppraisalRow> = tables.rows().collect();
    finds.sort_by_key(|row| (row.relic.amount(), row.number.amount()));
    let relic = |row: RelicRow| {
        let first = finds.partition_point(|find| find.relic.amount() < row.item.amount());
        let own = finds[first..].iter().take_while(|find| find.relic.amount() == row.item.amount());
        let relic = Relic {
            gold: Gold(row.gold.amount()),
            unlock: row.unlock.maybe(),
            finds: own.map(|row| (find(*row), row.weight.get())).collect(),
        };
        (row.item.get(), relic)
    };
    tables.rows().map(relic).collect()
}

fn find(row: AppraisalRow) -> Find {
    match row.artifact.maybe() {
        Some(artifact) => Find::Artifact(artifact),
        None => Find::Items { item: row.item.get(), count: row.count.amount() },
    }
}

fn artifact(row: ArtifactRow) -> (ArtifactId, Artifact) {
    let artifact = Artifact {
        key: row.key.text().into(),
        name: text(row.name, row.name_en),
        icon: icon(row.icon),
        stat: row.effect.choice().unwrap_or(ArtifactStat::Speed),
        industry: row.industry.maybe(),
        add: permille(row.value),
        consolation: gold_and_items(row.gold, row.items, row.counts),
    };
    (row.tid.get(), artifact)
}

/// Sorted, so that the order of the rows does not change the version.
fn facility_gates(tables: &Tables) -> Vec<FacilityGate> {
    let gate = |row: FacilityRow| {
        Some(FacilityGate {
            facility: row.facility.choice()?,
            rank: row.rank.get(),
            unlock: row.unlock.maybe()?,
        })
    };
    let mut gates: Vec<_> = tables.rows().filter_map(gate).collect();
    gates.sort_by_key(|gate| (gate.facility as u8, gate.rank));
    gates
}

fn excluded_by(row: UnlockRow) -> (UnlockId, Vec<UnlockId>) {
    (row.tid.get(), sorted(row.excluded_by))
}
