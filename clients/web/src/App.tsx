import { useErrorBoundary } from "preact/hooks";
import { signedOut } from "./api/client";
import { useLoad } from "./api/hooks";
import { Button } from "./components/Button";
import { Refusal } from "./components/Refusal";
import { Solo } from "./components/Solo";
import { Loading } from "./components/States";
import { lazy } from "./router/lazy";
import { route } from "./router/location";
import { NewWorkspace } from "./screens/start/NewWorkspace";
import { SignIn } from "./screens/start/SignIn";
import { Start } from "./screens/start/Start";
import { Shell } from "./shell/Shell";
import { me, refreshMe, workspace } from "./store/session";

const Connect = lazy(() => import("./screens/connect"));
const Invite = lazy(() => import("./screens/invite"));

export function App() {
  const person = useLoad(refreshMe, []);
  const [crash] = useErrorBoundary((error) => reportError(error));
  const at = route.value;
  if (crash) {
    return (
      <Solo title="Something went wrong in this page">
        <p class="muted">Your agents aren't affected, and anything you had typed is kept.</p>
        <Button onClick={() => location.reload()}>Reload</Button>
      </Solo>
    );
  }
  if (!me.value && !signedOut.value) {
    if (!person.problem) return <Loading />;
    return (
      <Solo title="Beckon didn't load">
        <Refusal problem={person.problem} onRetry={person.reload} />
      </Solo>
    );
  }
  if (at.screen === "invite") return <Invite token={at.token} />;
  if (signedOut.value) return <SignIn />;
  if (at.screen === "start") return <Start />;
  if (at.screen === "new") return <NewWorkspace />;
  if (at.screen === "connect") return <Connect />;
  if (workspace.value) return <Shell key={workspace.value.id} />;
  return (
    <Solo title={at.workspace ? "No such workspace" : "No such page"}>
      <p class="muted">
        {at.workspace
          ? `It doesn't exist, or ${me.value?.email} isn't a member. One of its owners can invite you.`
          : "Check the address for a slip."}
      </p>
      <a class="button" href="/">
        Go to Beckon
      </a>
    </Solo>
  );
}
