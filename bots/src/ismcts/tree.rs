//! One tree for each seat, as in the multiple-observer search of Cowling, Powley and Whitehouse
//! (2012).
//!
//! A path in a seat's tree is its own actions and the events as it saw them. So two playouts that
//! the seat cannot tell apart meet in one node, and no plan can depend on a secret.

use sleuthsim_games::{Game, Seat, View};

use super::worth::{Ledger, Prices, Worth};

/// A position in [`Forest::nodes`]. The first node is a placeholder, so 0 means none.
type Id = u32;
const NONE: Id = 0;

/// The standard errors on either side that must separate an action from the rollout. A search
/// makes many such comparisons, and a false proof biases every later playout through its node.
const PROOF: f64 = 2.5;
/// Fewer picks prove nothing: where scoring is rare, one lucky playout is worth many errors.
const FEWEST_PICKS: u32 = 10;

/// What a playout is for.
///
/// Trying out actions makes every seat play worse than it would, and by more after some first
/// actions than after others. So the playouts that try things out do not judge the first action.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Errand {
    /// Grows the trees by a node each, and picks by upper confidence bound.
    Study,
    /// Leaves the trees as they are, and picks only what has proved better than the rollout.
    Judge,
}

/// What leads from a node to its child.
#[derive(Clone, Copy, PartialEq)]
enum Step<E> {
    Saw(E),
    /// The seat's own action, by id.
    Played(usize),
    /// Leaving the decision to the rollout, which sees a rival's sampled secrets where the node
    /// does not. This child only keeps that tally: the path goes on by the action played.
    Deferred,
}

struct Node<E> {
    step: Step<E>,
    first_child: Id,
    next_sibling: Id,
    /// For a choice: how often it was on offer, how often it was picked, and its total worth then.
    offers: u32,
    picks: u32,
    total: Worth,
}

impl<E> Node<E> {
    fn new(step: Step<E>, next_sibling: Id) -> Self {
        Self { step, first_child: NONE, next_sibling, offers: 0, picks: 0, total: Worth::default() }
    }

    /// The mean worth of this choice, moved by `width` over the root of its picks.
    fn bound(&self, prices: Prices, width: f64) -> Option<f64> {
        let picks = f64::from(self.picks);
        (self.picks > 0).then(|| prices.of(self.total) / picks + width / picks.sqrt())
    }
}

/// Where the playout under way stands in one seat's tree.
#[derive(Clone, Copy, Default)]
struct Cursor {
    /// [`NONE`] once the playout has left the tree.
    node: Id,
    events_seen: usize,
}

pub(super) struct Forest<G: Game> {
    exploration: f64,
    /// The placeholder, each seat's root, and then the rest.
    nodes: Vec<Node<G::Event>>,
    errand: Errand,
    cursors: Vec<Cursor>,
    /// By seat, whether any action in its tree is well tried. Until then a judge has nothing to find.
    may_prove: Vec<bool>,
    /// How many seats' trees the playout under way is still within.
    held: usize,
    /// The choices picked in the playout under way.
    picked: Vec<(Seat, Id)>,
    actions: Vec<G::Action>,
    /// By action id, the children of the node that is choosing. All [`NONE`] between choices.
    children: Vec<Id>,
}

impl<G: Game> Forest<G> {
    pub(super) fn new(game: &G, exploration: f64) -> Self {
        Self {
            exploration,
            nodes: Vec::new(),
            errand: Errand::Study,
            cursors: vec![Cursor::default(); game.players()],
            may_prove: vec![false; game.players()],
            held: 0,
            picked: Vec::new(),
            actions: Vec::new(),
            children: vec![NONE; game.action_count()],
        }
    }

    pub(super) fn clear(&mut self) {
        self.may_prove.fill(false);
        self.nodes.clear();
        self.nodes.resize_with(1 + self.cursors.len(), || Node::new(Step::Deferred, NONE));
    }

    /// Starts a playout in which the seat of `root` plays `action`.
    #[inline]
    pub(super) fn enter(&mut self, root: View<'_, G>, action: G::Action, errand: Errand) {
        self.errand = errand;
        self.picked.clear();
        self.held = 0;
        if errand == Errand::Study || self.may_prove.iter().any(|&may| may) {
            self.place_cursors(root, action);
        }
    }

    fn place_cursors(&mut self, root: View<'_, G>, action: G::Action) {
        for ((node, cursor), &may_prove) in (1..).zip(&mut self.cursors).zip(&self.may_prove) {
            let enters = self.errand == Errand::Study || may_prove;
            let node = if enters { node } else { NONE };
            *cursor = Cursor { node, events_seen: root.history().len() };
            self.held += usize::from(enters);
        }
        if self.holds(root.seat()) {
            self.follow(root.game(), root.seat(), action);
        }
    }

    /// Whether the playout is still within any tree.
    #[inline]
    pub(super) fn holds_any(&self) -> bool {
        self.held > 0
    }

    /// Whether the playout, which must be within some tree, is within that of `seat`.
    #[inline]
    pub(super) fn holds(&self, seat: Seat) -> bool {
        self.cursors[seat.index()].node != NONE
    }

    /// The action of the seat of `view`, or `None` if that is left to the rollout.
    pub(super) fn choose(&mut self, view: View<'_, G>, ledger: &Ledger) -> Option<G::Action> {
        let Cursor { mut node, events_seen } = self.cursors[view.seat().index()];
        for event in view.history().since(events_seen) {
            node = self.descend(node, Step::Saw(event));
        }
        self.cursors[view.seat().index()] = Cursor { node, events_seen: view.history().len() };
        let deferred = self.descend(node, Step::Deferred);
        if !self.is_well_tried(deferred) {
            // The rollout's worth here comes first, since actions are measured against it.
            if deferred != NONE && self.errand == Errand::Study {
                self.nodes[deferred as usize].offers += 1;
                self.picked.push((view.seat(), deferred));
            }
            self.cursors[view.seat().index()].node = NONE;
            return None;
        }
        G::sensible_actions(view, &mut self.actions);
        self.index_children(node, |child| child);
        let action = match self.errand {
            Errand::Study => self.most_promising(node, deferred, view, ledger),
            Errand::Judge => self.proven_best(deferred, view.game(), ledger),
        };
        self.index_children(node, |_| NONE);
        action
    }

    /// Moves down the tree of `seat`, which the playout was within, by its own action.
    pub(super) fn follow(&mut self, game: &G, seat: Seat, action: G::Action) {
        let node = self.cursors[seat.index()].node;
        let node = self.descend(node, Step::Played(game.action_id(action)));
        self.cursors[seat.index()].node = node;
        self.held -= usize::from(node == NONE);
    }

    /// Ends the playout that `ledger` has closed.
    pub(super) fn learn(&mut self, ledger: &Ledger) {
        for &(seat, choice) in &self.picked {
            let choice = &mut self.nodes[choice as usize];
            choice.picks += 1;
            choice.total += ledger.worth(seat);
            self.may_prove[seat.index()] |=
                choice.picks >= FEWEST_PICKS && matches!(choice.step, Step::Played(_));
        }
    }

    /// The child of `parent` by `step`. If there is none, a study adds it for the next playout.
    fn descend(&mut self, parent: Id, step: Step<G::Event>) -> Id {
        let child = self.child(parent, step);
        if child == NONE && parent != NONE && self.errand == Errand::Study {
            self.add_child(parent, step);
        }
        child
    }

    fn child(&self, parent: Id, step: Step<G::Event>) -> Id {
        let mut child = self.nodes[parent as usize].first_child;
        while child != NONE && self.nodes[child as usize].step != step {
            child = self.nodes[child as usize].next_sibling;
        }
        child
    }

    fn add_child(&mut self, parent: Id, step: Step<G::Event>) -> Id {
        let child = self.nodes.len() as Id;
        let sibling = std::mem::replace(&mut self.nodes[parent as usize].first_child, child);
        self.nodes.push(Node::new(step, sibling));
        child
    }

    fn index_children(&mut self, node: Id, entry: impl Fn(Id) -> Id) {
        let mut child = self.nodes[node as usize].first_child;
        while child != NONE {
            if let Step::Played(id) = self.nodes[child as usize].step {
                self.children[id] = entry(child);
            }
            child = self.nodes[child as usize].next_sibling;
        }
    }

    /// Picks the first untried choice, or else the one with the highest bound of UCB1.
    fn most_promising(
        &mut self,
        node: Id,
        deferred: Id,
        view: View<'_, G>,
        ledger: &Ledger,
    ) -> Option<G::Action> {
        let (prices, scale) = (ledger.prices(), self.exploration * ledger.spread());
        let offer = |forest: &mut Self, known: Id, step| {
            let id = if known == NONE { forest.add_child(node, step) } else { known };
            let choice = &mut forest.nodes[id as usize];
            choice.offers += 1;
            // The choices on offer differ from one sample to the next, so each counts its own.
            let width = scale * libm::log(choice.offers.into()).sqrt();
            (choice.bound(prices, width).unwrap_or(f64::INFINITY), id)
        };
        let (mut best, mut picked) = (offer(self, deferred, Step::Deferred), None);
        for position in 0..self.actions.len() {
            let action = self.actions[position];
            let id = view.game().action_id(action);
            let other = offer(self, self.children[id], Step::Played(id));
            if other.0 > best.0 {
                (best, picked) = (other, Some(action));
            }
        }
        self.picked.push((view.seat(), best.1));
        picked
    }

    fn is_well_tried(&self, choice: Id) -> bool {
        self.nodes[choice as usize].picks >= FEWEST_PICKS
    }

    /// The action with the highest lower bound, if that is above the rollout's upper bound.
    fn proven_best(&self, deferred: Id, game: &G, ledger: &Ledger) -> Option<G::Action> {
        let (prices, width) = (ledger.prices(), PROOF * ledger.spread());
        let bound = |choice: Id, width| {
            self.nodes[choice as usize].bound(prices, width).filter(|_| self.is_well_tried(choice))
        };
        let (mut best, mut picked) = (bound(deferred, width)?, None);
        for &action in &self.actions {
            let least = bound(self.children[game.action_id(action)], -width);
            if let Some(least) = least.filter(|&least| least > best) {
                (best, picked) = (least, Some(action));
            }
        }
        picked
    }
}
