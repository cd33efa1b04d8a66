import { useState } from "preact/hooks";
import { api } from "../../../api/client";
import { Button } from "../../../components/Button";
import { navigate } from "../../../router/location";
import { apiPath, me } from "../../../store/session";
import { FormDialog } from "../parts/forms";

export function Leave({ name, memberId }: { name: string; memberId: string }) {
  const [asking, setAsking] = useState(false);
  async function leave() {
    await api.delete(apiPath(`/members/${memberId}`));
    const person = me.value;
    if (person) me.value = { ...person, workspaces: person.workspaces.filter((w) => w.member_id !== memberId) };
    navigate("/", { replace: true });
  }
  return (
    <div>
      <Button kind="danger" onClick={() => setAsking(true)}>
        Leave workspace
      </Button>
      {asking && (
        <FormDialog danger title={`Leave ${name}?`} verb="Leave" onSubmit={leave} onClose={() => setAsking(false)}>
          <p>Your keys stop working at once, so your computers stop reporting here. An owner can invite you again.</p>
        </FormDialog>
      )}
    </div>
  );
}
