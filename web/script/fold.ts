// A week of samples is one line of 40,000 numbers. The editor shows how it starts, and keeps all of it.
import { StateField, type Text } from "@codemirror/state";
import { Decoration, EditorView, WidgetType, type DecorationSet } from "@codemirror/view";

const SHOWN_CHARACTERS = 80;
const LONG_RUN = /[\d.][\d.e+ ,_-]{400,}[\d.]/;

class Ellipsis extends WidgetType {
  constructor(readonly values: number) {
    super();
  }

  override eq(other: Ellipsis): boolean {
    return other.values === this.values;
  }

  toDOM(): HTMLElement {
    return Object.assign(document.createElement("span"), { className: "tag", textContent: `… +${this.values}` });
  }
}

function folds(doc: Text): DecorationSet {
  const ranges = [];
  let start = 0;
  for (const line of doc.iterLines()) {
    const run = line.length > SHOWN_CHARACTERS ? LONG_RUN.exec(line) : null;
    const shown = run?.[0].indexOf(" ", SHOWN_CHARACTERS) ?? -1;
    if (run && shown > 0) {
      const widget = new Ellipsis(run[0].slice(shown).split(" ").length - 1);
      ranges.push(Decoration.replace({ widget }).range(start + run.index + shown, start + run.index + run[0].length));
    }
    start += line.length + 1;
  }
  return Decoration.set(ranges);
}

export const foldLongLines = StateField.define<DecorationSet>({
  create: (state) => folds(state.doc),
  update: (value, transaction) => (transaction.docChanged ? folds(transaction.newDoc) : value),
  provide: (field) => [EditorView.decorations.from(field), EditorView.atomicRanges.of((view) => view.state.field(field))],
});
