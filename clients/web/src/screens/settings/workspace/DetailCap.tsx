import { useUnsaved } from "../parts/drafts";
import { Choice, optionsOf } from "../parts/fields";
import { SaveForm } from "../parts/forms";
import { Section } from "../parts/Page";
import { changeWorkspace, isOwner } from "../parts/place";

const caps = {
  full: { label: "Up to full detail", about: "A computer may choose to send whole commands, diffs and arguments." },
  summary: {
    label: "Summaries only",
    about: "The tool's name and up to 300 characters. File changes then can't be approved from Beckon.",
  },
};

type Cap = keyof typeof caps;

export function DetailCap({ cap }: { cap: Cap }) {
  const [picked, setPicked] = useUnsaved<Cap>("max-detail");
  const value = picked ?? cap;
  return (
    <Section title="Detail sent" about="The most that any computer sends about a request, whatever its own setting.">
      {isOwner() ? (
        <SaveForm
          changed={value !== cap}
          onSave={() => changeWorkspace({ max_detail: value })}
          onDiscard={() => setPicked(null)}
        >
          <Choice hideLabel label="The most detail" options={optionsOf(caps)} value={value} onChange={setPicked} />
        </SaveForm>
      ) : (
        <p>
          {caps[cap].label}. {caps[cap].about}
        </p>
      )}
    </Section>
  );
}
