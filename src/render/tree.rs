//! The first nodes of a search tree, drawn for Graphviz.

use std::collections::HashMap;
use std::fmt;

use crate::puzzle::{Board, Direction};
use crate::textbook::{Event, Node};

/// The most cells in the boards of the first nodes, so that huge boards cannot fill the memory.
const MOST_CELLS: usize = 1 << 18;

/// Records the top of a search tree from [`Event`]s, and prints as Graphviz DOT.
///
/// Of a search that makes several passes, it keeps the last.
///
/// ```
/// use std::ops::ControlFlow;
/// use slidetab::{render::Tree, search::{Algorithm, Search}};
/// use slidetab::{Goal, Puzzle, Solver};
///
/// let puzzle = Puzzle::with_goal("1 2 3/4 0 6/7 5 8".parse()?, Goal::Standard)?;
/// let mut tree = Tree::new(100);
/// Solver::in_memory().trace(&puzzle, &Search::new(Algorithm::LcBnb), |event| {
///     tree.record(event);
///     ControlFlow::Continue(())
/// });
/// assert!(tree.to_string().starts_with("digraph"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Tree {
    cap: usize,
    boxes: Vec<Drawn>,
    /// The box of each expansion, by its number.
    expansions: HashMap<u64, usize>,
    /// The nodes of this pass, drawn or not.
    nodes: u64,
    /// The last box on the solution's path, and how many moves follow it undrawn.
    solution: Option<(usize, u64)>,
}

#[derive(Clone, Debug)]
struct Drawn {
    board: Board,
    g: u64,
    h: u64,
    children: [Option<usize>; 4],
    expansion: Option<u64>,
    on_solution: bool,
}

impl Tree {
    /// A tree of the first `cap` nodes generated, and of the first `cap` moves of the solution.
    /// Of large boards it keeps fewer.
    pub fn new(cap: usize) -> Self {
        Self { cap, boxes: Vec::new(), expansions: HashMap::new(), nodes: 0, solution: None }
    }

    /// Takes in the next event of a search.
    pub fn record(&mut self, event: Event<'_>) {
        match event {
            Event::Expanded { number, parent: None, node } => {
                *self = Self { nodes: 1, ..Self::new(self.cap) };
                let start = self.add(None, node);
                self.mark_expanded(start, number);
            }
            Event::Expanded { number, parent: Some(parent), node } => {
                if let Some(index) = self.expansions.get(&parent).and_then(|&p| self.child(p, node))
                {
                    self.mark_expanded(index, number);
                }
            }
            Event::Generated { parent, node } => {
                self.nodes += 1;
                if self.boxes.len() < self.cap {
                    self.add(self.expansions.get(&parent).copied(), node);
                }
            }
            Event::OnSolution { node } => self.extend_solution(node),
            _ => {}
        }
    }

    fn child(&self, parent: usize, node: Node<'_>) -> Option<usize> {
        self.boxes[parent].children[node.step?.direction() as usize]
    }

    fn add(&mut self, parent: Option<usize>, node: Node<'_>) -> usize {
        self.cap = self.cap.min(MOST_CELLS / node.cells());
        let index = self.boxes.len();
        if let (Some(parent), Some(step)) = (parent, node.step) {
            self.boxes[parent].children[step.direction() as usize] = Some(index);
        }
        let (board, g, h) = (node.board(), node.g, node.h);
        let children = [None; 4];
        self.boxes.push(Drawn { board, g, h, children, expansion: None, on_solution: false });
        index
    }

    fn mark_expanded(&mut self, index: usize, number: u64) {
        self.boxes[index].expansion = Some(number);
        self.expansions.insert(number, index);
    }

    fn extend_solution(&mut self, node: Node<'_>) {
        let (parent, drawn) = match &mut self.solution {
            Some((_, undrawn)) if node.g > self.cap as u64 => return *undrawn += 1,
            &mut Some((last, _)) => (Some(last), self.child(last, node)),
            None => (None, (!self.boxes.is_empty()).then_some(0)),
        };
        let index = drawn.unwrap_or_else(|| self.add(parent, node));
        self.boxes[index].on_solution = true;
        self.solution = Some((index, 0));
    }
}

impl fmt::Display for Tree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const MARKED: &str = ", color=\"#c2410c\", penwidth=2.5";

        writeln!(f, "digraph search {{\n  ordering=out; nodesep=0.15; labelloc=t")?;
        writeln!(f, "  node [shape=box, fontname=Courier, fontsize=11, style=filled]")?;
        writeln!(f, "  edge [fontname=Courier, fontsize=11, arrowsize=0.6]")?;
        if self.nodes > self.cap as u64 {
            let (cap, nodes) = (self.cap, self.nodes);
            writeln!(f, "  fontname=Courier; label=\"the first {cap} of {nodes} nodes\"")?;
        }
        let is_informed = self.boxes.iter().any(|drawn| drawn.h > 0);
        for (index, drawn) in self.boxes.iter().enumerate() {
            let Drawn { board, g, h, .. } = drawn;
            // Tiles are numbers and letters, so nothing in a board needs escaping.
            let grid = format!("{board:#}").replace('\n', "\\n");
            let costs = if is_informed { format!("c={g}+{h}={}", g + h) } else { format!("g={g}") };
            let (number, fill) = match drawn.expansion {
                Some(number) => (format!("#{number}\\n"), "#e5e7eb"),
                None => (String::new(), "white"),
            };
            let mark = if drawn.on_solution { MARKED } else { "" };
            let label = format!("{number}{grid}\\n{costs}");
            writeln!(f, "  n{index} [label=\"{label}\", fillcolor=\"{fill}\"{mark}]")?;
            for (step, child) in Direction::ALL.into_iter().zip(drawn.children) {
                let Some(child) = child else { continue };
                let mark = if self.boxes[child].on_solution { MARKED } else { "" };
                writeln!(f, "  n{index} -> n{child} [label=\" {step}\"{mark}]")?;
            }
        }
        if let Some((last, undrawn @ 1..)) = self.solution {
            writeln!(f, "  rest [label=\"moves not drawn: {undrawn}\", style=dashed{MARKED}]")?;
            writeln!(f, "  n{last} -> rest [style=dashed{MARKED}]")?;
        }
        writeln!(f, "}}")
    }
}
