//! What things would sell for.

use maeul_rules::{
    Catalog, ItemId, Permille, Resident, Worker,
    catalog::{Items, Rare, Reward, Site, Work},
};

pub fn price(catalog: &Catalog, item: ItemId) -> u64 {
    catalog.items.get(item).map_or(0, |item| item.price.0)
}

pub fn of_items(catalog: &Catalog, items: &Items) -> u64 {
    let stacks = items.iter().map(|(&item, count)| price(catalog, item).saturating_mul(*count));
    stacks.fold(0, u64::saturating_add)
}

/// Seals aside.
pub fn of_reward(catalog: &Catalog, reward: &Reward) -> u64 {
    reward.gold.0.saturating_add(of_items(catalog, &reward.items))
}

/// What one unit or clear at a site can be, each with its chance.
pub fn finds(site: &Site) -> Vec<(ItemId, f64)> {
    finds_with(site, site.rare)
}

fn finds_with(site: &Site, rare: Option<Rare>) -> Vec<(ItemId, f64)> {
    let rare = rare.map(|rare| (rare.item, share(rare.chance).min(1.0)));
    let ordinary = 1.0 - rare.map_or(0.0, |(_, chance)| chance);
    let weighted = match &site.work {
        Work::Gather { item, .. } => &[(*item, 1)][..],
        Work::Hunt { drops, .. } => drops,
    };
    let total: f64 = weighted.iter().map(|(_, weight)| f64::from(*weight)).sum();
    let shares =
        weighted.iter().map(|&(item, weight)| (item, ordinary * f64::from(weight) / total));
    shares.chain(rare).collect()
}

/// The average price of one unit or clear.
pub fn of_unit(catalog: &Catalog, site: &Site) -> f64 {
    of_finds(catalog, finds(site))
}

/// The same for one worker, with their yield and rarity.
pub fn of_workers_unit(catalog: &Catalog, worker: &Worker<'_>) -> f64 {
    of_finds(catalog, finds_with(worker.site, worker.rare)) * share(worker.yields.total())
}

fn of_finds(catalog: &Catalog, finds: Vec<(ItemId, f64)>) -> f64 {
    finds.into_iter().map(|(item, chance)| price(catalog, item) as f64 * chance).sum()
}

fn share(permille: Permille) -> f64 {
    f64::from(permille.0) / f64::from(Permille::ONE.0)
}

/// The average price of a full pouch, food and yield aside.
pub fn of_pouch(catalog: &Catalog, resident: &Resident<'_>) -> f64 {
    resident
        .worker
        .as_ref()
        .map_or(0.0, |worker| of_unit(catalog, worker.site) * worker.capacity(Permille::ONE) as f64)
}
