import type { Schemas } from "../../../api/types";
import { Button } from "../../../components/Button";
import { CopyBox } from "../../../components/CopyBox";
import { Notice } from "../../../components/Notice";
import { plural } from "../../../text/words";
import { download } from "../parts/download";
import type { Member } from "../parts/place";
import { ShownOnce } from "../parts/ShownOnce";

export type Invitations = Schemas["Invitations"];

/** The links and passwords that an owner may pass on, and whatever in their list invited nobody. */
export function Invited({ invited, skipped, onDone }: Invitations & { onDone: () => void }) {
  return (
    <ShownOnce
      title={invited.length ? `${plural(invited.length, "invitation")} ready` : "Nobody was invited"}
      about={invited.length ? "Each link works once, and is shown only now. You can make a new one later." : undefined}
      onDone={onDone}
    >
      {skipped.length > 0 && (
        <Notice icon="alert">
          <ul class="plain-list" aria-label="Skipped">
            {skipped.map(({ text, detail }) => (
              <li key={text}>
                Skipped{" "}
                <b>
                  <bdi>{text}</bdi>
                </b>
                . {detail}
              </li>
            ))}
          </ul>
        </Notice>
      )}
      {invited.length > 0 && (
        <ul class="plain-list stack invitations" aria-label="Invitations">
          {invited.map(({ id, email, invitation }) => (
            <li key={id}>
              <p>
                <b>{email}</b> <span class="muted small">{invitation?.advice}</span>
              </p>
              {invitation?.link && <CopyBox text={invitation.link} label={`link for ${email}`} />}
              {invitation?.temporary_password && (
                <CopyBox text={invitation.temporary_password} label={`temporary password for ${email}`} />
              )}
            </li>
          ))}
        </ul>
      )}
      {invited.length > 1 && (
        <Button icon="download" onClick={() => download("beckon-invitations.txt", invited.map(asLine), "text/plain")}>
          Save all as a file
        </Button>
      )}
    </ShownOnce>
  );
}

const asLine = ({ email, invitation }: Member) =>
  `${[email, invitation?.link, invitation?.temporary_password].filter(Boolean).join(" ")}\n`;
