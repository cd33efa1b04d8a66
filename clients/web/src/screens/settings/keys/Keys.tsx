import { useState } from "preact/hooks";
import { Button } from "../../../components/Button";
import { CopyBox } from "../../../components/CopyBox";
import { Icon } from "../../../components/Icon";
import { Empty } from "../../../components/States";
import { Ago } from "../../../components/Time";
import { useDialogForm } from "../parts/drafts";
import { FormDialog } from "../parts/forms";
import { Loaded, useList } from "../parts/loading";
import { Page } from "../parts/Page";
import { isMe, isOwner } from "../parts/place";
import { Row, Rows } from "../parts/Rows";
import { ShownOnce } from "../parts/ShownOnce";
import { type Key, kinds } from "./kinds";
import { blankKey, NewKey } from "./NewKey";

export function Keys() {
  const keys = useList<Key>("/keys");
  const form = useDialogForm("new-key", blankKey);
  const [fresh, setFresh] = useState<Key[]>([]);
  const [revoking, setRevoking] = useState<Key>();
  const putAway = (key: Key) => setFresh((shown) => shown.filter(({ id }) => id !== key.id));
  function showCreated(key: Key) {
    setFresh((shown) => [key, ...shown]);
    keys.reload();
  }
  return (
    <Page
      title="Keys"
      about={`${isOwner() ? "Everyone's" : "Your"} keys for computers and scripts. Each acts for one member.`}
      control={
        <Button kind="primary" icon="plus" onClick={form.show}>
          New key
        </Button>
      }
    >
      {fresh.map((key) => (
        <ShownOnce
          key={key.id}
          title={`Copy “${key.name}” now`}
          about={`It won't be shown again. ${kinds[key.kind].use}`}
          onDone={() => putAway(key)}
        >
          <CopyBox text={key.secret ?? ""} label="key" />
        </ShownOnce>
      ))}
      <Loaded load={keys}>
        {(all) =>
          all.length === 0 ? (
            <Empty icon="key" title="No keys yet">
              <p>
                <code>beckon setup</code> makes one for each computer. Make one here for a script or a cloud dev box.
              </p>
            </Empty>
          ) : (
            <Rows label="Keys" items={all} words={({ name, member, kind }) => `${name} ${member} ${kind}`}>
              {(key) => <KeyRow item={key} onRevoke={() => setRevoking(key)} />}
            </Rows>
          )
        }
      </Loaded>
      {form.open && <NewKey form={form} onCreated={showCreated} />}
      {revoking && (
        <FormDialog
          danger
          title={`Revoke “${revoking.name}”?`}
          verb="Revoke key"
          onSubmit={() => keys.remove(revoking.id).then(() => putAway(revoking))}
          onClose={() => setRevoking(undefined)}
        >
          <p>Whatever uses it stops working at once. This can't be undone.</p>
        </FormDialog>
      )}
    </Page>
  );
}

function KeyRow({ item, onRevoke }: { item: Key; onRevoke: () => void }) {
  return (
    <Row
      badge={<Icon name="key" />}
      name={item.name}
      tags={[kinds[item.kind].label]}
      facts={[
        !isMe(item.member_id) && item.member,
        <>
          Made <Ago at={item.created_at} />
        </>,
        item.last_used_at ? (
          <>
            Last used <Ago at={item.last_used_at} />
          </>
        ) : (
          "Never used"
        ),
      ]}
    >
      <Button kind="danger" aria-label={`Revoke ${item.name}`} onClick={onRevoke}>
        Revoke
      </Button>
    </Row>
  );
}
