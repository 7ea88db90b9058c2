//! Answers a question with only the proof that it needs.
//!
//! Two searches close in on the optimum. The proof raises a lower bound from below, and between
//! its nodes the [`Improver`] lowers a solution from above. They stop as soon as the two settle
//! the question. For a shortest solution that skips the proof's last and longest iteration.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use parking_lot::Mutex;

use super::Job;
use super::improver::Improver;
use super::job::Share;
use crate::answer::{Answer, Status};
use crate::budget::Limit;
use crate::engine::{Engine, UNREACHABLE};
use crate::puzzle::Solution;

/// The nanoseconds that the proof has to itself, which settle most easy boards.
const HEAD_START: u64 = 1_000_000;
/// The same where a proof is always within reach, and no more than a short solution is asked.
const LONG_HEAD_START: u64 = 200_000_000;
/// A bound on moves that lies this far above the proven one is likelier met than refuted.
const GENEROUS: u64 = 8;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Aim {
    /// Any shortest solution.
    Shortest,
    /// That, if it takes only a moment; otherwise the best known.
    ShortestIfQuick,
    /// Any solution of at most this many moves, or a proof that there is none.
    Within(u64),
    /// A short solution, with the usual effort or by the time limit.
    Short,
}

/// The improver, as the proof's threads share it.
pub(super) struct Race<'a, P: Engine> {
    job: Job<'a, P>,
    aim: Aim,
    improver: Mutex<Improver>,
    /// The length of the improver's solution, which can be read while it works.
    length: AtomicU64,
    proof_nanoseconds: AtomicU64,
    is_given_up: AtomicBool,
}

impl<P: Engine> Job<'_, P> {
    /// Works toward `aim`, starting from the solution `known` if there is one.
    pub(super) fn anytime(self, aim: Aim, known: Option<Solution>) -> Answer {
        let improver = Improver::new(known);
        let race = Race {
            // A short solution pays for few tables, and the same ones whatever the time limit.
            job: if aim == Aim::Short {
                Job { share: Share { boards_ahead: 0, ..self.share }, needs_proof: false, ..self }
            } else {
                self
            },
            aim,
            length: improver.length().unwrap_or(u64::MAX).into(),
            improver: Mutex::new(improver),
            proof_nanoseconds: 0.into(),
            is_given_up: false.into(),
        };
        let (most, mut bound) = (if let Aim::Within(most) = aim { most } else { u64::MAX }, 0);
        let limit = match race.job.prove(&mut bound, most, Some(&race)) {
            Ok(Some(moves)) => return self.proven(moves, most),
            Ok(None) if bound > most || bound == UNREACHABLE => return self.refuted(bound),
            outcome => outcome.err(),
        };
        let mut improver = race.improver.into_inner();
        if limit.is_some() {
            improver.fall_back(self);
        }
        let is_answered = improver.length().is_some_and(|length| match aim {
            // Here the limits only say how long to go on improving.
            Aim::Short => limit != Some(Limit::Cancelled),
            _ => aim.is_met(length, bound),
        });
        // Only where solvability is undecided may the usual effort end without a solution.
        if limit.is_none() && improver.length().is_none() {
            return self.decide();
        }
        let status = limit.filter(|_| !is_answered).map_or(Status::Solved, Status::Limit);
        self.reply(status, improver.into_best(), bound)
    }

    /// Adds a quick solution to an answer whose search hit a limit.
    pub(super) fn with_fallback(self, answer: Answer) -> Answer {
        let (Status::Limit(_), Some(bound)) = (answer.status, answer.lower_bound) else {
            return answer;
        };
        let mut improver = Improver::new(None);
        improver.fall_back(self);
        self.reply(answer.status, improver.into_best(), bound)
    }
}

impl Aim {
    fn is_met(self, length: u64, bound: u64) -> bool {
        length <= if let Self::Within(most) = self { most } else { bound }
    }
}

impl<P: Engine> Race<'_, P> {
    /// The length of the best solution so far, or `u64::MAX`.
    pub fn length(&self) -> u64 {
        self.length.load(Relaxed)
    }

    /// That length, if it is unlikely to fall.
    pub fn likely_optimum(&self) -> Option<u64> {
        let improver = self.improver.lock();
        improver.length().filter(|_| improver.is_thorough())
    }

    /// Takes a solution that the proof came upon.
    pub fn offer(&self, moves: Solution) {
        self.length.fetch_min(moves.len() as u64, Relaxed);
        self.improver.lock().offer(moves);
    }

    /// Hears that the proof has reached `bound` and taken `nanoseconds` more. Gives the improver
    /// its share of the time, and says whether the proof may stop.
    pub fn poll(&self, bound: u64, nanoseconds: u64) -> Result<bool, Limit> {
        let Job { puzzle, meter, .. } = self.job;
        let spent = self.proof_nanoseconds.fetch_add(nanoseconds, Relaxed) + nanoseconds;
        let is_over = || {
            let length = self.length();
            (length < u64::MAX && self.aim.is_met(length, bound)) || self.is_given_up.load(Relaxed)
        };
        let is_provable = puzzle.is_provable();
        let head_start =
            if is_provable && self.aim == Aim::Short { LONG_HEAD_START } else { HEAD_START };
        if self.aim == Aim::ShortestIfQuick
            && spent > LONG_HEAD_START * if is_provable { 10 } else { 1 }
        {
            return Ok(true);
        }
        let Some(mut improver) = self.improver.try_lock().filter(|_| spent >= head_start) else {
            return Ok(is_over());
        };
        let allowance = (self.share(bound, is_provable, spent) * spent as f64) as u64;
        while !is_over()
            && !improver.is_exhausted()
            && improver.nanoseconds_with_next(puzzle.shape()) <= allowance
        {
            match improver.advance(self.job) {
                // A proof needs no room for a long solution.
                Err(Limit::Memory) if self.aim != Aim::Short => break,
                outcome => outcome?,
            }
            self.length.store(improver.length().unwrap_or(u64::MAX), Relaxed);
            meter.report_search(bound, None);
            let is_done = self.aim == Aim::Short && improver.is_done(meter.time_left());
            self.is_given_up.store(is_done, Relaxed);
        }
        Ok(is_over())
    }

    /// The improver's time, as a multiple of the nanoseconds that the proof has `spent`.
    fn share(&self, bound: u64, is_provable: bool, spent: u64) -> f64 {
        match self.aim {
            Aim::Short if is_provable => 1.0,
            Aim::Short if self.job.puzzle.shape().cells() <= 36 => 30.0,
            Aim::Short => 300.0,
            Aim::Within(most) if most >= bound.saturating_add(GENEROUS) => 4.0,
            // A 15-puzzle's last iteration is too short for a beam to save much of it.
            _ if is_provable => 0.02,
            // Each doubling of a beam is less likely than the last to find anything.
            _ => (1.5e9 / spent as f64).sqrt().min(0.15),
        }
    }
}
