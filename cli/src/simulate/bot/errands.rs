//! Who works where: some fetch what the needs lack, and the rest earn gold.

use std::collections::BTreeMap;

use maeul_rules::{
    Catalog, Command, ItemId, Millis, Resident, SiteId, Village, VillagerId, catalog::Items,
};

use super::needs::Needs;
use crate::simulate::{outlook::Outlook, worth};

pub struct Dispatcher {
    absence: Millis,
    /// Where each item is found at least half as often as at its best site.
    sources: BTreeMap<ItemId, Vec<SiteId>>,
    unit_worth: BTreeMap<SiteId, f64>,
    /// The share of a pouch that an absence fills, as tried during this visit.
    fills: BTreeMap<(VillagerId, SiteId), f64>,
}

/// A worker who has not been given a site yet.
struct Hand<'a> {
    resident: Resident<'a>,
    at: SiteId,
    open: Vec<SiteId>,
}

impl Dispatcher {
    pub fn new(catalog: &Catalog, absence: Millis) -> Self {
        let mut chances = BTreeMap::<_, Vec<_>>::new();
        for (id, site) in catalog.sites.iter() {
            for (item, chance) in worth::finds(site) {
                chances.entry(item).or_default().push((id, chance));
            }
        }
        let sources = chances.into_iter().map(|(item, sites)| {
            let best = sites.iter().map(|(_, chance)| *chance).fold(0.0, f64::max);
            let good = sites.into_iter().filter(|(_, chance)| *chance >= best / 2.0);
            (item, good.map(|(site, _)| site).collect())
        });
        let worths = catalog.sites.iter().map(|(id, site)| (id, worth::of_unit(catalog, site)));
        Self {
            absence,
            sources: sources.collect(),
            unit_worth: worths.collect(),
            fills: BTreeMap::new(),
        }
    }

    pub fn forget(&mut self) {
        self.fills.clear();
    }

    /// The moves that put every worker where they should be.
    pub fn assign(&mut self, village: &Village<'_>, needs: &Needs) -> Vec<Command> {
        let hands = village.residents().filter_map(|resident| {
            let at = resident.worker.as_ref()?.site_id;
            let open = village.assignable(&resident).collect();
            Some(Hand { resident, at, open })
        });
        let mut free: Vec<_> = hands.collect();
        let mut posted = Vec::new();
        // A comfort never takes the last worker who could be earning at that site.
        for (wanted, left_over) in [(&needs.goals, 0), (&needs.all, 1)] {
            for sites in self.sources_of_lacking(village, wanted) {
                if !posted.iter().any(|(_, site)| sites.contains(site)) {
                    posted.extend(take_for(&mut free, sites, left_over));
                }
            }
        }
        for hand in free {
            let site =
                if hand.open.len() > 1 { self.richest_site(village, &hand) } else { hand.at };
            posted.push((hand, site));
        }
        let moves = posted.into_iter().filter(|(hand, site)| hand.at != *site);
        moves.map(|(hand, site)| Command::Assign { villager: hand.resident.id, site }).collect()
    }

    fn sources_of_lacking(&self, village: &Village<'_>, wanted: &Items) -> Vec<&[SiteId]> {
        let lacking = wanted.iter().filter(|(item, count)| village.owned(**item) < **count);
        lacking.filter_map(|(item, _)| self.sources.get(item)).map(Vec::as_slice).collect()
    }

    /// A slow site or a hard ground counts for the part of a pouch that it fills.
    fn richest_site(&mut self, village: &Village<'_>, hand: &Hand<'_>) -> SiteId {
        let mut sites: Vec<_> = hand.open.iter().map(|id| (self.unit_worth[id], *id)).collect();
        sites.sort_by(|(a, _), (b, _)| b.total_cmp(a));
        let mut best = (0.0, hand.at);
        for (unit, site) in sites {
            if unit <= best.0 {
                break;
            }
            let id = hand.resident.id;
            let tried = || fill(village, id, site, self.absence).unwrap_or(0.0);
            let earns = unit * *self.fills.entry((id, site)).or_insert_with(tried);
            if earns > best.0 {
                best = (earns, site);
            }
        }
        best.1
    }
}

/// Takes a worker for one of these sites: one who is there, or else the least skilled.
fn take_for<'a>(
    free: &mut Vec<Hand<'a>>,
    sites: &[SiteId],
    left_over: usize,
) -> Option<(Hand<'a>, SiteId)> {
    let able = free.iter().enumerate().filter_map(|(index, hand)| {
        let open = sites.iter().filter(|site| hand.open.contains(site));
        let site = *open.min_by_key(|site| **site != hand.at)?;
        Some((site != hand.at, hand.resident.villager.level, index, site))
    });
    let able: Vec<_> = able.collect();
    let &(.., index, site) = able.iter().min().filter(|_| able.len() > left_over)?;
    Some((free.remove(index), site))
}

fn fill(village: &Village<'_>, villager: VillagerId, site: SiteId, time: Millis) -> Option<f64> {
    let outlook = Outlook::at(village.catalog(), village.player(), villager, site)?;
    Some(outlook.units_after(village.catalog(), time) as f64 / outlook.capacity.max(1) as f64)
}
