use std::collections::BTreeMap;

use maeul_rules::{
    Gold, ItemId, Millis, Permille, Seals,
    catalog::{Boost, Dish, Effect, Equipment, Item, ItemKind, Product, Recipe, Slot, Table},
};

use super::values::{icon, items, permille, sorted, text};
use crate::tables::{
    choices::{EffectType, ItemType},
    schema::{DishRow, EquipmentRow, ItemRow, ProductRow, RecipeRow},
    set::Tables,
};

pub(super) fn all_items(tables: &Tables) -> Table<ItemId, Item> {
    let recipes = tables.rows_by(|row: RecipeRow| row.item);
    let dishes = tables.rows_by(|row: DishRow| row.item);
    let gear = tables.rows_by(|row: EquipmentRow| row.item);
    let item = |row: ItemRow| {
        let tid = row.tid.get();
        let kind = row.kind.choice().and_then(|kind| match kind {
            ItemType::Material => Some(ItemKind::Material),
            ItemType::Tribute => Some(ItemKind::Tribute),
            ItemType::Dish => dish(*dishes.get(&tid)?).map(ItemKind::Dish),
            ItemType::Equipment => Some(ItemKind::Equipment(equipment(*gear.get(&tid)?))),
        });
        let item = Item {
            key: row.key.text().into(),
            name: text(row.name, row.name_en),
            icon: icon(row.icon),
            price: Gold(row.price.amount()),
            craft_level: row.craft_level.maybe(),
            recipe: recipes.get(&tid).copied().map(recipe),
            kind: kind.unwrap_or(ItemKind::Material),
        };
        (ItemId(tid), item)
    };
    tables.rows().map(item).collect()
}

fn recipe(row: RecipeRow) -> Recipe {
    Recipe {
        job: row.job.get(),
        tier: row.tier.get(),
        ingredients: items(row.items, row.counts),
        unlock: row.unlock.maybe(),
    }
}

fn dish(row: DishRow) -> Option<Dish> {
    let time = Millis(row.minutes.amount() * 60_000 + row.seconds.amount() * 1000);
    let share = row.pct.get::<u32>() * 10;
    let buff = |boost| Effect::Buff { boost, duration: time };
    let effect = match row.effect.choice()? {
        EffectType::Harvest => Effect::Harvest(time),
        EffectType::BattleDamage => Effect::BattleDamage(time),
        EffectType::Heal => Effect::Heal(Permille(share)),
        EffectType::Gold => Effect::Gold(Gold(row.gold.amount())),
        EffectType::GatherRate => buff(Boost::GatherRate(permille(row.mul))),
        EffectType::PouchCap => buff(Boost::PouchCap(permille(row.mul))),
        EffectType::WarriorAtk => buff(Boost::WarriorAtk(permille(row.mul))),
        EffectType::LootBonus => buff(Boost::LootBonus(row.extra.get())),
        EffectType::DamageReduction => {
            buff(Boost::DamageReduction(Permille(Permille::ONE.0 - share)))
        }
    };
    Some(Dish { effect, roles: sorted(row.roles) })
}

fn equipment(row: EquipmentRow) -> Equipment {
    Equipment {
        slot: row.slot.choice().unwrap_or(Slot::Tool),
        jobs: sorted(row.jobs),
        speed: permille(row.speed),
        pouch: permille(row.pouch),
        attack: permille(row.attack),
        health: permille(row.health),
    }
}

/// Smallest first, so that the order of the rows does not change the version.
pub(super) fn products(tables: &Tables) -> Vec<Product> {
    let product = |row: ProductRow| Product {
        key: row.key.text().into(),
        name: text(row.name, row.name_en),
        seals: Seals(row.seals.amount()),
        price_cents: row.price_cents.get(),
    };
    let mut products: Vec<_> = tables.rows().map(product).collect();
    products.sort_by(|a, b| (a.seals, &a.key).cmp(&(b.seals, &b.key)));
    products
}

pub(super) fn store_ids(tables: &Tables) -> BTreeMap<String, String> {
    let mut keys = BTreeMap::new();
    for (key, ids) in tables.store_names() {
        keys.extend(ids.entries().map(|id| (id.into(), key.text().into())));
    }
    keys
}
