import { useAction } from "../api/hooks";
import { Icon } from "../components/Icon";
import { Menu } from "../components/Menu";
import { Refusal } from "../components/Refusal";
import { Switch } from "../components/Switch";
import { route } from "../router/location";
import { setAway } from "../store/presence";
import { waiting } from "../store/requests";
import { appPath, me, signOut, workspace } from "../store/session";
import { showKeys } from "./Shortcuts";
import { Workspaces } from "./Workspaces";

export function TopBar() {
  const action = useAction();
  const { screen } = route.value;
  const count = waiting.value.length;
  const current = (...screens: string[]) => (screens.includes(screen) ? "page" : undefined);
  return (
    <>
      <nav class="top-bar" aria-label="Workspace">
        <a class="button quiet square" href={appPath()} aria-label="Home" title="Home">
          <img src={count ? "/icon-waiting.svg" : "/icon.svg"} alt="" width="24" height="24" />
        </a>
        <Workspaces />
        <span class="grow" />
        <a class="button quiet inbox-link" href={appPath("/inbox")} aria-current={current("inbox", "permissions")}>
          <Icon name="inbox" />
          <span class="wide-words">Inbox</span>
          {count > 0 && <span class="count">{count}</span>}
        </a>
        <a class="button quiet wide-only" href={appPath("/settings/workspace")} aria-current={current("settings")}>
          <Icon name="settings" />
          Settings
        </a>
        <Switch
          label="Away"
          title="While you're away, prompts that the terminal can't show at the same time wait here for you."
          checked={!!workspace.value?.away}
          onChange={(away) => action.run(() => setAway(away))}
        />
        <Menu label="Account" face={<Icon name="person" />}>
          <p class="muted small">
            <span class="clip">{me.value?.email}</span>
          </p>
          <hr />
          <a href={appPath("/settings/notifications")}>Notifications</a>
          <a href={appPath("/guide")}>Set-up guide</a>
          <button type="button" onClick={showKeys}>
            Keyboard shortcuts
          </button>
          <hr />
          <button type="button" onClick={() => action.run(() => signOut(false))}>
            Sign out
          </button>
          <button type="button" onClick={() => action.run(() => signOut(true))}>
            Sign out everywhere
          </button>
        </Menu>
      </nav>
      <Refusal problem={action.problem} />
    </>
  );
}
