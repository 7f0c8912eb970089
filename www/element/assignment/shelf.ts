// Without a course system, the browser keeps each student's answers, and a tab remembers whose they are.
import { studentKey } from "../../api/assignment.js";

export interface Kept {
  name: string;
  texts: string[];
}

export class Shelf {
  readonly #key: string;

  constructor(taskId: string) {
    this.#key = `backprop-lab-assignment:${taskId}`;
  }

  #keyOf(student: string): string {
    return `${this.#key}:${studentKey(student)}`;
  }

  get student(): string {
    try {
      return sessionStorage.getItem(this.#key) ?? "";
    } catch {
      return "";
    }
  }

  set student(student: string) {
    try {
      sessionStorage.setItem(this.#key, student);
    } catch {
      // After a reload the id is asked for again.
    }
  }

  read(student: string): Kept {
    try {
      const { name, texts } = JSON.parse(localStorage.getItem(this.#keyOf(student)) ?? "") as Kept;
      return { name: String(name), texts: texts.map(String) };
    } catch {
      return { name: "", texts: [] };
    }
  }

  /** Returns whether the browser took it. */
  write(student: string, kept: Kept): boolean {
    try {
      localStorage.setItem(this.#keyOf(student), JSON.stringify(kept));
      return true;
    } catch {
      return false;
    }
  }
}
