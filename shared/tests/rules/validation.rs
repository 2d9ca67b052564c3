//! A catalog that the rules cannot play on is found out, with the row and field at fault.

use maeul_rules::{catalog::*, *};

use crate::game::*;

fn faults(change: impl FnOnce(&mut Catalog)) -> Vec<String> {
    let faults = Game::new().tuned(change).catalog.validate().err().unwrap_or_default();
    faults.iter().map(Fault::to_string).collect()
}

#[test]
fn a_figure_may_reach_its_bound_and_not_pass_it() {
    assert_eq!(faults(|it| it.settings.hit_interval = Millis(10_000)), [""; 0]);
    assert_eq!(
        faults(|it| it.settings.hit_interval = Millis(10_001)),
        ["Settings: hit_interval is 10001, and must be from 1 to 10000"]
    );
}

#[test]
fn every_fault_is_found_in_one_pass() {
    let found = faults(|catalog| {
        row(&mut catalog.candidates, "farmer-1").level = 0;
        row(&mut catalog.sites, "quarry").unlock = Some(UnlockId(9));
        if let Work::Hunt { drops, .. } = &mut row(&mut catalog.sites, "meadow").work {
            drops.clear();
        }
        row(&mut catalog.items, "bread").recipe.as_mut().unwrap().ingredients = items("wheat 0");
        let job = catalog.jobs.get(JobId(1)).unwrap().clone();
        let jobs = catalog.jobs.iter().map(|(id, job)| (id, job.clone()));
        catalog.jobs = jobs.chain([(JobId(1), job)]).collect();
        catalog.enchant_ranks.resize(11, Cost::default());
    });
    let expected = [
        "Job(JobId(1)): id is a duplicate, or out of order",
        "Candidate(VillagerId(11)): level is 0, and must be from 1 to 1000",
        "Site(SiteId(301)): unlock names 9, which is no row",
        "Site(SiteId(501)): drops is empty",
        "Item(ItemId(701)): ingredients is 0, and must be from 1 to 1000000000",
        "EnchantRank(11): rank is 11, and must be from 1 to 10",
    ];
    assert_eq!(found, expected);
}

#[test]
fn a_seventh_slot_of_one_buff_is_blamed_on_its_dish() {
    // Miners have two slots already: everyone's, and their own.
    let with_slots = |more: u32| {
        faults(|catalog| {
            for ((_, item), other) in catalog.items.iter_mut().zip(4..4 + more) {
                let boost = Boost::GatherRate(Permille(2000));
                let effect = Effect::Buff { boost, duration: Millis(HOUR) };
                item.kind = ItemKind::Dish(Dish { effect, roles: vec![JobId(3), JobId(other)] });
            }
        })
    };
    assert_eq!(with_slots(4), [""; 0]);
    assert_eq!(
        with_slots(5),
        ["Item(ItemId(702)): roles gives job 3 more than 6 slots of one buff"]
    );
}
