import { preferences } from "./preferences";

/** Those that the model transcribes usably. It can't tell which is spoken, so it is told. */
const codes = "ar ca cs da de el en es fi fr he hi hu id it ja ko ms nl no pl pt ro ru sv th tr uk vi zh".split(" ");

export function language(): string {
  const spoken = navigator.languages.map((tag) => tag.replace(/-.*/, "").replace("nb", "no"));
  return preferences().language ?? spoken.find((code) => codes.includes(code)) ?? "en";
}

export function languageOptions() {
  const names = new Intl.DisplayNames("en", { type: "language" });
  return codes
    .map((value) => ({ value, label: names.of(value) ?? value }))
    .sort((a, b) => a.label.localeCompare(b.label));
}
