// The latest answers given on this device: what "Your answers" shows when the site cannot be reached.

const givenList = document.getElementById("given");
const REMEMBERED = 25;

const isUnsent = ({ key }, { outbox }) => outbox.some((letter) => letter.key === key);

// `said` is the spellings, or the words on the button that was pressed in place of any.
function remember(letter, { question, name, side }, said, isVerdict) {
  const subject = { text: isVerdict ? question.subject : name, isNative: side === "english" && !(isVerdict && question.kind === "local") };
  const parts = [subject, { text: said, isNative: side === "native" && !isVerdict }];
  store.change((state) => {
    const all = [...(state.given ?? []), { key: letter.key, original: question.original, parts }];
    state.given = all.filter((each, place) => place >= all.length - REMEMBERED || isUnsent(each, state));
  });
}

function unremember(letter) {
  store.change((state) => (state.given = state.given?.filter(({ key }) => key !== letter.key)));
}

function showGiven() {
  const state = store.read();
  const latest = new Map(state.given?.map((each) => [each.original, each]));
  const rows = [...latest.values()].reverse().map((each) => {
    const row = document.getElementById("given-row").content.cloneNode(true);
    row.querySelectorAll("bdi").forEach((element, place) => {
      element.textContent = each.parts[place].text;
      if (each.parts[place].isNative) element.lang = givenList.dataset.language;
    });
    row.querySelector(".hint").hidden = !isUnsent(each, state);
    return row;
  });
  givenList.querySelector("ul").replaceChildren(...rows);
  givenList.showModal();
}
