//! Turns rows into the rules' types. Nothing here fails: a bad cell has been reported, and reads
//! as a blank or as some stand-in, so that the checks can go on to the other rows.

mod features;
mod goods;
mod growth;
mod people;
mod recurring;
mod settings;
mod sites;
mod values;

use maeul_rules::catalog::{Catalog, Facility};

use super::set::Tables;

pub(super) fn build(tables: &Tables) -> Catalog {
    let values = settings::values(tables);
    Catalog {
        settings: settings::settings(&values),
        industries: tables.rows().map(sites::industry).collect(),
        jobs: tables.rows().map(people::job).collect(),
        candidates: people::candidates(tables),
        items: goods::all_items(tables),
        sites: sites::sites(tables),
        unlocks: tables.rows().map(growth::unlock).collect(),
        buildings: tables.rows().map(growth::building).collect(),
        nodes: tables.rows().map(growth::node).collect(),
        traits: tables.rows().map(growth::account_trait).collect(),
        structure_ranks: growth::facility_ranks(tables, Facility::Structure),
        fixtures_ranks: growth::facility_ranks(tables, Facility::Fixtures),
        enchant_ranks: growth::enchant_ranks(tables),
        missions: tables.rows().map(growth::mission).collect(),
        products: goods::products(tables),
        store_ids: goods::store_ids(tables),
        features: features::features(tables, &values),
        recurring: recurring::recurring(tables, &values),
    }
}
