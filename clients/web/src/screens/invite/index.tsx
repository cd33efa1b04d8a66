import { api } from "../../api/client";
import { useLoad } from "../../api/hooks";
import type { Schemas } from "../../api/types";
import { Notice } from "../../components/Notice";
import { Refusal } from "../../components/Refusal";
import { Solo } from "../../components/Solo";
import { Loading } from "../../components/States";
import { me } from "../../store/session";
import { roles } from "../../text/roles";

export default function Invite({ token }: { token: string }) {
  const { data, problem, reload } = useLoad(
    () => api.get<Schemas["InvitationPreview"]>(`/v1/invitations/${token}`),
    [token],
  );
  if (data) return <Invitation {...data} />;
  if (!problem) return <Loading />;
  if (problem.passing) {
    return (
      <Solo title="The invitation didn't load">
        <Refusal problem={problem} onRetry={reload} />
      </Solo>
    );
  }
  return (
    <Solo title="This link no longer works">
      <p class="muted">
        It has been used, replaced or withdrawn, or it has expired. If you have joined already, go on to Beckon. If not,
        ask whoever invited you for a new link.
      </p>
      <a class="button" href="/">
        Go to Beckon
      </a>
    </Solo>
  );
}

function Invitation({ workspace, email, role, sign_in_url }: Schemas["InvitationPreview"]) {
  const other = me.value && me.value.email !== email ? me.value.email : undefined;
  return (
    <Solo title={`Join ${workspace}`}>
      <p class="muted">
        Beckon shows what your team's coding agents are waiting for, so they can be answered from anywhere.
      </p>
      <div class="box stack">
        <p>
          This invitation is for <b>{email}</b>.
        </p>
        <p>
          Your role: <b>{roles[role].label}</b>. <span class="muted">{roles[role].about}</span>
        </p>
      </div>
      {other && (
        <Notice>
          This browser is signed in as {other}. To accept, sign in as {email}.
        </Notice>
      )}
      <a class="button primary" href={other ? `${sign_in_url}&prompt=login` : sign_in_url}>
        Sign in and join
      </a>
    </Solo>
  );
}
