//! Following one assumption as far as its family can: direct consequences and inferences by turns.

use super::{
    Family,
    budget::Halt,
    inference::Inferences,
    network::Marks,
    patterns,
    propagate::{Propagation, Scratch},
    reach::Reach,
    search::{Goal, Inquiry, Prover},
    simple::SimpleChains,
    trail::{Fact, Trail},
};

/// The work of one round of inference, beside that of one fact.
const WORK_OF_PATTERNS: u64 = 100;
const WORK_OF_REACH: u64 = 500;

pub(super) struct Follower<const W: usize> {
    scratch: Scratch<W>,
    nested: Nested<W>,
}

/// The memory of the searches that are made on a working grid.
#[derive(Default)]
struct Nested<const W: usize> {
    reach: Reach<W>,
    /// Whether `reach` belongs to the present assumption.
    has_reach: bool,
    simple: SimpleChains<W>,
    prover: Option<Box<Prover<W>>>,
}

impl<const W: usize> Default for Follower<W> {
    fn default() -> Self {
        Follower { scratch: Scratch::new(), nested: Nested::default() }
    }
}

impl<const W: usize> Follower<W> {
    pub(super) fn follow(
        &mut self,
        inquiry: Inquiry<W>,
        assumption: Fact,
        size_limit: u32,
        trail: &mut Trail<W>,
    ) -> Result<(), Halt> {
        let is_dynamic = inquiry.family != Family::Multiple;
        let mut propagation =
            Propagation::new(inquiry.network, inquiry.marks, is_dynamic, size_limit, trail, &mut self.scratch);
        self.nested.has_reach = false;
        let mut flow = propagation.assume(assumption);
        while flow.is_continue() && propagation.run().is_continue() {
            let (marks, list) = (&propagation.marks, &mut propagation.trail.inferences);
            let (known, erased) = (list.len(), inquiry.marks.live - marks.live);
            if inquiry.family.infers() {
                let keeps_findings = inquiry.keeps_findings;
                self.nested.infer(
                    inquiry,
                    marks,
                    &mut Inferences { list, erased, left: marks.live, keeps_findings },
                )?;
            }
            if propagation.trail.inferences.len() == known {
                propagation.trail.is_complete = true;
                break;
            }
            flow = propagation.add_inferences(known);
        }
        inquiry.budget.spend(propagation.facts_found())
    }
}

impl<const W: usize> Nested<W> {
    /// Offers all that the first kind of inference to find anything on `marks` finds.
    fn infer(&mut self, inquiry: Inquiry<W>, marks: &Marks<W>, to: &mut Inferences<W>) -> Result<(), Halt> {
        inquiry.budget.spend(WORK_OF_PATTERNS)?;
        patterns::infer(inquiry.network, inquiry.marks, marks, to);
        if inquiry.family.has_simple_chains() && to.left == marks.live {
            self.update_reach(inquiry, marks)?;
            inquiry.budget.spend(self.simple.infer(inquiry.network, marks, &self.reach, to))?;
        }
        for &family in inquiry.family.inner_families() {
            if to.left != marks.live {
                break;
            }
            if family.uses_reach() {
                self.update_reach(inquiry, marks)?;
            }
            let inner = Inquiry { marks, reach: &self.reach, closures: None, family, ..inquiry };
            let prover = self.prover.get_or_insert_default();
            let deductions = prover.run(inner, Goal::All)?;
            let evidence = prover.evidence(inner);
            for deduction in &deductions {
                let (grounds, finding) = (|| evidence.grounds(deduction), || evidence.finding(family, deduction));
                to.offer(evidence.removals(deduction), grounds, finding);
            }
        }
        Ok(())
    }

    fn update_reach(&mut self, inquiry: Inquiry<W>, marks: &Marks<W>) -> Result<(), Halt> {
        if !self.has_reach {
            self.reach.copy_from(inquiry.reach);
            self.has_reach = true;
        }
        self.reach.update(inquiry.network, marks);
        inquiry.budget.spend(WORK_OF_REACH)
    }
}
