import { Button } from "../../components/Button";

const actions = ["Commit", "Commit and push", "Run the tests", "Carry on", "Stop and summarise"];

/** Common next steps after a turn. Each sends its own words. */
export function QuickActions({ onPick }: { onPick: (text: string) => void }) {
  return (
    <div class="quick-actions">
      {actions.map((text) => (
        <Button key={text} onClick={() => onPick(text)}>
          {text}
        </Button>
      ))}
    </div>
  );
}
