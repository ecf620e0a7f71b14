// Korean is written in syllables, so the palette's letters are joined as a keyboard joins them.

const INITIALS = "ㄱㄲㄴㄷㄸㄹㅁㅂㅃㅅㅆㅇㅈㅉㅊㅋㅌㅍㅎ";
const VOWELS = "ㅏㅐㅑㅒㅓㅔㅕㅖㅗㅘㅙㅚㅛㅜㅝㅞㅟㅠㅡㅢㅣ";
const FINALS = " ㄱㄲㄳㄴㄵㄶㄷㄹㄺㄻㄼㄽㄾㄿㅀㅁㅂㅄㅅㅆㅇㅈㅊㅋㅌㅍㅎ";
const FIRST_SYLLABLE = 0xac00;

// Joins the text's last letter to what stands before it. Other scripts pass unchanged.
function composeHangul(text) {
  const [previous, letter] = text.slice(-2);
  if (!letter || letter === " ") return text;
  const start = text.slice(0, -2);
  const vowel = VOWELS.indexOf(letter);

  if (vowel >= 0 && INITIALS.includes(previous)) {
    const syllable = (INITIALS.indexOf(previous) * VOWELS.length + vowel) * FINALS.length;
    return start + String.fromCharCode(FIRST_SYLLABLE + syllable);
  }
  if (!/[가-힣]/.test(previous)) return text;

  const code = previous.charCodeAt(0);
  const final = (code - FIRST_SYLLABLE) % FINALS.length;
  if (!final && FINALS.includes(letter)) {
    return start + String.fromCharCode(code + FINALS.indexOf(letter));
  }
  if (final && vowel >= 0) {
    // A vowel takes the consonant before it into a new syllable.
    return composeHangul(start + String.fromCharCode(code - final) + FINALS[final] + letter);
  }
  return text;
}
