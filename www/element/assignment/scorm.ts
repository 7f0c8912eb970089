// A course system's side of an attempt, through the SCORM 1.2 API. It never touches the browser's storage,
// which the next student at this computer would share.

interface Api {
  LMSInitialize(nothing: ""): unknown;
  LMSGetValue(key: string): unknown;
  LMSSetValue(key: string, value: string): unknown;
  LMSCommit(nothing: ""): unknown;
  LMSFinish(nothing: ""): unknown;
}

export interface Attempt {
  texts: string[];
  isHandedIn: boolean;
}

/** The first field of the suspend data. The others are the task's id, the count of saves, the state and the answers. */
const VERSION = "1";

const succeeded = (result: unknown): boolean => String(result) === "true";

function apiAbove(start: Window | null): Api | null {
  for (let frame = start; frame; frame = frame.parent === frame ? null : frame.parent) {
    try {
      const { API } = frame as Window & { API?: Api };
      if (API) return API;
    } catch {
      // That frame is another site's.
    }
  }
  return null;
}

export class Course {
  readonly student: string;
  readonly name: string;
  /** A system takes writes in review and in preview too, where they would replace the grade. */
  readonly mode: "normal" | "review" | "browse";
  readonly stored: Attempt;
  readonly #api: Api;
  readonly #taskId: string;
  #saves = 0;
  #isOpen = true;

  static open(taskId: string): Course | null {
    const api = apiAbove(window) ?? apiAbove(top?.opener ?? null);
    return api && succeeded(api.LMSInitialize("")) ? new Course(api, taskId) : null;
  }

  private constructor(api: Api, taskId: string) {
    const read = (key: string): string => String(api.LMSGetValue(key) ?? "");
    const mode = read("cmi.core.lesson_mode") || "normal";
    const [version, id, saves, state, ...texts] = read("cmi.suspend_data").split("|");
    const isOwn = version === VERSION && id === taskId;
    this.#api = api;
    this.#taskId = taskId;
    this.#saves = Number(saves) || 0;
    this.student = read("cmi.core.student_id");
    this.name = read("cmi.core.student_name");
    this.mode = mode === "normal" || mode === "browse" ? mode : "review";
    this.stored = { texts: isOwn ? texts : [], isHandedIn: isOwn && state === "in" };
  }

  /**
   * Returns whether the system took it. `percent` is null while the score is to stay unknown.
   *
   * Offline, Moodle says that a commit worked, and later sends only values that have changed. So nothing is written
   * offline, and the count of saves makes the data and the score's spelling differ every time.
   */
  save({ texts, isHandedIn }: Attempt, percent: number | null): boolean {
    if (this.mode !== "normal") return true;
    if (!this.#isOpen || !navigator.onLine) return false;
    this.#saves += 1;
    const answers = texts.map((text) => text.replaceAll("|", "¦"));
    const values = {
      "cmi.suspend_data": [VERSION, this.#taskId, this.#saves, isHandedIn ? "in" : "open", ...answers].join("|"),
      // Without a status, leaving would complete the attempt with 0.
      "cmi.core.lesson_status": isHandedIn ? "completed" : "incomplete",
      "cmi.core.exit": "suspend",
      "cmi.core.score.min": "0",
      "cmi.core.score.max": "100",
      ...(percent === null ? {} : { "cmi.core.score.raw": percent.toFixed(2 + (this.#saves % 2)) }),
    };
    const results = Object.entries(values).map(([key, value]) => this.#api.LMSSetValue(key, value));
    return [...results, this.#api.LMSCommit("")].every(succeeded);
  }

  /** Finishing commits, so it too is left out of a review. */
  leave(): void {
    if (this.#isOpen && this.mode === "normal") this.#api.LMSFinish("");
    this.#isOpen = false;
  }
}
