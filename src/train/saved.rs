//! The saved state: the one format behind links, files, `save()` and `load()`.
//! `docs/saved-state.md` describes it. Whatever a release has written must open in every later one.

use std::sync::Arc;

use serde::Serialize;

use super::config::{Field, Look, Recipe};
use super::history::{LISTED, POINTS, Series};
use super::timeline::{Edit, Timeline, fingerprint};
use super::trainer::Past;
use super::{Divergence, History, Moment, Point, Runner, Setup, State, Trainer};
use crate::limits::Limit;
use crate::network::Learned;
use crate::{Error, Result, json};

const FORMAT: &str = "backprop-lab";
const VERSION: u32 = 1;

/// A past that would take more work than this to replay (a second or two) is not offered.
const REPLAY_WORK: f64 = 3e9;

#[derive(Serialize)]
struct Saved<'a> {
    format: &'static str,
    version: u32,
    look: &'a Look,
    /// The first has the whole recipe, and each later one the keys that it changed.
    edits: Vec<SavedEdit>,
    previous: Option<SavedState>,
    now: SavedState,
    span: [u32; 2],
    diverged: Option<Divergence>,
    history: &'a History,
}

#[derive(Serialize)]
struct SavedEdit {
    recipe: Recipe,
    arrival: u32,
    state: SavedState,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct SavedState {
    step: u32,
    epoch: u32,
    cursor: usize,
    epoch_cost: f64,
    parameters: Vec<f64>,
    memory: Vec<f64>,
    age: u32,
}

impl From<&Moment> for SavedState {
    fn from(moment: &Moment) -> Self {
        let State { step, epoch, cursor, epoch_cost, learned: Learned { parameters, memory, age } } =
            moment.state.clone();
        Self { step, epoch, cursor, epoch_cost, parameters, memory, age }
    }
}

impl Trainer {
    pub fn save(&self) -> Result<String> {
        serde_json::to_string(&self.saved()).map_err(|_| Error::DamagedState.into())
    }

    /// What [`Trainer::save`] writes as JSON. In a browser, the browser writes it.
    pub fn saved(&self) -> impl Serialize {
        let (mut edits, mut base) = (Vec::new(), &Recipe::default());
        for Edit { moment, arrival, .. } in &self.timeline.edits {
            let mut recipe = moment.setup.recipe.changes_from(base);
            // Only the start is ever taken from `parameters`; a later edit's are in its state.
            recipe.parameters.take_if(|_| !edits.is_empty());
            edits.push(SavedEdit {
                recipe,
                arrival: if edits.is_empty() { 0 } else { *arrival },
                state: moment.into(),
            });
            base = &moment.setup.recipe;
        }
        Saved {
            format: FORMAT,
            version: VERSION,
            look: &self.look,
            edits,
            previous: self.previous().as_ref().map(SavedState::from),
            now: self.now().into(),
            span: self.span(),
            diverged: self.status().diverged,
            history: &self.history,
        }
    }

    /// Opens at once at the saved step. The steps before it are replayed when they are first asked for.
    pub fn load(text: &str) -> Result<Self> {
        Limit::SavedBytes.check("load", text.len() as f64)?;
        let value = json::parse(text);
        let saved = Field::root("state", &value);
        match saved.need("version").and_then(Field::seed) {
            _ if value.get("format").is_none_or(|format| format != FORMAT) => Err(Error::DamagedState.into()),
            Ok(VERSION) => read(saved).map_err(|error| match *error {
                Error::TooLarge { .. } => error,
                _ => Error::DamagedState.into(),
            }),
            Ok(version) if version > VERSION => Err(Error::NewerState { version }.into()),
            _ => Err(Error::DamagedState.into()),
        }
    }

    /// Replays up to the opened step. Another release may round differently and so arrive elsewhere;
    /// then those steps would be another run, and the timeline starts at the opened step.
    pub(super) fn check_past(&mut self) {
        let Past::Unchecked(opened) = self.past else { return };
        let edits = &self.timeline.edits[..self.timeline.edits_up_to(opened)];
        let arrivals = edits.iter().skip(1).map(|edit| (edit.moment.state.step, edit.arrival));
        let legs =
            edits.iter().zip(arrivals.chain([(opened, fingerprint(&self.timeline.latest(opened).state))]));
        let work = |(edit, (end, _)): (&Edit, (u32, u32))| {
            f64::from(end - edit.moment.state.step) * edit.moment.setup.work_per_update()
        };
        let mut replayed = Timeline::default();
        let arrives = |(edit, (end, arrival)): (&Edit, (u32, u32))| {
            let mut runner = Runner::new(edit.moment.clone());
            while runner.now.state.step < end {
                replayed.offer(&runner.now);
                let pause = end.min(Timeline::next_checkpoint(&runner.now.state));
                if (runner.now.state.step..pause).any(|_| runner.update().is_err()) {
                    return false;
                }
            }
            fingerprint(&runner.now.state) == arrival
        };
        let same_run = legs.clone().map(work).sum::<f64>() <= REPLAY_WORK && legs.into_iter().all(arrives);
        self.past = Past::From(if same_run { 0 } else { opened });
        if same_run {
            self.timeline.checkpoints.retain(|moment| moment.state.step >= opened);
            self.timeline.checkpoints.splice(..0, replayed.checkpoints);
        }
    }
}

fn sound(is_sound: bool) -> Result<()> {
    if is_sound { Ok(()) } else { Err(Error::DamagedState.into()) }
}

fn read(saved: Field) -> Result<Trainer> {
    let span = saved.need("span")?.sized(2)?.list(|step| step.updates())?;
    let mut timeline =
        Timeline { edits: read_edits(saved.need("edits")?, span[1])?, end: span[1], ..Timeline::default() };
    let read_moment = |state: Field| {
        let step = state.need("step")?.updates()?;
        read_state(state, timeline.latest(step).setup.clone())
    };
    let now = read_moment(saved.need("now")?)?;
    let step = now.state.step;
    sound((span[0]..=span[1]).contains(&step))?;
    let previous = (step > 0).then(|| read_moment(saved.need("previous")?)).transpose()?;
    sound(previous.as_ref().is_none_or(|previous| previous.state.step + 1 == step))?;
    timeline.opened = previous.into_iter().chain([now.clone()]).collect();
    let diverged = saved.get("diverged").filter(|why| !why.value.is_null()).map(Field::choice).transpose()?;
    Ok(Trainer {
        runner: Runner::new(now),
        timeline,
        history: read_history(saved.need("history")?)?,
        look: Look::read(saved.need("look")?)?,
        past: if span[0] > 0 || step == 0 { Past::From(step) } else { Past::Unchecked(step) },
        diverged: diverged.map(|why| (step, why)),
    })
}

fn read_edits(field: Field, end: u32) -> Result<Vec<Edit>> {
    let mut edits: Vec<Edit> = Vec::new();
    for edit in field.filled(Limit::Edits)?.items()? {
        let earlier = edits.last().map(|edit| &edit.moment);
        let base = earlier.map(|moment| moment.setup.recipe.clone()).unwrap_or_default();
        let setup =
            Setup::new(&Recipe::read(edit.need("recipe")?)?, &base, earlier.map(|moment| &*moment.setup))?;
        let moment = read_state(edit.need("state")?, Arc::new(setup))?;
        let step = moment.state.step;
        sound(step <= end && earlier.map_or(step == 0, |earlier| earlier.state.step < step))?;
        edits.push(Edit::new(moment, edit.need("arrival")?.seed()?, edits.last())?);
    }
    Ok(edits)
}

fn read_state(field: Field, setup: Arc<Setup>) -> Result<Moment> {
    let parameters = field.need("parameters")?.sized(setup.network().parameter_count())?.numbers()?;
    setup.check_finite(&parameters)?;
    let mut learned = setup.optimizer.start(parameters);
    learned.memory = field.need("memory")?.sized(learned.memory.len())?.numbers()?;
    let step = field.need("step")?.updates()?;
    learned.age = field.need("age")?.whole(0.0, step.into())? as u32;
    let state = State {
        step,
        epoch: field.need("epoch")?.whole(0.0, step.into())? as u32,
        cursor: field.need("cursor")?.whole(0.0, (setup.rows() - 1) as f64)? as usize,
        epoch_cost: field.need("epochCost")?.number()?,
        learned,
    };
    Ok(Moment { setup, state })
}

fn read_history(field: Field) -> Result<History> {
    let series = |field: Field| {
        let points = field.list(|point| {
            let numbers = point.sized(4)?.numbers()?;
            Ok(Point { at: numbers[0] as u32, cost: numbers[1], low: numbers[2], high: numbers[3] })
        })?;
        sound(points.len() <= 2 * POINTS && points.is_sorted_by_key(|point| point.at))
            .map(|()| Series(points))
    };
    let listed = field
        .need("listed")?
        .list(|entry| entry.sized(2)?.numbers().map(|pair| (pair[0] as u32, pair[1])))?;
    sound(listed.len() <= 100 * LISTED as usize)?;
    Ok(History {
        updates: series(field.need("updates")?)?,
        epochs: series(field.need("epochs")?)?,
        tests: series(field.need("tests")?)?,
        listed,
    })
}
