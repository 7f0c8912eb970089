// What a lab has to say, one line for each thing. The lines sit at its foot, so that none moves a control.
import { html, nothing, type TemplateResult } from "lit";
import { messageOf } from "../api/errors.js";
import { adjust } from "../lab/commands.js";
import type { Offer } from "../lab/storage/home.js";
import type { Notice } from "../lab/ui.js";
import type { Words } from "../wording/index.js";
import { linkButton } from "./controls/fields.js";
import { foldedRefusal } from "./controls/holds.js";
import { diagnosisLine } from "./diagnosis.js";
import { downloadState } from "./download.js";
import { formNotice } from "./form/index.js";
import { spokenCost } from "./panels/cost.js";
import type { Drawn } from "./panels/parts.js";
import type { Screen } from "./screen.js";

export function notices(screen: Screen, failure: unknown): TemplateResult {
  const { ui, words, overview } = screen;
  const closeError = closeButton(words, () => screen.dispatch(adjust({ error: null })));
  return html`<div class="notices">
    <div role="alert">
      ${failure ? errorLine(failure, words) : nothing}
      ${ui.error ? errorLine(ui.error, words, closeError) : nothing}
      ${foldedRefusal(screen)}
      ${ui.hasSavingFailed ? savingFailed(screen) : nothing}
    </div>
    <div role="status">
      <span class="spoken">${screen.graph ? nothing : spokenCost(screen)}</span>
      ${overview.diverged && !screen.graph ? html`<p class="notice error">${words.diverged(overview.diverged)}</p>` : nothing}
      ${diagnosisLine(screen)}
      ${formNotice(screen)}
      ${offerLine(screen)}
      ${ui.notice && ui.notice.kind !== "pasted" ? noticeLine(screen, ui.notice) : nothing}
    </div>
  </div>`;
}

export function errorLine(error: unknown, words: Words, button: Drawn = nothing): TemplateResult {
  return html`<p class="notice error"><span>${messageOf(error, words)}</span>${button}</p>`;
}

function closeButton(words: Words, close: () => void): TemplateResult {
  return html`<button class="plain close" aria-label=${words.notices.close} @click=${close}>✕</button>`;
}

function savingFailed(screen: Screen): TemplateResult {
  const say = screen.words.notices;
  return html`<p class="notice error"><span>${say.savingFailed} ${linkButton(say.download, () => downloadState(screen))}</span></p>`;
}

export function timeOf({ time }: Offer, words: Words): string {
  return new Date(time).toLocaleString(words.tag, { dateStyle: "medium", timeStyle: "short" });
}

/** It names the newest. Closing it ends the reminders of all, and Settings still lists them. */
function offerLine({ words, page, ui }: Screen): Drawn {
  const offers = ui.offers.filter(({ isWorthMention }) => isWorthMention);
  const [offer] = offers;
  if (!offer) return nothing;
  const say = words.notices;
  const sentence = (offer.isOfOtherRun ? say.earlierWork : say.otherWork)(timeOf(offer, words));
  const open = linkButton(say.openWork, () => page.documents.openOffer(offer.id));
  const close = closeButton(words, () => {
    for (const { id } of offers) page.documents.hideOffer(id);
  });
  return html`<p class="notice offer"><span>${sentence} ${open}</span>${close}</p>`;
}

function noticeLine(screen: Screen, notice: Notice): TemplateResult {
  const close = closeButton(screen.words, () => screen.dispatch(adjust({ notice: null })));
  return html`<p class="notice news"><span>${noticeContent(screen, notice)}</span>${close}</p>`;
}

function noticeContent({ words, dispatch, page, canUndo, kept, format }: Screen, notice: Notice): unknown {
  const say = words.notices;
  const undo = canUndo ? linkButton(say.undo, () => dispatch({ type: "undo" })) : nothing;
  const undoable = (...sentences: (string | false)[]): TemplateResult =>
    html`${say.join(sentences.filter((sentence) => sentence !== false))} ${undo}`;
  switch (notice.kind) {
    case "changed":
      return undoable(
        say.changed(format.whole(notice.update)),
        notice.lastDiscarded !== null && say.discardedUpdates(format.whole(notice.lastDiscarded)),
        notice.discardsEdits && say.discardedEdits,
      );
    case "restarted":
      return undoable(
        notice.discardsRun && say.restarted,
        notice.lostParameters > 0 && say.lostParameters(notice.lostParameters),
        notice.replacesWeights && say.replacedWeights,
      );
    case "kept":
      return undoable(say.kept, notice.dropsOldest && say.droppedOldest(kept.length));
    case "opened":
      return undoable(say.opened[notice.origin]);
    case "cleared":
      return undoable(say.cleared[notice.what]);
    case "linked":
      return html`${notice.hasChanges ? say.linkChanged : say.linkApart}
        ${notice.hasChanges ? linkButton(say.asSent, () => page.documents.reopenLink()) : nothing}
        ${notice.hasOwnWork ? linkButton(say.ownWork, () => page.documents.openOwn()) : nothing}`;
    case "pasted":
      return nothing;
    case "graph":
      return undoable(words.graph.notices[notice.what]);
    case "printed":
      return undoable(words.code.cleared);
    case "replayed":
      return say.replayed(format.whole(notice.from));
    case "no-window":
      return say.noWindow;
    case "download-in-frame":
      return say.downloadInFrame;
  }
}
