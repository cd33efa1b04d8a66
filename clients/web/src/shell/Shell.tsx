import "./shell.css";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { Refusal } from "../components/Refusal";
import { Loading } from "../components/States";
import { lazy } from "../router/lazy";
import { address, route, visits } from "../router/location";
import { AgentScreen } from "../screens/agent/AgentScreen";
import { AgentList } from "../screens/agents/AgentList";
import { Guide, Home } from "../screens/home/Home";
import { expanded, listPlace } from "../store/layout";
import { workspaceId } from "../store/session";
import { remember } from "../store/storage";
import { loaded, loadProblem, readEverything } from "../store/sync";
import { Announcer, ConnectionStatus, SecretWanted, SignInWarning } from "./Banners";
import { Shortcuts } from "./Shortcuts";
import { TopBar } from "./TopBar";

const Settings = lazy(() => import("../screens/settings"));
const Inbox = lazy(() => import("../screens/inbox/Inbox"));

export function Shell() {
  const main = useRef<HTMLElement>(null);
  useEffect(() => remember("workspace", workspaceId.value, 365), []);
  useLayoutEffect(() => {
    main.current?.scrollTo(0, 0);
    // The link that was followed is often gone, and the keyboard would start again from the top of the page.
    if (loaded.peek() && document.activeElement === document.body) main.current?.focus();
  }, [address.value]);
  return (
    <div class="shell">
      {!expanded.value && (
        <header>
          <button type="button" class="button skip" onClick={() => main.current?.focus()}>
            Skip to content
          </button>
          <TopBar />
          <SignInWarning />
          <SecretWanted />
        </header>
      )}
      <div class="panes">
        {listPlace.value === "side" && <div class="side">{loaded.value && <AgentList />}</div>}
        <main ref={main} tabIndex={-1}>
          <Screen />
        </main>
      </div>
      <ConnectionStatus />
      <Announcer />
      <Shortcuts />
    </div>
  );
}

function Screen() {
  const at = route.value;
  if (at.screen === "settings") return <Settings page={at.page} />;
  if (!loaded.value) {
    return (
      <div class="page">
        {loadProblem.value ? <Refusal problem={loadProblem.value} onRetry={readEverything} /> : <Loading />}
      </div>
    );
  }
  switch (at.screen) {
    case "agent":
    case "work":
    case "request":
      return <AgentScreen at={at} />;
    case "inbox":
    case "permissions":
      return <Inbox tab={at.screen} />;
    case "guide":
      return <Guide />;
    default:
      return <Home key={visits.value} />;
  }
}
