// Korean is written in syllables, so the palette's letters are joined as a keyboard joins them.

const INITIALS = [..."ㄱㄲㄴㄷㄸㄹㅁㅂㅃㅅㅆㅇㅈㅉㅊㅋㅌㅍㅎ"];
const VOWELS = [..."ㅏㅐㅑㅒㅓㅔㅕㅖㅗㅘㅙㅚㅛㅜㅝㅞㅟㅠㅡㅢㅣ"];
const FINALS = ["", ..."ㄱㄲㄳㄴㄵㄶㄷㄹㄺㄻㄼㄽㄾㄿㅀㅁㅂㅄㅅㅆㅇㅈㅊㅋㅌㅍㅎ"];
const FIRST_SYLLABLE = 0xac00;
// Vowels and finals that take two keys.
const DOUBLES = {
  ㅘ: "ㅗㅏ", ㅙ: "ㅗㅐ", ㅚ: "ㅗㅣ", ㅝ: "ㅜㅓ", ㅞ: "ㅜㅔ", ㅟ: "ㅜㅣ", ㅢ: "ㅡㅣ",
  ㄳ: "ㄱㅅ", ㄵ: "ㄴㅈ", ㄶ: "ㄴㅎ", ㄺ: "ㄹㄱ", ㄻ: "ㄹㅁ", ㄼ: "ㄹㅂ", ㄽ: "ㄹㅅ", ㄾ: "ㄹㅌ", ㄿ: "ㄹㅍ", ㅀ: "ㄹㅎ", ㅄ: "ㅂㅅ",
};
const SINGLES = Object.fromEntries(Object.entries(DOUBLES).map(([double, keys]) => [keys, double]));

const keysOf = (jamo) => DOUBLES[jamo] ?? jamo;
const anyOf = (jamos) => jamos.map(keysOf).sort((a, b) => b.length - a.length).join("|");
// A consonant before a vowel starts the next syllable, so it is no final.
const SYLLABLE = new RegExp(`(${anyOf(INITIALS)})(${anyOf(VOWELS)})(?:(${anyOf(FINALS)})(?![ㅏ-ㅣ]))?`, "g");

// The keys that type a character. Other scripts pass through this and `joined` unchanged.
function keystrokes(character) {
  if (!/[가-힣]/.test(character)) return keysOf(character);
  const code = character.charCodeAt(0) - FIRST_SYLLABLE;
  const open = Math.floor(code / FINALS.length);
  const jamos = [INITIALS[Math.floor(open / VOWELS.length)], VOWELS[open % VOWELS.length], FINALS[code % FINALS.length]];
  return jamos.map(keysOf).join("");
}

function joined(keys) {
  return keys.replace(SYLLABLE, (_, initial, vowel, final = "") => {
    const open = INITIALS.indexOf(initial) * VOWELS.length + VOWELS.indexOf(SINGLES[vowel] ?? vowel);
    return String.fromCharCode(FIRST_SYLLABLE + open * FINALS.length + FINALS.indexOf(SINGLES[final] ?? final));
  });
}

// Types the text's last character again, with `edit` applied to its keys.
function retyped(text, edit) {
  const characters = [...text];
  const keys = [...keystrokes(characters.pop() ?? "")];
  return characters.join("") + joined(edit(keys).join(""));
}

const withKey = (text, key) => retyped(text, (keys) => [...keys, keysOf(key)]);
const withoutLastKey = (text) => retyped(text, (keys) => keys.slice(0, -1));
