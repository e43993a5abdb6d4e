// Keep a draft: in this browser as it changes, and on the server a moment later, joined with any changes made elsewhere.
import { ask } from "../site/site.js";
import { keyed, newKey, setAside } from "./book.js";
import { merge, same } from "./merge.js";

const BREATH = 300;
const PAUSE = 700;
const LONGEST_WAIT = 5000;
const RETRY = 4000;

/** It fires `status`, `saved`, and `joining` and `joined` round any change that was not made through `draft`. */
export class Saver extends EventTarget {
  draft;
  revision;
  trouble = "";
  keptHere = true;
  #at;
  #base;
  #unanswered = null;
  #tab = newKey();
  #timer;
  #keeping;
  #since = 0;
  #queue = Promise.resolve();

  constructor(at) {
    super();
    this.#at = at;
  }

  get unsaved() {
    return !same(this.draft, this.#base);
  }

  /** It takes over whatever any tab left unsent. */
  async open() {
    const saved = await this.#fetch();
    this.#rest(saved);
    this.draft = structuredClone(saved.draft);
    const left = Object.keys(localStorage).filter((key) => key.startsWith(`${this.#at} `));
    const clashes = left.flatMap((key) => {
      const { base, draft, unanswered } = JSON.parse(localStorage.getItem(key));
      localStorage.removeItem(key);
      return this.#join(unanswered?.revision === saved.revision ? saved.draft : base, draft, this.draft);
    });
    this.keepHere();
    this.changed();
    return clashes;
  }

  changed() {
    this.#keeping ??= setTimeout(() => this.keepHere(), BREATH);
    this.#since ||= Date.now();
    this.#later(Math.min(PAUSE, this.#since + LONGEST_WAIT - Date.now()));
    this.#fire("status");
  }

  /** Save, and take in changes made elsewhere. It says whether all is now saved. */
  sync() {
    clearTimeout(this.#timer);
    this.#since = 0;
    return (this.#queue = this.#queue.then(async () => {
      try {
        if (this.#unanswered || !this.unsaved) await this.#pull();
        while (this.unsaved && !(await this.#push())) await this.#pull();
        this.trouble = "";
        this.#fire("saved");
      } catch (error) {
        this.trouble = error.status ? error.message : "The server cannot be reached.";
        if (![400, 413].includes(error.status)) this.#later(RETRY);
      }
      this.keepHere();
      this.#fire("status");
      return !this.trouble;
    }));
  }

  async #push() {
    const sent = { revision: newKey(), draft: structuredClone(this.draft) };
    // If the answer is lost, this is how the save is known for our own.
    this.#unanswered = { revision: sent.revision };
    this.keepHere();
    try {
      const body = JSON.stringify({ draft: sent.draft, revision: this.revision, new_revision: sent.revision });
      await ask(`${this.#at}/draft`, { method: "POST", body });
    } catch (error) {
      if (error.status === 409) return false;
      throw error;
    }
    this.#rest(sent);
    return true;
  }

  async #pull() {
    const saved = await this.#fetch();
    if ([this.revision, this.#unanswered?.revision].includes(saved.revision)) return this.#rest(saved);
    this.#fire("joining");
    const clashes = this.#join(this.#base, this.draft, structuredClone(saved.draft));
    this.#rest(saved);
    this.#fire("joined", clashes);
  }

  #join(base, mine, theirs) {
    const { draft, clashes } = merge(base, mine, theirs);
    this.draft = draft;
    for (const { owner, path, value } of clashes.filter(({ both }) => !both)) {
      setAside(draft, owner, path.slice(0, -1), { [path.at(-1)]: value }, `“${value.name ?? value}”, typed elsewhere`);
    }
    return clashes;
  }

  async #fetch() {
    const { revision, draft } = await (await ask(`${this.#at}/draft`)).json();
    return { revision, draft: keyed(draft) };
  }

  #rest({ revision, draft }) {
    [this.revision, this.#base, this.#unanswered] = [revision, draft, null];
  }

  keepHere() {
    clearTimeout(this.#keeping);
    this.#keeping = undefined;
    const key = `${this.#at} ${this.#tab}`;
    try {
      if (this.unsaved) localStorage.setItem(key, JSON.stringify({ base: this.#base, draft: this.draft, unanswered: this.#unanswered }));
      else localStorage.removeItem(key);
      this.keptHere = true;
    } catch {
      this.keptHere = false; // the browser's storage is full
    }
  }

  #later(wait) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.sync(), wait);
  }

  #fire(type, detail) {
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }
}
