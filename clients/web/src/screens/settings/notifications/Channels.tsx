import { useState } from "preact/hooks";
import { api } from "../../../api/client";
import { useAction } from "../../../api/hooks";
import type { Schemas } from "../../../api/types";
import { Button } from "../../../components/Button";
import { Icon } from "../../../components/Icon";
import { Notice } from "../../../components/Notice";
import { Refusal } from "../../../components/Refusal";
import { Ago } from "../../../components/Time";
import { apiPath } from "../../../store/session";
import { Section } from "../parts/Page";
import { Row, Rows } from "../parts/Rows";
import { canPush, isIPhone, subscribe } from "./browser";

type Channel = Schemas["NotificationChannel"];

export function Channels({ settings, onChange }: { settings: Schemas["Notifications"]; onChange: () => void }) {
  const action = useAction();
  const channels = settings.channels ?? [];
  const add = () => action.run(() => subscribe(settings.push_key).then(onChange));
  return (
    <Section
      title="Channels"
      about="Where you hear of a request that has been open for 10 seconds while you aren't using the app."
      control={
        canPush() && (
          <Button kind={channels.length ? undefined : "primary"} icon="plus" busy={action.busy} onClick={add}>
            Add this browser
          </Button>
        )
      }
    >
      <Refusal problem={action.problem} />
      {!canPush() && <NoPush />}
      {channels.length > 0 && (
        <Rows label="Channels" items={channels} words={({ label, kind }) => `${label} ${kind}`}>
          {(channel) => <ChannelRow channel={channel} onChange={onChange} />}
        </Rows>
      )}
    </Section>
  );
}

function NoPush() {
  if (!isIPhone()) return <Notice>This browser can't show notifications.</Notice>;
  return (
    <Notice>
      On an iPhone or iPad, only an installed app is notified.
      <ol>
        <li>In Safari, tap Share, then Add to Home Screen.</li>
        <li>Open Beckon from the Home Screen, and sign in.</li>
        <li>Come back to this page, and tap Add this browser.</li>
      </ol>
    </Notice>
  );
}

function ChannelRow({ channel, onChange }: { channel: Channel; onChange: () => void }) {
  const action = useAction();
  const [tested, setTested] = useState(false);
  const path = apiPath(`/notifications/channels/${channel.id}`);
  const test = async () => setTested(await action.run(() => api.post(`${path}/test`).finally(onChange)));
  return (
    <>
      <Row
        badge={<Icon name={channel.kind === "push" ? "computer" : "send"} />}
        name={channel.label}
        tags={[!!channel.failures && "Failing"]}
        facts={[
          <>
            Added <Ago at={channel.added_at} />
          </>,
          tested && <span role="status">Test sent.</span>,
        ]}
      >
        <Button aria-label={`Send a test to ${channel.label}`} busy={action.busy} onClick={test}>
          Send a test
        </Button>
        <Button
          kind="quiet"
          icon="close"
          aria-label={`Remove ${channel.label}`}
          onClick={() => action.run(() => api.delete(path).then(onChange))}
        />
      </Row>
      <Refusal problem={action.problem} />
      {channel.problem && !action.problem && <Notice icon="alert">{channel.problem}</Notice>}
    </>
  );
}
