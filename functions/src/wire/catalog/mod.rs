//! All game data and texts. Each list is in the order of its table's numbers.

mod features;
mod goods;
mod growth;
mod odds;
mod people;
mod recurring;
mod sites;
mod sources;

use std::collections::BTreeMap;

use maeul_data::GameData;
use maeul_rules::{Catalog, catalog};
use serde::Serialize;
use utoipa::ToSchema;

use self::{features::*, goods::*, growth::*, odds::*, people::*, recurring::*, sites::*};
use super::counts;

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(as = Catalog)]
pub struct CatalogView<'a> {
    catalog_version: &'a str,
    settings: Settings,
    industries: Vec<Industry<'a>>,
    jobs: Vec<Job<'a>>,
    candidates: Vec<Candidate<'a>>,
    items: Vec<Item<'a>>,
    sites: Vec<Site<'a>>,
    unlocks: Vec<Unlock<'a>>,
    buildings: Vec<Building<'a>>,
    traits: Vec<Trait<'a>>,
    facilities: Facilities<'a>,
    /// The gold that it takes to leave each level, level 1 first.
    level_costs: Vec<u64>,
    /// The cost of each enchant rank, the first first.
    enchants: Vec<Cost<'a>>,
    missions: Vec<Mission<'a>>,
    products: Vec<Product<'a>>,
    packages: Vec<Package<'a>>,
    orders: Vec<Order<'a>>,
    relics: Vec<Relic<'a>>,
    artifacts: Vec<Artifact<'a>>,
    festivals: Vec<Festival<'a>>,
    dailies: Vec<Daily<'a>>,
    exchange: Vec<ExchangeOffer<'a>>,
    events: Vec<TimedEvent<'a>>,
    /// The chances of every random draw that has more than one outcome.
    odds: Vec<Odds<'a>>,
}

#[derive(Serialize, ToSchema)]
struct Text<'a> {
    ko: &'a str,
    en: &'a str,
}

#[derive(Serialize, ToSchema)]
struct Cost<'a> {
    gold: u64,
    items: BTreeMap<&'a str, u64>,
}

#[derive(Serialize, ToSchema)]
struct Reward<'a> {
    gold: u64,
    seals: u64,
    items: BTreeMap<&'a str, u64>,
}

/// The constants of the game's formulas.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct Settings {
    starting_gold: u64,
    seal_price_cap: u64,
    dismiss_refund_permille: u32,
    level_cap: u32,
    level_cost_factor: u32,
    level_cost_offset: u32,
    base_ms_per_unit: u64,
    min_ms_per_unit: u64,
    pouch_base: u32,
    pouch_per_level: u32,
    buff_stack_factor: u32,
    buff_min_gain_ms: u64,
    atk_base: u32,
    atk_per_level: u32,
    health_per_level: u32,
    hit_interval_ms: u64,
    recovery_ms: u64,
    enchant_step_permille: u32,
    bag_stack: u32,
    account_level_step: u32,
    account_level_cap: u32,
}

impl<'a> CatalogView<'a> {
    pub fn new(GameData { catalog, version }: &'a GameData) -> Self {
        let Catalog { features, recurring, .. } = catalog;
        Self {
            catalog_version: version,
            settings: (&catalog.settings).into(),
            industries: catalog.industries.iter().map(|(_, row)| row.into()).collect(),
            jobs: catalog.jobs.iter().map(|(_, row)| row.into()).collect(),
            candidates: catalog
                .candidates
                .iter()
                .map(|(_, row)| Candidate::new(catalog, row))
                .collect(),
            items: Item::all(catalog),
            sites: catalog.sites.iter().map(|(_, row)| Site::new(catalog, row)).collect(),
            unlocks: catalog
                .unlocks
                .iter()
                .map(|(id, row)| Unlock::new(catalog, id, row))
                .collect(),
            buildings: catalog
                .buildings
                .iter()
                .map(|(id, row)| Building::new(catalog, id, row))
                .collect(),
            traits: catalog.traits.iter().map(|(_, row)| Trait::new(catalog, row)).collect(),
            facilities: Facilities::new(catalog),
            level_costs: (1..catalog.settings.level_cap)
                .map(|level| catalog.settings.level_cost(level).0)
                .collect(),
            enchants: catalog.enchant_ranks.iter().map(|cost| Cost::new(catalog, cost)).collect(),
            missions: catalog.missions.iter().map(|(_, row)| Mission::new(catalog, row)).collect(),
            products: catalog.products.iter().map(Product::from).collect(),
            packages: recurring
                .packages
                .iter()
                .map(|(_, row)| Package::new(catalog, row))
                .collect(),
            orders: features.orders.iter().map(|(id, row)| Order::new(catalog, id, row)).collect(),
            relics: features.relics.iter().map(|(id, row)| Relic::new(catalog, id, row)).collect(),
            artifacts: features
                .artifacts
                .iter()
                .map(|(_, row)| Artifact::new(catalog, row))
                .collect(),
            festivals: recurring
                .festivals
                .iter()
                .map(|(_, row)| Festival::new(catalog, row))
                .collect(),
            dailies: recurring.dailies.iter().map(|(_, row)| Daily::new(catalog, row)).collect(),
            exchange: recurring
                .exchange
                .iter()
                .map(|(_, row)| ExchangeOffer::new(catalog, row))
                .collect(),
            events: recurring.events.iter().map(|(_, row)| TimedEvent::new(catalog, row)).collect(),
            odds: catalog.odds().iter().map(|odds| Odds::new(catalog, odds)).collect(),
        }
    }
}

impl<'a> From<&'a catalog::Text> for Text<'a> {
    fn from(text: &'a catalog::Text) -> Self {
        Self { ko: &text.ko, en: &text.en }
    }
}

impl<'a> Cost<'a> {
    fn new(catalog: &'a Catalog, cost: &catalog::Cost) -> Self {
        Self { gold: cost.gold.0, items: counts(catalog, &cost.items) }
    }
}

impl<'a> Reward<'a> {
    fn new(catalog: &'a Catalog, reward: &catalog::Reward) -> Self {
        Self { gold: reward.gold.0, seals: reward.seals.0, items: counts(catalog, &reward.items) }
    }
}

impl From<&catalog::Settings> for Settings {
    fn from(settings: &catalog::Settings) -> Self {
        Self {
            starting_gold: settings.starting_gold.0,
            seal_price_cap: settings.seal_price_cap.0,
            dismiss_refund_permille: settings.dismiss_refund.0,
            level_cap: settings.level_cap,
            level_cost_factor: settings.level_cost_factor,
            level_cost_offset: settings.level_cost_offset,
            base_ms_per_unit: settings.base_ms_per_unit.0,
            min_ms_per_unit: settings.min_ms_per_unit.0,
            pouch_base: settings.pouch_base,
            pouch_per_level: settings.pouch_per_level,
            buff_stack_factor: settings.buff_stack_factor,
            buff_min_gain_ms: settings.buff_min_gain.0,
            atk_base: settings.atk_base,
            atk_per_level: settings.atk_per_level,
            health_per_level: settings.health_per_level,
            hit_interval_ms: settings.hit_interval.0,
            recovery_ms: settings.recovery.0,
            enchant_step_permille: settings.enchant_step.0,
            bag_stack: settings.bag_stack,
            account_level_step: settings.account_level_step,
            account_level_cap: settings.account_level_cap,
        }
    }
}
