import "./styles/tokens.css";
import "./styles/base.css";
import "./components/components.css";
import { effect, untracked } from "@preact/signals";
import { render } from "preact";
import { App } from "./App";
import { signedOut } from "./api/client";
import { startClock } from "./api/clock";
import { startRouter } from "./router/location";
import { showWaitingInTab } from "./shell/tab";
import { watchDevice } from "./store/device";
import { followWorkspace } from "./store/follow";
import { workspaceId } from "./store/session";
import { recall, startStorage } from "./store/storage";

startClock();
startRouter();
startStorage();
watchDevice();
showWaitingInTab();
if (matchMedia("(display-mode: standalone)").matches) import("./pwa/worker").then((pwa) => pwa.startInstalled());
// The address names the workspace, so its reads needn't wait for the person's.
effect(() => (workspaceId.value && !signedOut.value ? untracked(followWorkspace) : undefined));
if (recall<{ aloud?: string[] }>("voice")?.aloud?.length)
  import("./screens/voice/aloud").then((aloud) => aloud.followReplies());

render(<App />, document.getElementById("app") as HTMLElement);
