// The course as tools/course makes it from the files in course/.

export interface Section {
  id: string;
  /** As HTML. */
  heading: string;
  /** The HTML before, between and after its labs, so there is one more of these than of labs. */
  prose: string[];
  /** Each lab's id and its HTML. */
  labs: { id: string; html: string }[];
}

export interface Part {
  name: string;
  title: string;
  sections: Section[];
}

/** The words of the page itself, from page.json. */
export interface PageWords {
  title: string;
  language: string;
  parts: string;
  sections: string;
  next: string;
  back: string;
  guess: string;
  answer: string;
  credit: string;
}

/** The course in one language. Every language has the same parts, sections and labs. */
export interface Edition {
  words: PageWords;
  /** CSS for this language's script and punctuation. */
  style: string;
  parts: Part[];
}
