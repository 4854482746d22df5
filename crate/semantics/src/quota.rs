//! Room for only so many of something, handed out so that it does not matter who asks first.

use std::hash::Hash;

use rustc_hash::FxHashMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Granted,
    Refused,
    /// Ask again in the next round.
    Pending,
}

#[derive(Default)]
struct Account {
    granted: usize,
    asked: usize,
    room: usize,
    is_closed: bool,
}

/// All that one owner is asked for in a round is granted if it all fits. Otherwise none is, then or later.
pub struct Quota<Owner, Member> {
    verdicts: FxHashMap<(Owner, Member), Verdict>,
    accounts: FxHashMap<Owner, Account>,
    pending: Vec<(Owner, Member)>,
}

impl<Owner, Member> Default for Quota<Owner, Member> {
    fn default() -> Self {
        Self { verdicts: FxHashMap::default(), accounts: FxHashMap::default(), pending: Vec::new() }
    }
}

impl<Owner: Copy + Eq + Hash, Member: Copy + Eq + Hash> Quota<Owner, Member> {
    pub fn ask(&mut self, owner: Owner, member: Member, room: usize) -> Verdict {
        let account = self.accounts.entry(owner).or_default();
        let known = (account.granted > 0 || !account.is_closed).then(|| self.verdicts.get(&(owner, member))).flatten();
        if let Some(&known) = known.or(account.is_closed.then_some(&Verdict::Refused)) {
            return known;
        }
        (account.asked, account.room) = (account.asked + 1, room);
        self.verdicts.insert((owner, member), Verdict::Pending);
        self.pending.push((owner, member));
        Verdict::Pending
    }

    /// Call between rounds.
    pub fn decide(&mut self) {
        for (owner, member) in self.pending.drain(..) {
            let account = self.accounts.entry(owner).or_default();
            account.is_closed = account.asked > account.room;
            if account.is_closed {
                self.verdicts.remove(&(owner, member));
            } else {
                account.granted += 1;
                self.verdicts.insert((owner, member), Verdict::Granted);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Verdict::*;
    use super::*;

    #[test]
    fn a_round_is_granted_whole_or_not_at_all() {
        let mut quota = Quota::default();
        for (members, expected) in [(&[1, 2][..], Granted), (&[3, 4], Refused)] {
            assert!(members.iter().all(|&member| quota.ask('a', member, 3) == Pending));
            quota.decide();
            assert!(members.iter().all(|&member| quota.ask('a', member, 3) == expected));
        }
        assert_eq!([quota.ask('a', 1, 3), quota.ask('a', 5, 3), quota.ask('b', 5, 3)], [Granted, Refused, Pending]);
    }
}
