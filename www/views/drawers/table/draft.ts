// The table that the drawer is working on. Nothing in the document changes until the user says to use it.
import { adjust, type Command } from "../../../lab/commands.js";
import { type GivenTable, NO_TABLE, type TableChoices } from "../../../lab/given-table.js";
import type { Screen } from "../../screen.js";

/** Undo and Redo bring back each table's own plan, so a draft that began from another one gives way. */
export function draftOf({ ui, tableOrigin }: Screen): GivenTable {
  const isCurrent = !tableOrigin || ui.table?.originId === tableOrigin.id;
  return (isCurrent ? ui.table?.given : tableOrigin.given) ?? NO_TABLE;
}

export function revision(screen: Screen, changes: Partial<GivenTable>): Command {
  const given = { ...draftOf(screen), ...changes };
  return adjust({ table: { given, originId: screen.tableOrigin?.id ?? null } });
}

export function revise(screen: Screen, changes: Partial<GivenTable>): void {
  screen.dispatch(revision(screen, changes));
}

export function choose(screen: Screen, change: (choices: TableChoices) => TableChoices): void {
  revise(screen, { choices: change(draftOf(screen).choices) });
}
