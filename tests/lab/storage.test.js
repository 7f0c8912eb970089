// What two tabs, or a page that goes away, leave in the browser's store.
import "fake-indexeddb/auto";
import assert from "node:assert/strict";
import { before, test } from "node:test";
import { createState } from "../../www/api/state.js";
import { init } from "../../www/index.js";
import { versionsOf } from "../../www/lab/storage/database.js";
import { findStored, Home, openStored } from "../../www/lab/storage/home.js";

before(() => init());

function identityOf(lab) {
  return { lab, run: "the page's", display: createState({ lesson: "textbook" }).notes.display, isPromised: true };
}

/** Each input makes another table. */
function edit(home, input) {
  home.markEdited();
  const state = createState({ lesson: "textbook", data: { inputs: [[input, 0]], targets: [[1]] } });
  return home.write({ ...state, hasOwnWork: true });
}

async function reopen(identity, id) {
  const { run, notes, home } = openStored(identity, await findStored(identity, id));
  return { home, input: run.config(notes).run.data.inputs[0][0] };
}

test("many edits in one tab leave one version, which is the last", async () => {
  const identity = identityOf("one tab");
  const home = new Home(identity);
  await Promise.all([1, 2, 3, 4].map((input) => edit(home, input)));
  assert.equal((await versionsOf(identity.lab)).length, 1);
  assert.equal((await reopen(identity)).input, 4);
});

test("two tabs that edit one lab each keep their work, and are offered the other's", async () => {
  const identity = identityOf("two tabs");
  const first = new Home(identity);
  await edit(first, 1);
  const { home: second } = await reopen(identity);
  await edit(second, 2);
  await edit(first, 3);
  const offered = async (home) => {
    await home.readVersions();
    const { offers } = home;
    assert.deepEqual(
      offers.map(({ isWorthMention }) => isWorthMention),
      [true],
    );
    return (await reopen(identity, offers[0].id)).input;
  };
  assert.deepEqual([await offered(first), await offered(second)], [2, 3]);
});

test("a tab's first write is whole, though another tab has deleted its table", async () => {
  const identity = identityOf("deleted table");
  const first = new Home(identity);
  await edit(first, 1);
  await edit((await reopen(identity)).home, 2);
  assert.equal(await edit(first, 1), true);
});

test("of work that is replaced again and again, the last ten versions are kept", async () => {
  const identity = identityOf("replaced");
  let home = new Home(identity);
  for (let input = 1; input <= 15; input++) {
    await edit(home, input);
    home = home.beside();
    await home.write(createState({ lesson: "textbook" }));
  }
  const { home: reopened, input } = await reopen(identity);
  await reopened.readVersions();
  const offered = await Promise.all(reopened.offers.map(async ({ id }) => (await reopen(identity, id)).input));
  assert.equal(input, 1.5);
  assert.deepEqual(offered, [15, 14, 13, 12, 11, 10, 9, 8, 7, 6]);
});
