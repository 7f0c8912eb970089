//! The one configuration. Attributes, inline JSON and a script's calls all end here.

use serde::Serialize;
use serde_json::Value;

use super::{Document, GraphRequest, Notes};
use crate::Result;
use crate::explain::graph::GraphNotes;
use crate::explain::{Display, DisplayRequest, RowTrace, Subject, fitted_request, shown_row};
use crate::field::Field;
use crate::math::fingerprint;
use crate::train::config::{Data, RunRequest, UsedColumns, lesson};
use crate::train::{Setup, Trainer};
use crate::tutor::{answers_from_list, answers_in_order};

keys! {
    /// A student's answers for one update, as a list in the order of the blanks.
    AnswersRequest {
        "answers" answers: Vec<String> = |field| field.list(|answer| answer.text(40)),
        /// The step from which that update is made.
        "answeredAt" answered_at: u32 = |field| field.updates(),
    }
}

#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
#[cfg_attr(target_arch = "wasm32", tsify(rename = "SplitConfig"))]
pub struct Config {
    pub run: RunRequest,
    pub display: DisplayRequest,
    pub answers: AnswersRequest,
    pub graph: GraphRequest,
}

impl Config {
    pub fn keys() -> Vec<&'static str> {
        [RunRequest::KEYS, DisplayRequest::KEYS, AnswersRequest::KEYS, GraphRequest::KEYS].concat()
    }

    pub fn read(value: &Value) -> Result<Self> {
        let field = Field::root("configuration", value);
        field.only(&Self::keys())?;
        Ok(Self {
            run: RunRequest::read_keys(field)?,
            display: DisplayRequest::read_keys(field)?.with_figures_signed(),
            answers: AnswersRequest::read_keys(field)?,
            graph: GraphRequest::read_keys(field)?,
        })
    }

    /// The configuration in force, with every default filled in.
    pub fn of(trainer: &Trainer, notes: &Notes) -> Self {
        let update = trainer.coming_update();
        let has_answers = notes.answers.iter().any(|answer| answer.update == update.number());
        let answers = has_answers.then(|| {
            let row = shown_row(&update, Subject::ComingUpdate, &notes.display, notes.focus.row);
            answers_in_order(&RowTrace::new(&update, &notes.display, row), &notes.answers)
        });
        Self {
            run: with_rate_of_graph(trainer.config(), notes),
            display: fitted_request(&notes.display, trainer.now().network()),
            answers: AnswersRequest { answered_at: has_answers.then_some(trainer.now().step()), answers },
            graph: GraphRequest::of(notes.graph.as_ref()),
        }
    }

    pub fn edits_run(&self) -> bool {
        self.run != RunRequest::default()
    }

    pub fn edits_graph(&self) -> bool {
        self.graph != GraphRequest::default()
    }

    /// The same for any two configurations that ask for the same run and graph, in every release.
    pub fn run_fingerprint(&self) -> String {
        let run = serde_json::to_string(&self.run).unwrap_or_default();
        let graph = serde_json::to_string(&self.graph).ok().filter(|_| self.edits_graph());
        fingerprint(&[], &(run + &graph.unwrap_or_default()))
    }

    /// The graph that these keys leave, if any. A lesson brings its own, or none.
    fn graph_after(&self, before: Option<&GraphNotes>, setup: &Setup) -> Result<Option<GraphNotes>> {
        let rate = setup.settings.rate;
        let base = match &self.run.lesson {
            Some(name) => {
                GraphRequest::read_keys(Field::root("lesson", &lesson(name)?))?.applied_to(None, rate)?
            }
            None => before.cloned(),
        };
        let graph = self.graph.applied_to(base, rate)?;
        Ok(graph.map(|graph| GraphNotes { rate: self.run.rate.unwrap_or(graph.rate), ..graph }))
    }

    pub fn open(&self) -> Result<Document> {
        let trainer = Trainer::from_request(&self.run)?;
        let base = lesson_display(self.run.lesson.as_deref())?;
        let display = self.display.fitted_over(&base, &trainer.now().setup)?;
        let graph = self.graph_after(None, &trainer.now().setup)?;
        let mut notes = Notes { display, graph, ..Notes::default() };
        self.answers.apply(&trainer, &mut notes);
        Ok(Document { trainer, notes })
    }

    /// Changes both, or neither if it is refused. Naming a lesson takes all of its keys.
    pub fn apply(&self, trainer: &mut Trainer, notes: &mut Notes) -> Result<()> {
        let edited = self.edits_run().then(|| trainer.edited(&self.run)).transpose()?;
        let base = match &self.run.lesson {
            Some(name) => &lesson_display(Some(name))?,
            None => &notes.display,
        };
        // Keys of the display are chosen by looking at the screen, so they must fit the update that is on it.
        let shown = trainer.edit_in_force(Subject::of(trainer, &notes.display).step_before(trainer));
        let setup = edited.as_ref().map_or(&shown.setup, |state| &state.setup);
        let display = self.display.fitted_over(base, setup)?;
        let graph = self.graph_after(notes.graph.as_ref(), setup)?;
        if let Some(state) = edited {
            trainer.branch(state)?;
        }
        notes.display = display;
        notes.graph = graph;
        notes.focus.row = self.display.row.or(notes.focus.row);
        self.answers.apply(trainer, notes);
        Ok(())
    }
}

impl AnswersRequest {
    /// Puts the list in place of that update's answers.
    pub(super) fn apply(&self, trainer: &Trainer, notes: &mut Notes) {
        let Some(list) = &self.answers else { return };
        let step = self.answered_at.unwrap_or(trainer.now().step());
        // The blanks are those of the update's own network and row, if that step is within easy reach.
        let mut there = trainer.clone();
        let is_reached = there.quick_step(step) == step && there.seek(step).is_ok();
        let update = if is_reached { there.coming_update() } else { trainer.coming_update() };
        let row = shown_row(&update, Subject::ComingUpdate, &notes.display, notes.focus.row);
        let answers = answers_from_list(&RowTrace::new(&update, &notes.display, row), step + 1, list);
        notes.answers.retain(|answer| answer.update != step + 1);
        notes.answers.extend(answers);
    }
}

/// One key gives both rates, so the one on screen is stated.
fn with_rate_of_graph(run: RunRequest, notes: &Notes) -> RunRequest {
    RunRequest { rate: notes.graph.as_ref().map(|graph| graph.rate).or(run.rate), ..run }
}

pub(super) fn lesson_display(name: Option<&str>) -> Result<Display> {
    let Some(name) = name else { return Ok(Display::default()) };
    Ok(DisplayRequest::read_keys(Field::root("lesson", &lesson(name)?))?.with_figures_signed().resolve())
}

/// The least configuration that starts a run: its lesson, and the keys that differ from that.
/// Of a table it has only the used columns.
pub fn least_config(trainer: &Trainer, notes: &Notes) -> Config {
    let display = &notes.display;
    let setup = &trainer.start().setup;
    let mut own = trainer.starting_config();
    if matches!(own.data, Some(Data::Table(_))) {
        own.data = Some(Data::Columns(UsedColumns(setup.data.source.clone())));
    }
    // A saved state may name a lesson that is gone.
    own.lesson.take_if(|name| lesson(name).is_err());
    let named = RunRequest { lesson: own.lesson.clone(), ..RunRequest::default() };
    // Defaults follow the data, so with other data they are all stated.
    let filled = Setup::new(&named).ok().map(|setup| setup.request()).filter(|base| base.data == own.data);
    let base = filled.unwrap_or_else(|| named.lesson_keys().unwrap_or_default());
    let mut run = RunRequest { lesson: own.lesson.clone(), ..own.changes_from(&base) };
    if base.parameters.is_some() && own.parameters.is_none() {
        run.init = own.init;
    }
    if run.init.is_some() {
        run.parameters = own.parameters;
    }

    let base = lesson_display(run.lesson.as_deref()).unwrap_or_default();
    let mut display = DisplayRequest {
        symbols: fitted_request(display, setup.network()).symbols.filter(|_| display.symbols != base.symbols),
        ..display.request().changes_from(&base.request())
    };
    if display.fitted_over(&base, setup).is_err() {
        display = DisplayRequest { chosen: None, row: None, notation: None, symbols: None, ..display };
    }
    run = with_rate_of_graph(run, notes);
    Config { run, display, answers: AnswersRequest::default(), graph: GraphRequest::of(notes.graph.as_ref()) }
}
