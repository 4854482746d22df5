//! Builds one scope's control-flow graph. Blocks are opened in source order, and only the newest takes instructions.

use std::ops::RangeInclusive;

use index_vec::IndexVec;

use crate::{Answer, Block, BlockId, Instruction, Op, Scope};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Jump {
    Break,
    Continue,
    Return,
    Raise,
}

/// A statement that jumps inside it may have to stop at.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Region {
    Loop,
    Except,
    Finally,
}

impl Region {
    fn stops(self, jump: Jump) -> bool {
        match self {
            Self::Loop => matches!(jump, Jump::Break | Jump::Continue),
            Self::Except => jump == Jump::Raise,
            Self::Finally => true,
        }
    }
}

/// A way out of a block.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Exit {
    pub block: BlockId,
    pub answer: Option<Answer>,
}

impl From<BlockId> for Exit {
    fn from(block: BlockId) -> Self {
        Self { block, answer: None }
    }
}

/// The jumps that stopped at a region, each with the block that it left.
pub(super) type Jumps = Vec<(Jump, BlockId)>;

#[derive(Default)]
pub(super) struct Graph {
    instructions: Vec<Instruction>,
    starts: IndexVec<BlockId, u32>,
    is_reachable: IndexVec<BlockId, bool>,
    edges: Vec<(Exit, BlockId)>,
    regions: Vec<(Region, Jumps)>,
    returns: Vec<BlockId>,
}

impl Graph {
    /// For a new graph, or a finished one.
    pub fn started(mut self) -> Self {
        self.starts.clear();
        self.is_reachable.clear();
        self.starts.push(0);
        self.is_reachable.push(true);
        self
    }

    pub fn push(&mut self, instruction: Instruction) {
        self.instructions.push(instruction);
    }

    /// Puts instructions at the start of the entry block.
    pub fn prepend(&mut self, instructions: Vec<Instruction>) {
        for start in self.starts.iter_mut().skip(1) {
            *start += instructions.len() as u32;
        }
        self.instructions.splice(0..0, instructions);
    }

    pub fn last_op(&self) -> Option<&Op> {
        self.instructions.last().map(|instruction| &instruction.op)
    }

    pub fn instruction_count(&self) -> usize {
        self.instructions.len()
    }

    /// A `return` in a `finally` replaces what the `try` returned.
    pub fn cancel_returns(&mut self, first: usize) {
        for instruction in &mut self.instructions[first..] {
            if let Op::Return { value } = &mut instruction.op {
                *value = super::NONE;
            }
        }
    }

    pub fn here(&self) -> BlockId {
        self.starts.last_idx()
    }

    pub fn is_reachable(&self) -> bool {
        self.is_reachable[self.here()]
    }

    /// Opens a block that follows each of `predecessors`.
    pub fn open(&mut self, predecessors: impl IntoIterator<Item: Into<Exit>>) -> BlockId {
        let block = self.starts.push(self.instructions.len() as u32);
        self.is_reachable.push(false);
        for predecessor in predecessors {
            self.connect(predecessor, block);
        }
        block
    }

    fn open_unreachable(&mut self) {
        self.open(None::<Exit>);
    }

    pub fn open_next(&mut self) -> BlockId {
        self.open([self.here()])
    }

    pub fn connect(&mut self, from: impl Into<Exit>, to: BlockId) {
        let from = from.into();
        self.is_reachable[to] |= self.is_reachable[from.block];
        self.edges.push((from, to));
    }

    pub fn enter(&mut self, region: Region) {
        self.regions.push((region, Vec::new()));
    }

    pub fn leave(&mut self) -> Jumps {
        self.regions.pop().map(|(_, jumps)| jumps).unwrap_or_default()
    }

    pub fn jump_from(&mut self, block: BlockId, jump: Jump) {
        match self.regions.iter_mut().rev().find(|(region, _)| region.stops(jump)) {
            Some((_, jumps)) => jumps.push((jump, block)),
            None if jump == Jump::Return => self.returns.push(block),
            None => {}
        }
    }

    /// Jumps away. What follows is unreachable, but still lowered for the analyses that ignore flow.
    pub fn jump(&mut self, jump: Jump) {
        self.jump_from(self.here(), jump);
        self.open_unreachable();
    }

    /// Inside a `try`, a handler can see the state as it is now.
    pub fn may_raise(&mut self) {
        if self.regions.iter().any(|(region, _)| region.stops(Jump::Raise)) {
            self.jump_from(self.here(), Jump::Raise);
            self.open_next();
        }
    }

    /// Blocks and instructions from `first` up to here.
    pub fn size_since(&self, first: BlockId) -> usize {
        self.starts.len() - first.index() + self.instructions.len() - self.starts[first] as usize
    }

    /// Repeats the newest blocks after `predecessors`.
    pub fn repeat(&mut self, blocks: RangeInclusive<BlockId>, predecessors: impl IntoIterator<Item = BlockId>) {
        let (first, last) = (*blocks.start(), *blocks.end());
        let offset = self.starts.len() - first.index();
        let inner = self.edges.iter().rev().take_while(|(_, to)| *to >= first).filter(|(from, _)| from.block >= first);
        let mut inner: Vec<_> = inner.copied().collect();
        for index in first.index()..=last.index() {
            self.open_unreachable();
            self.instructions.extend_from_within(self.starts[index] as usize..self.starts[index + 1] as usize);
        }
        for predecessor in predecessors {
            self.connect(predecessor, first + offset);
        }
        inner.sort_unstable();
        for (from, to) in inner {
            self.connect(Exit { block: from.block + offset, ..from }, to + offset);
        }
        // The jumps that leave the blocks leave their copies too.
        for (_, jumps) in &mut self.regions {
            let copies = jumps.iter().filter(|(_, from)| blocks.contains(from));
            jumps.extend(Vec::from_iter(copies.map(|&(jump, from)| (jump, from + offset))));
        }
        let copies = self.returns.iter().filter(|&from| blocks.contains(from));
        self.returns.extend(Vec::from_iter(copies.map(|&from| from + offset)));
    }

    pub fn finish(&mut self, scope: &mut Scope) {
        let mut ends = std::mem::take(&mut self.returns);
        ends.push(self.here());
        self.open(ends);
        self.edges.sort_unstable_by_key(|&(from, to)| (from.block, to));
        // Where both answers lead to one block, nothing is known.
        self.edges.dedup_by(|(other, other_to), (kept, to)| {
            let is_same = (other.block, *other_to) == (kept.block, *to);
            kept.answer = kept.answer.filter(|_| !is_same || other == kept);
            is_same
        });

        let mut edge = 0;
        let blocks = self.starts.iter_enumerated().map(|(block, &start)| {
            let end = self.starts.get(block + 1).copied().unwrap_or(self.instructions.len() as u32);
            let first_edge = edge;
            edge += self.edges[edge..].iter().take_while(|(from, _)| from.block == block).count();
            Block { instructions: start..end, edges: first_edge as u32..edge as u32 }
        });
        scope.blocks = blocks.collect();
        scope.answers = self.edges.iter().filter(|_| !scope.tests.is_empty()).map(|(from, _)| from.answer).collect();
        scope.edges = self.edges.drain(..).map(|(_, to)| to).collect();
        scope.instructions = self.instructions.drain(..).collect();
    }
}
