import { Button } from "./Button";
import { CopyBox } from "./CopyBox";

/** Words that a person was still typing when the place to send them went away. */
export function Unsent({ text, onDiscard }: { text: string; onDiscard: () => void }) {
  if (!text) return null;
  return (
    <div>
      <div class="row">
        <p class="muted grow">You had typed this:</p>
        <Button kind="quiet" onClick={onDiscard}>
          Discard
        </Button>
      </div>
      <CopyBox text={text} label="what you typed" />
    </div>
  );
}
