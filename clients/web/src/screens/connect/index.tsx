import "./connect.css";
import { useState } from "preact/hooks";
import { api, type Problem, withQuery } from "../../api/client";
import { useLoad } from "../../api/hooks";
import type { Schemas } from "../../api/types";
import { Button } from "../../components/Button";
import { Refusal } from "../../components/Refusal";
import { Solo } from "../../components/Solo";
import { Loading } from "../../components/States";
import { address, navigate } from "../../router/location";
import { Confirm } from "./Confirm";

/** Where a person confirms the short code that `beckon setup` shows. */
export default function Connect() {
  const typed = new URLSearchParams(address.value.split("?")[1]).get("code") ?? "";
  // The code goes into an API path, so nothing but a code's characters may follow it there.
  const code = typed.replace(/[^a-z0-9]/gi, "");
  return code ? <LookUp key={code} code={code} typed={typed} /> : <EnterCode typed={typed} />;
}

function LookUp({ code, typed }: { code: string; typed: string }) {
  const path = `/v1/connect/codes/${code}`;
  const { data, problem, reload } = useLoad(() => api.get<Schemas["Connection"]>(path), [path]);
  if (data) return <Confirm connection={data} path={path} />;
  return problem ? <EnterCode typed={typed} problem={problem} onRetry={reload} /> : <Loading />;
}

function EnterCode({ typed, problem, onRetry }: { typed: string; problem?: Problem; onRetry?: () => void }) {
  const [code, setCode] = useState(typed);
  function submit(event: Event) {
    event.preventDefault();
    if (code === typed) onRetry?.();
    else navigate(withQuery("/connect", { code }), { replace: true });
  }
  return (
    <Solo title="Connect a computer">
      <p class="muted">
        Run <code>beckon setup</code> on your computer, and enter the code that it shows. Never enter a code that
        someone else sent you.
      </p>
      <form class="stack" onSubmit={submit}>
        <label class="field">
          Code
          <input
            required
            class="short-code"
            autocomplete="off"
            autocapitalize="characters"
            spellcheck={false}
            placeholder="XXXX-XXXX"
            value={code}
            onInput={(event) => setCode(event.currentTarget.value)}
          />
        </label>
        <Refusal problem={problem} />
        <Button type="submit" kind="primary">
          Continue
        </Button>
      </form>
    </Solo>
  );
}
