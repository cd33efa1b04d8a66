import { address, navigate } from "../../../router/location";

const names = ["member", "project", "agent", "action", "from", "to"] as const;

/** Ids, an action, and days as YYYY-MM-DD. They live in the address, so they survive a reload and can be shared. */
export type Filters = Partial<Record<(typeof names)[number], string>>;

const filled = (filters: Filters) => Object.fromEntries(Object.entries(filters).filter(([, value]) => value));

export function readFilters(): Filters {
  const query = new URLSearchParams(address.value.split("?")[1]);
  return filled(Object.fromEntries(names.map((name) => [name, query.get(name)])));
}

export function setFilters(change: Filters) {
  const query = String(new URLSearchParams(filled({ ...readFilters(), ...change })));
  navigate(location.pathname + (query && `?${query}`), { replace: true });
}

/** The filters for the server. Days are the reader's own, as the times on screen are. */
export function asQuery({ from, to, ...rest }: Filters): Record<string, string> {
  // What isn't a day goes on as it is, for the server to name.
  const moment = (day: string | undefined, time: string) => day && (new Date(`${day}T${time}`).toJSON() ?? day);
  return filled({ ...rest, from: moment(from, "00:00"), to: moment(to, "23:59:59.999") });
}
