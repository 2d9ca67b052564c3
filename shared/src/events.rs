//! Timed events, which act on a worker like buffs that nobody has to eat.

use crate::{
    Trade, Village, Worker,
    catalog::{Boost, Event},
    units::Timestamp,
};

impl<'a> Village<'a> {
    /// The events that are on now.
    pub fn events(&self) -> impl Iterator<Item = &'a Event> {
        let events = self.catalog.recurring.events.iter().map(|(_, event)| event);
        events.filter(|event| event.is_on(self.now()))
    }
}

impl<'a> Worker<'a> {
    /// The events that bear on this worker, whether they are past, on or to come.
    pub fn events(&self) -> impl Iterator<Item = &'a Event> {
        let events = self.all_events.iter().map(|(_, event)| event);
        events.filter(|event| event.covers(self.site.industry) && self.is_helped_by(event.boost))
    }

    /// The boosts of the events that are on at an instant.
    pub(crate) fn event_boosts(&self, at: Timestamp) -> impl Iterator<Item = Boost> {
        self.events().filter(move |event| event.is_on(at)).map(|event| event.boost)
    }

    /// The first instant after `from` at which an event begins or ends.
    pub(crate) fn next_event_change(&self, from: Timestamp) -> Timestamp {
        let changes = self.events().flat_map(|event| [event.from, event.until]);
        changes.filter(|at| *at > from).fold(Timestamp::MAX, Timestamp::min)
    }

    fn is_helped_by(&self, boost: Boost) -> bool {
        match boost {
            Boost::GatherRate(_) => matches!(self.trade, Trade::Gatherer(_)),
            Boost::WarriorAtk(_) => matches!(self.trade, Trade::Warrior(_)),
            Boost::PouchCap(_) | Boost::LootBonus(_) => true,
            Boost::DamageReduction(_) => false,
        }
    }
}
