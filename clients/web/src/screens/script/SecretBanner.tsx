import type { Request } from "../../api/types";
import { Code } from "../../components/Exact";
import { Notice } from "../../components/Notice";
import { appPath } from "../../store/session";

export default function SecretBanner({ request }: { request: Request }) {
  const link = (
    <a class="button" href={appPath(`/requests/${request.id}`)}>
      Open the form
    </a>
  );
  return (
    <Notice icon="lock" action={link}>
      <p>
        <bdi>{request.agent}</bdi> asks for the secret <Code text={request.call?.secret?.name ?? ""} />.
      </p>
    </Notice>
  );
}
