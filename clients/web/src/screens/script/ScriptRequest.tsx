import "./script.css";
import type { Call, Request } from "../../api/types";
import { Button } from "../../components/Button";
import { Code, Exact } from "../../components/Exact";
import { Notice } from "../../components/Notice";
import type { Respond } from "../card/answering";
import { CallDetails } from "../card/CallDetails";
import { Decision } from "../card/Decision";
import { Questions } from "../card/Questions";
import { useSteady } from "../card/steady";
import { whyIncomplete } from "../card/wording";
import { SecretForm } from "./SecretForm";

interface Props {
  request: Request;
  call: Call;
  busy: boolean;
  respond: Respond;
}

/** The body of a card that a script raised. No terminal asks too, so each kind has a way to say no. */
export default function ScriptRequest(props: Props) {
  // The card round it may have settled while this code was on its way.
  return (
    <fieldset ref={useSteady(props.request.id)} class="stack">
      <Body {...props} />
    </fieldset>
  );
}

function Body(props: Props) {
  const { request, call, busy, respond } = props;
  const { port, secret } = call;
  const mayAnswer = !request.refusal;
  const reason = call.description && (
    <p class="own-words">
      In <bdi>{request.agent}</bdi>'s words: <q dir="auto">{call.description}</q>
    </p>
  );
  if (call.kind === "question") {
    return (
      <Questions {...props}>
        <Button busy={busy} onClick={() => respond({ decision: "deny" })}>
          Decline
        </Button>
      </Questions>
    );
  }
  if (secret) {
    return (
      <>
        <h2>
          Give the secret <Code text={secret.name} />?
        </h2>
        {reason}
        <p>{secret.file ? "It goes into this new file:" : "It goes into the environment of this command:"}</p>
        <pre class="command exact">
          <Exact text={secret.file ?? secret.command ?? ""} />
        </pre>
        {!request.complete && (
          <Notice icon="alert">
            <p>
              <b>This can't be shown whole, so it can only be denied.</b> {whyIncomplete(call).reasons}
            </p>
          </Notice>
        )}
        {mayAnswer && (
          <SecretForm
            requestId={request.id}
            secret={secret}
            complete={request.complete}
            busy={busy}
            respond={respond}
          />
        )}
      </>
    );
  }
  return (
    <>
      {port ? (
        <>
          <h2>Open port {port.number}?</h2>
          <p class="command">
            {port.direction === "in" ? (
              <>
                <b>Inbound:</b> take connections on port {port.number}
              </>
            ) : (
              <>
                <b>Outbound:</b> make connections to port {port.number}
              </>
            )}
          </p>
          {reason}
        </>
      ) : (
        <CallDetails call={call} agent={request.agent} />
      )}
      {mayAnswer && <Decision {...props} yes={port ? "Allow port" : call.title && "Approve"} />}
    </>
  );
}
