//! The shipped tables, and the design's own figures in them.

use maeul_rules::{catalog::*, *};

use crate::folder::Folder;

#[cfg(feature = "embedded")]
#[test]
fn the_build_embeds_what_the_files_say() {
    assert_eq!(maeul_data::embedded().unwrap(), Folder::shipped().data());
    let files = maeul_data::embedded_files();
    assert_eq!(maeul_data::read_edition(&files).unwrap(), Folder::shipped().data());
}

#[test]
fn the_designs_figures_keep_their_units() {
    let catalog = Folder::shipped().data().catalog;
    let bram = catalog.candidates.get(catalog.candidates.find("farmer-2").unwrap()).unwrap();
    assert_eq!(
        (bram.name.ko.as_str(), bram.gold, bram.health, bram.atk),
        ("브람", Gold(25), 105, 1)
    );
    assert_eq!(bram.talent, Talent::Gatherer { gather: Permille(1000), pouch: Permille(1150) });

    let buff = |boost, minutes: u64| Effect::Buff { boost, duration: Millis(minutes * 60_000) };
    for (key, effect) in [
        ("bread", Effect::Harvest(Millis(300_000))),
        ("charge_ration", Effect::BattleDamage(Millis(60_000))),
        ("bone_broth", Effect::Heal(Permille(500))),
        ("jelly_pudding", buff(Boost::GatherRate(Permille(1350)), 30)),
        ("egg_tart", buff(Boost::PouchCap(Permille(1250)), 1440)),
        ("dragon_roast", buff(Boost::WarriorAtk(Permille(1600)), 30)),
        ("venom_pickle", buff(Boost::LootBonus(1), 30)),
        ("guardian_stew", buff(Boost::DamageReduction(Permille(750)), 30)),
    ] {
        let item = catalog.items.get(catalog.items.find(key).unwrap()).unwrap();
        assert_eq!(item.dish().unwrap().effect, effect, "{key}");
    }
    let node = |tid| catalog.nodes.get(UnlockId(tid)).unwrap().effect;
    assert_eq!(node(4302), NodeEffect::Level(2));
    assert_eq!(node(4311), NodeEffect::Add(Stat::Speed, Permille(30)));
    assert_eq!(node(4312), NodeEffect::Add(Stat::Yield, Permille(50)));
}

#[test]
fn the_design_disagrees_with_itself_in_three_ways() {
    let folder = Folder::shipped();
    assert_eq!(folder.warned("has no eater"), ["herbalist_salad", "hunters_hotpot"]);
    let uncooked = "egg_tart guardian_stew harvest_porridge herbalist_salad hunters_hotpot \
                    milk_pudding treasure_tart";
    assert_eq!(folder.warned("has no cook").join(" "), uncooked);
    assert_eq!(folder.warned("×3.2 on miner_skewer with dragon_broth"), ["miner"]);
}

#[test]
fn the_shipped_data_has_no_loop_and_no_contained_repertoire() {
    let folder = Folder::shipped();
    assert_eq!(folder.warned("from nothing"), [""; 0]);
    assert_eq!(folder.warned("is contained"), [""; 0]);
    assert_eq!(folder.warned("has no source"), ["swift_charm"], "only a grant gives it");
}
