//! What comes round again.

use std::mem::discriminant;

use super::{
    fault::{Flaw, Place},
    inspector::Inspector,
};
use crate::{
    Counters,
    catalog::{Boost, Calendar, Daily, Event, ExchangeOffer, Festival, Package, bounds::*},
    units::Seals,
};

impl Inspector<'_> {
    pub fn recurring(&mut self) {
        let recurring = &self.catalog.recurring;
        self.calendar(recurring.calendar);
        self.table(&recurring.festivals, Place::Festival, Self::festival);
        self.table(&recurring.dailies, Place::Daily, Self::daily);
        self.table(&recurring.exchange, Place::ExchangeOffer, Self::exchange_offer);
        self.table(&recurring.packages, Place::Package, Self::package);
        self.table(&recurring.events, Place::Event, Self::event);
        match recurring.events.iter().nth(MAX_EVENTS) {
            Some((id, _)) => {
                self.place = Place::Event(id);
                self.fault("id", Flaw::TooManyEvents);
            }
            None => self.events_at_once(),
        }
    }

    fn calendar(&mut self, calendar: Calendar) {
        self.place = Place::Settings;
        self.within("utc_offset_minutes", calendar.utc_offset_minutes.unsigned_abs(), UTC_OFFSET);
        self.within("day_start_hour", calendar.day_start_hour, HOUR);
        self.within("week_start_day", calendar.week_start_day, WEEKDAY);
    }

    fn festival(&mut self, festival: &Festival) {
        self.items("points", &festival.points);
        if festival.tiers.is_empty() {
            self.fault("tiers", Flaw::Empty);
        }
        if !festival.tiers.is_sorted_by(|lower, upper| lower.points < upper.points) {
            self.fault("tiers", Flaw::OutOfOrder);
        }
        for tier in &festival.tiers {
            self.within("tiers", tier.points, COUNT);
            self.reward(&tier.reward);
        }
    }

    fn daily(&mut self, daily: &Daily) {
        self.reward(&daily.reward);
        let Some((counter, target)) = daily.goal else { return };
        self.within("goal", target, COUNT);
        if Counters::default().get(counter).is_none() {
            self.fault("goal", Flaw::Forbidden("a counter that does not add up day by day"));
        }
    }

    fn exchange_offer(&mut self, offer: &ExchangeOffer) {
        self.within("seals", offer.seals.0, COUNT);
        self.within("weekly_limit", offer.weekly_limit, LIMIT);
        self.reward(&offer.reward);
        if offer.reward.seals > Seals(0) {
            self.fault("reward", Flaw::Forbidden("seals, which the exchange only takes"));
        }
    }

    fn package(&mut self, package: &Package) {
        self.reward(&package.reward);
        self.within("price_cents", package.price_cents, COUNT);
        if let Some(limit) = package.limit {
            self.within("limit", limit, LIMIT);
        }
    }

    fn event(&mut self, event: &Event) {
        self.names("industry", event.industry, &self.catalog.industries);
        self.within("until", event.until.0, INSTANT);
        if event.until <= event.from {
            self.fault("until", Flaw::Forbidden("a time that is not after the start"));
        }
        self.boost(event.boost);
        if matches!(event.boost, Boost::DamageReduction(_)) {
            self.fault("boost", Flaw::Forbidden("a reduction of damage, which only a dish gives"));
        }
    }

    /// The most that are on at once is reached at the start of one of them.
    fn events_at_once(&mut self) {
        let catalog = self.catalog;
        let events = &catalog.recurring.events;
        for (id, event) in events.iter() {
            let earlier = events.iter().filter(|(other_id, other)| {
                other.is_on(event.from)
                    && (other.from, *other_id) < (event.from, id)
                    && discriminant(&other.boost) == discriminant(&event.boost)
            });
            let earlier: Vec<_> = earlier.map(|(_, other)| other).collect();
            let is_crowded = catalog.industries.iter().any(|(industry, _)| {
                let already_on = earlier.iter().filter(|other| other.covers(industry));
                event.covers(industry) && already_on.count() >= MAX_EVENTS_AT_ONCE
            });
            if is_crowded {
                self.place = Place::Event(id);
                self.fault("from", Flaw::TooManyEventsAtOnce);
            }
        }
    }
}
