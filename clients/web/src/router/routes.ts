export type Route =
  | { screen: "start" | "new" | "connect" | "unknown"; workspace?: undefined }
  | { screen: "invite"; token: string; workspace?: undefined }
  | { screen: "home" | "guide" | "inbox" | "permissions"; workspace: string }
  | { screen: "agent" | "work" | "request"; workspace: string; id: string }
  | { screen: "settings"; workspace: string; page: string[] };

/** Reads an address. Ids go on into API paths, so a segment with anything but an id's characters matches nothing. */
export function parseRoute(path: string): Route {
  const parts = path.split("/").filter(Boolean);
  const [first, workspace, section, id, rest] = parts;
  if (!parts.every((part) => /^[\w~-]+$/.test(part))) return { screen: "unknown" };
  if (!first) return { screen: "start" };
  if (!workspace) return { screen: first === "new" || first === "connect" ? first : "unknown" };
  if (first === "invite") return { screen: "invite", token: workspace };
  if (first !== "w") return { screen: "unknown" };
  if (!section) return { screen: "home", workspace };
  if (section === "guide") return { screen: "guide", workspace };
  if (section === "settings") return { screen: "settings", workspace, page: parts.slice(3) };
  if (section === "inbox") return { screen: id === "permissions" ? id : "inbox", workspace };
  if (section === "agents" && id) return { screen: rest === "work" ? rest : "agent", workspace, id };
  if (section === "requests" && id) return { screen: "request", workspace, id };
  return { screen: "unknown" };
}
