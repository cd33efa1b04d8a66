import { expect, test } from "vitest";
import { parseRoute } from "./routes";

test.each([
  ["/", { screen: "start" }],
  ["/w/acme/", { screen: "home", workspace: "acme" }],
  ["/w/acme/agents/ada/work", { screen: "work", workspace: "acme", id: "ada" }],
  ["/w/acme/requests/a-B_1", { screen: "request", workspace: "acme", id: "a-B_1" }],
  ["/w/acme/inbox/permissions", { screen: "permissions", workspace: "acme" }],
  ["/w/acme/settings/projects/shop", { screen: "settings", workspace: "acme", page: ["projects", "shop"] }],
  ["/invite/token", { screen: "invite", token: "token" }],
])("reads %s", (path, route) => {
  expect(parseRoute(path)).toEqual(route);
});

test.each(["/auth/login", "/v1/me", "/install.sh", "/w/acme/agents/..%2Fkeys", "/w/acme/agents"])(
  "%s is no screen",
  (path) => expect(parseRoute(path).screen).toBe("unknown"),
);
