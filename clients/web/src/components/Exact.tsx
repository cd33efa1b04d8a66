import { pieces } from "../text/exact";

/** Text of which every character matters. It goes inside an element of the class `exact`, which fixes its order. */
export function Exact({ text }: { text: string }) {
  return (
    <>
      {pieces(text).map(({ text, label }) =>
        label ? (
          <span class="odd" data-label={label}>
            {text}
          </span>
        ) : (
          text
        ),
      )}
    </>
  );
}

export function Code({ text }: { text: string }) {
  return (
    <code class="exact">
      <Exact text={text} />
    </code>
  );
}
