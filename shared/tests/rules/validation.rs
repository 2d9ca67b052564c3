//! A catalog that the rules cannot play on is found out, with the row and field at fault.

use maeul_rules::{catalog::*, *};

use crate::{furnishings::*, game::*};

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
        without(&mut catalog.unlocks, UnlockId(4113));
        catalog.enchant_ranks.resize(11, Cost::default());
    });
    let expected = [
        "Job(JobId(1)): id is a duplicate, or out of order",
        "Candidate(VillagerId(11)): level is 0, and must be from 1 to 1000",
        "Site(SiteId(301)): unlock names 9, which is no row",
        "Site(SiteId(501)): drops is empty",
        "Item(ItemId(701)): ingredients is 0, and must be from 1 to 1000000000",
        "Node(UnlockId(4113)): id names 4113, which is no row",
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

#[test]
fn the_newer_systems_are_held_to_their_rules() {
    let mut game = Game::new().furnished();
    assert_eq!(game.catalog.validate(), Ok(()));
    let doubled = |industry| event(at(0), HOUR, industry, Boost::GatherRate(Permille(2000)));
    let events = [None, Some(FARMING), Some(MINING), Some(MINING)].map(doubled);
    game = game.with_events(events).tuned(|catalog| {
        row(&mut catalog.features.artifacts, "horn").consolation.items = items("jade_idol 1");
        row(&mut catalog.recurring.festivals, "fair").tiers.reverse();
        row(&mut catalog.recurring.dailies, "visit").goal = Some((Counter::Villagers, 1));
        row(&mut catalog.recurring.exchange, "tea").reward.seals = Seals(2);
    });
    let expected = [
        "Artifact(ArtifactId(2)): consolation has a relic, which no appraisal may give",
        "Festival(FestivalId(1)): tiers is a duplicate, or out of order",
        "Daily(DailyId(1)): goal has a counter that does not add up day by day",
        "ExchangeOffer(OfferId(2)): reward has seals, which the exchange only takes",
        "Event(EventId(4)): from makes more than 2 events of one kind at once",
    ];
    assert_eq!(faults(|catalog| *catalog = Catalog::clone(&game.catalog)), expected);
}

fn furnished_faults(change: impl FnOnce(&mut Catalog)) -> Vec<String> {
    faults(|catalog| {
        *catalog = Catalog::clone(&Game::new().furnished().catalog);
        change(catalog);
    })
}

fn without_places(faults: &[String]) -> Vec<&str> {
    faults.iter().map(|fault| fault.split_once(": ").unwrap().1).collect()
}

#[test]
fn the_figures_of_enemies_dishes_and_equipment_are_checked() {
    let found = faults(|catalog| {
        if let Work::Hunt { enemy, .. } = &mut row(&mut catalog.sites, "meadow").work {
            enemy.health = 0;
        }
        if let ItemKind::Dish(dish) = &mut row(&mut catalog.items, "herb_tea").kind {
            dish.effect = Effect::Buff { boost: Boost::LootBonus(11), duration: Millis(0) };
        }
        if let ItemKind::Equipment(hoe) = &mut row(&mut catalog.items, "farmer_hoe").kind {
            hoe.speed = Permille(2001);
        }
    });
    let expected = [
        "health is 0, and must be from 1 to 1000000",
        "boost is 11, and must be from 1 to 10",
        "duration is 0, and must be from 1 to 2592000000",
        "speed is 2001, and must be from 0 to 2000",
    ];
    assert_eq!(without_places(&found), expected);
}

#[test]
fn the_figures_of_unlocks_nodes_and_missions_are_checked() {
    let found = faults(|catalog| {
        catalog.unlocks.iter_mut().next().unwrap().1.cost.gold = Gold(1_000_000_001);
        catalog.nodes.iter_mut().next().unwrap().1.effect = NodeEffect::Level(0);
        if let Goal::Reach { target, .. } = &mut row(&mut catalog.missions, "first_harvest").goal {
            *target = 0;
        }
    });
    let expected = [
        "gold is 1000000001, and must be from 0 to 1000000000",
        "effect is 0, and must be from 1 to 1000",
        "target is 0, and must be from 1 to 1000000000",
    ];
    assert_eq!(without_places(&found), expected);
}

#[test]
fn the_figures_of_traits_orders_and_relics_are_checked() {
    let found = furnished_faults(|catalog| {
        catalog.traits.iter_mut().next().unwrap().1.max_rank = 0;
        catalog.features.orders.iter_mut().next().unwrap().1.reward.gold = Gold(1_000_000_001);
        catalog.features.relics.iter_mut().next().unwrap().1.unlock = Some(UnlockId(9));
    });
    let expected = [
        "max_rank is 0, and must be from 1 to 1000",
        "gold is 1000000001, and must be from 0 to 1000000000",
        "unlock names 9, which is no row",
    ];
    assert_eq!(without_places(&found), expected);
}

#[test]
fn the_figures_of_what_comes_round_again_are_checked() {
    let found = furnished_faults(|catalog| {
        let recurring = &mut catalog.recurring;
        recurring.calendar.day_start_hour = 24;
        // The same as the tier below it.
        row(&mut recurring.festivals, "fair").tiers[1].points = 5;
        row(&mut recurring.packages, "starter").limit = Some(0);
        recurring.events = table([
            event(at(0), 0, None, Boost::GatherRate(Permille(2000))),
            event(at(0), HOUR, None, Boost::DamageReduction(Permille(500))),
        ]);
    });
    let expected = [
        "Settings: day_start_hour is 24, and must be from 0 to 23",
        "Festival(FestivalId(1)): tiers is a duplicate, or out of order",
        "Package(PackageId(1)): limit is 0, and must be from 1 to 1000",
        "Event(EventId(1)): until has a time that is not after the start",
        "Event(EventId(2)): boost has a reduction of damage, which only a dish gives",
    ];
    assert_eq!(found, expected);
}
