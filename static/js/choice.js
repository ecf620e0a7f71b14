// What a person has chosen on one card. The card is drawn from this, and this is what is saved.

const ROWS = 5;
// One spelling is the answer, so a tap saves it and anything new takes the place of the old.
const ONE = "one";
// Taps tick, and every tick and box counts.
const SEVERAL = "several";
// The spellings on the screen are wrong, and the boxes hold the right ones, if any.
const NONE = "none";

// Taken apart, so that half of a Hangul syllable or a letter without its dot is a beginning too.
const plain = (text) => text.normalize("NFD").toLowerCase().trim();

function questionOf(form) {
  const { kind, word, offers, id, original = id } = form.dataset;
  const position = ["initial", "inside"].find((name) => form.querySelector(`.subject.${name}`)) ?? "";
  // The person thinks of the name, and types it above its spellings.
  const isOpenEnded = kind === "letter" || kind === "local";
  const subject = kind === "local" ? form.querySelector(".subject").textContent : word;
  return { kind, word, subject, position, original, isOpenEnded, offers: new Map(Object.entries(JSON.parse(offers))) };
}

class Choice {
  // A draft has the fields that are posted, and may have a mode.
  constructor(question, draft = {}) {
    this.question = question;
    this.side = question.kind === "english" ? "native" : "english";
    this.name = question.isOpenEnded ? (draft.native?.[0] ?? "") : question.word;
    this.typed = draft[this.side]?.length ? [...draft[this.side]] : [""];
    this.picked = [...(draft.picked ?? [])];
    this.mode = draft.mode ?? (draft.outcome === "none-right" ? NONE : this.#fittingMode());
    this.shown = draft.shown ?? [];
    if (!this.shown.length) this.#bringUp();
  }

  get offered() {
    return this.question.offers.get(this.name) ?? [];
  }

  get spellings() {
    return [...new Set([...this.picked, ...this.typed.map((text) => text.trim()).filter(Boolean)])];
  }

  get values() {
    const name = this.question.isOpenEnded ? [this.name] : [];
    const outcome = this.mode === NONE ? "none-right" : "answered";
    const { picked, shown, typed } = this;
    return structuredClone({ native: name, english: [], [this.side]: typed, picked, shown, outcome });
  }

  // Null until they have begun.
  get draft() {
    const isBegun = this.spellings.length || this.values.native.some(Boolean) || this.mode !== ONE;
    return isBegun ? { ...this.values, mode: this.mode } : null;
  }

  // Whether the spelling begins with the text of the last box, which is the one that searches.
  completes(spelling) {
    return plain(spelling).startsWith(plain(this.typed.at(-1)));
  }

  isRefused(spelling) {
    return this.mode === NONE && !this.spellings.some((text) => plain(text) === plain(spelling));
  }

  setName(name) {
    this.name = name;
    this.picked = this.picked.filter((spelling) => this.offered.includes(spelling));
    this.#bringUp();
  }

  type(texts) {
    this.typed = texts;
    if (this.mode === NONE) return;
    if (this.mode === ONE) this.picked = [];
    if (texts.length > 1) this.mode = SEVERAL;
    this.#bringUp();
  }

  addBox() {
    this.typed.push("");
    if (this.mode === NONE) return;
    this.mode = SEVERAL;
    this.#bringUp();
  }

  // True if that completes the answer.
  tap(spelling) {
    this.#stopRefusing();
    if (this.mode === ONE) {
      [this.picked, this.typed] = [[spelling], [""]];
    } else if (this.picked.includes(spelling)) {
      this.#untick(spelling);
    } else {
      this.picked.push(spelling);
      // What was typed to bring a spelling up is not itself an answer.
      if (this.completes(spelling)) this.typed.splice(-1, 1, "");
    }
    return this.mode === ONE;
  }

  // The pencil moves a spelling into a box.
  mend(spelling) {
    this.#untick(spelling);
    const isFree = this.mode === ONE || this.completes(spelling) || this.offered.includes(this.typed.at(-1));
    this.type([...(isFree ? this.typed.slice(0, -1) : this.typed), spelling]);
  }

  toggleSeveral() {
    if (this.mode !== SEVERAL) this.mode = SEVERAL;
    else if (this.spellings.length <= 1) [this.mode, this.typed] = [ONE, [this.typed.find(Boolean) ?? ""]];
  }

  // True if that completes the answer. Text in a box may be a search or a spelling: they must say.
  toggleNone() {
    if (this.mode === NONE && this.spellings.length) return this.#stopRefusing();
    const refused = this.shown.map(plain);
    const own = this.typed.filter((text) => plain(text) && !refused.includes(plain(text)));
    [this.mode, this.picked, this.typed] = [NONE, [], own.length ? own : [""]];
    return !own.length;
  }

  // The answer is "None of these" alone.
  refuseAll() {
    this.typed = [""];
    return true;
  }

  #stopRefusing() {
    if (this.mode === NONE) this.mode = this.#fittingMode();
  }

  #fittingMode() {
    return this.typed.length > 1 || this.spellings.length > 1 ? SEVERAL : ONE;
  }

  #untick(spelling) {
    this.picked = this.picked.filter((each) => each !== spelling);
  }

  // Those that complete the text come first. Others fill the rows left, so that nothing jumps.
  #bringUp() {
    const ranked = [...new Set([...this.offered.filter((each) => this.completes(each)), ...this.offered])];
    // A ticked spelling is never out of sight.
    const room = Math.max(ROWS - this.picked.length, 0);
    const unticked = ranked.filter((each) => !this.picked.includes(each)).slice(0, room);
    this.shown = ranked.filter((each) => this.picked.includes(each) || unticked.includes(each));
  }
}
