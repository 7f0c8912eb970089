// What each edit does. It works on a copy of the run, so one that is refused changes nothing.
import { input } from "../api/errors.js";
import { NO_FOCUS, type State, withChanges } from "../api/state.js";
import type { Config } from "../api/types.js";
import {
  editGraph,
  type GraphEdit,
  type KeptRun,
  limitOf,
  type Notes,
  type Run,
  type TimeAxis,
} from "../generated/core.js";
import { answerId, takenBack, withLayerCount } from "./answers.js";
import { exerciseConfig } from "./code-choices.js";
import type { Edit, Place } from "./commands.js";
import { isSame } from "./difference.js";
import type { Facts } from "./facts.js";
import { cleared, filled, gapIn, taken, waitingFields, withoutWaiting } from "./form/filling.js";
import type { Form } from "./form/form.js";
import type { Notice } from "./ui.js";

const KEPT_RUNS = 5;

export interface Edited extends State {
  /** Says what the edit discarded, if anything. */
  notice: Notice | null;
}

/** `facts` are those of `state`, which stays as it is. */
export function applyEdit(state: State, facts: Facts, edit: Edit): Edited {
  const run = state.run.copy();
  try {
    return { run, ...new Editing(state, facts, run).apply(edit) };
  } catch (error) {
    run.free();
    throw error;
  }
}

type Outcome = Omit<Edited, "run">;

class Editing {
  readonly notes: Notes;

  constructor(
    readonly original: State,
    readonly facts: Facts,
    readonly run: Run,
  ) {
    this.notes = original.notes;
  }

  apply(edit: Edit): Outcome {
    const { run, notes, facts } = this;
    switch (edit.type) {
      case "configure":
        // A run that has reached its end has nothing left for a new setting to change.
        if (edit.at === "shown-update" && facts.isAtEnd) return this.#restart(edit.changes);
        return this.#change(edit.at, () => this.#configure(edit.changes));
      case "set-parameters":
        return this.#change("this-step", () => {
          run.setParameters(input("parameters", edit.parameters));
          return notes;
        });
      case "set-number":
        return this.#change("shown-update", () => {
          if (edit.quantity.kind !== "node") run.setNumber(notes.display, edit.quantity, facts.report.row, edit.value);
          return notes;
        });
      case "reset":
        return this.#restart({}, edit.at);
      case "restart":
        return this.#restart(edit.changes);
      case "rebuild":
        this.#goTo("shown-update");
        run.resetToGiven();
        return this.#restarted(this.#configure(edit.changes));
      case "rerun":
        return this.#rerun(edit.changes, edit.step);
      case "remedy":
        return this.#restart(edit.remedy.request, "this-step");
      case "keep-run": {
        const kept = keptWith(facts, notes.kept);
        const restarted = this.#restart({});
        const dropsOldest = notes.kept.length > 0 && kept[0] !== notes.kept[0];
        return { notes: { ...restarted.notes, kept }, notice: { kind: "kept", dropsOldest } };
      }
      case "clear-kept-runs":
        return { notes: { ...notes, kept: [] }, notice: { kind: "cleared", what: "runs" } };
      case "answer": {
        const others = notes.answers.filter((answer) => answerId(answer) !== answerId(edit.answer));
        return { notes: { ...notes, answers: edit.answer.text ? [...others, edit.answer] : others }, notice: null };
      }
      case "clear-answers": {
        const answers = notes.answers.filter((answer) => answer.update !== facts.overview.update);
        return { notes: { ...notes, answers }, notice: { kind: "cleared", what: "answers" } };
      }
      case "take-answers-back": {
        const answers = takenBack(notes.answers, facts.exercise, facts.exerciseBefore);
        run.seek(input("seek", facts.overview.step - 1));
        return { notes: { ...notes, answers }, notice: null };
      }
      case "draw":
        return { notes: { ...notes, drawing: [...facts.drawing, edit.stroke] }, notice: null };
      case "clear-drawing":
        return { notes: { ...notes, drawing: [] }, notice: { kind: "cleared", what: "drawing" } };
      case "fill-form":
        return this.#takeForm(filled(facts.form, edit.texts));
      case "clear-form":
        return { notes: { ...notes, form: cleared(facts.form) }, notice: { kind: "cleared", what: "numbers" } };
      case "discard-form":
        return { notes: { ...notes, form: withoutWaiting(notes.form) }, notice: { kind: "cleared", what: "form" } };
      case "choose-code": {
        const restarted = this.#restart(exerciseConfig(edit.choices));
        return {
          notes: { ...restarted.notes, printed: "" },
          notice: notes.printed ? { kind: "printed" } : restarted.notice,
        };
      }
      case "print":
        // One character past the limit is enough to say that it is too long.
        return { notes: { ...notes, printed: edit.text.slice(0, limitOf("pasted-bytes") + 1) }, notice: null };
      case "draft-assignment":
        return { notes: { ...notes, assignment: edit.draft }, notice: null };
      case "graph":
        return this.#editGraph(edit.edit);
      case "show-graph":
        return { notes: { ...notes, graph: facts.asGraph() }, notice: null };
      case "close-graph": {
        const isChanged = !facts.graph?.report.network || !!notes.graph?.answers.length;
        return { notes: { ...notes, graph: undefined }, notice: isChanged ? { kind: "graph", what: "closed" } : null };
      }
    }
  }

  #editGraph(edit: GraphEdit): Outcome {
    const { notes, facts } = this;
    const notices: Partial<Record<GraphEdit["kind"], Notice | null>> = {
      example: facts.graph?.report.example ? null : { kind: "graph", what: "example" },
      reset: { kind: "graph", what: "reset" },
      "clear-answers": { kind: "cleared", what: "answers" },
    };
    return {
      notes: { ...notes, graph: notes.graph && editGraph(notes.graph, edit) },
      notice: notices[edit.kind] ?? null,
    };
  }

  #takeForm(form: Form): Outcome {
    const entries = [...form.entries.all];
    if (gapIn(form, this.original)) return { notes: { ...this.notes, form: entries }, notice: null };
    if (waitingFields(entries).every((field) => field === "notation")) {
      return { notes: { ...this.#configure(form.notationConfig), form: taken(entries) }, notice: null };
    }
    // The form keeps the numbers that no longer fit, so only the run can be lost.
    const { notes } = this.#restart(form.config);
    const notice: Notice = { kind: "restarted", discardsRun: true, lostParameters: 0, replacesWeights: false };
    return { notes: { ...notes, form: taken(entries) }, notice: this.facts.overview.span.last > 0 ? notice : null };
  }

  #configure(config: Config): Notes {
    const notes = withChanges(config, (changes) => this.run.configure(changes, this.notes));
    if (!config.layers || config.answers) return notes;
    const layersBefore = this.facts.overview.settings.layers.length;
    return { ...notes, answers: withLayerCount(notes.answers, layersBefore, config.layers.length) };
  }

  /** Returns whether that is before an update which has been made. */
  #goTo(place: Place): boolean {
    const unmakes = place === "shown-update" && this.facts.overview.subject === "last-update";
    if (unmakes) this.run.unmakeUpdate();
    return unmakes;
  }

  #change(place: Place, edit: () => Notes): Outcome {
    const before = this.facts.overview;
    const remakes = this.#goTo(place);
    const editedStep = this.run.status().step;
    const notes = edit();
    if (remakes) this.run.run(input("run", 1));
    const after = this.run.overview(notes.display);
    const lastDiscarded = before.span.last > after.span.last ? before.span.last : null;
    const discardsEdits = before.lastEdit > after.lastEdit;
    const isMidRun = editedStep > 0 && after.lastEdit === editedStep && before.lastEdit !== editedStep;
    const isWorthSaying = lastDiscarded !== null || discardsEdits || isMidRun;
    const notice: Notice = { kind: "changed", update: editedStep + 1, lastDiscarded, discardsEdits };
    return { notes, notice: isWorthSaying ? notice : null };
  }

  #restart(changes: Config, place: Place = "shown-update"): Outcome {
    this.#goTo(place);
    this.run.reset();
    return this.#restarted(this.#configure(changes));
  }

  #rerun(changes: Config, step: number): Outcome {
    const { run } = this;
    const before = this.facts.overview;
    const restarted = this.#restart(changes);
    run.seek(input("seek", run.quickStep(step)));
    const hasLostNothing = run.status().step >= before.span.last && before.lastEdit === 0;
    return hasLostNothing ? { ...restarted, notice: null } : restarted;
  }

  #restarted(notes: Notes): Outcome {
    const before = this.facts.overview;
    const after = this.run.overview(notes.display);
    const hadGivenWeights = before.settings.givenStart !== null;
    const replacesWeights = hadGivenWeights && after.settings.givenStart === null;
    const lostParameters = hadGivenWeights && !replacesWeights ? this.original.run.parametersBeyond(this.run) : 0;
    const discardsRun = before.span.last > 0;
    const isWorthSaying = discardsRun || replacesWeights || lostParameters > 0;
    const notice: Notice = { kind: "restarted", discardsRun, lostParameters, replacesWeights };
    return { notes: { ...notes, focus: NO_FOCUS }, notice: isWorthSaying ? notice : null };
  }
}

/** The kept runs, with the one on screen unless that is among them. */
export function keptWith(facts: Facts, kept: KeptRun[]): KeptRun[] {
  const run = keptRun(facts);
  const isKept = kept.some(({ settings, byUpdate }) => isSame([settings, byUpdate], [run.settings, run.byUpdate]));
  return isKept ? kept : [...kept, run].slice(-KEPT_RUNS);
}

function keptRun(facts: Facts): KeptRun {
  const { settings, lastEdit, batchesPerEpoch } = facts.overview;
  const points = (axis: TimeAxis): [number, number][] => {
    const { past, before, after, ahead } = facts.curve(axis);
    return [...past, before, after, ...ahead].filter((point) => point !== null);
  };
  const path = facts.pictures.path();
  const startingGradients = facts.has("gradients") ? facts.pictures.startingGradients() : [];
  const curves = { byUpdate: points("updates"), byEpoch: points("epochs") };
  return { settings, lastEdit, batchesPerEpoch, ...curves, path, startingGradients };
}
