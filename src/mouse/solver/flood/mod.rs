//! Flood fill: search to the goal, explore until the best route is proven, and run it.

mod field;
mod knowledge;
mod prices;

use self::field::Field;
use self::knowledge::Knowledge;
use super::{Briefing, Conclusion, Decision, Senses, Solver};
use crate::grid::{Direction, Grid, Position};

/// A stage of the mouse's journey. Each has a target, and its own cost for unseen sides.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Leg {
    /// To the goal for the first time, with a price on each unseen side.
    Search,
    /// To the start. On this leg and the next unseen sides count as open, so the mouse tries the
    /// routes that could still be shorter. Each round trip finds a wall or proves a route.
    Return,
    /// To the goal again.
    Probe,
    /// To the start once the route is proven, by sides known to be open.
    Home,
    /// To the goal along the proven route.
    Run,
    Finished,
}

pub struct Flood {
    knowledge: Knowledge,
    leg: Leg,
    field: Field,
}

impl Flood {
    pub fn new(briefing: &Briefing) -> Self {
        let knowledge = Knowledge::new(briefing.clone());
        Self {
            leg: Leg::Search,
            field: Leg::Search.field(&knowledge),
            knowledge,
        }
    }

    pub fn knowledge(&self) -> &Knowledge {
        &self.knowledge
    }

    /// The values that the mouse follows: it always moves to the open neighbour with the lowest.
    pub fn flood_values(&self) -> Grid<Option<u32>> {
        self.field.clone().into_costs()
    }

    /// What [`Self::flood_values`] measure at present.
    pub fn flood_meaning(&self) -> &'static str {
        match self.leg {
            Leg::Search => "estimated cost to the goal, 2 for a known move",
            Leg::Return => "moves to the start, if unseen sides are open",
            Leg::Probe => "moves to the goal, if unseen sides are open",
            Leg::Home => "moves to the start by known ways",
            Leg::Run | Leg::Finished => "moves to the goal by known ways",
        }
    }

    /// What the mouse is doing, for a person watching.
    pub fn activity(&self) -> &'static str {
        match self.leg {
            Leg::Search => "searching for the centre",
            Leg::Return | Leg::Home => "returning to the start",
            Leg::Probe => "looking for a shorter route",
            Leg::Run => "running the shortest route",
            Leg::Finished => "finished",
        }
    }

    pub fn learn(&mut self, at: Position, side: Direction, wall: bool) {
        if self.knowledge.learn(at, side, wall) {
            for (at, side) in prices::affected_by(&self.knowledge, at, side) {
                self.field
                    .set_cost(at, side, self.leg.cost(&self.knowledge, at, side));
            }
        }
    }

    /// Takes in what the mouse sees, whoever is steering.
    pub fn observe(&mut self, senses: Senses) {
        let at = senses.pose.at;
        for (side, wall) in senses.sides {
            self.learn(at, side, wall);
        }
        let briefing = &self.knowledge.briefing;
        let leg = match (self.leg, at == briefing.start, briefing.goal[at]) {
            (_, true, true) | (Leg::Run, _, true) => Leg::Finished,
            (Leg::Search | Leg::Probe, _, true) | (Leg::Finished, false, false) => {
                if self.knowledge.is_route_proven() {
                    Leg::Home
                } else {
                    Leg::Return
                }
            }
            (Leg::Return | Leg::Home | Leg::Finished, true, _)
                if self.knowledge.is_route_proven() =>
            {
                Leg::Run
            }
            (Leg::Return, true, _) => Leg::Probe,
            _ => self.leg,
        };
        if std::mem::replace(&mut self.leg, leg) != leg && leg != Leg::Finished {
            self.field = leg.field(&self.knowledge);
        }
    }
}

impl Leg {
    /// The costs to this leg's target.
    fn field(self, knowledge: &Knowledge) -> Field {
        let Briefing { start, goal } = &knowledge.briefing;
        let targets = match self {
            Self::Return | Self::Home => Grid::from_fn(goal.size(), |at| at == *start),
            _ => goal.clone(),
        };
        Field::new(targets, |at, side| self.cost(knowledge, at, side))
    }

    /// `None` for a side that this leg does not cross.
    fn cost(self, knowledge: &Knowledge, at: Position, side: Direction) -> Option<u32> {
        match (knowledge.wall(at, side), self) {
            (Some(true), _) | (None, Self::Home | Self::Run) => None,
            (None, Self::Search) => Some(prices::of_unseen(knowledge, at, side)),
            (Some(false), Self::Search) => Some(prices::OPEN),
            _ => Some(1),
        }
    }
}

impl Solver for Flood {
    fn decide(&mut self, senses: Senses) -> Decision {
        self.observe(senses);
        if self.leg == Leg::Finished {
            return Decision::Stop(Conclusion::Finished);
        }
        let (at, ahead) = (senses.pose.at, senses.pose.heading);
        let ways = [ahead, ahead.left(), ahead.right(), ahead.back()];
        match self.field.cheapest_way(at, ways) {
            // Only walls that have been seen close a way, so this is a proof.
            None => Decision::Stop(Conclusion::Unsolvable),
            Some(way) if self.knowledge.wall(at, way).is_none() => Decision::TurnRound,
            Some(way) => Decision::Move(way),
        }
    }
}
